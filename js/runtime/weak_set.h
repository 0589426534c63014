/* The tables that intern strings and shapes. Hashes lead by open addressing to a vector of cells,
 * which is filled in order: a young collection then reads only its end, where stores scattered over
 * a large table would have it read a card for each. */
#ifndef JS_RUNTIME_WEAK_SET_H
#define JS_RUNTIME_WEAK_SET_H

#include "runtime/memory.h"

typedef struct js_weak_place {
    uint32_t hash;  /* 0 if the place has never been used */
    uint32_t index; /* in `cells` */
} js_weak_place;

/* A search for the cells with one hash. Nothing may be added while it is used. */
typedef struct js_probe {
    uint32_t hash, at, mask;
} js_probe;

JS_INLINE js_probe js_weak_set_probe(const js_weak_set *set, uint32_t hash)
{
    hash |= 1;
    return (js_probe){hash, hash >> 1,
                      (uint32_t)(tn_size_of(set->places) / sizeof *set->places) - 1};
}

/* The next cell with the probe's hash, or NULL. */
JS_INLINE void *js_weak_set_next(js_runtime *rt, const js_weak_set *set, js_probe *probe)
{
    for (;;) {
        js_weak_place place = set->places[probe->at++ & probe->mask];
        if (!place.hash)
            return NULL;
        if (place.hash == probe->hash) {
            js_value cell = tn_load_weak_value(rt->mutator, &set->cells[place.index]);
            if (cell)
                return js_as_cell(cell);
        }
    }
}

void js_weak_set_init(js_runtime *rt, js_weak_set *set);
void js_weak_set_add(js_runtime *rt, js_weak_set *set, void *cell, uint32_t hash);

#endif
