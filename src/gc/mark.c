/* Marking the old space.
 *
 * An object's first mark bit is set when it is found, without touching it, and the rest when it is
 * scanned. So an object with only its first bit is grey, and one that the work list had no room for
 * is found again from its block's bitmaps. Objects wait in a short queue between the list and their
 * scan, while their memory is fetched. Big arrays are scanned a slice at a time.
 */
#include "gc/collect.h"

#define SLICE_WORDS 512
#define QUEUE_LENGTH 8

/* A work list entry with this bit is an array to go on with, at the word in the entry below. */
#define RESUME 1

typedef struct marker {
    gc_worklist work;
    tn_gc *gc;
    gc_tags tags;
    const gc_type *types;
    size_t live_bytes;
    bool pins;
    bool has_grey;
} marker;

TN_INLINE void shade(marker *m, gc_object *object)
{
    if (!object || gc_is_marked(object))
        return;
    gc_block *block = gc_block_of(object);
    tn_bitmap_set(block->marks, gc_word_in_block(gc_base_of(object)));
    if (TN_UNLIKELY(!gc_worklist_push(&m->work, &m->gc->account, (uintptr_t)object)))
        m->has_grey = block->has_grey = true;
}

TN_INLINE void shade_slot(void *context, gc_slot slot)
{
    marker *m = context;
    shade(m, gc_slot_target(m->tags, slot));
}

/* With no room to note where to go on, it scans all the rest. */
static TN_NOINLINE void scan_slice(marker *m, gc_object *object, size_t from)
{
    size_t to = from + SLICE_WORDS, count = m->work.count;
    if (to < gc_word_count(gc_header(object)) &&
        !(gc_worklist_push(&m->work, &m->gc->account, to) &&
          gc_worklist_push(&m->work, &m->gc->account, (uintptr_t)object | RESUME))) {
        m->work.count = count;
        to = SIZE_MAX;
    }
    gc_visit_range(m->types, object, from, to, shade_slot, m);
}

TN_INLINE void scan(marker *m, gc_object *object)
{
    uint64_t header = gc_header(object);
    m->live_bytes += gc_footprint(header);
    gc_mark_words(gc_base_of(object), header & GC_LARGE ? 2 : gc_word_count(header));
    if (!(header & GC_TRACED))
        return;
    if (TN_UNLIKELY(gc_word_count(header) > SLICE_WORDS))
        scan_slice(m, object, 0);
    else
        gc_visit_slots(m->types, object, header, shade_slot, m);
}

static TN_NOINLINE void drain(marker *m)
{
    gc_object *queue[QUEUE_LENGTH];
    size_t head = 0, tail = 0;
    for (;;) {
        while (tail - head < QUEUE_LENGTH && m->work.count) {
            uintptr_t entry = m->work.entries[--m->work.count];
            if (TN_UNLIKELY(entry & RESUME)) {
                scan_slice(m, (gc_object *)(entry - RESUME), m->work.entries[--m->work.count]);
                continue;
            }
            __builtin_prefetch(gc_base_of((gc_object *)entry));
            __builtin_prefetch((char *)entry + 2 * GC_WORD);
            queue[tail++ % QUEUE_LENGTH] = (gc_object *)entry;
        }
        if (head == tail)
            return;
        scan(m, queue[head++ % QUEUE_LENGTH]);
    }
}

static void shade_from_stack(void *context, gc_object *object)
{
    marker *m = context;
    if (m->pins && !(gc_header(object) & GC_LARGE))
        gc_set_header(object, gc_header(object) | GC_KEPT);
    shade(m, object);
}

static void shade_root(void *context, gc_slot slot)
{
    shade_slot(context, slot);
}

/* The work list is empty, so no grey object is on it. */
static void scan_if_grey(marker *m, gc_object *object)
{
    if (gc_is_marked(object) &&
        !tn_bitmap_test(gc_block_of(object)->marks, gc_word_in_block(object))) {
        scan(m, object);
        drain(m);
    }
}

static void find_lost_greys(marker *m, const tn_list *blocks)
{
    GC_EACH_BLOCK (block, blocks) {
        while (block->has_grey) {
            block->has_grey = false;
            if (block->is_large)
                scan_if_grey(m, gc_large_object(block));
            else
                for (size_t word = 0; (word = gc_bitmap_next(block->starts, word)) < GC_BLOCK_WORDS;
                     word++)
                    scan_if_grey(m, gc_block_object(block, word));
        }
    }
}

size_t gc_mark(tn_gc *gc, bool pin)
{
    marker m = {
        .work = gc->worklist, .gc = gc, .tags = gc->tags, .types = gc->types.by_id, .pins = pin};
    gc_stacks_visit(gc, false, shade_from_stack, &m);
    gc_roots_visit(&gc->roots, shade_root, &m);
    drain(&m);
    while (m.has_grey) {
        m.has_grey = false;
        find_lost_greys(&m, &gc->old.swept);
        find_lost_greys(&m, &gc->large.old);
    }
    gc->worklist = m.work;
    gc_worklist_reset(&gc->worklist, &gc->account);
    return m.live_bytes;
}
