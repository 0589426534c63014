/* Objects, their headers and their slots. <tenure/gc/objects.h> gives the header's layout. */
#ifndef TN_GC_OBJECT_H
#define TN_GC_OBJECT_H

#include "base/attributes.h"
#include "base/bits.h"

#include <tenure/gc.h>

#define GC_WORD sizeof(tn_impl_word)
#define GC_LARGE_BYTES 85000
#define GC_OBJECT_MAX_BYTES (((size_t)UINT32_MAX - 2) * GC_WORD)
#define GC_ADDRESS_MASK UINT64_C(0x0000fffffffffff8)
#define GC_POISON 0xdb

/* An old object is watched, or else it is remembered whole. A young one is neither. A small object
 * in a heap that never moves has none of the three flags. */
enum {
    GC_FORWARDED = 1 << 0, /* the header is instead the copy's address, this bit and GC_OLD */
    GC_WATCHED = TN_IMPL_WATCHED,
    GC_OLD = 1 << 2,        /* in generation 2, whatever kind of block it lies in */
    GC_REMEMBERED = 1 << 3, /* on a remembered set's list of objects */
    GC_AGED = 1 << 4,       /* has survived a collection */
    GC_KEPT = 1 << 5,       /* stays where it is in the collection under way */
    GC_LARGE = 1 << 6,      /* has a span to itself */
    GC_TRACED = 1 << 7,     /* its type has slots */
    GC_HASHED = 1 << 8,
    GC_ALIGNED = 1 << 9, /* to 16 bytes */

    /* A young object that something waits for (weak.h). */
    GC_AWAITED = GC_REMEMBERED,

    /* An old object that ceased to be watched during marking, perhaps in the middle of its scan. It
     * takes atomic stores, but no plain ones until tn_will_change has waited for the marker. */
    GC_IN_VIEW = TN_IMPL_IN_VIEW
};

/* Points at the payload, just past the header. */
typedef struct gc_object gc_object;

typedef struct gc_slot {
    tn_impl_word *at;
    bool is_value;
} gc_slot;

typedef struct gc_tags {
    uint64_t mask, reference;
} gc_tags;

TN_INLINE tn_impl_word *gc_words_of(const gc_object *object)
{
    return (tn_impl_word *)(uintptr_t)object;
}

/* Where the object's memory begins: at its header. */
TN_INLINE char *gc_base_of(const gc_object *object)
{
    return (char *)(gc_words_of(object) - 1);
}

TN_INLINE gc_object *gc_object_at(const char *base)
{
    return (gc_object *)((uintptr_t)base + GC_WORD);
}

TN_INLINE uint64_t gc_header(const gc_object *object)
{
    return tn_impl_header(object);
}

TN_INLINE void gc_set_header(gc_object *object, uint64_t header)
{
    TN_POKE(gc_words_of(object)[-1], header);
}

/* Whether the program may be writing to an old object's slots with no barrier. */
TN_INLINE bool gc_is_unwatched(uint64_t header)
{
    return (header & (GC_REMEMBERED | GC_WATCHED)) == GC_REMEMBERED;
}

/* These two include the header. */
TN_INLINE size_t gc_word_count(uint64_t header)
{
    return header >> TN_IMPL_WORDS_SHIFT;
}

TN_INLINE size_t gc_footprint(uint64_t header)
{
    return gc_word_count(header) * GC_WORD;
}

TN_INLINE unsigned gc_type_id(uint64_t header)
{
    return (uint16_t)(header >> TN_IMPL_ID_SHIFT);
}

TN_INLINE tn_tail gc_tail(uint64_t header)
{
    return (tn_tail)(header >> TN_IMPL_TAIL_SHIFT & 3);
}

/* A filler is a header of type 0 that stands for unused space, so that a block can be walked. */
TN_INLINE void gc_write_filler(char *base, size_t size)
{
    gc_set_header(gc_object_at(base), size / GC_WORD << TN_IMPL_WORDS_SHIFT);
}

TN_INLINE bool gc_is_filler(uint64_t header)
{
    return !gc_type_id(header);
}

/* Orders a new old object's words before the relaxed store that lets a marker find it: pairs with
 * the acquire in gc_slot_settled_target. A young object needs none, since a marker reads only its
 * label. ThreadSanitizer takes no fences, and needs none: those words are written atomically. */
static inline void gc_publish(void)
{
#if !TN_UNDER_TSAN
    __atomic_thread_fence(__ATOMIC_RELEASE);
#endif
}

/* Returns what `word` refers to; NULL for an immediate. */
TN_INLINE gc_object *gc_decode(gc_tags tags, uint64_t word, bool is_value)
{
    if (!is_value)
        return (gc_object *)word;
    return (word & tags.mask) == tags.reference ? (gc_object *)(word & GC_ADDRESS_MASK) : NULL;
}

TN_INLINE gc_object *gc_slot_target(gc_tags tags, gc_slot slot)
{
    return gc_decode(tags, TN_PEEK(*slot.at), slot.is_value);
}

/* Acquire: pairs with the release below, so that a marker beside a copier sees whole copies. */
TN_INLINE gc_object *gc_slot_settled_target(gc_tags tags, gc_slot slot)
{
    return gc_decode(tags, __atomic_load_n(slot.at, __ATOMIC_ACQUIRE), slot.is_value);
}

/* Points the slot at its target's new place, and keeps its tag. */
TN_INLINE void gc_slot_redirect(gc_slot slot, const gc_object *target)
{
    uint64_t tag = slot.is_value ? TN_PEEK(*slot.at) & ~GC_ADDRESS_MASK : 0;
    __atomic_store_n(slot.at, tag | (uintptr_t)target, __ATOMIC_RELEASE);
}

#endif
