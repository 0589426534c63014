/* Allocating objects, storing into them and asking about them. Only allocation is a safepoint. */
#ifndef TENURE_GC_OBJECTS_H
#define TENURE_GC_OBJECTS_H

#include <tenure/gc/types.h>

/* The hidden word before an object. A tn_type is the header of an object with an empty tail, or has
 * the largest size if its objects are made out of line.
 *
 *   63..32  words, the header included     15..12  bytes of padding at the end
 *   31..16  type id                        11..10  the tail's elements    9..0  flags */
typedef uint64_t __attribute__((may_alias)) tn_impl_word;
enum {
    TN_IMPL_WATCHED = 1 << 1, /* stores into this object need the barrier */
    TN_IMPL_IN_VIEW = 1 << 5, /* they do not, but a marker may still be reading it */
    TN_IMPL_TAIL_SHIFT = 10,
    TN_IMPL_PADDING_SHIFT = 12,
    TN_IMPL_ID_SHIFT = 16,
    TN_IMPL_WORDS_SHIFT = 32
};

TN_API void *tn_impl_new(tn_mutator *mutator, tn_type type, size_t count);
TN_API void tn_impl_store(tn_mutator *mutator, void *holder, void *slot, uint64_t word,
                          bool is_value);
TN_API uint64_t tn_impl_load_weak(tn_mutator *mutator, const void *slot, bool is_value);
TN_API void tn_impl_will_change(tn_mutator *mutator, void *holder);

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
    uintptr_t payload_words = (uint32_t)((header >> TN_IMPL_WORDS_SHIFT) - 1); /* huge for type 0 */
    char *cursor = mutator->impl_cursor;
    uintptr_t next = (uintptr_t)cursor + payload_words * 8 + 8;
    if (TN_UNLIKELY(next > (uintptr_t)__atomic_load_n(&mutator->impl_limit, __ATOMIC_RELAXED)))
        return tn_impl_new(mutator, type, count);
    mutator->impl_cursor = (char *)next;
    *(tn_impl_word *)(void *)cursor = header;
    return cursor + 8;
}

/* ---- Allocation ---- */

/* Returns a zeroed object, or NULL when a full compaction has left no room for it, or too little to
 * go on without collecting all the time. The heap stays usable. Runs no finalizer. */
static inline void *tn_new(tn_mutator *mutator, tn_type type)
{
    return tn_impl_place(mutator, type, type, 0);
}

/* As tn_new, with a tail of `count` elements. An object is smaller than 32 GiB. */
static inline void *tn_new_array(tn_mutator *mutator, tn_type type, size_t count)
{
    /* Words after whole words: only the size changes. */
    const uint64_t of_words = (uint64_t)TN_TAIL_REFS << TN_IMPL_TAIL_SHIFT;
    const uint64_t padded_or_out_of_line = (uint64_t)15 << TN_IMPL_PADDING_SHIFT | (uint64_t)1
                                                                                       << 63;
    if (TN_LIKELY((type & (of_words | padded_or_out_of_line)) == of_words && count <= 0xffff))
        return tn_impl_place(mutator, type + ((uint64_t)count << TN_IMPL_WORDS_SHIFT), type, count);

    uint64_t tail = type >> TN_IMPL_TAIL_SHIFT & 3;
    if (TN_UNLIKELY(tail == TN_TAIL_NONE || count > 0xffff || type >> 48))
        return tn_impl_new(mutator, type, count);
    size_t size = tn_impl_size(type) + (tail == TN_TAIL_BYTES ? count : count * 8);
    return tn_impl_place(mutator, tn_impl_resize(type, size), type, count);
}

/* As tn_new_array, for an object that never moves; `count` is 0 for a type with no tail. Such
 * objects are kept together, and only a full collection is sure to free them. */
TN_API void *tn_new_pinned(tn_mutator *mutator, tn_type type, size_t count);

/* ---- Stores ----
 *
 * `holder` is the start of the object that the slots belong to. None of these fails. Threads that
 * share a slot order their accesses to it as they would to any memory. */

/* Writes `value`, NULL or an object, to a declared reference. */
static inline void tn_store(tn_mutator *mutator, void *holder, void *slot, const void *value)
{
    if (TN_UNLIKELY(tn_impl_header(holder) & TN_IMPL_WATCHED))
        tn_impl_store(mutator, holder, slot, (uintptr_t)value, false);
    else
        __atomic_store_n((tn_impl_word *)slot, (uintptr_t)value, __ATOMIC_RELAXED);
}

/* As tn_store, for a slot declared as a value. Where a reference's value is its bare address, this
 * serves a declared reference too. */
static inline void tn_store_value(tn_mutator *mutator, void *holder, tn_value *slot, tn_value value)
{
    if (TN_UNLIKELY(tn_impl_header(holder) & TN_IMPL_WATCHED))
        tn_impl_store(mutator, holder, slot, value, true);
    else
        __atomic_store_n((tn_impl_word *)slot, value, __ATOMIC_RELAXED);
}

/* As tn_store_value, with no barrier: for a value that is no reference, and a slot that is neither
 * weak nor an ephemeron's. A runtime that has just tested the tag saves the call for an old holder.
 */
static inline void tn_store_immediate(tn_value *slot, tn_value value)
{
    __atomic_store_n((tn_impl_word *)slot, value, __ATOMIC_RELAXED);
}

/* Writes `desired` if the slot holds `expected`, atomically and sequentially consistent. Returns
 * what the slot held. */
TN_API void *tn_compare_and_swap(tn_mutator *mutator, void *holder, void *slot,
                                 const void *expected, const void *desired);
TN_API tn_value tn_compare_and_swap_value(tn_mutator *mutator, void *holder, tn_value *slot,
                                          tn_value expected, tn_value desired);

/* As memmove, into `holder`: slots of any kinds, and any plain bytes among them. */
TN_API void tn_store_range(tn_mutator *mutator, void *holder, void *to, const void *from,
                           size_t size);

/* Allows plain writes to all the slots of `holder`, until the thread's next safepoint. */
static inline void tn_will_change(tn_mutator *mutator, void *holder)
{
    if (TN_UNLIKELY(tn_impl_header(holder) & (TN_IMPL_WATCHED | TN_IMPL_IN_VIEW)))
        tn_impl_will_change(mutator, holder);
}

/* ---- Weak slots ----
 *
 * Weak slots, and all the slots of an ephemeron, are read only by these and by tn_store_range. A
 * plain read could find a dead object that the collector has yet to clear. */

static inline uint64_t tn_impl_load(tn_mutator *mutator, const void *slot, bool is_value)
{
    return TN_UNLIKELY(mutator->impl_filters)
               ? tn_impl_load_weak(mutator, slot, is_value)
               : __atomic_load_n((const tn_impl_word *)slot, __ATOMIC_RELAXED);
}

/* Reading keeps nothing alive. */
static inline void *tn_load_weak(tn_mutator *mutator, const void *slot)
{
    return (void *)tn_impl_load(mutator, slot, false);
}

static inline tn_value tn_load_weak_value(tn_mutator *mutator, const tn_value *slot)
{
    return tn_impl_load(mutator, slot, true);
}

/* ---- Questions ---- */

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

/* Returns 64 well-mixed bits that stay the same when `object` moves. Two objects seldom share them.
 * It costs the object a word at its next move. */
TN_API uint64_t tn_hash_of(void *object);

/* Keeps `object` alive and in place up to this point, whatever the optimizer makes of the code
 * before it. For loops that index from outside the object, as `p[i - low]` can. */
static inline void tn_keep_alive(const void *object)
{
    __asm__ volatile("" : : "r"(object) : "memory");
}

#endif
