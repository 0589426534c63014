#include "runtime/weak_set.h"
#include "runtime/bulk.h"

enum { LEAST_CAPACITY = 256, MOST_CAPACITY = 1 << 30 };

static js_weak_set new_set(js_runtime *rt, uint32_t capacity)
{
    js_weak_set set = {.used = js_int(0)};
    set.cells = js_new_cell_with_tail(rt, JS_CLASS_WEAK_VALUES, capacity);
    set.hashes = js_new_bytes(rt, capacity * sizeof *set.hashes);
    return set;
}

static void insert(js_runtime *rt, js_weak_set *set, js_value cell, uint32_t hash)
{
    js_probe probe = js_weak_set_probe(set, hash);
    uint32_t at = probe.at & probe.mask;
    while (set->hashes[at] && tn_load_weak_value(rt->mutator, &set->cells[at]))
        at = (at + 1) & probe.mask;
    set->used += !set->hashes[at];
    set->hashes[at] = probe.hash;
    js_store(rt, set->cells, &set->cells[at], cell);
}

static void rebuild(js_runtime *rt, js_weak_set *set)
{
    uint32_t old_capacity = js_values_count(set->cells);
    uint64_t live = 0;
    for (uint32_t i = 0; i < old_capacity; js_poll_at(rt, i++))
        live += tn_load_weak_value(rt->mutator, &set->cells[i]) != 0;

    uint32_t capacity = LEAST_CAPACITY;
    for (; capacity < live * 5 / 2; capacity *= 2)
        if (capacity == MOST_CAPACITY)
            js_throw_out_of_memory(rt);

    js_weak_set fresh = new_set(rt, capacity);
    for (uint32_t i = 0; i < old_capacity; js_poll_at(rt, i++)) {
        js_value cell = tn_load_weak_value(rt->mutator, &set->cells[i]);
        if (cell)
            insert(rt, &fresh, cell, set->hashes[i]);
    }
    *set = fresh;
}

void js_weak_set_init(js_runtime *rt, js_weak_set *set)
{
    *set = new_set(rt, LEAST_CAPACITY);
}

void js_weak_set_add(js_runtime *rt, js_weak_set *set, void *cell, uint32_t hash)
{
    if ((uint32_t)js_as_int(set->used) >= js_values_count(set->cells) / 4 * 3)
        rebuild(rt, set);
    insert(rt, set, js_cell(cell), hash);
}
