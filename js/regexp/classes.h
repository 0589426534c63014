/* Classes under the flag `v`, which nest, combine, and may hold strings.
 *
 * Under the flag `i`, every operand is closed over case as it is read, and its strings are folded.
 * Union, intersection, difference and complement all keep that so. */
#ifndef JS_REGEXP_CLASSES_H
#define JS_REGEXP_CLASSES_H

#include "regexp/reader.h"
#include "regexp/tree.h"

typedef struct js_regexp_string {
    uint32_t *codes; /* in the zone, and part of no other class */
    uint32_t length;
} js_regexp_string;

/* All zeros is the empty class. Until it is tidied, its members are in no order and may repeat. */
typedef struct js_regexp_class {
    js_regexp_set characters;
    js_regexp_string *strings; /* of any length but one */
    uint32_t string_count, string_capacity;
    bool may_have_strings; /* by its syntax, which decides whether it may be negated */
} js_regexp_class;

/* ---- Combining: classes.c. An operand is used up. ---- */

void js_regexp_class_add_string(js_regexp_compiler *compiler, js_regexp_class *class,
                                const uint32_t *codes, uint32_t length);
void js_regexp_class_unite(js_regexp_compiler *compiler, js_regexp_class *class,
                           js_regexp_class *operand);
void js_regexp_class_intersect(js_regexp_compiler *compiler, js_regexp_class *class,
                               js_regexp_class *operand);
void js_regexp_class_subtract(js_regexp_compiler *compiler, js_regexp_class *class,
                              js_regexp_class *operand);

/* Leaves the strings in dictionary order, each once. */
void js_regexp_class_tidy(js_regexp_class *class);

/* Compares in that order from the place `start`, which neither string ends before. */
int js_regexp_compare_strings(const js_regexp_string *a, const js_regexp_string *b, uint32_t start);

/* ---- Reading: class_reader.c ---- */

/* After '[', through ']'. */
js_regexp_class js_regexp_read_nested_class(js_regexp_reader *reader);

/* After a backslash, into an empty class. Returns false, having read nothing, unless \p names a
 * property of strings. */
bool js_regexp_read_string_property(js_regexp_reader *reader, js_regexp_class *class);

/* ---- Matching: class_trie.c ---- */

/* A node that tries the members from the longest to the shortest. Uses up `class`. */
js_regexp_node *js_regexp_new_class(js_regexp_compiler *compiler, js_regexp_class *class,
                                    bool is_backward);

#endif
