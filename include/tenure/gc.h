/* The collector: memory that lives while it is reachable.
 *
 * A reference is a plain pointer to the start of an object. Objects are 8-aligned, start zeroed
 * and may move in any call that takes a tn_mutator, except the two stores. Three rules keep that
 * safe:
 *
 * 1. Local variables need no care. The attached thread's stack and registers are scanned, and an
 *    object that they point at, into or just past stays alive and in place.
 * 2. A reference kept anywhere else is in a slot that its object's type declares, or in a
 *    registered root. The collector updates both. It sees neither globals, zones nor the heap.
 * 3. Every write to a declared slot goes through tn_store or tn_store_value. Reads are plain.
 *
 * One thread is attached to a collected heap at a time. Separate heaps are independent, and none
 * may refer into another.
 */
#ifndef TENURE_GC_H
#define TENURE_GC_H

#include <tenure/pool.h>

typedef struct tn_gc tn_gc;

/* The part of an attached thread's state that inline code reads: its allocation context. */
typedef struct tn_mutator {
    char *impl_cursor; /* the bytes from cursor to limit are zero */
    char *impl_limit;
} tn_mutator;

/* A word that is a reference or an immediate, as the heap's tag options decide. */
typedef uint64_t tn_value;

/* ---- Heaps ---- */

typedef struct tn_gc_options {
    /* All that the heap may hold, tables and copy space included. At least 1 MiB; the default is
     * no limit. */
    size_t limit_bytes;

    /* A tn_value is a reference when `(value & tag_mask) == reference_tag`. Its address is then
     * bits 3 to 47, and may be NULL; the other bits are kept when the object moves. Both options
     * use only those other bits. By default every value is a reference.
     *
     *   odd words are integers              .tag_mask = 1
     *   odd words are references            .tag_mask = 1, .reference_tag = 1
     *   references are boxed in NaNs        .tag_mask = .reference_tag = 0xfffc000000000000
     *   doubles are offset, pointers plain  .tag_mask = 0xffff000000000002 */
    uint64_t tag_mask;
    uint64_t reference_tag;

    /* Collect before every `stress`th allocation, move all that may move, and poison the old
     * copies. The default is TENURE_GC_STRESS. */
    size_t stress;

    /* Run tn_gc_verify around each collection, and end the process on a fault. TENURE_GC_VERIFY=1
     * turns this on for every heap. */
    bool verify;

    const char *name;
    tn_pool *pool;
    tn_budget *budget;
} tn_gc_options;

TN_API tn_gc *tn_impl_gc_create(const tn_gc_options *options, size_t options_size);

/* Returns an empty heap, or NULL. A bad option gives EINVAL and a line on standard error. */
static inline tn_gc *tn_gc_create(const tn_gc_options *options)
{
    return tn_impl_gc_create(options, sizeof *options);
}

/* Frees `gc`, which may be NULL, and all its objects. No other thread may be attached. */
TN_API void tn_gc_destroy(tn_gc *gc);

/* Makes the calling thread's stack a root, and returns the mutator that this thread alone passes
 * to the calls below. Attaching nests. Returns NULL with ENOMEM, or else with a line on standard
 * error: errno is EBUSY while another thread is attached. */
TN_API tn_mutator *tn_gc_attach(tn_gc *gc);

/* Undoes one tn_gc_attach. After the last, only registered roots keep objects alive. */
TN_API void tn_gc_detach(tn_mutator *mutator);

/* ---- Types ---- */

/* A type of one heap; never 0. Specs with the same id and layout give equal types in all heaps. */
typedef uint64_t tn_type;

/* What follows a type's fixed part, in objects from tn_new_array. */
typedef enum tn_tail {
    TN_TAIL_NONE,
    TN_TAIL_BYTES, /* never scanned */
    TN_TAIL_REFS,
    TN_TAIL_VALUES
} tn_tail;

#define TN_TYPE_ID_MAX 65535

typedef struct tn_type_spec {
    const char *name; /* for messages; copied */
    size_t size;      /* of the fixed part; the tail starts here */
    uint64_t refs;    /* fields that hold NULL or a reference: TN_REF(...) | TN_REF(...) */
    uint64_t values;  /* fields that hold a tn_value, likewise */
    tn_tail tail;
    unsigned id; /* 1 to TN_TYPE_ID_MAX, for tn_id_of; the default is the lowest that is free */
} tn_type_spec;

/* The bit for `field` in `refs` or `values`. It does not compile unless the field is one aligned
 * word within the first 512 bytes. */
#define TN_REF(type, field)                                                                 \
    ((uint64_t)sizeof(char[offsetof(type, field) < 512 && offsetof(type, field) % 8 == 0 && \
                                   sizeof(__typeof__(((type *)0)->field)) == 8              \
                               ? 1                                                          \
                               : -1])                                                       \
     << offsetof(type, field) / 8)

TN_API tn_type tn_impl_gc_define(tn_gc *gc, const tn_type_spec *spec, size_t spec_size);

/* Adds a type to `gc`. Any thread, at any time. Returns 0 with ENOMEM, or with EINVAL and a line
 * on standard error that says what is wrong with `spec`. */
static inline tn_type tn_gc_define(tn_gc *gc, const tn_type_spec *spec)
{
    return tn_impl_gc_define(gc, spec, sizeof *spec);
}

/* ---- Objects ---- */

/* The hidden word before an object. A tn_type is the header of an object with an empty tail.
 *
 *   63..32  words, the header included     15..12  bytes of padding at the end
 *   31..16  type id                        11..10  tn_tail           9..0  flags */
typedef uint64_t __attribute__((may_alias)) tn_impl_word;
enum {
    TN_IMPL_WATCHED = 1 << 1, /* stores into this object need the barrier */
    TN_IMPL_TAIL_SHIFT = 10,
    TN_IMPL_PADDING_SHIFT = 12,
    TN_IMPL_ID_SHIFT = 16,
    TN_IMPL_WORDS_SHIFT = 32
};

TN_API void *tn_impl_new(tn_mutator *mutator, tn_type type, size_t count);
TN_API void tn_impl_store(tn_mutator *mutator, void *holder, void *slot, uint64_t word,
                          bool is_value);

static inline uint64_t tn_impl_header(const void *object)
{
    return __atomic_load_n((const tn_impl_word *)object - 1, __ATOMIC_RELAXED);
}

static inline size_t tn_impl_size(uint64_t header)
{
    return (header >> TN_IMPL_WORDS_SHIFT) * 8 - 8 - (header >> TN_IMPL_PADDING_SHIFT & 15);
}

/* Even an empty object has a word of its own, so that its address is inside it. */
static inline uint64_t tn_impl_resize(uint64_t header, size_t size)
{
    uint64_t words = (size + 7) / 8 + !size;
    return (header & 0xffff0fff) | (words * 8 - size) << TN_IMPL_PADDING_SHIFT |
           (words + 1) << TN_IMPL_WORDS_SHIFT;
}

static inline void *tn_impl_place(tn_mutator *mutator, uint64_t header, tn_type type, size_t count)
{
    size_t bytes = (header >> TN_IMPL_WORDS_SHIFT) * 8;
    char *cursor = mutator->impl_cursor;
    if (TN_UNLIKELY(bytes - 1 >= (size_t)(mutator->impl_limit - cursor))) /* or the type is 0 */
        return tn_impl_new(mutator, type, count);
    mutator->impl_cursor = cursor + bytes;
    *(tn_impl_word *)(void *)cursor = header;
    return cursor + 8;
}

/* Returns a zeroed object, or NULL when a full compaction has left no room for it; the heap stays
 * usable. May collect. */
static inline void *tn_new(tn_mutator *mutator, tn_type type)
{
    return tn_impl_place(mutator, type, type, 0);
}

/* As tn_new, with a tail of `count` elements. An object is smaller than 32 GiB. */
static inline void *tn_new_array(tn_mutator *mutator, tn_type type, size_t count)
{
    uint64_t tail = type >> TN_IMPL_TAIL_SHIFT & 3;
    if (TN_UNLIKELY(tail == TN_TAIL_NONE || count > 0xffff || type >> 48))
        return tn_impl_new(mutator, type, count);
    size_t size = tn_impl_size(type) + (tail == TN_TAIL_BYTES ? count : count * 8);
    return tn_impl_place(mutator, tn_impl_resize(type, size), type, count);
}

/* Writes `value`, NULL or an object, to `slot`, a declared reference inside the object that starts
 * at `holder`. Never collects and never fails. */
static inline void tn_store(tn_mutator *mutator, void *holder, void *slot, const void *value)
{
    if (TN_UNLIKELY(tn_impl_header(holder) & TN_IMPL_WATCHED))
        tn_impl_store(mutator, holder, slot, (uintptr_t)value, false);
    else
        __atomic_store_n((tn_impl_word *)slot, (uintptr_t)value, __ATOMIC_RELAXED);
}

/* As tn_store, for a slot declared as a value. */
static inline void tn_store_value(tn_mutator *mutator, void *holder, tn_value *slot, tn_value value)
{
    if (TN_UNLIKELY(tn_impl_header(holder) & TN_IMPL_WATCHED))
        tn_impl_store(mutator, holder, slot, value, true);
    else
        __atomic_store_n((tn_impl_word *)slot, value, __ATOMIC_RELAXED);
}

/* Returns the id of the type of `object`. */
static inline unsigned tn_id_of(const void *object)
{
    return (uint16_t)(tn_impl_header(object) >> TN_IMPL_ID_SHIFT);
}

/* Returns the size of `object` in bytes, exactly as allocated: its fixed part and its tail. */
static inline size_t tn_size_of(const void *object)
{
    return tn_impl_size(tn_impl_header(object));
}

/* Returns the generation of `object`: 0, 1 or 2. */
TN_API int tn_generation_of(const void *object);

/* Keeps `object` alive and in place up to this point, whatever the optimizer makes of the code
 * before it. For loops that index from outside the object, as `p[i - low]` can. */
static inline void tn_keep_alive(const void *object)
{
    __asm__ volatile("" : : "r"(object) : "memory");
}

/* ---- Roots ---- */

/* Makes `count` references, or values, outside any collected object a root, until it is removed.
 * They are written with plain stores, are valid whenever the heap may collect, and are scanned
 * whole each time: a large table belongs in a collected array. Ranges may not overlap. Any thread.
 * Returns false with ENOMEM, or with EINVAL and a line on standard error. */
TN_API bool tn_gc_add_roots(tn_gc *gc, void *refs, size_t count);
TN_API bool tn_gc_add_value_roots(tn_gc *gc, tn_value *values, size_t count);

/* Removes the root that was added at `start`. Returns false when there is none. */
TN_API bool tn_gc_remove_roots(tn_gc *gc, void *start);

/* ---- Collection ---- */

/* Collects `generation` and all younger. 0 and 1 are always collected together: survivors of 0 go
 * to 1, and those of 1 to 2. Collecting 2 leaves every survivor in 2. */
TN_API void tn_gc_collect(tn_mutator *mutator, int generation);

/* Collects everything, slides the survivors together and returns free memory to the system. */
TN_API void tn_gc_compact(tn_mutator *mutator);

/* Checks every object, slot, root and table. Returns false after a line on standard error that
 * names the first fault, such as a store that missed the barrier. Moves nothing. */
TN_API bool tn_gc_verify(tn_mutator *mutator);

typedef struct tn_gc_stats {
    uint64_t young_collections; /* of generations 0 and 1 alone */
    uint64_t full_collections;
    uint64_t compactions; /* full collections that also compacted */
    uint64_t pause_total_ns;
    uint64_t pause_max_ns;
    uint64_t allocated_bytes; /* headers included; brought up to date by each collection */
    uint64_t promoted_bytes;  /* into generation 2 */
    size_t live_bytes;        /* found by the last full collection */
    size_t held_bytes;        /* what the limit counts */
    size_t peak_held_bytes;
    size_t budget_bytes[3]; /* what each generation may take in before it is collected */
} tn_gc_stats;

TN_API void tn_impl_gc_stats_read(tn_gc *gc, tn_gc_stats *stats, size_t stats_size);

/* Returns the figures of `gc`. Any thread. */
static inline tn_gc_stats tn_gc_stats_read(tn_gc *gc)
{
    tn_gc_stats stats;
    tn_impl_gc_stats_read(gc, &stats, sizeof stats);
    return stats;
}

#endif
