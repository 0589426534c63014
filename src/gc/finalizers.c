/* Setting and running finalizers. They are found by their objects' hashes, which moves leave alone.
 */
#include "base/check.h"
#include "gc/heap.h"

static gc_anchor *find(const tn_gc *gc, gc_object *object)
{
    tn_node *node = gc_header(object) & GC_HASHED
                        ? tn_table_find(&gc->anchors.finalizers, tn_hash_of(object))
                        : NULL;
    while (node && gc_anchor_object((gc_anchor *)node) != object)
        node = tn_table_find_next(node);
    return (gc_anchor *)node;
}

bool tn_set_finalizer(tn_mutator *fast, void *object, tn_finalizer *finalizer, void *context)
{
    if (!object)
        tn_fatal("tn_set_finalizer: the object is NULL");
    tn_gc *gc = gc_lock_for(fast, object);
    tn_table *table = &gc->anchors.finalizers;
    gc_anchor *anchor = find(gc, object);
    if (anchor && !finalizer)
        gc_anchor_destroy(gc, anchor, table);
    else if (anchor)
        gc_anchor_move(gc, anchor, GC_ANCHOR_FINALIZER, GC_ANCHOR_YOUNG);
    else if (finalizer)
        anchor = gc_anchor_create(gc, GC_ANCHOR_FINALIZER, object, table, tn_hash_of(object));
    if (anchor && finalizer) {
        anchor->finalizer = finalizer;
        anchor->context = context;
    }
    gc_unlock(gc);
    return anchor || !finalizer;
}

/* The finalizer is off the queue before it runs, so it may leave by longjmp. */
static bool run_one(gc_mutator *mutator)
{
    tn_gc *gc = mutator->gc;
    gc_lock(gc);
    const tn_list *queues = gc->anchors.lists[GC_ANCHOR_QUEUED];
    tn_link *link =
        queues[GC_ANCHOR_OLD].last ? queues[GC_ANCHOR_OLD].last : queues[GC_ANCHOR_YOUNG].last;
    gc_anchor due = link ? *TN_CONTAINER_OF(link, gc_anchor, link) : (gc_anchor){0};
    if (link)
        gc_anchor_destroy(gc, TN_CONTAINER_OF(link, gc_anchor, link), &gc->anchors.finalizers);
    gc_unlock(gc);
    if (link)
        due.finalizer(&mutator->fast, gc_anchor_object(&due), due.context);
    return link != NULL;
}

/* Those that come due meanwhile may wait, or one that registers itself again would never let go. */
size_t tn_gc_run_finalizers(tn_mutator *fast)
{
    gc_mutator *mutator = gc_mutator_of(fast);
    gc_check_may_stop(mutator);
    size_t count = 0;
    for (size_t most = TN_PEEK(mutator->gc->anchors.queued_count);
         count < most && run_one(mutator);)
        count++;
    return count;
}

void gc_run_all_finalizers(gc_mutator *mutator)
{
    tn_gc *gc = mutator->gc;
    gc_lock(gc);
    gc->is_ending = true;
    for (gc_anchor_age age = GC_ANCHOR_YOUNG; age <= GC_ANCHOR_OLD; age++)
        GC_EACH_ANCHOR (anchor, &gc->anchors.lists[GC_ANCHOR_FINALIZER][age])
            gc_anchor_move(gc, anchor, GC_ANCHOR_QUEUED, age);
    gc_unlock(gc);
    tn_gc_run_finalizers(&mutator->fast);
}
