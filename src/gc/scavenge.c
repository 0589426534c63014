/* The young collection: pins, since an object that has been copied cannot be pinned; then the other
 * roots and what they lead to (copier.h); then the weak rest (weak.h). */
#include "gc/collect.h"
#include "gc/copier.h"
#include "os/workers.h"

#include <string.h>

/* Waking a worker takes about as long as copying a tenth of this. */
#define SHARING_MIN_BYTES (512 * TN_KIB)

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
}

static void pin_all(scavenge *s, tn_gc *gc)
{
    gc_threads_visit(gc, true, pin, s);
    GC_EACH_FIBER (fiber, &gc->fibers.dirty) {
        s->has_young_pin = fiber->is_running || gc_is_young(fiber->owner);
        gc_fiber_visit(fiber, true, pin, s);
        if (!s->has_young_pin)
            gc_fiber_set_dirty(fiber, false);
    }
    GC_EACH_ANCHOR (anchor, &gc->anchors.lists[GC_ANCHOR_PIN][false])
        if (gc_anchor_object(anchor))
            pin(s, gc_anchor_object(anchor));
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

static void scan_remembered(gc_copier *c, const gc_remembered *set)
{
    const gc_worklist *objects = &set->objects, *slots = &set->slots;
    for (size_t i = 0; i < objects->count; i++) {
        gc_object *object = (gc_object *)objects->entries[i];
        if (i + 8 < objects->count)
            __builtin_prefetch(gc_base_of((gc_object *)objects->entries[i + 8]), 1);
        if (gc_header(object) & GC_WATCHED) {
            gc_forget(object);
            scan_cards(c, object);
        } else {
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

static bool is_old(const gc_object *object)
{
    return (gc_header(object) & (GC_OLD | GC_FORWARDED)) == GC_OLD;
}

static void forget_if_old(void *unused, gc_object *object)
{
    (void)unused;
    if (is_old(object))
        gc_forget_wholly(object);
}

static void scan_if_old(void *copier, gc_object *object)
{
    if (is_old(object) && gc_header(object) & GC_TRACED)
        gc_copier_scan(copier, gc_whole(object));
}

static void visit_old_and_residents(tn_gc *gc, gc_object_visitor *visit, void *context)
{
    gc_visit_old_objects(gc, visit, context);
    GC_EACH_BLOCK (block, &gc->young.blocks)
        gc_block_visit_starts(block, visit, context);
}

/* Remembered sets that have overflowed are replaced by a scan of every old object. */
static void scan_old_roots(gc_copier *c, tn_gc *gc)
{
    bool is_incomplete = gc_remembered_is_incomplete(gc);
    if (is_incomplete) {
        gc_finish_sweeps(gc);
        visit_old_and_residents(gc, forget_if_old, NULL);
        visit_old_and_residents(gc, scan_if_old, c);
    } else {
        scan_remembered(c, &gc->remembered);
    }
    gc_remembered_destroy(gc, &gc->remembered);
    GC_EACH_MUTATOR (mutator, gc) {
        if (!is_incomplete)
            scan_remembered(c, &mutator->remembered);
        gc_remembered_reset(gc, &mutator->remembered);
    }
}

static gc_copier *copier_of(gc_weak *weak)
{
    return &TN_CONTAINER_OF(weak, scavenge, weak)->copier;
}

static gc_object *survivor(gc_weak *weak, gc_object *object)
{
    (void)weak;
    return gc_copier_survivor(object);
}

static void reach(gc_weak *weak, gc_object *holder, gc_slot slot)
{
    gc_copier_reach(copier_of(weak), holder, slot);
}

static void drain(gc_weak *weak)
{
    gc_copier_drain(copier_of(weak));
}

void gc_scavenge(tn_gc *gc, gc_young_report *report, bool empty_young)
{
    static const gc_weak_calls calls = {survivor, reach, drain, NULL};
    gc_young_space survivors = {0};
    size_t alone_bytes = gc->stress ? TN_KIB : SHARING_MIN_BYTES;
    scavenge s = {.weak = {.gc = gc, .calls = &calls, .queues_finalizers = !empty_young},
                  .copier = {.promote_mask = report->mode == GC_YOUNG_AGE ? GC_AGED : UINT64_MAX,
                             .tags = gc->tags,
                             .types = gc_types_by_id(&gc->types),
                             .gc = gc,
                             .survivors = &survivors,
                             .weak = &s.weak,
                             .kept = gc->worklist,
                             .alone_bytes = tn_workers_allowed() ? alone_bytes : SIZE_MAX,
                             .no_room_bytes = SIZE_MAX}};
    gc_copier *c = &s.copier;
    pin_all(&s, gc);
    scan_old_roots(c, gc);
    gc_roots_visit(&gc->roots, gc_copier_reach_root, c);
    gc_anchors_visit(gc, GC_ANCHOR_STRONG, false, gc_copier_reach_root, c);
    gc_anchors_visit(gc, GC_ANCHOR_QUEUED, false, gc_copier_reach_root, c);
    gc_weak_finish(&s.weak);

    gc_copier_close(c);
    gc->remembered = c->remembered;
    gc->worklist = c->kept;
    gc_worklist_reset(&gc->worklist, &gc->account);
    gc->aged_bytes = survivors.taken_bytes + c->aged_bytes;
    gc_young_sweep(gc, &survivors, empty_young);
    gc_large_sweep_young(gc);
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
