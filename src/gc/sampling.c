#include "gc/sampling.h"

#include "gc/inspection.h"

#define REAP_LEAST_COUNT 16

void gc_samples_reap(tn_gc *gc, bool ends_all)
{
    gc_samples *samples = &gc->samples;
    for (tn_node **link = &samples->first, *node; (node = *link);) {
        gc_anchor *anchor = TN_CONTAINER_OF(node, gc_anchor, node);
        if (gc_anchor_object(anchor) && !ends_all) {
            link = &node->next;
            continue;
        }
        *link = node->next;
        samples->count--;
        tn_sample_end(node->key);
        gc_anchor_destroy(gc, anchor, NULL);
    }
    samples->reaped_count = samples->count;
}

void gc_sample(gc_mutator *mutator, gc_object *object, bool has_own_room)
{
    tn_gc *gc = mutator->gc;
    size_t size = gc_footprint(gc_header(object));
    size_t weight_bytes =
        has_own_room ? tn_meter_add(&tn_thread_meter, size) : mutator->picked_bytes;
    mutator->picked_bytes = 0;
    tn_sample sample = weight_bytes ? tn_sample_take(TN_PART_GC, size, weight_bytes) : 0;
    if (!sample)
        return;
    gc_lock(gc);
    gc_samples *samples = &gc->samples;
    if (samples->count >= 2 * samples->reaped_count + REAP_LEAST_COUNT)
        gc_samples_reap(gc, false);
    gc_anchor *anchor = gc_anchor_create(gc, GC_ANCHOR_WEAK, object, NULL, 0);
    if (anchor) {
        anchor->node = (tn_node){samples->first, sample};
        samples->first = &anchor->node;
        samples->count++;
    } else {
        tn_sample_end(sample);
    }
    gc_unlock(gc);
}

void gc_name_frames(tn_frames *frames)
{
    if (gc_thread_is_collecting()) { /* there is no unwinding under its locks */
        tn_frames_add(frames, "(a release hook)", "", 0);
        return;
    }
    if (gc_thread_is_parked(&gc_this_thread)) /* objects may be moving */
        return;
    TN_LIST_EACH (link, &gc_this_thread.mutators) {
        const tn_gc *gc = TN_CONTAINER_OF(link, gc_mutator, thread_link)->gc;
        if (gc->name_frames && !frames->count)
            gc->name_frames(frames, gc->naming_context);
    }
}

bool tn_name_frame(tn_frames *frames, const char *function, const char *file, unsigned line)
{
    return tn_frames_add(frames, function, file ? file : "", line);
}
