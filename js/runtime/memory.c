#include "runtime/memory.h"

#include "platform/clock.h"
#include "runtime/bulk.h"
#include "runtime/errors.h"

const js_class_spec js_bytes_class = {.type = {.name = "bytes", .tail = TN_TAIL_BYTES}};
const js_class_spec js_values_class = {.type = {.name = "values", .tail = TN_TAIL_VALUES}};
const js_class_spec js_weak_values_class = {
    .type = {.name = "weak values", .tail = TN_TAIL_WEAK_VALUES}};

/* The collector makes a large allocation pay for its share of a cycle, all at once. This ends the
 * cycle beforehand, in slices between which an interrupt is heard. */
void js_prepare_for_huge_cell(js_runtime *rt, size_t count)
{
    enum { SLICE_NS = 12000000, COUNT_PER_SLICE = 1 << 17 };
    for (size_t left = count / COUNT_PER_SLICE; left; left--) {
        js_poll(rt);
        if (!tn_gc_work_until(rt->mutator, js_clock_monotonic_ns() + SLICE_NS))
            break;
    }
}

void *js_new_pinned_cell(js_runtime *rt, js_class class, size_t count)
{
    return js_require_memory(rt, tn_new_pinned(rt->mutator, rt->types[class], count));
}

void *js_new_block(js_runtime *rt, tn_heap *heap, size_t size)
{
    void *block = tn_heap_calloc(heap, 1, size);
    if (block)
        return block;
    tn_gc_compact(rt->mutator);
    return js_require_memory(rt, tn_heap_calloc(heap, 1, size));
}

void js_list_grow(js_runtime *rt, js_list *list)
{
    if (list->count > UINT32_MAX / 4)
        js_throw_out_of_memory(rt);
    uint32_t capacity = JS_MAX(list->count * 2, 8);
    js_value *items = js_new_values(rt, capacity);
    if (list->count)
        js_move_values(rt, items, items, list->items, list->count);
    list->items = items;
    list->capacity = capacity;
}
