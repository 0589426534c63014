/* Allocating cells and writing to them. Whatever allocates throws when memory runs out.
 *
 * Cells move, but not while a C local or argument points at or into them. So locals need no care,
 * and a pointer to a cell may be kept nowhere else but in another cell or in rt->roots. Every write
 * of a reference into a cell goes through js_store or js_store_cell, even into a new one.
 */
#ifndef JS_RUNTIME_MEMORY_H
#define JS_RUNTIME_MEMORY_H

#include "runtime/state.h"

enum { JS_HUGE_COUNT = 1 << 20 }; /* of a cell's tail */

JS_COLD _Noreturn void js_throw_out_of_memory(js_runtime *rt);

JS_INLINE void *js_require_memory(js_runtime *rt, void *memory)
{
    if (JS_UNLIKELY(!memory))
        js_throw_out_of_memory(rt);
    return memory;
}

/* Zeroed, so its values are holes. For objects, see js_new_instance. */
JS_INLINE void *js_new_cell(js_runtime *rt, js_class class)
{
    return js_require_memory(rt, tn_new(rt->mutator, rt->types[class]));
}

JS_COLD void js_prepare_for_huge_cell(js_runtime *rt, size_t count);

/* A huge one may throw an interrupt too. */
JS_INLINE void *js_new_cell_with_tail(js_runtime *rt, js_class class, size_t count)
{
    if (JS_UNLIKELY(count >= JS_HUGE_COUNT))
        js_prepare_for_huge_cell(rt, count);
    return js_require_memory(rt, tn_new_array(rt->mutator, rt->types[class], count));
}

void *js_new_pinned_cell(js_runtime *rt, js_class class, size_t count);

/* Zeroed and 8-aligned. As temporary memory it needs no freeing, so a throw cannot leak it. */
JS_INLINE void *js_new_bytes(js_runtime *rt, size_t size)
{
    return js_new_cell_with_tail(rt, JS_CLASS_BYTES, size);
}

/* A cell that is `count` holes and nothing else: a vector, or a record with no class of its own. */
JS_INLINE js_value *js_new_values(js_runtime *rt, size_t count)
{
    return js_new_cell_with_tail(rt, JS_CLASS_VALUES, count);
}

JS_INLINE uint32_t js_values_count(const js_value *values)
{
    return (uint32_t)(tn_size_of(values) / sizeof *values);
}

/* `holder` is the start of the cell that has `slot`. */
JS_INLINE void js_store(js_runtime *rt, void *holder, js_value *slot, js_value value)
{
    tn_store_value(rt->mutator, holder, slot, value);
}

/* The same, but not for a weak slot. It is quicker where numbers are written to old cells. */
JS_INLINE void js_store_strong(js_runtime *rt, void *holder, js_value *slot, js_value value)
{
    if (js_is_cell(value))
        tn_store_value(rt->mutator, holder, slot, value);
    else
        tn_store_immediate(slot, value);
}

/* For a field that points at a cell, or is NULL, whether its class calls it a reference or a value.
 */
JS_INLINE void js_store_cell(js_runtime *rt, void *holder, void *slot, const void *cell)
{
    tn_store_value(rt->mutator, holder, slot, (uintptr_t)cell);
}

/* As memmove. */
JS_INLINE void js_store_values(js_runtime *rt, void *holder, js_value *to, const js_value *from,
                               size_t count)
{
    tn_store_range(rt->mutator, holder, to, from, count * sizeof *to);
}

/* A zeroed block for tn_free, from rt->heap or rt->buffer_heap. Collects before it gives up. */
void *js_new_block(js_runtime *rt, tn_heap *heap, size_t size);

/* A growing vector, for a C local. All zeros is an empty one. */
typedef struct js_list {
    js_value *items; /* a JS_CLASS_VALUES */
    uint32_t count, capacity;
} js_list;

void js_list_grow(js_runtime *rt, js_list *list);

JS_INLINE void js_list_add(js_runtime *rt, js_list *list, js_value value)
{
    if (JS_UNLIKELY(list->count == list->capacity))
        js_list_grow(rt, list);
    js_store(rt, list->items, &list->items[list->count++], value);
}

#endif
