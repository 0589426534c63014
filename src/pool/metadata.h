/* Memory for Tenure's own records and tables, which cannot come from the heap above. */
#ifndef TN_POOL_METADATA_H
#define TN_POOL_METADATA_H

#include "pool/budget.h"

/* Returns `size` zeroed bytes on a cache line of their own, charged to `budget`; or NULL. The
 * caller holds none of the locks that dropping caches takes. */
void *tn_metadata_alloc(tn_budget *budget, size_t size);

/* `size` is what was asked for. `block` may be NULL. */
void tn_metadata_free(tn_budget *budget, void *block, size_t size);

/* Doubles the capacity of an array, which may be empty. Returns false with the array untouched. */
bool tn_metadata_grow(tn_budget *budget, void *array_address, size_t *capacity, size_t item_size);

/* Takes or releases the lock, around a fork. */
void tn_metadata_freeze(bool frozen);

#endif
