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
    bool has_stopped;
} inspection;

static bool roots_can_be_read(gc_mutator *mutator, gc_occasion occasion)
{
    tn_gc *gc = mutator->gc;
    if (occasion == GC_WHILE_RUNNING)
        return true;
    gc_begin_pause(gc);
    bool are_sound =
        gc_roots_drop_stale(gc, occasion == GC_AT_EXIT ? &mutator->thread->own.stack : NULL);
    gc_end_pause(gc);
    if (!are_sound)
        tn_message("cannot inspect heap \"%s\" at exit: it traces roots on a stack frame that may "
                   "have ended; destroy the heap first",
                   gc->budget.name.text);
    return are_sound;
}

static void collect_and_inspect(gc_mutator *mutator, void *argument)
{
    inspection *wanted = argument;
    tn_gc *gc = mutator->gc;
    wanted->has_stopped = true;
    if (wanted->accepts_dead && gc_old_bytes(gc) >= GLANCE_LEAST_BYTES &&
        gc_glance(gc, wanted->inspect, wanted->context))
        return;
    if (!roots_can_be_read(mutator, wanted->occasion))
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
                  &(inspection){GC_WHILE_RUNNING, false, inspect, context, false});
}

void gc_inspect_heap(tn_gc *gc, gc_occasion occasion, bool accepts_dead, gc_inspector *inspect,
                     void *context)
{
    gc_mutator storage; /* the heap may be at its limit */
    gc_mutator *mutator = gc_thread_may_stop() ? gc_attach(gc, &storage) : NULL;
    if (!mutator) {
        tn_message("cannot inspect heap \"%s\": this thread may not collect here",
                   gc->budget.name.text);
        return;
    }
    /* A heap's only thread has no cause to block properly, and may be waiting for this one. */
    inspection wanted = {occasion, accepts_dead, inspect, context, false};
    gc_stop_world(mutator, GC_UNLESS_HELD_UP, collect_and_inspect, &wanted);
    if (!wanted.has_stopped)
        tn_message("cannot inspect heap \"%s\": one of its threads has not stopped",
                   gc->budget.name.text);
    gc_detach(mutator, false);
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
