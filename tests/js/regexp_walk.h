/* Matching by a plain walk of a pattern's tree, in the specification's manner. The walk knows
 * nothing of filters, runs or searches, so it checks them all. */
#ifndef TESTS_JS_REGEXP_WALK_H
#define TESTS_JS_REGEXP_WALK_H

#include "regexp/tree.h"

enum { WALK_MAX_CAPTURES = 32 };

typedef struct regexp_walk {
    js_chars subject;
    unsigned flags;      /* the program's */
    uint32_t steps_left; /* each may take C stack; if they run out, the result means nothing */
    js_regexp_span captures[WALK_MAX_CAPTURES];
} regexp_walk;

/* Returns whether there is a match at or after `start`, and leaves it in `captures`. */
bool regexp_walk_from(regexp_walk *w, const js_regexp_node *root, int32_t start);

#endif
