/* Allocation, when the inline code cannot. */
#include "base/check.h"
#include "gc/collect.h"
#include "gc/context.h"

#include <errno.h>
#include <string.h>

/* Under stress, one collection in this many also moves the old objects. */
#define STRESS_COMPACTION_PERIOD 8
#define STRESS_SLICES_COMPACTION_PERIOD 128 /* since that ends any cycle */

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
    char *base = gc_aligned_base(context.cursor, wanted->header);
    gc_object *object = gc_object_at(base);
    gc_set_header(object, wanted->header | GC_OLD | GC_WATCHED);
    for (size_t i = 0; i < gc_word_count(wanted->header) - 1; i++)
        TN_POKE(gc_words_of(object)[i], 0);
    gc_note_start(base);
    /* The marker may be setting bits beside its own, and will find it like any other. */
    if (gc_allocates_marked(gc) && TN_PEEK(gc->phase) != GC_MARKING)
        gc_mark_object(object, wanted->header);
    gc_publish();
    return object;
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
    if (gc_is_prompted(gc) || (!gc->goal_ns && gc->grown_bytes >= gc->policy.budget_bytes[2]))
        return true;
    if (wanted->is_large)
        return large_bytes && large_bytes + size_of(wanted) > gc_policy_large_budget(&gc->policy);
    return gc->young.taken_bytes + gc->young.skipped_bytes + TN_PEEK(gc->burden_bytes) >=
           gc->policy.budget_bytes[0];
}

static gc_object *try_now(gc_mutator *mutator, const order *wanted)
{
    gc_lock(mutator->gc);
    return try_and_unlock(mutator, wanted);
}

/* Supply steps go on while the world is stopped, and one may hold the room that is missing. */
static gc_object *try_past_steps(gc_mutator *mutator, const order *wanted)
{
    gc_object *object = try_now(mutator, wanted);
    if (object)
        return object;
    gc_supply_halt(mutator->gc);
    object = try_now(mutator, wanted);
    gc_supply_resume(mutator->gc);
    return object;
}

/* With the world stopped, so that no other thread takes the room that was made. */
static void collect_and_take(gc_mutator *mutator, void *argument)
{
    order *wanted = argument;
    tn_gc *gc = mutator->gc;
    gc_object *object = NULL;
    for (gc_collection kind = wanted->kind; !object && kind <= GC_COLLECT_COMPACT;) {
        gc_collection done =
            gc_collect(gc, kind, kind == GC_COLLECT_DUE || kind != wanted->kind, NULL);
        if (done == GC_COLLECT_COMPACT && gc_policy_gives_up(&gc->policy)) {
            wanted->has_failed = true;
            return;
        }
        bool has_given_way = kind >= GC_COLLECT_FULL && done < kind;
        kind = done < GC_COLLECT_FULL ? GC_COLLECT_FULL : done + 1;
        object = gc_policy_is_futile(&gc->policy) ? NULL : try_past_steps(mutator, wanted);
        if (!object && (has_given_way || gc_is_raised(gc->hurry))) {
            wanted->has_failed = true;
            return;
        }
    }
    if (!object && !wanted->is_large && !wanted->is_pinned) {
        gc_lock_all(gc);
        gc_context_close(mutator);
        if (!gc->never_moves)
            gc_young_borrow(gc, tn_max(size_of(wanted), LAST_ROOM_BYTES));
        tn_lock_release(&gc->work_lock);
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
    size_t period =
        gc->stresses_slices ? STRESS_SLICES_COMPACTION_PERIOD : STRESS_COMPACTION_PERIOD;
    wanted->kind = count / gc->stress % period == 0 ? GC_COLLECT_COMPACT
                   : gc->stresses_slices            ? GC_COLLECT_DUE
                                                    : GC_COLLECT_YOUNG;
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
    bool has_own_room = wanted->is_large || wanted->is_pinned;
    if (gc->goal_ns)
        gc_pace_allocation(
            mutator,
            has_own_room ? size_of(wanted) : tn_max(size_of(wanted), mutator->context_bytes),
            wanted->is_large ? gc_large_is_born_old(gc, wanted->header) : wanted->is_pinned);
    gc_object *object = take_or_collect(mutator, wanted);
    if (!object && gc_ask_for_room(gc, span_size))
        object = try_now(mutator, wanted);
    const gc_observer *observer = object ? NULL : TN_PEEK(gc_the_observer);
    if (observer && !gc_is_raised(gc->hurry))
        observer->exhausted(&mutator->fast);
    if (tn_is_sampling() && object)
        gc_sample(mutator, object, has_own_room);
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
    if (!wanted.is_large && !wanted.is_pinned && !gc_is_prompted(gc))
        object = enrol(gc, &wanted, gc_context_place(mutator, wanted.header));
    return object ? object : alloc_shared(mutator, &wanted);
}

void *tn_impl_new(tn_mutator *fast, tn_type type, size_t count)
{
    TN_NOTE_CALLER();
    return alloc(gc_mutator_of(fast), type, count, false);
}

void *tn_new_pinned(tn_mutator *fast, tn_type type, size_t count)
{
    TN_NOTE_CALLER();
    return alloc(gc_mutator_of(fast), type, count, true);
}
