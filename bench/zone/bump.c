/* The limit of what a zone can do: one buffer that is known to be big enough. */
#include "support/workload.h"

typedef struct arena {
    char *cursor;
    char *limit;
    char *start;
} arena;

static arena *arena_create(size_t phase_bytes)
{
    arena *zone = must(malloc(sizeof *zone));
    zone->cursor = zone->start = must(malloc(phase_bytes));
    zone->limit = zone->start + phase_bytes;
    return zone;
}

static inline void *arena_alloc(arena *zone, size_t size)
{
    char *block = zone->cursor;
    if (__builtin_expect(size > (size_t)(zone->limit - block), 0))
        errx(EXIT_FAILURE, "the buffer is full");
    zone->cursor = block + ((size + 7) & ~(size_t)7);
    return block;
}

static inline void arena_reset(arena *zone)
{
    zone->cursor = zone->start;
}

#include "zone/loop.h"
