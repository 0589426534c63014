/* A Tenure zone with the default options. */
#include "support/workload.h"

#include <tenure/zone.h>

typedef tn_zone arena;

static arena *arena_create(size_t phase_bytes)
{
    (void)phase_bytes;
    return must(tn_zone_create(NULL));
}

static inline void *arena_alloc(arena *zone, size_t size)
{
    return must(tn_zone_alloc(zone, size));
}

static inline void arena_reset(arena *zone)
{
    tn_zone_reset(zone);
}

#include "zone/loop.h"
