/* A glibc obstack, 8-aligned like the other contenders. */
#include "support/workload.h"

#include <obstack.h>

typedef struct arena {
    struct obstack stack;
    void *start;
} arena;

static arena *arena_create(size_t phase_bytes)
{
    (void)phase_bytes;
    arena *zone = must(malloc(sizeof *zone));
    obstack_specify_allocation(&zone->stack, 0, 8, malloc, free);
    zone->start = obstack_alloc(&zone->stack, 0);
    return zone;
}

static inline void *arena_alloc(arena *zone, size_t size)
{
    return obstack_alloc(&zone->stack, (int)size);
}

static inline void arena_reset(arena *zone)
{
    obstack_free(&zone->stack, zone->start);
}

#include "zone/loop.h"
