#include "gc/waiters.h"

#include "gc/heap.h"
#include "gc/key_links.h"

#define CHAINS_BYTES (GC_BITMAP_LENGTH * sizeof(void *))

typedef struct gc_waiter {
    struct gc_waiter *next;
    const gc_object *key;
    gc_object *holder;
    const gc_record *record; /* NULL for a fiber */
    void *place;             /* the record's words; or the fiber, until that is unregistered */
} gc_waiter;

static gc_waiter **chain_of(const gc_object *key)
{
    return &gc_block_of(key)->waiters[gc_word_in_block(key) / 64];
}

static gc_waiter *await(gc_marker *m, gc_waiter wanted)
{
    const tn_account *account = &m->gc->account;
    gc_block *block = gc_block_of(wanted.key);
    if (!block->waiters && !m->has_overflowed)
        block->waiters = (gc_waiter **)tn_metadata_alloc(account, CHAINS_BYTES);
    gc_waiter *added = m->has_overflowed || !block->waiters
                           ? NULL
                           : gc_pile_push(&m->waiters, account, &wanted, sizeof wanted);
    m->has_overflowed = !added;
    if (added) {
        added->next = *chain_of(added->key);
        *chain_of(added->key) = added;
    }
    return added;
}

static void resolve_ephemeron(void *context, const gc_record *record, tn_impl_word *words);

void gc_waiters_wake(gc_marker *m, gc_object *object)
{
    if (m->is_linking && gc_header(object) & GC_LINKED)
        gc_key_unlink(m->gc, object, resolve_ephemeron, m);
    if (!gc_block_of(object)->waiters)
        return;
    for (gc_waiter **link = chain_of(object), *waiter; (waiter = *link);) {
        gc_waiter **woken = waiter->record ? &m->woken : &m->woken_fibers;
        if (waiter->key != object) {
            link = &waiter->next;
            continue;
        }
        *link = waiter->next;
        waiter->next = *woken;
        *woken = waiter;
    }
}

void gc_waiters_free(tn_gc *gc, gc_block *block)
{
    tn_metadata_free(&gc->account, (void *)block->waiters, CHAINS_BYTES);
    block->waiters = NULL;
}

static void shade_slot(void *context, gc_slot slot)
{
    gc_marker *m = context;
    gc_marker_shade(m, gc_slot_settled_target(m->tags, slot));
}

static void resolve_ephemeron(void *context, const gc_record *record, tn_impl_word *words)
{
    gc_marker *m = context;
    gc_object *key = gc_slot_settled_target(m->tags, gc_key_of(record, words));
    if (!gc_is_unmarked(key)) {
        gc_record_visit(record, words, GC_DEPENDENT, shade_slot, m);
    } else if (m->is_linking) {
        m->has_linked = true;
        gc_key_link(m->tags, key, gc_key_of(record, words));
    } else {
        await(m, (gc_waiter){.key = key, .holder = m->holder, .record = record, .place = words});
    }
}

/* One that the program may write plainly is noted again by the next young collection. */
void gc_resolve_range(gc_marker *m, gc_range range)
{
    m->holder = range.object;
    if (!gc_is_unwatched(gc_header(range.object)))
        gc_layout_visit_ephemerons(gc_layout_of(m->gc, range.object), range, resolve_ephemeron, m);
}

static void shade_and_stick(void *context, gc_object *object)
{
    gc_marker *m = context;
    gc_marker_shade(m, object);
    gc_sparse_stick(object);
}

void gc_resolve_fiber(gc_marker *m, tn_fiber *fiber)
{
    gc_sparse_stick(fiber->owner);
    if (!gc_is_unmarked(fiber->owner)) {
        gc_fiber_visit(fiber, false, shade_and_stick, m);
    } else if (!fiber->waiting_at) {
        gc_waiter *added = await(m, (gc_waiter){.key = fiber->owner, .place = fiber});
        fiber->waiting_at = added ? &added->place : NULL;
    }
}

void gc_waiters_serve(gc_marker *m, gc_waiter **woken)
{
    const gc_waiter *first = *woken;
    *woken = first->next;
    if (first->record) {
        m->holder = first->holder;
        if (!gc_is_unwatched(gc_header(first->holder)))
            resolve_ephemeron(m, first->record, first->place);
    } else if (first->place) {
        ((tn_fiber *)first->place)->waiting_at = NULL;
        gc_resolve_fiber(m, first->place);
    }
}

typedef struct search {
    tn_gc *gc;
    gc_object_visitor *visit;
    void *context;
} search;

static void visit_if_weak(void *context, gc_object *object)
{
    const search *wanted = context;
    const gc_layout *layout = gc_layout_of(wanted->gc, object);
    if (layout && layout->has_weak && gc_is_scanned(object) && !gc_is_young(object))
        wanted->visit(wanted->context, object);
}

static void search_block(void *wanted, gc_block *block)
{
    if (block->has_weak)
        gc_block_visit_starts(block, visit_if_weak, wanted);
}

void gc_visit_weak_holders(tn_gc *gc, gc_object_visitor *visit, void *context)
{
    gc_visit_blocks(gc, search_block, &(search){gc, visit, context});
}

static void resolve_object(void *marker, gc_object *object)
{
    gc_resolve_range(marker, gc_whole(object));
}

static void unlink_if_linked(void *gc, gc_object *object)
{
    if (gc_header(object) & GC_LINKED)
        gc_key_unlink(gc, object, NULL, NULL);
}

/* That flag shares its bit with GC_LINKED. No marker is in the middle of an object here. */
static void put_out_of_view(void *unused, gc_object *object)
{
    (void)unused;
    if (gc_header(object) & GC_IN_VIEW)
        gc_set_header(object, gc_header(object) & ~(uint64_t)GC_IN_VIEW);
}

/* Each holder is resolved once: here if it has been scanned, and else when it is. */
bool gc_resolve_all(gc_marker *m)
{
    size_t before = gc_marker_live_bytes(m);
    m->has_searched = true;
    m->is_linking = !m->is_resurrecting;
    if (m->is_linking && m->gc->cycle.is_sliced)
        gc_visit_old_objects(m->gc, put_out_of_view, NULL);
    if (m->is_linking)
        gc_visit_weak_holders(m->gc, resolve_object, m);
    GC_EACH_FIBER (fiber, &m->gc->fibers.dirty)
        gc_resolve_fiber(m, fiber);
    GC_EACH_FIBER (fiber, &m->gc->fibers.clean)
        gc_resolve_fiber(m, fiber);
    gc_marker_drain(m, SIZE_MAX);
    gc_marker_find_lost_greys(m);
    if (m->has_linked)
        gc_visit_old_objects(m->gc, unlink_if_linked, m->gc);
    m->is_linking = m->has_linked = false;
    return gc_marker_live_bytes(m) != before;
}
