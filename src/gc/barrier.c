/* The stores, out of line. Each remembers first and writes second, so a slot of an old object that
 * holds a young one is always remembered already. */
#include "gc/heap.h"

static void before_store(tn_mutator *fast, void *holder, gc_slot slot, uint64_t word)
{
    gc_mutator *mutator = gc_mutator_of(fast);
    tn_gc *gc = mutator->gc;
    if (gc_is_young(gc_decode(gc->tags, word, slot.is_value)))
        gc_remember(gc, &mutator->remembered, holder, slot);
}

void tn_impl_store(tn_mutator *fast, void *holder, void *at, uint64_t word, bool is_value)
{
    gc_mutator *mutator = gc_mutator_of(fast);
    tn_gc *gc = mutator->gc;
    gc_slot slot = {at, is_value};
    /* A callback's slot may have held anything, such as a number whose tag is beside it. */
    if (gc_is_young(gc_decode(gc->tags, word, is_value)) &&
        (gc_is_remembered_whole(gc_header(holder)) || gc_has_callback(gc, holder) ||
         !gc_is_young(gc_slot_target(gc->tags, slot))))
        gc_remember(gc, &mutator->remembered, holder, slot);
    TN_POKE(*slot.at, word);
}

static uint64_t swap(tn_mutator *fast, void *holder, gc_slot slot, uint64_t expected,
                     uint64_t desired)
{
    if (gc_header(holder) & GC_WATCHED)
        before_store(fast, holder, slot, desired);
    __atomic_compare_exchange_n(slot.at, &expected, desired, false, __ATOMIC_SEQ_CST,
                                __ATOMIC_SEQ_CST);
    return expected;
}

void *tn_compare_and_swap(tn_mutator *fast, void *holder, void *slot, const void *expected,
                          const void *desired)
{
    return (void *)swap(fast, holder, (gc_slot){slot, false}, (uintptr_t)expected,
                        (uintptr_t)desired);
}

tn_value tn_compare_and_swap_value(tn_mutator *fast, void *holder, tn_value *slot,
                                   tn_value expected, tn_value desired)
{
    return swap(fast, holder, (gc_slot){slot, true}, expected, desired);
}

void tn_impl_will_change(tn_mutator *fast, void *holder)
{
    gc_mutator *mutator = gc_mutator_of(fast);
    gc_remember_whole(mutator->gc, &mutator->remembered, holder);
}

void tn_store_range(tn_mutator *fast, void *holder, void *to, const void *from, size_t size)
{
    gc_mutator *mutator = gc_mutator_of(fast);
    if (!size)
        return;
    if (gc_header(holder) & GC_WATCHED)
        gc_remember_range(mutator->gc, &mutator->remembered, holder, to, size);
    memmove(to, from, size);
}
