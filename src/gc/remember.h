/* The write barrier's record of where old objects refer to young ones, or to others that the next
 * young collection has to hear of (barrier.c).
 *
 * A small object is remembered whole and once; it is then no longer watched, so further stores into
 * it are as cheap as into a young one. A big object's slots are remembered one by one. When there
 * are too many of those, or some are weak, a large object falls back on its cards, and another is
 * remembered whole. So is any that a callback traces.
 * When a list cannot grow, the set overflows, and the next young collection reads every old object.
 */
#ifndef TN_GC_REMEMBER_H
#define TN_GC_REMEMBER_H

#include "gc/object.h"
#include "gc/worklist.h"

typedef struct gc_remembered {
    gc_worklist objects;
    gc_worklist slots;     /* from gc_slot_entry; may repeat */
    size_t unbilled_bytes; /* of the heap's burden */
    bool has_overflowed;
} gc_remembered;

static inline uintptr_t gc_slot_entry(gc_slot slot)
{
    return (uintptr_t)slot.at | slot.is_value;
}

static inline gc_slot gc_slot_of_entry(uintptr_t entry)
{
    return (gc_slot){(tn_impl_word *)(entry & ~(uintptr_t)1), entry & 1};
}

/* Whether scanning the whole object for the sake of one store is cheap enough. */
static inline bool gc_is_remembered_whole(uint64_t header)
{
    return gc_word_count(header) <= 64;
}

/* Each records that slots of the old object `holder` refer to young ones, or are about to. Other
 * threads may be doing the same, to their own sets. */
void gc_remember(tn_gc *gc, gc_remembered *set, gc_object *holder, gc_slot slot);
void gc_remember_range(tn_gc *gc, gc_remembered *set, gc_object *holder, const void *start,
                       size_t size);
void gc_remember_whole(tn_gc *gc, gc_remembered *set, gc_object *holder);

/* Makes an old object watched and not remembered. Its cards are left as they are. In one that is
 * watched already, the bit of GC_IN_VIEW means GC_KEPT. */
static inline void gc_forget(gc_object *object)
{
    uint64_t header = gc_header(object);
    uint64_t cleared = GC_REMEMBERED | (header & GC_WATCHED ? 0 : GC_IN_VIEW);
    gc_set_header(object, (header & ~cleared) | GC_WATCHED);
}

/* The same, and clears its cards. */
void gc_forget_wholly(gc_object *object);

/* Whether the barrier or the last collection has failed to record something. */
bool gc_remembered_is_incomplete(tn_gc *gc);

/* Makes a set safe to merge, though its thread was cut off at any instruction. */
void gc_remembered_salvage(gc_remembered *set);

/* Moves what `from` records to `into`, and frees its memory. */
void gc_remembered_merge(tn_gc *gc, gc_remembered *into, gc_remembered *from);

void gc_remembered_reset(tn_gc *gc, gc_remembered *set);
void gc_remembered_destroy(tn_gc *gc, gc_remembered *set);

#endif
