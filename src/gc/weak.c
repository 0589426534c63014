#include "gc/weak.h"

#include "gc/collect.h"

#define PLAIN_PASSES 2

/* An ephemeron that waits for its key. */
typedef struct waiter {
    tn_node node;
    gc_object *holder;
    const gc_record *record;
    tn_impl_word *words;
} waiter;

bool gc_weak_note(gc_weak *weak, gc_range range)
{
    if (weak->is_resurrecting)
        return false;
    tn_lock_acquire(&weak->lock);
    size_t last = weak->range_count - 1;
    bool is_noted = true;
    if (weak->range_count && weak->ranges[last].object == range.object &&
        weak->ranges[last].to == range.from)
        weak->ranges[last].to = range.to;
    else if (weak->range_count < weak->range_capacity ||
             (!weak->has_overflowed && tn_metadata_grow(&weak->gc->account, &weak->ranges,
                                                        &weak->range_capacity, sizeof range)))
        weak->ranges[weak->range_count++] = range;
    else
        is_noted = false;
    weak->has_overflowed |= !is_noted;
    tn_lock_release(&weak->lock);
    return is_noted;
}

static bool is_dead(gc_object *object)
{
    return object && !gc_copier_survivor(object);
}

static gc_object *target_of(const gc_weak *weak, gc_slot slot)
{
    return gc_slot_target(weak->gc->tags, slot);
}

static void each_range(gc_weak *weak, void (*visit)(gc_weak *weak, gc_range range))
{
    for (size_t i = 0; i < weak->range_count; i++)
        visit(weak, weak->ranges[i]);
}

/* ---- Reaching what living keys lead to ---- */

/* Returns false when the table has no room. */
static bool await(gc_weak *weak, gc_object *key, const gc_record *record, tn_impl_word *words)
{
    if (!weak->is_registering || weak->has_unregistered)
        return !weak->is_registering;
    waiter *added = (waiter *)tn_table_add_new(&weak->waiting, &weak->gc->account, (uintptr_t)key,
                                               sizeof *added);
    weak->has_unregistered = !added;
    if (added) {
        *added = (waiter){added->node, weak->holder, record, words};
        gc_set_header(key, gc_header(key) | GC_AWAITED);
    }
    return added != NULL;
}

void gc_weak_wake(gc_weak *weak, const gc_object *key)
{
    for (tn_node *node; (node = tn_table_find(&weak->waiting, (uintptr_t)key));) {
        tn_table_remove(&weak->waiting, node);
        node->next = weak->woken;
        weak->woken = node;
    }
}

static void reach(void *context, gc_slot slot)
{
    gc_weak *weak = context;
    weak->has_progressed |= is_dead(target_of(weak, slot));
    gc_copier_reach(weak->copier, weak->holder, slot);
}

static void resolve_ephemeron(void *context, const gc_record *record, tn_impl_word *words)
{
    gc_weak *weak = context;
    gc_object *key = target_of(weak, gc_key_of(record, words));
    if (!is_dead(key) || !await(weak, key, record, words))
        gc_record_visit(record, words, GC_KEYS | GC_DEPENDENT, reach, weak);
}

static void resolve_range(gc_weak *weak, gc_range range)
{
    weak->holder = range.object;
    gc_layout_visit_ephemerons(gc_layout_of(weak->gc, range.object), range, resolve_ephemeron,
                               weak);
}

/* Returns whether it reached anything new. */
static bool run_pass(gc_weak *weak)
{
    weak->has_progressed = false;
    each_range(weak, resolve_range);
    return weak->has_progressed;
}

static void serve_woken(gc_weak *weak)
{
    for (waiter *next; (next = (waiter *)weak->woken);) {
        weak->woken = next->node.next;
        weak->holder = next->holder;
        resolve_ephemeron(weak, next->record, next->words);
        tn_metadata_free(&weak->gc->account, next, sizeof *next);
    }
}

static void dismiss(tn_node *node, void *context)
{
    const gc_weak *weak = context;
    gc_object *key = (gc_object *)node->key;
    gc_set_header(key, gc_header(key) & ~(uint64_t)GC_AWAITED);
    tn_metadata_free(&weak->gc->account, node, sizeof(waiter));
}

static void resolve_by_waiting(gc_weak *weak)
{
    weak->is_registering = true;
    weak->has_unregistered = false;
    run_pass(weak);
    for (size_t done_count = weak->range_count;;) {
        gc_copier_drain(weak->copier);
        if (!weak->woken && done_count == weak->range_count)
            break;
        serve_woken(weak);
        while (done_count < weak->range_count)
            resolve_range(weak, weak->ranges[done_count++]);
    }
    weak->is_registering = false;
    tn_table_visit(&weak->waiting, dismiss, weak);
    tn_table_destroy(&weak->waiting, &weak->gc->account);
}

static void resolve(gc_weak *weak)
{
    gc_copier_drain(weak->copier);
    for (size_t pass = 1; run_pass(weak); pass++) {
        gc_copier_drain(weak->copier);
        if (pass == PLAIN_PASSES)
            resolve_by_waiting(weak);
    }
}

/* ---- Clearing what leads to the dead ---- */

static void clear(void *context, gc_slot slot)
{
    if (target_of(context, slot))
        gc_slot_redirect(slot, NULL);
}

static void clear_or_update(void *context, gc_slot slot)
{
    gc_weak *weak = context;
    if (is_dead(target_of(weak, slot)))
        gc_slot_redirect(slot, NULL);
    else
        gc_copier_reach(weak->copier, weak->holder, slot);
}

static void clear_weak_slots(gc_weak *weak, gc_range range)
{
    weak->holder = range.object;
    gc_layout_visit(gc_layout_of(weak->gc, range.object), range, GC_WEAK, clear_or_update, weak);
}

static void clear_ephemeron(void *context, const gc_record *record, tn_impl_word *words)
{
    if (is_dead(target_of(context, gc_key_of(record, words))))
        gc_record_visit(record, words, GC_ALL_SLOTS, clear, context);
}

static void clear_ephemerons(gc_weak *weak, gc_range range)
{
    gc_layout_visit_ephemerons(gc_layout_of(weak->gc, range.object), range, clear_ephemeron, weak);
}

/* All are judged before any is kept. */
static void keep_finalizable(gc_weak *weak)
{
    tn_gc *gc = weak->gc;
    GC_EACH_ANCHOR (anchor, &gc->anchors.lists[GC_ANCHOR_FINALIZER][GC_ANCHOR_YOUNG])
        if (is_dead(gc_anchor_object(anchor)) && weak->queues_finalizers && !gc->is_ending)
            gc_anchor_move(gc, anchor, GC_ANCHOR_QUEUED, GC_ANCHOR_YOUNG);
    weak->is_resurrecting = true;
    gc_anchors_visit(gc, GC_ANCHOR_FINALIZER, GC_ANCHOR_YOUNG, reach, weak);
    gc_anchors_visit(gc, GC_ANCHOR_QUEUED, GC_ANCHOR_YOUNG, reach, weak);
    gc_copier_drain(weak->copier);
}

/* Every old one is marked: it was promoted, or remembered and so shaded. */
static void hand_to_marker(gc_weak *weak, gc_range range)
{
    if (gc_header(range.object) & GC_OLD)
        gc_marker_note_weak(&weak->gc->cycle.marker, range);
}

void gc_weak_finish(gc_weak *weak)
{
    tn_gc *gc = weak->gc;
    resolve(weak);
    each_range(weak, clear_ephemerons);
    each_range(weak, clear_weak_slots);
    weak->holder = NULL;
    gc_anchors_visit(gc, GC_ANCHOR_WEAK, GC_ANCHOR_YOUNG, clear_or_update, weak);
    keep_finalizable(weak);
    if (gc->phase == GC_MARKING)
        each_range(weak, hand_to_marker);
    tn_metadata_free(&gc->account, weak->ranges, weak->range_capacity * sizeof(gc_range));

    GC_EACH_FIBER (fiber, &gc->fibers.dirty)
        if (fiber->owner && !(fiber->owner = gc_copier_survivor(fiber->owner)))
            gc_fiber_destroy(fiber);
    gc_releases_sweep_young(gc);
}
