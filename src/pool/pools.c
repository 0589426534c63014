#include "pool/pools.h"

#include "pool/client.h"
#include "pool/sampler.h"

static tn_lock lock; /* taken before any pool's */
static tn_list pools = {&tn_system_pool.link, &tn_system_pool.link};

static tn_pool *pool_of(tn_link *link)
{
    return TN_CONTAINER_OF(link, tn_pool, link);
}

void tn_pool_set_up(tn_pool *pool, tn_source source, char *start, char *end)
{
    pool->source = source;
    pool->start = start;
    pool->end = end;
    pool->dirty.kind = TN_SPAN_DIRTY;
    pool->clean.kind = TN_SPAN_CLEAN;
    tn_lock_acquire(&lock);
    tn_list_append(&pools, &pool->link);
    tn_lock_release(&lock);
}

void tn_pool_retire(tn_pool *pool)
{
    tn_lock_acquire(&lock);
    tn_list_remove(&pools, &pool->link);
    tn_lock_release(&lock);
}

void tn_pools_visit(void (*visit)(tn_pool *pool, void *context), void *context)
{
    tn_lock_acquire(&lock);
    TN_LIST_EACH (link, &pools)
        if (pool_of(link)->source != TN_SOURCE_CALLER)
            visit(pool_of(link), context);
    tn_lock_release(&lock);
}

void tn_pools_freeze(bool frozen)
{
    tn_cages_freeze(frozen);
    tn_budgets_freeze(frozen);
    if (frozen)
        tn_lock_freeze(&lock, true);
    TN_LIST_EACH (link, &pools) {
        tn_lock_freeze(&pool_of(link)->slabs.lock, frozen);
        tn_lock_freeze(&pool_of(link)->lock, frozen);
    }
    if (!frozen)
        tn_lock_freeze(&lock, false);
    tn_sampler_freeze(frozen);
}

static void count_discarded(tn_pool *pool, void *sum)
{
    *(size_t *)sum += TN_PEEK(pool->discarded_bytes);
}

static void trim(tn_pool *pool, void *sum)
{
    tn_metadata_trim(pool);
    tn_pool_trim(pool);
    count_discarded(pool, sum);
}

size_t tn_trim(void)
{
    size_t before = 0, after = 0;
    tn_pools_visit(count_discarded, &before);
    tn_clients_trim(&tn_root_budget);
    tn_clients_hollow();
    tn_pools_visit(trim, &after);
    return after - before;
}
