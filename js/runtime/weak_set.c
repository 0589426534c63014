#include "runtime/weak_set.h"
#include "runtime/bulk.h"

enum { LEAST_CAPACITY = 256, MOST_CAPACITY = 1 << 30 };

static js_weak_set new_set(js_runtime *rt, uint32_t capacity)
{
    js_weak_set set = {.used = js_int(0)};
    set.cells = js_new_cell_with_tail(rt, JS_CLASS_WEAK_VALUES, (size_t)capacity / 4 * 3);
    set.places = js_new_bytes(rt, capacity * sizeof *set.places);
    return set;
}

static js_value cell_at(js_runtime *rt, const js_weak_set *set, uint32_t index)
{
    return tn_load_weak_value(rt->mutator, &set->cells[index]);
}

/* A name that keeps dying and coming back takes its old place, and so lengthens no search. */
static void insert(js_runtime *rt, js_weak_set *set, js_value cell, uint32_t hash)
{
    js_probe probe = js_weak_set_probe(set, hash);
    js_weak_place *place;
    do
        place = &set->places[probe.at++ & probe.mask];
    while (place->hash && (place->hash != probe.hash || cell_at(rt, set, place->index)));
    *place = (js_weak_place){probe.hash, (uint32_t)js_as_int(set->used++)};
    js_store(rt, set->cells, &set->cells[place->index], cell);
}

static void rebuild(js_runtime *rt, js_weak_set *set)
{
    uint32_t used = js_values_count(set->cells);
    uint64_t live = 0;
    for (uint32_t i = 0; i < used; js_poll_at(rt, i++))
        live += cell_at(rt, set, i) != 0;

    uint32_t capacity = LEAST_CAPACITY;
    for (; capacity < live * 2; capacity *= 2)
        if (capacity == MOST_CAPACITY)
            js_throw_out_of_memory(rt);

    js_weak_set fresh = new_set(rt, capacity);
    for (uint32_t i = 0; i < used / 3 * 4; js_poll_at(rt, i++)) {
        js_weak_place place = set->places[i];
        js_value cell = place.hash ? cell_at(rt, set, place.index) : JS_HOLE;
        if (cell)
            insert(rt, &fresh, cell, place.hash);
    }
    *set = fresh;
}

void js_weak_set_init(js_runtime *rt, js_weak_set *set)
{
    *set = new_set(rt, LEAST_CAPACITY);
}

void js_weak_set_add(js_runtime *rt, js_weak_set *set, void *cell, uint32_t hash)
{
    if ((uint32_t)js_as_int(set->used) == js_values_count(set->cells))
        rebuild(rt, set);
    insert(rt, set, js_cell(cell), hash);
}
