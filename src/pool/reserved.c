/* Pools over a reservation that one holder has to itself. They grow as cages do. */
#include "base/check.h"
#include "os/checker.h"
#include "os/memory.h"
#include "pool/pools.h"

tn_pool *tn_pool_reserve(size_t size)
{
    size = tn_round_down(size, tn_max(tn_os_page_size(), TN_UNIT_BYTES));
    tn_pool *pool = tn_metadata_alloc(&tn_unpaid_account, sizeof *pool);
    char *start = pool ? tn_os_reserve(size, TN_HUGE_PAGE_BYTES) : NULL;
    if (!start) {
        tn_metadata_free(&tn_unpaid_account, pool, sizeof *pool);
        return NULL;
    }
    tn_pool_set_up(pool, TN_SOURCE_CAGE, start, start + size);
    return pool;
}

void tn_pool_unreserve(tn_pool *pool)
{
    tn_pool_retire(pool);
    TN_CHECK(!tn_pool_used(pool));
    tn_free_set *sets[] = {&pool->dirty, &pool->clean};
    for (size_t i = 0; i < TN_COUNT_OF(sets); i++) {
        for (tn_span *span; (span = tn_free_set_largest(sets[i]));) {
            char *start = tn_span_start(span);
            tn_free_set_cut(sets[i], span, start, tn_span_size(span));
            tn_entry_clear(start);
        }
    }
    tn_pagemap_remove(pool->start, pool->reserved_bytes);
    tn_checker_set(pool->start, pool->reserved_bytes, TN_ACCESS_FULL);
    if (!tn_os_unmap(pool->start, (size_t)(pool->end - pool->start)))
        tn_os_discard(pool->start, pool->reserved_bytes);
    tn_metadata_free(&tn_unpaid_account, pool, sizeof *pool);
}
