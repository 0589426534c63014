/* Conservative roots: whatever a word of a stack might refer to. */
#include "gc/fibers.h"

#include "gc/heap.h"

typedef struct stack_scan {
    tn_gc *gc;
    bool young_only;
    gc_object_visitor *visit;
    void *context;
} stack_scan;

static gc_object *visit_address(const stack_scan *scan, uintptr_t address)
{
    /* The later stretches of a large object do not show its age. */
    if (scan->young_only && gc_label_of((void *)address) >= GC_LABEL_OLD)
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

static void scan_stack(stack_scan *scan, const tn_fiber *fiber)
{
    if (fiber->stack.top && !scan->gc->is_exact)
        tn_os_stack_scan(&fiber->stack, visit_word, scan);
}

void gc_threads_visit(tn_gc *gc, bool young_only, gc_object_visitor *visit, void *context)
{
    stack_scan scan = {gc, young_only, visit, context};
    GC_EACH_MUTATOR (mutator, gc) {
        const gc_thread *thread = mutator->thread;
        scan_stack(&scan, &thread->own);
        if (thread->current != &thread->own)
            scan_stack(&scan, thread->current);
        if (thread->current->gc == gc && thread->current->owner)
            visit(context, thread->current->owner);
        if (mutator->newborn)
            visit(context, mutator->newborn);
    }
}

void gc_fiber_visit(tn_fiber *fiber, bool young_only, gc_object_visitor *visit, void *context)
{
    if (fiber->is_running)
        return;
    fiber->gc->stats.fiber_scans++;
    scan_stack(&(stack_scan){fiber->gc, young_only, visit, context}, fiber);
}
