/* Creating and destroying heaps. See heap.h for the whole story. */
#include "gc/heap.h"

#include "base/check.h"
#include "base/options.h"
#include "base/sized.h"
#include "gc/client.h"
#include "gc/collect.h"
#include "gc/observer.h"
#include "os/ceiling.h"
#include "os/clock.h"
#include "pool/pools.h"

#include <errno.h>

#define THROUGHPUT_STEP_US 10000
#define STRESS_WITH_SLICES 64

_Static_assert(sizeof(tn_gc) <= 4 * TN_KIB, "a larger one would take a whole unit");

static bool is_outside(size_t value, size_t least, size_t most)
{
    return value && (value < least || value > most);
}

/* Returns what is wrong with the options, or NULL. */
static const char *fault_in(const tn_gc_options *options)
{
    if (is_outside(options->limit_bytes, TN_MIB, SIZE_MAX))
        return ".limit_bytes is below 1 MiB";
    if (options->pause_goal_us != TN_ZERO &&
        is_outside(options->pause_goal_us, 50, TN_PAUSE_GOAL_MOST_US))
        return ".pause_goal_us is not from 50 to ten million, or TN_ZERO";
    if (options->tag_mask & GC_ADDRESS_MASK)
        return ".tag_mask covers address bits; only bits 0 to 2 and 48 to 63 are free";
    if (options->reference_tag & ~options->tag_mask)
        return ".reference_tag has bits outside .tag_mask";
    if (is_outside(options->segment_bytes, GC_BLOCK_BYTES, TN_GIB))
        return ".segment_bytes is not from 256 KiB to 1 GiB";
    if (is_outside(options->young_bytes, 64 * TN_KIB, TN_GIB))
        return ".young_bytes is not from 64 KiB to 1 GiB";
    if (is_outside(options->large_bytes, 4 * TN_KIB, 128 * TN_KIB))
        return ".large_bytes is not from 4 KiB to 128 KiB";
    if (is_outside(options->reserve_bytes, 2 * TN_MIB, TN_SPAN_MAX_BYTES))
        return ".reserve_bytes is not from 2 MiB to 4 TiB";
    if (options->reserve_bytes && options->pool)
        return "it has both .reserve_bytes and .pool";
    return NULL;
}

static size_t or_default(size_t value, size_t fallback)
{
    return value ? value : fallback;
}

static void configure(tn_gc *gc, const tn_gc_options *options)
{
    gc->tags = (gc_tags){.mask = options->tag_mask, .reference = options->reference_tag};
    if (options->stress != TN_ZERO)
        gc->stress = or_default(options->stress, tn_option_get(TN_OPTION_GC_STRESS));
    size_t goal_us =
        options->pause_goal_us == TN_ZERO
            ? 0
            : or_default(options->pause_goal_us, tn_option_get(TN_OPTION_GC_PAUSE_GOAL));
    gc->has_goal = goal_us && !options->never_move;
    gc->goal_ns = options->never_move ? 0 : 1000 * or_default(goal_us, THROUGHPUT_STEP_US);
    gc->stresses_slices = gc->goal_ns && options->stress != TN_ZERO &&
                          (options->stress_slices || tn_option_get(TN_OPTION_GC_STRESS_SLICES));
    if (gc->stresses_slices)
        gc->stress = or_default(gc->stress, STRESS_WITH_SLICES);
    gc->verifies = options->verify || tn_option_get(TN_OPTION_GC_VERIFY);
    gc->poisons = gc->stress || gc->verifies;
    gc->is_exact = options->exact_only;
    gc->never_moves = options->never_move;
    gc->owns_pool = options->reserve_bytes > 0;
    gc->large_bytes = or_default(options->large_bytes, GC_LARGE_BYTES);
    gc->segment_bytes = or_default(options->segment_bytes, GC_BLOCK_BYTES);
    gc->listener = options->listener;
    gc->listener_context = options->listener_context;
    gc->hurry = options->hurry;
    gc->survey_object = options->survey_object;
    gc->name_object = options->name_object;
    gc->name_frames = options->name_frames;
    gc->naming_context = options->naming_context;
    gc->fixed.is_fixed = true;
    gc->policy = gc_policy_start(options->young_bytes, gc->has_goal ? gc->goal_ns : 0,
                                 options->limit_bytes > 0);
    gc_review_burden(gc);
    gc->noted_label = GC_LABEL_NEVER;
    gc->quiet_mask = GC_OLD;
    gc->pacer.job.step = gc_helper_step;
    gc_supply_aim(gc, 0, 0, SIZE_MAX);
    gc->external_due_bytes = gc_policy_external_due(&gc->policy, 0, gc->never_moves);
    gc->resumed_ns = tn_os_now_ns();
    gc->salt_count = tn_scramble((uintptr_t)gc);
}

static void close_account(const tn_account *outer, bool owns_pool)
{
    tn_account_close(outer);
    if (owns_pool)
        tn_pool_unreserve(outer->pool);
}

tn_gc *tn_impl_gc_create(const tn_gc_options *given, size_t given_size)
{
    tn_gc_options options;
    tn_copy_sized(&options, sizeof options, given, given_size);
    const char *fault = fault_in(&options);
    if (fault) {
        tn_message("cannot create a collected heap: %s", fault);
        return tn_fail(EINVAL);
    }
    if (options.reserve_bytes && !(options.pool = tn_pool_reserve(options.reserve_bytes)))
        return tn_fail(ENOMEM);

    /* The heap's own record counts against its limit, so its budget exists first. */
    tn_account outer = tn_account_open(options.pool, options.budget, TN_PART_GC);
    tn_budget budget = {.parent = outer.budget,
                        .limit_bytes = options.limit_bytes
                                           ? options.limit_bytes
                                           : gc_policy_default_limit(tn_os_memory_ceiling()),
                        .name = tn_name_make(options.name, "unnamed")};
    tn_account account = {.pool = outer.pool, .budget = &budget, .part = TN_PART_GC};
    tn_gc *gc = tn_metadata_alloc(&account, sizeof *gc);
    if (!gc) {
        close_account(&outer, options.reserve_bytes > 0);
        return tn_fail(ENOMEM);
    }
    gc->budget = budget;
    gc->account = account;
    gc->account.budget = &gc->budget;
    gc->account.is_quiet = true;
    configure(gc, &options);
    tn_budget_join(&gc->budget);
    gc_enrol(gc);
    return gc;
}

static void check_alone(const tn_gc *gc)
{
    GC_EACH_MUTATOR (mutator, gc)
        if (mutator->thread != &gc_this_thread)
            tn_fatal("tn_gc_destroy: another thread is still attached");
}

static void give_span(void *gc, gc_block *block)
{
    gc_span_give(gc, block);
}

/* The calling thread is the only one attached, if it is. */
static void come_to_rest(tn_gc *gc)
{
    TN_POKE(gc->pacer.has_helper, false);
    tn_workers_withdraw(&gc->pacer.job);
    gc_begin_pause(gc);
    gc_cycle_end_now(gc);
    TN_POKE(gc->pacer.need, GC_NEEDS_NOTHING);
    gc_end_pause(gc);
}

static void free_contents(tn_gc *gc)
{
    gc_samples_reap(gc, true);
    tn_map_destroy(&gc->odd_ids);
    gc_releases_destroy(gc);
    GC_EACH_FIBER (fiber, &gc->fibers.dirty)
        gc_fiber_destroy(fiber);
    GC_EACH_FIBER (fiber, &gc->fibers.clean)
        gc_fiber_destroy(fiber);
    gc_visit_blocks(gc, give_span, gc);
    gc_supply_release(gc, 0);
    gc_remembered_destroy(gc, &gc->remembered);
    gc_worklist_destroy(&gc->worklist, &gc->account);
    gc_anchors_destroy(gc);
    gc_roots_destroy(gc);
    gc_types_destroy(gc);
}

void tn_gc_destroy(tn_gc *gc)
{
    if (!gc)
        return;
    gc_close_to_visitors(gc);
    check_alone(gc);
    const gc_observer *observer = TN_PEEK(gc_the_observer);
    if (observer)
        observer->ending(gc);
    come_to_rest(gc);
    if (gc->anchors.finalizers.count || gc_mutator_find(gc)) {
        gc_mutator storage; /* the heap may have no room for another */
        gc_mutator *mutator = gc_attach(gc, &storage);
        if (!mutator)
            tn_fatal("tn_gc_destroy: cannot attach this thread to run the finalizers");
        gc_run_all_finalizers(mutator);
        gc_detach(mutator, true);
        come_to_rest(gc);
    }
    gc_withdraw(gc);
    free_contents(gc);
    tn_budget_leave(&gc->budget);
    bool owns_pool = gc->owns_pool;
    tn_account outer = {.pool = gc->account.pool, .budget = gc->budget.parent, .part = TN_PART_GC};
    tn_metadata_free(&outer, gc, sizeof *gc);
    close_account(&outer, owns_pool);
}

void gc_lock_slowly(tn_gc *gc)
{
    if (TN_PEEK(gc->collector) == &gc_this_thread)
        tn_fatal("a release hook or a trace function called the collector");
    tn_lock_wait(&gc->lock);
}

void gc_demand_work_lock(tn_gc *gc)
{
    atomic_fetch_add(&gc->work_wanted, 1);
    tn_os_spin_while(&gc->work_lock.state, TN_LOCK_HELD);
    tn_lock_acquire(&gc->work_lock);
}

void gc_lock_work(tn_gc *gc)
{
    if (tn_lock_try(&gc->work_lock))
        return;
    if (TN_PEEK(gc->collector) == &gc_this_thread)
        gc_lock_slowly(gc);
    gc_demand_work_lock(gc);
    atomic_fetch_sub(&gc->work_wanted, 1);
}

tn_gc *gc_lock_for(tn_mutator *fast, const void *object)
{
    gc_mutator *mutator = gc_mutator_of(fast);
    tn_gc *gc = mutator->gc;
    if (TN_UNLIKELY(mutator->thread != &gc_this_thread || gc_thread_is_parked(mutator->thread)))
        gc_check_may_stop(mutator);
    if (object && gc_heap_at(object) != gc)
        tn_fatal("%p is not an object of collected heap \"%s\"", object, gc->budget.name.text);
    gc_lock(gc);
    return gc;
}

void tn_impl_gc_stats_read(tn_gc *gc, tn_gc_stats *stats, size_t stats_size)
{
    gc_lock(gc);
    tn_gc_stats known = gc->stats;
    memcpy(known.budget_bytes, gc->policy.budget_bytes, sizeof known.budget_bytes);
    known.queued_finalizers = gc->anchors.queued_count;
    gc_unlock(gc);
    known.held_bytes = TN_PEEK(gc->budget.total.bytes);
    known.peak_held_bytes = tn_max(known.held_bytes, TN_PEEK(gc->budget.total.peak_bytes));
    known.slowdowns = TN_PEEK(gc->throttled_count);
    known.helper_bytes = TN_PEEK(gc->helper_work);
    known.limit_bytes = gc->budget.limit_bytes;
    known.external_bytes = gc_external_bytes(gc);
    tn_copy_sized(stats, stats_size, &known, sizeof known);
}

int tn_generation_of(const void *object)
{
    return !gc_is_young(object) ? 2 : gc_header(object) & GC_AGED ? 1 : 0;
}
