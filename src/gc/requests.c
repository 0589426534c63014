/* What a program can ask of the collector outright. */
#include "gc/collect.h"
#include "gc/context.h"

/* A program that asks for a full collection has ended a phase, so the other heaps get the pages. */
static void collect(gc_mutator *mutator, void *argument)
{
    tn_gc *gc = mutator->gc;
    gc_collection kind = *(gc_collection *)argument;
    gc_collect(gc, kind, false, kind == GC_COLLECT_DUE ? NULL : "request");
    if (kind < GC_COLLECT_FULL || (kind == GC_COLLECT_COMPACT && gc_is_raised(gc->hurry)))
        return;
    gc_supply_halt(gc);
    gc_lock_all(gc);
    gc_blocks_make_way(gc);
    if (kind == GC_COLLECT_COMPACT)
        gc_discard_holes(gc);
    gc_unlock_all(gc);
    gc_supply_resume(gc);
}

static void request(tn_mutator *fast, uint64_t seen_count, gc_collection kind)
{
    gc_mutator *mutator = gc_mutator_of(fast);
    gc_stop_world(mutator, seen_count, collect, &kind);
    if (mutator->gc->listener)
        gc_report_growth(mutator);
}

void tn_gc_collect(tn_mutator *fast, int generation)
{
    request(fast, GC_ALWAYS, generation >= 2 ? GC_COLLECT_FULL : GC_COLLECT_YOUNG);
}

void tn_gc_compact(tn_mutator *fast)
{
    tn_gc *gc = gc_mutator_of(fast)->gc;
    request(fast, GC_ALWAYS, GC_COLLECT_COMPACT);
    if (!gc_is_raised(gc->hurry))
        tn_pool_trim(gc->account.pool);
}

void tn_impl_poll(tn_mutator *fast)
{
    gc_mutator *mutator = gc_mutator_of(fast);
    gc_safepoint(mutator);
    if (gc_is_prompted(mutator->gc) && !mutator->thread->ban_depth)
        request(fast, mutator->gc->stop_count, GC_COLLECT_DUE);
}

void tn_gc_add_external(tn_gc *gc, ptrdiff_t bytes)
{
    __atomic_fetch_add(&gc->external_bytes, (size_t)bytes, __ATOMIC_RELAXED);
    gc_mutator *mutator = bytes > 0 && gc_external_is_due(gc) ? gc_mutator_find(gc) : NULL;
    if (mutator)
        gc_mutator_interrupt(mutator);
}

typedef struct walk {
    void (*visit)(void *object, void *context);
    void *context;
} walk;

static void visit_object(void *argument, gc_object *object)
{
    const walk *wanted = argument;
    wanted->visit(object, wanted->context);
}

/* Once they are swept, only an attached thread would change the blocks that are in use. */
static void collect_and_walk(gc_mutator *mutator, void *wanted)
{
    tn_gc *gc = mutator->gc;
    gc_collect(gc, GC_COLLECT_FULL, false, "inspection");
    gc_lock_all(gc);
    gc_finish_sweeps(gc);
    gc_unlock_all(gc);
    gc_visit_old_objects(gc, visit_object, wanted);
}

void tn_gc_walk(tn_mutator *fast, void (*visit)(void *object, void *context), void *context)
{
    gc_stop_world(gc_mutator_of(fast), GC_ALWAYS, collect_and_walk, &(walk){visit, context});
}

static void verify(gc_mutator *mutator, void *is_sound)
{
    tn_gc *gc = mutator->gc;
    gc_lock_all(gc);
    gc_close_contexts(gc);
    *(bool *)is_sound = gc_verify(gc);
    gc_unlock_all(gc);
}

bool tn_gc_verify(tn_mutator *fast)
{
    bool is_sound = false;
    gc_stop_world(gc_mutator_of(fast), GC_ALWAYS, verify, &is_sound);
    return is_sound;
}
