/* The tables that intern strings and shapes: open addressing, where a dead cell's place is reused.
 */
#ifndef JS_RUNTIME_WEAK_SET_H
#define JS_RUNTIME_WEAK_SET_H

#include "runtime/memory.h"

/* A search for the cells with one hash. Nothing may be added while it is used. */
typedef struct js_probe {
    uint32_t hash, at, mask;
} js_probe;

JS_INLINE js_probe js_weak_set_probe(const js_weak_set *set, uint32_t hash)
{
    hash |= 1;
    return (js_probe){hash, hash >> 1, js_values_count(set->cells) - 1};
}

/* The next cell with the probe's hash, or NULL. */
JS_INLINE void *js_weak_set_next(js_runtime *rt, const js_weak_set *set, js_probe *probe)
{
    for (;;) {
        uint32_t at = probe->at++ & probe->mask;
        if (!set->hashes[at])
            return NULL;
        if (set->hashes[at] == probe->hash) {
            js_value cell = tn_load_weak_value(rt->mutator, &set->cells[at]);
            if (cell)
                return js_as_cell(cell);
        }
    }
}

void js_weak_set_init(js_runtime *rt, js_weak_set *set);
void js_weak_set_add(js_runtime *rt, js_weak_set *set, void *cell, uint32_t hash);

#endif
