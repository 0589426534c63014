/* Sets of characters, as lists of ranges. */
#ifndef JS_REGEXP_SET_H
#define JS_REGEXP_SET_H

#include "regexp/compiler.h"

typedef struct js_regexp_range {
    uint32_t first, last;
} js_regexp_range;

/* All zeros is the empty set. A tidy set's ranges rise, and neither overlap nor touch. */
typedef struct js_regexp_set {
    js_regexp_range *ranges;
    uint32_t count, capacity;
} js_regexp_set;

/* These two may leave `set` untidy. */
void js_regexp_set_add(js_regexp_compiler *compiler, js_regexp_set *set, uint32_t first,
                       uint32_t last);
void js_regexp_set_add_all(js_regexp_compiler *compiler, js_regexp_set *set,
                           const js_regexp_set *other);

/* The rest take any set, and leave it tidy. */
void js_regexp_set_tidy(js_regexp_set *set);
void js_regexp_set_invert(js_regexp_compiler *compiler, js_regexp_set *set);

/* Under the flag `i`, adds every character that is equivalent to a member. */
void js_regexp_set_close_over_case(js_regexp_compiler *compiler, js_regexp_set *set);

/* What \d, \D, \s, \S, \w or \W matches, by its letter, or what '.' does. Closed over case. */
js_regexp_set js_regexp_set_of_class(js_regexp_compiler *compiler, uint32_t letter);

/* Returns false if there is no such property. */
bool js_regexp_set_of_property(js_regexp_compiler *compiler, js_chars name, js_chars value,
                               js_regexp_set *set);

#endif
