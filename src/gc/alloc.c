/* Allocation, once a mutator's context has run out. Every object starts in generation 0. */
#include "base/check.h"
#include "gc/collect.h"

#include <errno.h>
#include <string.h>

/* Under stress, one collection in this many also moves the old objects. */
#define STRESS_COMPACTION_PERIOD 8

/* With less room than this the heap is full: going on would cost a compaction every few objects. */
#define LAST_ROOM_BYTES (4 * TN_KIB)

static bool is_large(uint64_t header)
{
    return tn_impl_size(header) >= GC_LARGE_BYTES;
}

static gc_object *try_small(gc_mutator *mutator, uint64_t header)
{
    tn_gc *gc = mutator->gc;
    gc_context *context = &mutator->context;
    size_t size = gc_footprint(header);
    /* Under stress a context holds one object, so that every allocation comes here. */
    if (!gc_young_open(gc, &gc->young, GC_LABEL_YOUNG, context, size,
                       gc->stress ? size : GC_CONTEXT_BYTES))
        return NULL;
    char *base =
        memset(context->impl_cursor, 0, (size_t)(context->impl_limit - context->impl_cursor));
    context->impl_cursor += size;
    gc_set_header(gc_object_at(base), header);
    return gc_object_at(base);
}

static gc_object *try_alloc(gc_mutator *mutator, uint64_t header)
{
    return is_large(header) ? gc_large_alloc(mutator->gc, header) : try_small(mutator, header);
}

static bool is_over_budget(const tn_gc *gc, uint64_t header)
{
    size_t large_bytes = gc->large.allocated_bytes;
    if (gc_old_is_due(gc))
        return true;
    if (is_large(header))
        return large_bytes &&
               large_bytes + gc_footprint(header) > gc_policy_large_budget(&gc->policy);
    return gc->young.taken_bytes + gc->young.skipped_bytes >= gc->policy.budget_bytes[0];
}

static void collect_for_stress(gc_mutator *mutator)
{
    tn_gc *gc = mutator->gc;
    if (++gc->stress_count % gc->stress)
        return;
    bool compacts = gc->stress_count / gc->stress % STRESS_COMPACTION_PERIOD == 0;
    gc_collect(mutator, compacts ? GC_COLLECT_COMPACT : GC_COLLECT_YOUNG);
}

static gc_object *alloc(gc_mutator *mutator, uint64_t header)
{
    tn_gc *gc = mutator->gc;
    if (is_large(header) && gc->budget.limit_bytes &&
        gc_large_span_size(header) > gc->budget.limit_bytes)
        return NULL;
    gc_young_close(&gc->young, &mutator->context);
    if (gc->stress)
        collect_for_stress(mutator);

    gc_object *object = is_over_budget(gc, header) ? NULL : try_alloc(mutator, header);
    for (gc_collection kind = GC_COLLECT_DUE; !object && kind <= GC_COLLECT_COMPACT;) {
        kind = gc_collect(mutator, kind);
        kind = kind < GC_COLLECT_FULL ? GC_COLLECT_FULL : kind + 1;
        object = try_alloc(mutator, header);
    }
    if (!object && !is_large(header) &&
        gc_young_borrow(gc, tn_max(gc_footprint(header), LAST_ROOM_BYTES)))
        object = try_small(mutator, header);
    if (!object &&
        gc_ask_for_room(gc, is_large(header) ? gc_large_span_size(header) : GC_BLOCK_BYTES)) {
        gc_young_close(&gc->young, &mutator->context); /* a handler may have allocated */
        object = try_alloc(mutator, header);
    }
    return object;
}

/* Returns the header for the object asked for, or 0 with errno set. */
static uint64_t header_for(const tn_gc *gc, tn_type type, size_t count)
{
    const gc_type *known = gc_types_find(&gc->types, type);
    if (!known || known->header != type)
        tn_fatal("tn_new: %#zx is not a type of this heap", (size_t)type);
    if (count && gc_tail(type) == TN_TAIL_NONE) {
        tn_message("tn_new_array: type \"%.100s\" has no tail", known->name);
        errno = EINVAL;
        return 0;
    }
    size_t fixed_size = tn_impl_size(type),
           element_size = gc_tail(type) == TN_TAIL_BYTES ? 1 : GC_WORD;
    if (count > (GC_OBJECT_MAX_BYTES - fixed_size) / element_size) {
        errno = ENOMEM;
        return 0;
    }
    return tn_impl_resize(type, fixed_size + count * element_size);
}

void *tn_impl_new(tn_mutator *context, tn_type type, size_t count)
{
    gc_mutator *mutator = gc_mutator_of(context);
    tn_gc *gc = mutator->gc;
    tn_lock_acquire(&gc->lock);
    uint64_t header = header_for(gc, type, count);
    gc_object *object = header ? alloc(mutator, header) : NULL;
    tn_lock_release(&gc->lock);
    return object || !header ? object : tn_fail(ENOMEM);
}
