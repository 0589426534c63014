/* Alignment, bit and size arithmetic. Alignments are powers of two. */
#ifndef TN_BASE_BITS_H
#define TN_BASE_BITS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define TN_KIB ((size_t)1 << 10)
#define TN_MIB ((size_t)1 << 20)
#define TN_GIB ((size_t)1 << 30)

#define TN_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define TN_CONTAINER_OF(pointer, type, field) \
    ((type *)(void *)((char *)(pointer)-offsetof(type, field)))

static inline size_t tn_min(size_t a, size_t b)
{
    return a < b ? a : b;
}

static inline size_t tn_max(size_t a, size_t b)
{
    return a > b ? a : b;
}

/* `low` wins when the bounds cross. */
static inline size_t tn_clamp(size_t value, size_t low, size_t high)
{
    return tn_max(tn_min(value, high), low);
}

/* a - b, or 0 when b is larger. */
static inline size_t tn_excess(size_t a, size_t b)
{
    return a > b ? a - b : 0;
}

static inline bool tn_is_power_of_two(size_t value)
{
    return value && !(value & (value - 1));
}

static inline size_t tn_round_down(size_t value, size_t alignment)
{
    return value & ~(alignment - 1);
}

static inline size_t tn_round_up(size_t value, size_t alignment)
{
    return tn_round_down(value + alignment - 1, alignment);
}

static inline char *tn_align_down(const void *address, size_t alignment)
{
    return (char *)tn_round_down((uintptr_t)address, alignment);
}

static inline char *tn_align_up(const void *address, size_t alignment)
{
    return (char *)tn_round_up((uintptr_t)address, alignment);
}

static inline bool tn_is_aligned(const void *address, size_t alignment)
{
    return !((uintptr_t)address & (alignment - 1));
}

/* The index of the highest, or lowest, set bit. `value` is not 0. */
static inline unsigned tn_log2(uint64_t value)
{
    return 63 ^ (unsigned)__builtin_clzll(value);
}

static inline unsigned tn_lowest_bit(uint64_t value)
{
    return (unsigned)__builtin_ctzll(value);
}

/* A word with its `count` lowest bits set; `count` is below 64. */
static inline uint64_t tn_low_bits(size_t count)
{
    return ((uint64_t)1 << count) - 1;
}

/* Numbers the sizes on a scale with 2^`fineness` steps to each doubling, rounding down. Sizes
 * below 2^(`fineness` + 1) are their own number. */
static inline size_t tn_log_scale(size_t size, unsigned fineness)
{
    unsigned shift = tn_log2(size | (size_t)1 << fineness) - fineness;
    return ((size_t)shift << fineness) + (size >> shift);
}

/* The first bit at or after `from` that equals `value`, or `bit_count`, a multiple of 64. */
static inline size_t tn_bitmap_find(const uint64_t *words, size_t bit_count, size_t from,
                                    bool value)
{
    if (from >= bit_count)
        return bit_count;
    uint64_t flip = value ? 0 : ~(uint64_t)0;
    size_t index = from / 64;
    uint64_t word = (words[index] ^ flip) & ~tn_low_bits(from % 64);
    while (!word) {
        if (++index == bit_count / 64)
            return bit_count;
        word = words[index] ^ flip;
    }
    return index * 64 + tn_lowest_bit(word);
}

static inline bool tn_bitmap_test(const uint64_t *words, size_t bit)
{
    return words[bit / 64] >> bit % 64 & 1;
}

static inline void tn_bitmap_set(uint64_t *words, size_t bit)
{
    words[bit / 64] |= (uint64_t)1 << bit % 64;
}

static inline void tn_bitmap_clear(uint64_t *words, size_t bit)
{
    words[bit / 64] &= ~((uint64_t)1 << bit % 64);
}

/* Spreads each bit of `value` over the whole result. One to one. */
static inline uint64_t tn_scramble(uint64_t value)
{
    const uint64_t golden_ratio = 0x9e3779b97f4a7c15;
    value = (value ^ value >> 32) * golden_ratio;
    value = (value ^ value >> 29) * golden_ratio;
    return value ^ value >> 32;
}

#endif
