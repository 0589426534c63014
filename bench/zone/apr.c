/* An APR pool. */
#include "support/workload.h"

#include <apr_general.h>
#include <apr_pools.h>

typedef apr_pool_t arena;

static arena *arena_create(size_t phase_bytes)
{
    (void)phase_bytes;
    arena *zone = NULL;
    if (apr_initialize() != APR_SUCCESS || apr_pool_create(&zone, NULL) != APR_SUCCESS)
        errx(EXIT_FAILURE, "cannot create an APR pool");
    return zone;
}

static inline void *arena_alloc(arena *zone, size_t size)
{
    return must(apr_palloc(zone, size));
}

static inline void arena_reset(arena *zone)
{
    apr_pool_clear(zone);
}

#include "zone/loop.h"
