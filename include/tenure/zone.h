/* Zones: memory that lives until a phase ends.
 *
 * Allocation bumps a pointer, and a reset frees everything at once. One thread uses a zone at a
 * time. Blocks are 8-aligned. Nothing here collects, and the collector does not look into zones.
 */
#ifndef TENURE_ZONE_H
#define TENURE_ZONE_H

#include <tenure/pool.h>

/* The part of a zone that inline code reads. Only tn_zone_create makes one. */
typedef struct tn_zone {
    char *impl_cursor; /* cursor <= limit, both 8-aligned and never NULL */
    char *impl_limit;
    char *impl_restart; /* where a reset puts the cursor; NULL when it has more to do */
} tn_zone;

typedef struct tn_zone_options {
    /* What a reset keeps for the next phase. The default is 64 KiB; TN_ZERO keeps nothing. */
    size_t keep_bytes;
} tn_zone_options;

TN_API tn_zone *tn_impl_zone_create(const tn_zone_options *options, size_t options_size);
TN_API void *tn_impl_zone_alloc(tn_zone *zone, size_t alignment, size_t size);
TN_API void tn_impl_zone_reset(tn_zone *zone);

/* Returns an empty zone, or NULL. It takes no chunk until it is first used. */
static inline tn_zone *tn_zone_create(const tn_zone_options *options)
{
    return tn_impl_zone_create(options, sizeof *options);
}

/* Frees `zone`, which may be NULL, and every block in it. */
TN_API void tn_zone_destroy(tn_zone *zone);

/* Frees every block in `zone`. */
static inline void tn_zone_reset(tn_zone *zone)
{
    if (TN_LIKELY(zone->impl_restart))
        zone->impl_cursor = zone->impl_restart;
    else
        tn_impl_zone_reset(zone);
}

/* Returns `size` bytes, valid until `zone` is reset, or NULL. A size of 0 gives an address that
 * is not NULL and that the next block may share. */
static inline void *tn_zone_alloc(tn_zone *zone, size_t size)
{
    char *block = zone->impl_cursor;
    if (TN_UNLIKELY(size > (size_t)(zone->impl_limit - block)))
        return tn_impl_zone_alloc(zone, 8, size);
    if (!block)
        __builtin_unreachable(); /* spares the caller's test for NULL */
    zone->impl_cursor = block + ((size + 7) & ~(size_t)7);
    return block;
}

/* As tn_zone_alloc, at a multiple of `alignment`. errno is EINVAL unless that is a power of two. */
static inline void *tn_zone_alloc_aligned(tn_zone *zone, size_t alignment, size_t size)
{
    size_t room = (size_t)(zone->impl_limit - zone->impl_cursor);
    size_t padding = (0 - (uintptr_t)zone->impl_cursor) & (alignment - 1);
    if (TN_UNLIKELY(!alignment || (alignment & (alignment - 1)) || padding > room ||
                    size > room - padding))
        return tn_impl_zone_alloc(zone, alignment, size);
    char *block = zone->impl_cursor + padding;
    zone->impl_cursor = block + ((size + 7) & ~(size_t)7);
    return block;
}

static inline void *tn_impl_zone_new(tn_zone *zone, size_t alignment, size_t count, size_t size)
{
    size_t bytes;
    if (TN_UNLIKELY(__builtin_mul_overflow(count, size, &bytes)))
        return tn_impl_zone_alloc(zone, alignment, SIZE_MAX);
    void *block =
        alignment <= 8 ? tn_zone_alloc(zone, bytes) : tn_zone_alloc_aligned(zone, alignment, bytes);
    return block ? __builtin_memset(block, 0, bytes) : block;
}

/* Returns `count * size` zeroed bytes, or NULL, also when the product overflows. */
static inline void *tn_zone_calloc(tn_zone *zone, size_t count, size_t size)
{
    return tn_impl_zone_new(zone, 8, count, size);
}

/* One zeroed `type`, or `count` of them, aligned as the type requires; or NULL. */
#define TN_ZONE_NEW(zone, type) TN_ZONE_NEW_ARRAY(zone, type, 1)
#define TN_ZONE_NEW_ARRAY(zone, type, count) \
    ((__typeof__(type) *)tn_impl_zone_new(zone, __alignof__(type), count, sizeof(type)))

/* Returns the bytes of the chunks that `zone` holds, used or not. */
TN_API size_t tn_zone_held_bytes(const tn_zone *zone);

#endif
