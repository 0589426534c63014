/* Zones: memory that lives until a phase ends.
 *
 * Allocation bumps a pointer, and a reset frees everything at once. One thread uses a zone at a
 * time, and may hand it to another. Blocks are 8-aligned. Nothing here collects, and the collector
 * does not look into zones.
 */
#ifndef TENURE_ZONE_H
#define TENURE_ZONE_H

#include <tenure/pool.h>

#include <stdarg.h>

/* The part of a zone that inline code reads. Only tn_zone_create makes one. */
typedef struct tn_zone {
    char *impl_cursor; /* cursor <= limit, both 8-aligned and never NULL */
    char *impl_limit;
    char *impl_restart;  /* where a reset puts the cursor; NULL when it has more to do */
    uint64_t impl_epoch; /* changes with anything that moving the cursor back would not undo */
    uint64_t impl_quick_epoch; /* of the marks that are rewound inline: that one, or no mark's */
} tn_zone;

typedef struct tn_zone_options {
    /* The free chunks that a reset or a rewind keeps. The default is 64 KiB; TN_ZERO keeps none. */
    size_t keep_bytes;

    /* Memory to start in, of at least 512 bytes, valid until tn_zone_destroy. It holds the zone
     * itself and its first blocks, so nothing is allocated until it is full. */
    void *buffer;
    size_t buffer_bytes;

    const char *name;
    tn_pool *pool;
    tn_budget *budget;
} tn_zone_options;

TN_API tn_zone *tn_impl_zone_create(const tn_zone_options *options, size_t options_size);
TN_API void *tn_impl_zone_alloc(tn_zone *zone, size_t alignment, size_t size);
TN_API void tn_impl_zone_reset(tn_zone *zone);
TN_API void tn_impl_zone_rewind(tn_zone *zone, char *cursor, uint64_t epoch);

/* Returns an empty zone, or NULL. It takes no chunk until it is first used. A bad option gives
 * EINVAL and a line on standard error. */
static inline tn_zone *tn_zone_create(const tn_zone_options *options)
{
    return tn_impl_zone_create(options, sizeof *options);
}

/* Frees `zone`, which may be NULL, and every block in it. */
TN_API void tn_zone_destroy(tn_zone *zone);

/* Frees every block in `zone`, and ends its marks. */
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

/* Resizes `block`, which has `old_size` bytes or is NULL, and returns its address; or NULL with
 * `block` untouched. The last block stays in place while its chunk has room, as does any that
 * shrinks; a moved one is 8-aligned. A rewind past this call may free the whole block. */
TN_API __attribute__((warn_unused_result)) void *tn_zone_realloc(tn_zone *zone, void *block,
                                                                 size_t old_size, size_t new_size);

/* Each returns a string in `zone`, or NULL. tn_zone_strndup copies at most `length` bytes. */
TN_API char *tn_zone_strdup(tn_zone *zone, const char *text);
TN_API char *tn_zone_strndup(tn_zone *zone, const char *text, size_t length);
TN_API __attribute__((format(printf, 2, 3))) char *tn_zone_printf(tn_zone *zone, const char *format,
                                                                  ...);
TN_API __attribute__((format(printf, 2, 0))) char *
tn_zone_vprintf(tn_zone *zone, const char *format, va_list arguments);

TN_API tn_allocator tn_zone_allocator(tn_zone *zone);

/* Returns the bytes of the chunks that `zone` holds, used or not. */
TN_API size_t tn_zone_held_bytes(const tn_zone *zone);

/* ---- Marks ---- */

typedef struct tn_mark {
    char *impl_cursor;
    uint64_t impl_epoch;
} tn_mark;

/* Returns the point that `zone` has reached. A mark needs no release. */
static inline tn_mark tn_zone_mark(const tn_zone *zone)
{
    tn_mark mark = {zone->impl_cursor, zone->impl_epoch};
    return mark;
}

/* Frees what was allocated since `mark`. That mark stays valid, and later ones end. */
static inline void tn_zone_rewind(tn_zone *zone, tn_mark mark)
{
    if (TN_LIKELY(zone->impl_quick_epoch == mark.impl_epoch))
        zone->impl_cursor = mark.impl_cursor;
    else
        tn_impl_zone_rewind(zone, mark.impl_cursor, mark.impl_epoch);
}

/* ---- Callbacks ---- */

/* Has `cleanup(argument)` called when a rewind, a reset or tn_zone_destroy passes this point.
 * Cleanups run newest first, before any block is freed, and may allocate. Returns false, having
 * called nothing, when memory runs out. */
TN_API __attribute__((warn_unused_result)) bool
tn_zone_add_cleanup(tn_zone *zone, void (*cleanup)(void *argument), void *argument);

/* Told that `zone` cannot have `size` bytes. It returns true to try again, returns false to give
 * the caller NULL, or leaves by longjmp. The zone is intact either way. Before it returns true, it
 * must not have freed a block that the call resizes or copies from. */
typedef bool tn_zone_handler(tn_zone *zone, size_t size, void *context);

/* Sets the handler, or with NULL removes it. On a scratch zone it serves the whole area. */
TN_API void tn_zone_on_out_of_memory(tn_zone *zone, tn_zone_handler *handler, void *context);

/* ---- Forbidding allocation ---- */

/* Between these calls, the debug checks stop any zone allocation by this thread, with a message
 * that gives `name`, a string that lasts. They nest. */
TN_API void tn_zone_forbid(const char *name);
TN_API void tn_zone_permit(void);

static inline void tn_impl_zone_permit(const int *unused)
{
    (void)unused;
    tn_zone_permit();
}

/* A declaration that forbids zone allocation until its block ends. */
#define TN_ZONE_FORBID()                                                          \
    __attribute__((cleanup(tn_impl_zone_permit), unused)) const int TN_IMPL_JOIN( \
        tn_impl_ban_, __COUNTER__) = (tn_zone_forbid(TN_IMPL_HERE), 0)

#endif
