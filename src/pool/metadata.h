/* Memory for Tenure's own records and tables, which cannot come from the heap above. It is in the
 * account's pool, except that a cage's is kept outside, where no caged pointer can reach it. */
#ifndef TN_POOL_METADATA_H
#define TN_POOL_METADATA_H

#include "os/lock.h"
#include "pool/account.h"

#define TN_RECORD_MAX_SHIFT 12

/* A pool's slabs of small records. */
typedef struct tn_slabs {
    tn_lock lock;
    tn_list open[TN_RECORD_MAX_SHIFT + 1]; /* those with a record to spare, by log of its size */
} tn_slabs;

/* Returns `size` zeroed bytes on a cache line of their own; or NULL. The caller holds none of the
 * locks that dropping caches takes. */
void *tn_metadata_alloc(const tn_account *account, size_t size);

/* `size` is what was asked for. `block` may be NULL, and may hold `account`. */
void tn_metadata_free(const tn_account *account, void *block, size_t size);

/* Doubles the capacity of an array, which may be empty. Returns false with the array untouched. */
bool tn_metadata_grow(const tn_account *account, void *array_address, size_t *capacity,
                      size_t item_size);

/* Gives the pool its empty slabs. */
void tn_metadata_trim(tn_pool *pool);

#endif
