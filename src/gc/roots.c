#include "gc/roots.h"

#include "base/check.h"
#include "gc/heap.h"

#include <errno.h>
#include <string.h>

/* The index of the first range that starts at or after `start`. */
static size_t position_of(const gc_roots *roots, const void *start)
{
    size_t low = 0, high = roots->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if ((uintptr_t)roots->ranges[middle].start < (uintptr_t)start)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool reaches(const gc_root_range *range, const gc_root_range *later)
{
    return ((uintptr_t)later->start - (uintptr_t)range->start) / GC_WORD < tn_max(range->count, 1);
}

/* Returns 0 or an errno. */
static int insert(tn_gc *gc, gc_root_range range)
{
    gc_roots *roots = &gc->roots;
    size_t index = position_of(roots, range.start);
    if ((index > 0 && reaches(&roots->ranges[index - 1], &range)) ||
        (index < roots->count && reaches(&range, &roots->ranges[index]))) {
        tn_message("cannot add roots at %p: they overlap roots added before", (void *)range.start);
        return EINVAL;
    }
    if (roots->count == roots->capacity &&
        !tn_metadata_grow(&gc->budget, &roots->ranges, &roots->capacity, sizeof range))
        return ENOMEM;
    memmove(&roots->ranges[index + 1], &roots->ranges[index],
            (roots->count++ - index) * sizeof range);
    roots->ranges[index] = range;
    return 0;
}

static bool add(tn_gc *gc, void *start, size_t count, bool is_value)
{
    if ((!start && count) || !tn_is_aligned(start, GC_WORD)) {
        tn_message("cannot add roots at %p: that is not the address of a word", start);
        errno = EINVAL;
        return false;
    }
    tn_lock_acquire(&gc->lock);
    int error = insert(gc, (gc_root_range){start, count, is_value});
    tn_lock_release(&gc->lock);
    if (error)
        errno = error;
    return !error;
}

bool tn_gc_add_roots(tn_gc *gc, void *refs, size_t count)
{
    return add(gc, refs, count, false);
}

bool tn_gc_add_value_roots(tn_gc *gc, tn_value *values, size_t count)
{
    return add(gc, values, count, true);
}

bool tn_gc_remove_roots(tn_gc *gc, void *start)
{
    gc_roots *roots = &gc->roots;
    tn_lock_acquire(&gc->lock);
    size_t index = position_of(roots, start);
    bool found = index < roots->count && roots->ranges[index].start == start;
    if (found)
        memmove(&roots->ranges[index], &roots->ranges[index + 1],
                (--roots->count - index) * sizeof(gc_root_range));
    tn_lock_release(&gc->lock);
    return found;
}

void gc_roots_visit(const gc_roots *roots, gc_slot_visitor *visit, void *context)
{
    for (size_t index = 0; index < roots->count; index++) {
        const gc_root_range *range = &roots->ranges[index];
        for (size_t i = 0; i < range->count; i++)
            visit(context, (gc_slot){&range->start[i], range->is_value});
    }
}

void gc_roots_destroy(tn_gc *gc)
{
    tn_metadata_free(&gc->budget, gc->roots.ranges, gc->roots.capacity * sizeof(gc_root_range));
}

typedef struct stack_scan {
    tn_gc *gc;
    bool young_only;
    gc_object_visitor *visit;
    void *context;
} stack_scan;

static gc_object *visit_address(const stack_scan *scan, uintptr_t address)
{
    /* The later stretches of a large object have no label, so only old blocks can be ruled out. */
    if (scan->young_only && gc_label_of((void *)address) == GC_LABEL_OLD)
        return NULL;
    gc_object *object = gc_find_object(scan->gc, address);
    if (object)
        scan->visit(scan->context, object);
    return object;
}

/* A word may be tagged, or be a tagged word plus a field's offset. Dropping all the bits that a
 * tag can use leaves an address in the same object. */
static void visit_word(void *argument, uintptr_t word)
{
    const stack_scan *scan = argument;
    uintptr_t address = word & GC_ADDRESS_MASK;
    if (address < GC_BLOCK_BYTES)
        return;
    gc_object *object = visit_address(scan, address);
    if (!object || address == (uintptr_t)gc_base_of(object))
        visit_address(scan, address - GC_WORD); /* it may be the end of the object before */
}

void gc_stacks_visit(tn_gc *gc, bool young_only, gc_object_visitor *visit, void *context)
{
    stack_scan scan = {gc, young_only, visit, context};
    TN_LIST_EACH (link, &gc->mutators)
        tn_os_stack_scan(&gc_mutator_of_link(link)->stack, visit_word, &scan);
}
