/* Pools over memory that the caller lends. The pool's record comes first, and then whole units.
 *
 * Their spans are described in the page map like any others. So when the memory is a block of
 * Tenure's own, the pool borrows the entries inside that block's span, and puts them back after. */
#include "base/check.h"
#include "os/checker.h"
#include "pool/pools.h"

#include <errno.h>

#define LENT_MIN_BYTES (64 * TN_KIB)

typedef struct lent_pool {
    tn_pool pool;
    bool is_nested; /* in a span of another pool */
    tn_span *arena; /* that span, if its inner entries lead to it */
} lent_pool;

_Static_assert(sizeof(lent_pool) < TN_UNIT_BYTES, "the least memory has room for two units");

static bool can_host(const tn_span *span)
{
    tn_span_kind kind = tn_tag_kind(tn_span_tag(span));
    return kind == TN_SPAN_ARENA || kind == TN_SPAN_LARGE || kind == TN_SPAN_MAPPING ||
           kind == TN_SPAN_ZONE;
}

/* Whether the units are all inside `host`, or with no host none is Tenure's; and are not lent. */
static bool is_available(const tn_span *host, const char *start, const char *end)
{
    if (host && (!can_host(host) || end > tn_span_end(host)))
        return false;
    for (const char *at = start; at < end; at += TN_UNIT_BYTES) {
        uintptr_t tag = tn_span_tag(tn_entry_at(at));
        if (host ? tag && tn_span_start(tn_entry_at(at)) != tn_span_start(host)
                 : tag || tn_pagemap_is_ours(at))
            return false;
    }
    return true;
}

static void *refuse(const char *reason)
{
    tn_message("cannot create a pool: %s", reason);
    return tn_fail(EINVAL);
}

tn_pool *tn_pool_create(void *memory, size_t size)
{
    if (!memory || size < LENT_MIN_BYTES)
        return refuse(memory ? "its memory is below 64 KiB" : "its memory is NULL");
    if (size > TN_SPAN_MAX_BYTES || !tn_pagemap_reaches(memory) ||
        !tn_pagemap_reaches((char *)memory + size))
        return refuse("its memory is above 4 TiB, or past the end of the address space");
    lent_pool *lent = (lent_pool *)(void *)tn_align_up(memory, _Alignof(lent_pool));
    char *start = tn_align_up(lent + 1, TN_UNIT_BYTES);
    char *end = tn_align_down((char *)memory + size, TN_UNIT_BYTES);
    tn_span *host = tn_pagemap_find(start);
    if (!is_available(host, start, end) || (host && (char *)lent < tn_span_start(host)))
        return refuse("its memory is in another pool, in a collected heap, or not one block");
    size = (size_t)(end - start);
    if (!host && !tn_pagemap_add(start, size))
        return tn_fail(ENOMEM);

    *lent = (lent_pool){.is_nested = host != NULL};
    if (host && tn_tag_kind(tn_span_tag(host)) == TN_SPAN_ARENA) {
        lent->arena = host;
        for (char *at = start; at < end; at += TN_UNIT_BYTES)
            tn_entry_clear(at);
    }
    tn_pool *pool = &lent->pool;
    tn_pool_set_up(pool, TN_SOURCE_CALLER, start, end);
    pool->reserved_bytes = size;
    tn_free_set_add(&pool->dirty, start, size);
    return pool;
}

void tn_pool_destroy(tn_pool *pool)
{
    if (!pool)
        return;
    if (pool->source != TN_SOURCE_CALLER)
        tn_fatal("tn_pool_destroy: the pool is not from tn_pool_create");
    if (TN_PEEK(pool->account_count))
        tn_fatal("tn_pool_destroy: a heap, a zone or a collected heap still uses the pool");
    tn_metadata_trim(pool);
    TN_CHECK(!tn_pool_used(pool));
    tn_pool_retire(pool);

    const lent_pool *lent = TN_CONTAINER_OF(pool, lent_pool, pool);
    tn_entry_clear(pool->start);
    tn_entry_clear(pool->end - TN_UNIT_BYTES);
    for (char *at = pool->start; lent->arena && at < pool->end; at += TN_UNIT_BYTES)
        tn_entry_copy(at, lent->arena);
    if (!lent->is_nested)
        tn_pagemap_remove(pool->start, pool->reserved_bytes);
    tn_checker_set(pool->start, pool->reserved_bytes, TN_ACCESS_FULL);
}
