/* Creating heaps and attaching to them. See heap.h for the whole story. */
#include "gc/heap.h"

#include "base/check.h"
#include "base/options.h"
#include "base/sized.h"
#include "gc/client.h"
#include "os/clock.h"

#include <errno.h>

#define LIMIT_MIN_BYTES TN_MIB

/* Returns what is wrong with the options, or NULL. */
static const char *fault_in(const tn_gc_options *options)
{
    if (options->limit_bytes && options->limit_bytes < LIMIT_MIN_BYTES)
        return ".limit_bytes is below 1 MiB";
    if (options->tag_mask & GC_ADDRESS_MASK)
        return ".tag_mask covers address bits; only bits 0 to 2 and 48 to 63 are free";
    if (options->reference_tag & ~options->tag_mask)
        return ".reference_tag has bits outside .tag_mask";
    return NULL;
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

    /* The heap's own record counts against its limit, so its budget exists first. */
    tn_account outer = tn_account_open(options.pool, options.budget, TN_PART_GC);
    tn_budget budget = {.parent = outer.budget,
                        .limit_bytes = options.limit_bytes,
                        .name = tn_name_make(options.name, "unnamed")};
    tn_account account = {.pool = outer.pool, .budget = &budget, .part = TN_PART_GC};
    tn_gc *gc = tn_metadata_alloc(&account, sizeof *gc);
    if (!gc) {
        tn_account_close(&outer);
        return tn_fail(ENOMEM);
    }
    gc->budget = budget;
    gc->account = account;
    gc->account.budget = &gc->budget;
    gc->account.is_quiet = true;
    tn_budget_join(&gc->budget);
    gc->tags = (gc_tags){.mask = options.tag_mask, .reference = options.reference_tag};
    if (options.stress != TN_ZERO)
        gc->stress = options.stress ? options.stress : tn_option_get(TN_OPTION_GC_STRESS);
    gc->verifies = options.verify || tn_option_get(TN_OPTION_GC_VERIFY);
    gc->policy = gc_policy_start();
    gc->resumed_ns = tn_os_now_ns();
    gc_enrol(gc);
    return gc;
}

static bool is_calling_thread(const gc_mutator *mutator)
{
    return pthread_equal(mutator->thread, pthread_self());
}

static gc_mutator *add_mutator(tn_gc *gc)
{
    tn_stack stack;
    int error = tn_os_stack_find(&stack);
    if (error && error != ENOMEM)
        tn_message("cannot attach to a collected heap: cannot find this thread's stack: %s",
                   strerror(error));
    if (error)
        return tn_fail(error);
    gc_mutator *mutator = tn_metadata_alloc(&gc->account, sizeof *mutator);
    if (!mutator)
        return tn_fail(ENOMEM);
    *mutator = (gc_mutator){.gc = gc, .stack = stack, .thread = pthread_self()};
    tn_list_push(&gc->mutators, &mutator->link);
    return mutator;
}

static void remove_mutator(tn_gc *gc, gc_mutator *mutator)
{
    gc_young_close(&gc->young, &mutator->context);
    gc_remembered_merge(gc, &gc->remembered, &mutator->remembered);
    tn_list_remove(&gc->mutators, &mutator->link);
    tn_metadata_free(&gc->account, mutator, sizeof *mutator);
}

tn_mutator *tn_gc_attach(tn_gc *gc)
{
    tn_lock_acquire(&gc->lock);
    gc_mutator *mutator =
        gc->mutators.first ? gc_mutator_of_link(gc->mutators.first) : add_mutator(gc);
    if (mutator && !is_calling_thread(mutator)) {
        tn_message("cannot attach to a collected heap while another thread is attached");
        mutator = tn_fail(EBUSY);
    }
    if (mutator)
        mutator->attach_count++;
    tn_lock_release(&gc->lock);
    return mutator ? &mutator->context : NULL;
}

void tn_gc_detach(tn_mutator *context)
{
    gc_mutator *mutator = gc_mutator_of(context);
    tn_gc *gc = mutator->gc;
    tn_lock_acquire(&gc->lock);
    if (!--mutator->attach_count)
        remove_mutator(gc, mutator);
    tn_lock_release(&gc->lock);
}

void tn_gc_destroy(tn_gc *gc)
{
    if (!gc)
        return;
    gc_withdraw(gc);
    TN_LIST_EACH (link, &gc->mutators) {
        if (!is_calling_thread(gc_mutator_of_link(link)))
            tn_fatal("tn_gc_destroy: another thread is still attached");
        remove_mutator(gc, gc_mutator_of_link(link));
    }
    tn_list *lists[] = {&gc->young.blocks, &gc->old.swept, &gc->old.unswept,
                        &gc->large.young,  &gc->large.old, &gc->free_blocks};
    for (size_t i = 0; i < TN_COUNT_OF(lists); i++)
        GC_EACH_BLOCK (block, lists[i])
            gc_span_give(gc, block);
    gc_remembered_destroy(gc, &gc->remembered);
    gc_worklist_destroy(&gc->worklist, &gc->account);
    gc_roots_destroy(gc);
    gc_types_destroy(gc);
    tn_budget_leave(&gc->budget);
    tn_account outer = {.pool = gc->account.pool, .budget = gc->budget.parent, .part = TN_PART_GC};
    tn_metadata_free(&outer, gc, sizeof *gc);
    tn_account_close(&outer);
}

void gc_close_contexts(tn_gc *gc)
{
    TN_LIST_EACH (link, &gc->mutators)
        gc_young_close(&gc->young, &gc_mutator_of_link(link)->context);
}

bool gc_remembered_is_incomplete(tn_gc *gc)
{
    TN_LIST_EACH (link, &gc->mutators)
        if (gc_mutator_of_link(link)->remembered.has_overflowed)
            return true;
    return gc->remembered.has_overflowed;
}

void tn_impl_gc_stats_read(tn_gc *gc, tn_gc_stats *stats, size_t stats_size)
{
    tn_lock_acquire(&gc->lock);
    tn_gc_stats known = gc->stats;
    memcpy(known.budget_bytes, gc->policy.budget_bytes, sizeof known.budget_bytes);
    tn_lock_release(&gc->lock);
    known.held_bytes = TN_PEEK(gc->budget.total.bytes);
    known.peak_held_bytes = tn_max(known.held_bytes, TN_PEEK(gc->budget.total.peak_bytes));
    tn_copy_sized(stats, stats_size, &known, sizeof known);
}

int tn_generation_of(const void *object)
{
    uint64_t header = gc_header(object);
    return header & GC_OLD ? 2 : header & GC_AGED ? 1 : 0;
}
