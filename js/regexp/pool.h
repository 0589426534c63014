/* The data of a program that is being emitted. Everything is known by its offset. */
#ifndef JS_REGEXP_POOL_H
#define JS_REGEXP_POOL_H

#include "regexp/program.h"
#include "regexp/tree.h"

enum { JS_REGEXP_POOL_MEMORY = 32 };

/* All zeros, with a compiler, is an empty pool. It remembers recent tests and sets, to share them
 * with their equals. */
typedef struct js_regexp_pool {
    js_regexp_compiler *compiler;
    uint8_t *bytes;
    uint32_t size, capacity;
    js_regexp_test last_test;
    uint32_t test_count, wide_set_count;
    struct {
        js_regexp_filter filter;
        js_regexp_test test;
    } tests[JS_REGEXP_POOL_MEMORY];
    uint32_t wide_sets[JS_REGEXP_POOL_MEMORY];
} js_regexp_pool;

/* Adds a copy of `bytes`, or zeros if that is NULL, at a multiple of four. */
uint32_t js_regexp_pool_add(js_regexp_pool *pool, const void *bytes, size_t size);

js_regexp_test js_regexp_pool_add_test(js_regexp_pool *pool, js_regexp_filter filter);

/* Adds the members beyond Latin-1, as a js_regexp_wide_set. */
uint32_t js_regexp_pool_add_wide_set(js_regexp_pool *pool, const js_regexp_set *set);

/* Fills in how `image` finds the starts of matches. See plan.c. */
void js_regexp_plan_search(js_regexp_pool *pool, const js_regexp_tree *tree,
                           js_regexp_image *image);

#endif
