#include "gc/weak.h"

#include "gc/collect.h"
#include "gc/key_links.h"

#define PLAIN_PASSES 2

/* An ephemeron, or with no record a fiber, that waits for an object. */
typedef struct waiter {
    tn_node node;
    gc_object *holder;
    const gc_record *record;
    void *place; /* the record's words, or the fiber */
} waiter;

static bool is_marking(const gc_weak *weak)
{
    return weak->calls->scan_fiber != NULL;
}

static void resolve_range(gc_weak *weak, gc_range range);
static void resolve_ephemeron(void *context, const gc_record *record, tn_impl_word *words);

bool gc_weak_note(gc_weak *weak, gc_range range)
{
    if (weak->is_resurrecting)
        return false;
    tn_lock_acquire(&weak->lock);
    gc_range *last = weak->range_count ? &weak->ranges[weak->range_count - 1] : NULL;
    bool is_noted = true;
    if (last && last->object == range.object && last->to == range.from)
        last->to = range.to;
    else if (weak->range_count < weak->range_capacity ||
             (!weak->has_overflowed && tn_metadata_grow(&weak->gc->account, &weak->ranges,
                                                        &weak->range_capacity, sizeof range)))
        weak->ranges[weak->range_count++] = range;
    else
        is_noted = false;
    weak->has_overflowed |= !is_noted;
    tn_lock_release(&weak->lock);
    if (!is_noted && weak->is_registering && is_marking(weak))
        resolve_range(weak, range);
    return is_noted;
}

static bool is_dead(gc_weak *weak, gc_object *object)
{
    return object && !weak->calls->survivor(weak, object);
}

static gc_object *target_of(const gc_weak *weak, gc_slot slot)
{
    return gc_slot_target(weak->gc->tags, slot);
}

static const gc_layout *layout_of(const gc_weak *weak, const gc_object *object)
{
    return gc_types_by_id(&weak->gc->types)[gc_type_id(gc_header(object))].layout;
}

typedef void range_visitor(gc_weak *weak, gc_range range);

typedef struct search {
    gc_weak *weak;
    range_visitor *visit;
} search;

/* One that has yet to be scanned is left to that, so that none is resolved twice in a pass. */
static void visit_if_weak(void *context, gc_object *object)
{
    const search *wanted = context;
    const gc_layout *layout = layout_of(wanted->weak, object);
    if (layout && layout->has_weak && gc_is_scanned(object))
        wanted->visit(wanted->weak, gc_whole(object));
}

static void each_range(gc_weak *weak, range_visitor *visit)
{
    if (weak->has_overflowed && is_marking(weak))
        gc_visit_old_objects(weak->gc, visit_if_weak, &(search){weak, visit});
    else
        for (size_t i = 0; i < weak->range_count; i++)
            visit(weak, weak->ranges[i]);
}

/* ---- Reaching what living keys and owners lead to ---- */

/* Returns false when the table has no room. */
static bool await(gc_weak *weak, gc_object *key, const gc_record *record, void *place)
{
    const tn_account *account = &weak->gc->account;
    if (!weak->is_registering || weak->has_unregistered)
        return !weak->is_registering;
    waiter *added =
        (waiter *)tn_table_add_new(&weak->waiting, account, (uintptr_t)key, sizeof *added);
    weak->has_unregistered = !added;
    if (added) {
        *added = (waiter){added->node, weak->holder, record, place};
        gc_set_header(key, gc_header(key) | GC_AWAITED);
    }
    return added != NULL;
}

void gc_weak_wake(gc_weak *weak, gc_object *key)
{
    if (is_marking(weak) && gc_header(key) & GC_LINKED)
        gc_key_unlink(weak->gc, key, resolve_ephemeron, weak);
    for (tn_node *node; (node = tn_table_find(&weak->waiting, (uintptr_t)key));) {
        tn_table_remove(&weak->waiting, node);
        node->next = weak->woken;
        weak->woken = node;
    }
}

static void reach(void *context, gc_slot slot)
{
    gc_weak *weak = context;
    weak->has_progressed |= is_dead(weak, target_of(weak, slot));
    weak->calls->reach(weak, weak->holder, slot);
}

static void resolve_ephemeron(void *context, const gc_record *record, tn_impl_word *words)
{
    gc_weak *weak = context;
    gc_object *key = target_of(weak, gc_key_of(record, words));
    bool is_waiting = is_dead(weak, key);
    if (is_waiting && !await(weak, key, record, words)) {
        if (is_marking(weak))
            gc_key_link(weak->gc->tags, key, gc_key_of(record, words));
        else
            is_waiting = false; /* kept for a marking to judge */
    }
    if (!is_waiting)
        gc_record_visit(record, words, GC_KEYS | GC_DEPENDENT, reach, weak);
}

static void resolve_range(gc_weak *weak, gc_range range)
{
    weak->holder = range.object;
    gc_layout_visit_ephemerons(layout_of(weak, range.object), range, resolve_ephemeron, weak);
}

static void resolve_fiber(gc_weak *weak, tn_fiber *fiber)
{
    if (fiber->is_scanned)
        return;
    if (is_dead(weak, fiber->owner)) {
        await(weak, fiber->owner, NULL, fiber);
        return;
    }
    weak->calls->scan_fiber(weak, fiber);
    weak->has_progressed = true;
}

/* Returns whether it reached anything new. */
static bool run_pass(gc_weak *weak)
{
    weak->has_progressed = false;
    each_range(weak, resolve_range);
    if (is_marking(weak)) {
        GC_EACH_FIBER (fiber, &weak->gc->fibers.dirty)
            resolve_fiber(weak, fiber);
        GC_EACH_FIBER (fiber, &weak->gc->fibers.clean)
            resolve_fiber(weak, fiber);
    }
    return weak->has_progressed;
}

static void serve_woken(gc_weak *weak)
{
    for (waiter *next; (next = (waiter *)weak->woken);) {
        weak->woken = next->node.next;
        weak->holder = next->holder;
        if (next->record)
            resolve_ephemeron(weak, next->record, next->place);
        else
            resolve_fiber(weak, next->place);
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

static void unlink_if_linked(void *gc, gc_object *object)
{
    if (gc_header(object) & GC_LINKED)
        gc_key_unlink(gc, object, NULL, NULL);
}

static void resolve_by_waiting(gc_weak *weak)
{
    weak->is_registering = true;
    weak->has_unregistered = false;
    run_pass(weak);
    for (size_t done_count = weak->range_count;;) {
        weak->calls->drain(weak);
        if (!weak->woken && done_count == weak->range_count)
            break;
        serve_woken(weak);
        while (done_count < weak->range_count)
            resolve_range(weak, weak->ranges[done_count++]);
    }
    weak->is_registering = false;
    if (weak->has_unregistered && is_marking(weak))
        gc_visit_old_objects(weak->gc, unlink_if_linked, weak->gc);
    tn_table_visit(&weak->waiting, dismiss, weak);
    tn_table_destroy(&weak->waiting, &weak->gc->account);
}

static void resolve(gc_weak *weak)
{
    weak->calls->drain(weak);
    /* Plain passes still get there for whatever could not wait. */
    for (size_t pass = 1; run_pass(weak); pass++) {
        weak->calls->drain(weak);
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
    if (is_dead(weak, target_of(weak, slot)))
        gc_slot_redirect(slot, NULL);
    else if (!is_marking(weak))
        weak->calls->reach(weak, weak->holder, slot);
}

static void clear_weak_slots(gc_weak *weak, gc_range range)
{
    weak->holder = range.object;
    gc_layout_visit(layout_of(weak, range.object), range, GC_WEAK, clear_or_update, weak);
}

static void clear_ephemeron(void *context, const gc_record *record, tn_impl_word *words)
{
    if (is_dead(context, target_of(context, gc_key_of(record, words))))
        gc_record_visit(record, words, GC_ALL_SLOTS, clear, context);
}

static void clear_ephemerons(gc_weak *weak, gc_range range)
{
    gc_layout_visit_ephemerons(layout_of(weak, range.object), range, clear_ephemeron, weak);
}

/* Returns whether it kept any object. All are judged before any is kept. */
static bool keep_finalizable(gc_weak *weak)
{
    tn_gc *gc = weak->gc;
    bool is_old = is_marking(weak), has_dead = false;
    GC_EACH_ANCHOR (anchor, &gc->anchors.lists[GC_ANCHOR_FINALIZER][is_old]) {
        bool has_died = is_dead(weak, gc_anchor_object(anchor));
        has_dead |= has_died;
        if (has_died && weak->queues_finalizers && !gc->is_ending)
            gc_anchor_move(gc, anchor, GC_ANCHOR_QUEUED, is_old);
    }
    weak->holder = NULL;
    gc_anchors_visit(gc, GC_ANCHOR_FINALIZER, is_old, reach, weak);
    gc_anchors_visit(gc, GC_ANCHOR_QUEUED, is_old, reach, weak);
    return has_dead;
}

static void sweep_fibers(gc_weak *weak, const tn_list *fibers)
{
    GC_EACH_FIBER (fiber, fibers) {
        fiber->is_scanned = false;
        if (fiber->owner && !(fiber->owner = weak->calls->survivor(weak, fiber->owner)))
            gc_fiber_destroy(fiber);
    }
}

static gc_object *survivor_of(void *context, gc_object *object)
{
    gc_weak *weak = context;
    return weak->calls->survivor(weak, object);
}

void gc_weak_finish(gc_weak *weak)
{
    tn_gc *gc = weak->gc;
    resolve(weak);
    each_range(weak, clear_ephemerons);
    each_range(weak, clear_weak_slots);
    weak->holder = NULL;
    gc_anchors_visit(gc, GC_ANCHOR_WEAK, is_marking(weak), clear_or_update, weak);
    weak->is_resurrecting = true;
    if (keep_finalizable(weak))
        resolve(weak);
    tn_metadata_free(&gc->account, weak->ranges, weak->range_capacity * sizeof(gc_range));

    sweep_fibers(weak, &gc->fibers.dirty);
    if (is_marking(weak))
        sweep_fibers(weak, &gc->fibers.clean);
    gc_releases_sweep(gc, !is_marking(weak), survivor_of, weak);
}
