#include "gc/inspection.h"

#include "base/text.h"
#include "gc/collect.h"

const gc_observer *gc_the_observer;

/* With fewer old objects, they say little of the heap, and a collection costs little. */
#define GLANCE_LEAST_BYTES (512 * TN_KIB)

typedef struct inspection {
    gc_occasion occasion;
    bool accepts_dead;
    gc_inspector *inspect;
    void *context;
    const char *obstacle; /* NULL once it is done */
} inspection;

/* Returns why the roots cannot be read, or NULL. */
static const char *audit_roots(gc_mutator *mutator, gc_occasion occasion)
{
    tn_gc *gc = mutator->gc;
    if (occasion == GC_WHILE_RUNNING)
        return NULL;
    gc_begin_pause(gc);
    const char *obstacle =
        gc_roots_drop_stale(gc, occasion == GC_AT_EXIT ? &mutator->thread->own.stack : NULL);
    gc_end_pause(gc);
    return obstacle;
}

static void collect_and_inspect(gc_mutator *mutator, void *argument)
{
    inspection *wanted = argument;
    tn_gc *gc = mutator->gc;
    wanted->obstacle = NULL;
    if (wanted->accepts_dead && gc_old_bytes(gc) >= GLANCE_LEAST_BYTES &&
        gc_glance(gc, wanted->inspect, wanted->context))
        return;
    wanted->obstacle = audit_roots(mutator, wanted->occasion);
    if (wanted->obstacle)
        return;
    gc_collect(gc, GC_COLLECT_FULL, false, "inspection");
    gc_begin_pause(gc);
    gc_finish_sweeps(gc);
    wanted->inspect(gc, wanted->context);
    gc_end_pause(gc);
}

void gc_inspect(tn_mutator *fast, gc_inspector *inspect, void *context)
{
    gc_stop_world(gc_mutator_of(fast), GC_ALWAYS, collect_and_inspect,
                  &(inspection){GC_WHILE_RUNNING, false, inspect, context, NULL});
}

/* Returns why it could not, or NULL. */
static const char *attach_and_inspect(tn_gc *gc, inspection wanted)
{
    if (!gc_thread_may_stop())
        return "this thread may not collect here";
    gc_mutator storage; /* the heap may be at its limit */
    gc_mutator *mutator = gc_attach(gc, &storage);
    if (!mutator)
        return "this thread cannot attach to it";
    /* A heap's only thread has no cause to block properly, and may be waiting for this one. */
    wanted.obstacle = "one of its threads has not stopped";
    gc_stop_world(mutator, GC_UNLESS_HELD_UP, collect_and_inspect, &wanted);
    gc_detach(mutator, false);
    return wanted.obstacle;
}

bool gc_inspect_heap(tn_gc *gc, gc_occasion occasion, bool accepts_dead, gc_inspector *inspect,
                     void *context)
{
    const char *obstacle =
        attach_and_inspect(gc, (inspection){occasion, accepts_dead, inspect, context, NULL});
    if (obstacle)
        tn_message("cannot inspect heap \"%s\": %s", gc->budget.name.text, obstacle);
    return !obstacle;
}

/* From the end of a marking until the sweep, what dead objects own is being released. */
bool gc_glance(tn_gc *gc, gc_inspector *inspect, void *context)
{
    gc_begin_pause(gc);
    bool is_readable =
        gc->phase <= GC_MARKING || gc->phase == GC_SWEEPING || gc->phase == GC_CHOOSING;
    if (is_readable)
        inspect(gc, context);
    gc_end_pause(gc);
    return is_readable;
}

bool gc_thread_is_collecting(void)
{
    TN_LIST_EACH (link, &gc_this_thread.mutators)
        if (TN_PEEK(TN_CONTAINER_OF(link, gc_mutator, thread_link)->gc->collector) ==
            &gc_this_thread)
            return true;
    return false;
}

gc_title gc_title_of(const tn_gc *gc)
{
    gc_title title;
    tn_text_add(&(tn_text){title.text, sizeof title.text}, "%s #%zu", gc->budget.name.text,
                gc->serial);
    return title;
}
