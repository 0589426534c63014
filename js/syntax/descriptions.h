/* What the runtime may read of the descriptions of scopes, which outlive the parse. */
#ifndef JS_SYNTAX_DESCRIPTIONS_H
#define JS_SYNTAX_DESCRIPTIONS_H

#include "text/chars.h"

/* Of the scopes in the heap from the description `innermost` outward, the one that is `depth` away;
 * or NULL. */
const void *js_heap_description(const void *innermost, uint32_t depth, uint32_t *slot_count);

/* Reads the variables of a description, by `index` from 0 until it returns false. */
bool js_described_variable(const void *scope, uint32_t index, js_chars *name, uint32_t *slot);

#endif
