/* The young collection: pins, since an object that has been copied cannot be pinned; then the other
 * roots and what they lead to (copier.h); then the weak rest (weak.h). */
#include "gc/collect.h"
#include "gc/copier.h"
#include "gc/weak.h"
#include "os/workers.h"

#include <string.h>

/* Less than this is still in the allocating core's cache, where one thread copies it faster than
 * two. */
#define SHARING_MIN_BYTES (2 * TN_MIB)

typedef struct scavenge {
    gc_weak weak;
    gc_copier copier;
    bool has_young_pin; /* since this was last cleared */
} scavenge;

static void pin(void *context, gc_object *object)
{
    scavenge *s = context;
    gc_copier_pin(&s->copier, object);
    s->has_young_pin |= !(gc_header(object) & GC_OLD);
    gc_dispatch_shade(s->copier.dispatch, object);
}

/* For what no later pause will look at again. */
static void pin_for_good(void *context, gc_object *object)
{
    pin(context, object);
    gc_sparse_stick(object);
}

static void pin_all(scavenge *s, tn_gc *gc)
{
    gc_threads_visit(gc, gc->phase != GC_MARKING, pin, s);
    GC_EACH_FIBER (fiber, &gc->fibers.dirty) {
        s->has_young_pin = fiber->is_running || gc_is_young(fiber->owner);
        gc_fiber_visit(fiber, gc->noted_label == GC_LABEL_NEVER, pin_for_good, s);
        gc_sparse_stick(fiber->owner);
        if (!s->has_young_pin)
            gc_fiber_set_dirty(fiber, false);
    }
    GC_EACH_ANCHOR (anchor, &gc->anchors.lists[GC_ANCHOR_PIN][GC_ANCHOR_YOUNG])
        if (gc_anchor_object(anchor))
            pin_for_good(s, gc_anchor_object(anchor));
}

static void scan_cards(gc_copier *c, gc_object *object)
{
    gc_cards table = gc_cards_of(object);
    const uint8_t *end = table.decks + table.deck_count;
    for (uint8_t *deck = table.decks; (deck = memchr(deck, 1, (size_t)(end - deck))); deck++) {
        size_t first = (size_t)(deck - table.decks) * GC_DECK_CARDS;
        *deck = 0;
        for (size_t card = first; card < first + GC_DECK_CARDS; card++) {
            if (!table.cards[card])
                continue;
            table.cards[card] = 0;
            gc_copier_scan(c, (gc_range){object, card * GC_CARD_WORDS, (card + 1) * GC_CARD_WORDS});
        }
    }
}

static void scan_remembered(gc_copier *c, const gc_remembered *set, uint32_t *written_counts)
{
    const gc_worklist *objects = &set->objects, *slots = &set->slots;
    for (size_t i = 0; i < objects->count; i++) {
        gc_object *object = (gc_object *)objects->entries[i];
        if (i + 8 < objects->count)
            __builtin_prefetch(gc_base_of((gc_object *)objects->entries[i + 8]), 1);
        /* It was alive when it was written, and a record of its slots must not outlast it. */
        if (c->noted_label == GC_LABEL_OLD)
            gc_dispatch_shade(c->dispatch, object);
        if (gc_header(object) & GC_WATCHED) {
            gc_forget(object);
            scan_cards(c, object);
        } else {
            written_counts[gc_type_id(gc_header(object)) % 64]++;
            gc_forget_wholly(object);
            gc_copier_scan(c, gc_whole(object));
        }
    }
    for (size_t i = 0; i < slots->count; i++) {
        if (i + 8 < slots->count)
            __builtin_prefetch((void *)slots->entries[i + 8], 1);
        gc_copier_reach_remembered(c, gc_slot_of_entry(slots->entries[i]));
    }
}

static void forget(void *unused, gc_object *object)
{
    (void)unused;
    gc_forget_wholly(object);
}

static void scan_whole(void *copier, gc_object *object)
{
    if (gc_header(object) & GC_TRACED)
        gc_copier_scan(copier, gc_whole(object));
}

/* Remembered sets that have overflowed are replaced by a scan of every old object. The heap is idle
 * then. */
static void scan_old_roots(gc_copier *c, tn_gc *gc, uint32_t *written_counts)
{
    bool is_incomplete = gc_remembered_is_incomplete(gc);
    if (is_incomplete) {
        gc_visit_old_objects(gc, forget, NULL);
        gc_visit_old_objects(gc, scan_whole, c);
    } else {
        scan_remembered(c, &gc->remembered, written_counts);
    }
    gc_remembered_destroy(gc, &gc->remembered);
    GC_EACH_MUTATOR (mutator, gc) {
        if (!is_incomplete)
            scan_remembered(c, &mutator->remembered, written_counts);
        gc_remembered_reset(gc, &mutator->remembered);
    }
}

void gc_scavenge(tn_gc *gc, gc_young_report *report, gc_sequel sequel)
{
    gc_young_space survivors = {0};
    gc_dispatch dispatch = {.gc = gc};
    size_t alone_bytes = gc->stress ? TN_KIB : SHARING_MIN_BYTES;
    /* The marker and the sparse blocks' records take one thread at a time. */
    bool may_share =
        tn_workers_allowed() && !gc_allocates_marked(gc) && gc->noted_label == GC_LABEL_NEVER;
    scavenge s = {
        .weak = {.gc = gc, .copier = &s.copier, .queues_finalizers = sequel != GC_THEN_FINISH},
        .copier = {.promote_mask = report->mode == GC_YOUNG_AGE ? GC_AGED : UINT64_MAX,
                   .tags = gc->tags,
                   .types = gc_types_by_id(&gc->types),
                   .gc = gc,
                   .survivors = &survivors,
                   .weak = &s.weak,
                   .dispatch = &dispatch,
                   .kept = gc->worklist,
                   .busy_types = gc->policy.busy_types,
                   .noted_label = gc->noted_label,
                   .marks_promoted = gc_allocates_marked(gc),
                   .alone_bytes = may_share ? alone_bytes : SIZE_MAX,
                   .no_room_bytes = SIZE_MAX}};
    gc_copier *c = &s.copier;
    pin_all(&s, gc);
    gc_dispatch_lend(&dispatch);
    scan_old_roots(c, gc, report->written_counts);
    gc_roots_visit(&gc->roots, gc_copier_reach_root, c);
    gc_anchors_visit(gc, GC_ANCHOR_STRONG, GC_ANCHOR_YOUNG, gc_copier_reach_root, c);
    gc_anchors_visit(gc, GC_ANCHOR_QUEUED, GC_ANCHOR_YOUNG, gc_copier_reach_root, c);
    gc_copier_drain(c);
    gc_dispatch_finish(&dispatch);
    gc_weak_finish(&s.weak);

    gc_copier_close(c);
    gc->remembered = c->remembered;
    gc->worklist = c->kept;
    gc_worklist_reset(&gc->worklist, &gc->account);
    gc->aged_bytes = survivors.taken_bytes + c->aged_bytes;
    gc_young_sweep(gc, &survivors, sequel != GC_THEN_RESUME);
    gc_large_sweep_young(gc);
    report->busy_bytes = c->old[1].closed_bytes;
    report->survived_bytes = c->survived_bytes[0];
    report->aged_survived_bytes = c->survived_bytes[1];
}

static void forget_all(tn_gc *gc, gc_remembered *set)
{
    for (size_t i = 0; i < set->objects.count; i++)
        gc_forget_wholly((gc_object *)set->objects.entries[i]);
    gc_remembered_reset(gc, set);
}

/* Dead objects are promoted too. That is safe: none of their fields dangles, since nothing that
 * they could refer to has been freed or moved since they were last alive. */
void gc_promote_blindly(tn_gc *gc, gc_young_report *report)
{
    forget_all(gc, &gc->remembered);
    GC_EACH_MUTATOR (mutator, gc)
        forget_all(gc, &mutator->remembered);
    report->survived_bytes = gc_young_relabel(gc);
    gc->aged_bytes = 0;
}
