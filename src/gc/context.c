#include "gc/context.h"

#include "gc/heap.h"

#include <string.h>

/* With several threads, larger ones spare the heap's lock. */
#define SHARED_CONTEXT_BYTES (64 * TN_KIB)
#define CONTEXT_MIN_BYTES (2 * TN_KIB)

/* Not NULL, which as a limit asks for a safepoint. */
#define NOWHERE ((char *)GC_WORD)

static void set(gc_mutator *mutator, char *start, char *end)
{
    mutator->is_zeroed = false;
    mutator->fast.impl_cursor = mutator->start = start;
    mutator->end = end;
    TN_POKE(mutator->fast.impl_limit, NULL);
}

void gc_context_set_closed(gc_mutator *mutator)
{
    set(mutator, NOWHERE, NOWHERE);
}

/* No context has room for a large object, so the inline code need not test for one. */
static size_t ample_size(const tn_gc *gc)
{
    size_t size = gc->mutator_count == 1
                      ? GC_CONTEXT_BYTES
                      : tn_clamp(gc->policy.budget_bytes[0] / 8 / gc->mutator_count,
                                 CONTEXT_MIN_BYTES, SHARED_CONTEXT_BYTES);
    return tn_round_down(tn_min(size, gc->large_bytes), GC_WORD);
}

bool gc_context_open(gc_mutator *mutator, size_t size)
{
    tn_gc *gc = mutator->gc;
    gc_context_close(mutator);
    /* Under stress a context holds one object, so that every allocation comes out of line. */
    size_t ample = gc->stress ? size : tn_max(size, ample_size(gc));
    if (tn_is_sampling()) {
        mutator->metered_bytes = size;
        mutator->picked_bytes = tn_meter_add(&mutator->meter, size);
        ample = tn_min(ample, size + tn_round_down(mutator->meter.clear_bytes, GC_WORD));
    }
    gc_context context;
    if (gc->never_moves ? !gc_fixed_open(gc, &context, size, ample)
                        : !gc_young_open(gc, &gc->young, GC_LABEL_YOUNG, &context, size, ample))
        return false;
    set(mutator, context.cursor, context.limit);
    mutator->context_bytes = (size_t)(context.limit - context.cursor);
    return true;
}

void gc_context_zero(gc_mutator *mutator)
{
    memset(mutator->start, 0, (size_t)(mutator->end - mutator->start));
    __atomic_store_n(&mutator->is_zeroed, true, __ATOMIC_RELEASE); /* for gc_context_repair */
}

gc_object *gc_context_place(gc_mutator *mutator, uint64_t header)
{
    char *cursor = mutator->fast.impl_cursor, *base = gc_aligned_base(cursor, header);
    if ((uintptr_t)base + gc_footprint(header) > (uintptr_t)mutator->end)
        return NULL;
    if (base > cursor)
        gc_write_filler(cursor, GC_WORD);
    gc_set_header(gc_object_at(base), header);
    mutator->fast.impl_cursor = base + gc_footprint(header);
    return gc_object_at(base);
}

void gc_context_close(gc_mutator *mutator)
{
    tn_gc *gc = mutator->gc;
    gc_context context = {mutator->fast.impl_cursor, mutator->end};
    if (tn_is_sampling())
        tn_meter_pass(&mutator->meter,
                      tn_excess((size_t)(context.cursor - mutator->start), mutator->metered_bytes));
    if (gc->never_moves)
        gc_fixed_close(gc, mutator->start, &context);
    else
        gc_young_close(&gc->young, &context);
    gc_context_set_closed(mutator);
}

void gc_context_repair(gc_mutator *mutator)
{
    char *at = mutator->start;
    while (mutator->is_zeroed && at < mutator->end && gc_header(gc_object_at(at)))
        at += gc_footprint(gc_header(gc_object_at(at)));
    mutator->fast.impl_cursor = at;
}

void gc_close_contexts(tn_gc *gc)
{
    GC_EACH_MUTATOR (mutator, gc)
        gc_context_close(mutator);
}
