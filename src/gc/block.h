/* Blocks: the aligned spans that hold a collected heap's objects, each with its side tables.
 *
 * The tables sit at the block's start, so they are found by masking an address and go back to the
 * pool with it. What the barrier and the young collection ask most, whether a block is young, is
 * kept apart in the page map's dense labels.
 */
#ifndef TN_GC_BLOCK_H
#define TN_GC_BLOCK_H

#include "gc/object.h"
#include "pool/pagemap.h"

#define GC_BLOCK_BYTES ((size_t)1 << TN_LABEL_SHIFT)
#define GC_BLOCK_WORDS (GC_BLOCK_BYTES / GC_WORD)
#define GC_BITMAP_LENGTH (GC_BLOCK_WORDS / 64)
#define GC_BRICK_BYTES TN_KIB
#define GC_BRICK_COUNT (GC_BLOCK_BYTES / GC_BRICK_BYTES)

typedef enum gc_label {
    GC_LABEL_NONE,     /* a free block, or no block: NULL's label */
    GC_LABEL_INSIDE,   /* a later stretch of a large object */
    GC_LABEL_EMPTIED,  /* was sparse, and its objects have moved */
    GC_LABEL_SURVIVOR, /* is being filled with generation 1 by the collection under way */
    GC_LABEL_YOUNG,    /* young objects, and any that grew old while pinned */
    GC_LABEL_OLD,      /* every object in it is old, as with the labels below */
    GC_LABEL_SPARSE,   /* is to be emptied (sparse.h) */
    GC_LABEL_NEVER     /* is on no block */
} gc_label;

/* A large object's span starts with the same struct, cut short after the first word of `marks`. */
typedef struct gc_block {
    tn_link link;
    bool is_large;
    bool has_grey;      /* holds an object to be scanned that the work list had no room for */
    bool has_kept;      /* a young block with a bit in `starts` */
    bool is_fixed;      /* its objects never move */
    bool is_stuck;      /* a sparse block with something that cannot move */
    uint8_t rest_count; /* sweeps before it may count as sparse again */

    /* Unless this is the heap's, an old block is unswept: `starts` still names dead objects, and
     * `marks` says which are not. */
    uint16_t epoch;

    bool has_weak; /* the marking may have met weak slots or keys here */

    /* During a compaction. */
    bool has_pinned, is_sliding;
    uint8_t region;          /* regions.h */
    uint32_t incoming_count; /* slots in the heap that refer to its objects */
    uint64_t referred;       /* the regions, yet to slide, that its objects may refer to */

    struct gc_batch *batch;     /* of a sparse block */
    struct gc_waiter **waiters; /* waiters.h; or NULL */
    uint64_t salt; /* for hashes; changes only when no object here is hashed by its address */

    /* A bit for each word. Marking sets one for every word of a live object, so that sweeping and
     * compacting need not read objects to find their ends. All clear once swept. */
    _Alignas(64) uint64_t marks[GC_BITMAP_LENGTH];

    /* A bit at the header of each old object, and of each young one that was kept in place. */
    uint64_t starts[GC_BITMAP_LENGTH];

    /* Objects and fillers tile a young block. Each brick gives the word of a header at or before
     * its own first byte, from which to walk to any address in it. */
    uint16_t bricks[GC_BRICK_COUNT];
} gc_block;

/* What inspection keeps in the `holders` of a block's entry (pool/survey.h). */
enum { GC_HOLDER_SCRATCH, GC_HOLDER_SEEN_SALT };

#define GC_BLOCK_FIRST_WORD (sizeof(gc_block) / GC_WORD)
#define GC_BLOCK_CAPACITY (GC_BLOCK_BYTES - sizeof(gc_block))

/* The body may remove `block` from the list, and no other. */
#define GC_EACH_BLOCK(block, list)                                   \
    for (gc_block *block = (gc_block *)(list)->first, *block##_next; \
         block && (block##_next = (gc_block *)block->link.next, true); block = block##_next)

TN_INLINE gc_block *gc_block_of(const void *address)
{
    return (gc_block *)(void *)tn_align_down(address, GC_BLOCK_BYTES);
}

TN_INLINE gc_label gc_label_of(const void *address)
{
    return (gc_label)TN_PEEK(*tn_label_at(address));
}

/* Acquire: pairs with the release below, so that a marker beside the program sees a new block's
 * tables. */
TN_INLINE gc_label gc_settled_label_of(const void *address)
{
    return (gc_label)__atomic_load_n(tn_label_at(address), __ATOMIC_ACQUIRE);
}

static inline void gc_block_set_label(gc_block *block, gc_label label)
{
    __atomic_store_n(tn_label_at(block), (uint8_t)label, __ATOMIC_RELEASE);
}

/* Between collections. `object` may be NULL. */
TN_INLINE bool gc_is_young(const gc_object *object)
{
    return gc_label_of(object) == GC_LABEL_YOUNG && !(gc_header(object) & GC_OLD);
}

/* An address as a word of its block, and back. */
TN_INLINE size_t gc_word_in_block(const void *address)
{
    return (uintptr_t)address % GC_BLOCK_BYTES / GC_WORD;
}

TN_INLINE char *gc_block_address(const gc_block *block, size_t word)
{
    return (char *)(uintptr_t)block + word * GC_WORD;
}

TN_INLINE gc_object *gc_block_object(const gc_block *block, size_t word)
{
    return gc_object_at(gc_block_address(block, word));
}

/* The next bit of a block's bitmap from `word` on that is set; or GC_BLOCK_WORDS. */
static inline size_t gc_bitmap_next(const uint64_t *bitmap, size_t word)
{
    return tn_bitmap_find(bitmap, GC_BLOCK_WORDS, word, true);
}

TN_INLINE void gc_note_start(const char *base)
{
    tn_bitmap_set(gc_block_of(base)->starts, gc_word_in_block(base));
}

/* The same, where other threads may be noting theirs. */
TN_INLINE void gc_note_start_shared(const char *base)
{
    size_t word = gc_word_in_block(base);
    __atomic_fetch_or(&gc_block_of(base)->starts[word / 64], (uint64_t)1 << word % 64,
                      __ATOMIC_RELAXED);
}

/* Marks the `count` words at `base`. One thread marks at a time, and any may read. */
TN_INLINE void gc_mark_words(const char *base, size_t count)
{
    size_t word = gc_word_in_block(base), shift = word % 64;
    uint64_t *marks = &gc_block_of(base)->marks[word / 64];
    while (TN_UNLIKELY(shift + count > 64)) {
        TN_POKE(*marks, TN_PEEK(*marks) | UINT64_MAX << shift);
        marks++;
        count -= 64 - shift;
        shift = 0;
    }
    TN_POKE(*marks, TN_PEEK(*marks) | UINT64_MAX >> (64 - count) << shift);
}

TN_INLINE void gc_mark_object(const gc_object *object, uint64_t header)
{
    gc_mark_words(gc_base_of(object), header & GC_LARGE ? 2 : gc_word_count(header));
}

TN_INLINE bool gc_is_marked(const gc_object *object)
{
    size_t word = gc_word_in_block(gc_base_of(object));
    return TN_PEEK(gc_block_of(object)->marks[word / 64]) >> word % 64 & 1;
}

/* Whether any object, or NULL, is one that the marking has yet to reach, or did not. */
TN_INLINE bool gc_is_unmarked(const gc_object *object)
{
    return gc_settled_label_of(object) >= GC_LABEL_OLD && !gc_is_marked(object);
}

/* Shading marks an object's header, and scanning the rest. */
TN_INLINE bool gc_is_scanned(const gc_object *object)
{
    size_t word = gc_word_in_block(object);
    return TN_PEEK(gc_block_of(object)->marks[word / 64]) >> word % 64 & 1;
}

/* Returns the heap that has a block at `address`, any word at all; or NULL. */
static inline tn_gc *gc_heap_at(const void *address)
{
    uintptr_t tag =
        tn_pagemap_reaches(address) ? tn_span_tag(tn_entry_at(gc_block_of(address))) : 0;
    return tn_tag_kind(tag) == TN_SPAN_GC ? tn_tag_holder(tag) : NULL;
}

typedef void gc_object_visitor(void *context, gc_object *object);
typedef void gc_hole_visitor(const void *hole, size_t size);

/* Visits the objects in the block's `starts`, or its large one. */
void gc_block_visit_starts(gc_block *block, gc_object_visitor *visit, void *context);

void gc_block_renew_salt(tn_gc *gc, gc_block *block);

/* Returns a block with clear bitmaps, on no list; or NULL at the limit. */
gc_block *gc_block_take(tn_gc *gc, gc_label label);

/* Puts a block that is on no list, and whose bitmaps are clear, with the heap's free ones. */
void gc_block_give(tn_gc *gc, gc_block *block);

/* Adds a segment to the free blocks. Needs no lock. Returns false at the limit. */
bool gc_blocks_add_segment(tn_gc *gc, bool is_hurried);

/* Returns whether the heap has `count` free blocks, after taking any that it lacked. */
bool gc_blocks_reserve(tn_gc *gc, size_t count);

/* Gives the pool all that is free, so that a record or a span that was refused may be tried again.
 * Returns whether there was any. */
bool gc_blocks_make_way(tn_gc *gc);

/* Returns zeroed metadata, after making way for it if need be; or NULL. Needs the heap's lock. */
void *gc_alloc_record(tn_gc *gc, size_t size);

/* Visits every block that holds objects. */
void gc_visit_blocks(tn_gc *gc, void (*visit)(void *context, gc_block *block), void *context);

/* Returns an aligned span of the pool that conservative lookups will find; or NULL at the limit. */
gc_block *gc_span_take(tn_gc *gc, size_t size, bool is_hurried, bool *zeroed);
void gc_span_give(tn_gc *gc, gc_block *block);

/* Labels the later stretches of a span. */
void gc_span_label_inside(gc_block *block, gc_label label);

/* Makes lookups find nothing in a span. */
void gc_span_hide(gc_block *block);

/* Has the caches dropped and the budgets' handlers called, to make room for a span of `size` bytes.
 * Called without the heap's lock. Returns whether that helped. */
bool gc_ask_for_room(tn_gc *gc, size_t size);

/* How many bytes of blocks the heap could still take, its free ones included. */
size_t gc_blocks_room(const tn_gc *gc);

/* Returns the object of `gc` whose header or payload holds `address`, any word at all; or NULL.
 * Allocation contexts are closed, and no object is forwarded. */
gc_object *gc_find_object(tn_gc *gc, uintptr_t address);

/* The same for an old object, while contexts may be open. Needs the heap's lock. */
gc_object *gc_find_old_object(tn_gc *gc, const void *address);

/* The same at any moment, as far as it can tell. It changes nothing. */
gc_object *gc_peek_object(tn_gc *gc, const void *address);

#endif
