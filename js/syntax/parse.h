/* Source text to a tree with its scopes resolved: ES2023 and Annex B, with all the early errors.
 *
 * An inner function is only scanned: it is parsed like any other, and then its tree is released.
 * What stays is a summary of where its own inner functions lie and which of its variables they
 * capture. When it is parsed again, for its first call, it skips their text. So no text is read
 * more than twice, however deep it lies. Functions that look as if they are called at once,
 * constructors and initializers keep their trees, and are compiled with their parent.
 */
#ifndef JS_SYNTAX_PARSE_H
#define JS_SYNTAX_PARSE_H

#include "syntax/scope.h"

#include <tenure/zone.h>

#include <stdio.h>

typedef struct js_parse_options {
    js_goal goal;
    js_chars source; /* the whole script, which outlives what js_program_keep writes */

    /* For JS_GOAL_FUNCTION and JS_GOAL_DIRECT_EVAL: the `description` of the scope it stands in. */
    const void *enclosing;
    /* For JS_GOAL_FUNCTION: the `summaries` of the program that listed it, and its `summary`. */
    const void *summaries;
    uint32_t summary;
    uint32_t parameters_end; /* for JS_GOAL_DYNAMIC_FUNCTION: where the `)` must be */

    /* Two different zones, which the caller resets when it is done with the program. The parser
     * rewinds the first as it goes. It installs no handler: an allocation may return NULL. */
    tn_zone *zone, *name_zone;
    uintptr_t stack_limit;
    js_halt *halt;

    /* js_print_flags. With any of them, every inner function keeps its tree. */
    unsigned print;
    FILE *print_to;
} js_parse_options;

/* Any text in it lies in the source or in a zone. */
typedef struct js_program {
    /* It has `code`. With top-level await, a module's is async. For JS_GOAL_FUNCTION, its `name`,
     * `start` and `home_scope` are not set: its parent has dealt with those. */
    js_function *function;
    const js_module_info *module; /* for JS_GOAL_MODULE */
    bool is_in_module;            /* so `this` at the top level is undefined */

    size_t kept_bytes;     /* for js_program_keep; may be 0 */
    const void *summaries; /* after js_program_keep */

    const struct js_parser *parser;
} js_program;

/* Returns NULL, and fills `error`, on failure. */
js_program *js_parse(const js_parse_options *options, js_compile_error *error);

/* Writes what later parses need into `block`, which is 8-aligned and has `kept_bytes`, and sets
 * `summaries` and the `description` of each scope. Call it even if that size is 0. The block must
 * stay in place as long as anything inside the program can run. It may point into the source, and
 * into the blocks of the programs around this one. */
void js_program_keep(js_program *program, void *block);

#endif
