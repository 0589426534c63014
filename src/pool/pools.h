/* All the pools of the process. */
#ifndef TN_POOL_POOLS_H
#define TN_POOL_POOLS_H

#include "pool/pool.h"

/* Makes zeroed memory an empty pool over a fixed range, and lists it. */
void tn_pool_set_up(tn_pool *pool, tn_source source, char *start, char *end);

/* Returns a pool over a new reservation of about `size` bytes, or NULL; and frees an unused one. */
tn_pool *tn_pool_reserve(size_t size);
void tn_pool_unreserve(tn_pool *pool);

/* Takes a pool off the list. */
void tn_pool_retire(tn_pool *pool);

/* Visits each pool that has the system's memory, with the list's lock held. */
void tn_pools_visit(void (*visit)(tn_pool *pool, void *context), void *context);

/* Takes or releases every lock of this layer, around a fork. */
void tn_pools_freeze(bool frozen);

/* Leaves the cages off unless they are required. At start-up. */
void tn_cages_avoid(void);
void tn_cages_freeze(bool frozen);

#endif
