/* Allocation, when the inline code cannot. */
#include "base/check.h"
#include "gc/collect.h"
#include "gc/context.h"

#include <errno.h>
#include <string.h>

/* Under stress, one collection in this many also moves the old objects. */
#define STRESS_COMPACTION_PERIOD 8

/* With less room than this the heap is full: going on would cost a compaction every few objects. */
#define LAST_ROOM_BYTES (4 * TN_KIB)

typedef struct order {
    uint64_t header;
    const gc_type *type;
    bool is_large, is_pinned;
    gc_collection kind;
    bool has_failed;
} order;

/* With room to align it. */
static size_t size_of(const order *wanted)
{
    return gc_footprint(wanted->header) + (wanted->header & GC_ALIGNED ? GC_WORD : 0);
}

static gc_object *take_pinned(tn_gc *gc, const order *wanted)
{
    gc_context context;
    if (!gc_fixed_open(gc, &context, size_of(wanted), size_of(wanted)))
        return NULL;
    char *base = memset(gc_aligned_base(context.impl_cursor, wanted->header), 0,
                        gc_footprint(wanted->header));
    gc_set_header(gc_object_at(base), wanted->header | GC_OLD | GC_WATCHED);
    gc_note_start(base);
    return gc_object_at(base);
}

static gc_object *take(gc_mutator *mutator, const order *wanted)
{
    if (wanted->is_large)
        return gc_large_alloc(mutator->gc, wanted->header);
    if (wanted->is_pinned)
        return take_pinned(mutator->gc, wanted);
    if (!gc_context_open(mutator, size_of(wanted)))
        return NULL;
    gc_unlock(mutator->gc);
    gc_context_zero(mutator);
    return gc_context_place(mutator, wanted->header);
}

static gc_object *enrol(tn_gc *gc, const order *wanted, gc_object *object)
{
    return object && wanted->type->release && !gc_releases_add(gc, object) ? NULL : object;
}

/* Called with the heap's lock, which it lets go of. */
static gc_object *try_and_unlock(gc_mutator *mutator, const order *wanted)
{
    gc_object *object = take(mutator, wanted);
    if (!object || wanted->is_large || wanted->is_pinned)
        gc_unlock(mutator->gc);
    return enrol(mutator->gc, wanted, object);
}

static bool is_over_budget(const tn_gc *gc, const order *wanted)
{
    size_t large_bytes = gc->large.allocated_bytes;
    if (gc_old_is_due(gc) || gc_external_is_due(gc))
        return true;
    if (wanted->is_large)
        return large_bytes && large_bytes + size_of(wanted) > gc_policy_large_budget(&gc->policy);
    return gc->young.taken_bytes + gc->young.skipped_bytes >= gc->policy.budget_bytes[0];
}

static gc_object *try_now(gc_mutator *mutator, const order *wanted)
{
    gc_lock(mutator->gc);
    return try_and_unlock(mutator, wanted);
}

/* With the world stopped, so that no other thread takes the room that was made. */
static void collect_and_take(gc_mutator *mutator, void *argument)
{
    order *wanted = argument;
    tn_gc *gc = mutator->gc;
    gc_object *object = NULL;
    for (gc_collection kind = wanted->kind; !object && kind <= GC_COLLECT_COMPACT;) {
        kind = gc_collect(gc, kind, true);
        if (kind == GC_COLLECT_COMPACT && gc_policy_gives_up(&gc->policy)) {
            wanted->has_failed = true;
            return;
        }
        kind = kind < GC_COLLECT_FULL ? GC_COLLECT_FULL : kind + 1;
        object = gc_policy_is_futile(&gc->policy) ? NULL : try_now(mutator, wanted);
    }
    if (!object && !wanted->is_large && !wanted->is_pinned) {
        gc_lock(gc);
        gc_context_close(mutator);
        if (!gc->never_moves)
            gc_young_borrow(gc, tn_max(size_of(wanted), LAST_ROOM_BYTES));
        object = try_and_unlock(mutator, wanted);
    }
    mutator->newborn = object;
    wanted->has_failed = !object;
}

static bool is_stress_due(tn_gc *gc, order *wanted)
{
    size_t count = ++gc->stress_count;
    if (count % gc->stress)
        return false;
    bool compacts = count / gc->stress % STRESS_COMPACTION_PERIOD == 0;
    wanted->kind = compacts ? GC_COLLECT_COMPACT : GC_COLLECT_YOUNG;
    return true;
}

static gc_object *take_or_collect(gc_mutator *mutator, order *wanted)
{
    tn_gc *gc = mutator->gc;
    gc_object *object = NULL;
    while (!object && !wanted->has_failed) {
        gc_lock(gc);
        if (!wanted->is_large && !wanted->is_pinned)
            gc_context_close(mutator);
        bool is_stressed = gc->stress && is_stress_due(gc, wanted);
        uint64_t seen_count = is_stressed ? GC_ALWAYS : gc->stop_count;
        if (is_stressed || is_over_budget(gc, wanted))
            gc_unlock(gc);
        else if ((object = try_and_unlock(mutator, wanted)))
            break;
        gc_stop_world(mutator, seen_count, collect_and_take, wanted);
        object = mutator->newborn;
        mutator->newborn = NULL;
    }
    return object;
}

static TN_NOINLINE gc_object *alloc_shared(gc_mutator *mutator, order *wanted)
{
    tn_gc *gc = mutator->gc;
    size_t span_size = wanted->is_large ? gc_large_span_size(wanted->header) : GC_BLOCK_BYTES;
    if (span_size > gc->budget.limit_bytes)
        return tn_fail(ENOMEM);
    gc_object *object = take_or_collect(mutator, wanted);
    if (!object && gc_ask_for_room(gc, span_size))
        object = try_now(mutator, wanted);
    if (gc->listener)
        gc_report_growth(mutator);
    gc_mutator_resume(mutator);
    return object ? object : tn_fail(ENOMEM);
}

static void *alloc(gc_mutator *mutator, tn_type token, size_t count, bool is_pinned)
{
    tn_gc *gc = mutator->gc;
    gc_safepoint(mutator);
    order wanted = {.type = gc_type_of_token(gc, token),
                    .is_pinned = is_pinned && !gc->never_moves};
    if (!(wanted.header = gc_header_for(wanted.type, count)))
        return NULL;
    wanted.is_large = tn_impl_size(wanted.header) >= gc->large_bytes;
    gc_object *object = NULL;
    if (!wanted.is_large && !wanted.is_pinned && !gc_external_is_due(gc))
        object = enrol(gc, &wanted, gc_context_place(mutator, wanted.header));
    return object ? object : alloc_shared(mutator, &wanted);
}

void *tn_impl_new(tn_mutator *fast, tn_type type, size_t count)
{
    return alloc(gc_mutator_of(fast), type, count, false);
}

void *tn_new_pinned(tn_mutator *fast, tn_type type, size_t count)
{
    return alloc(gc_mutator_of(fast), type, count, true);
}
