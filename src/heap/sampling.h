/* The heap's part in the allocation profile (pool/sampler.h).
 *
 * A thread's current page has a gate, which lets through no more allocations than its meter has
 * clear. It hides the end of the page's free list, and winds the countdown short so that frees
 * cannot refill the list by more than the rest. Either way the thread comes out of line in time.
 *
 * A sampled small block is taken from an arena, so that its free comes out of line too.
 */
#ifndef TN_HEAP_SAMPLING_H
#define TN_HEAP_SAMPLING_H

#include "heap/cache.h"
#include "pool/sampler.h"

/* It changes under its cache's lock, on that cache's thread. */
typedef struct tn_gate {
    tn_meter meter;
    tn_free_block *hidden;
    uint16_t hidden_count;
    uint16_t listed_count; /* the page's free blocks when last known, hidden ones included */
    uint16_t wound;        /* the countdown as it was set; 0 while the gate is lifted */
} tn_gate;

#define TN_GATES_BYTES (TN_CLASS_LIMIT * sizeof(tn_gate))

/* Meters what has passed, and restores the current page. Needs the cache's lock. */
void tn_gate_lift(tn_cache *cache, unsigned size_class);

/* The rest are called with no lock, and only while sampling. */

/* Lowers the gate of the calling thread's current page. */
void tn_gate_lower(tn_cache *cache, unsigned size_class);

/* Meters one more small block. If that is picked, returns it; and otherwise NULL. */
void *tn_sampling_try_small(tn_cache *cache, unsigned size_class);

/* Meters a medium or a large block. */
void tn_sampling_add(tn_heap *heap, void *block, size_t size);

/* Before such a block is freed or resized: returns its sample, or 0, for the caller to end or to
 * attach again. */
tn_sample tn_sampling_detach(const void *block);
void tn_sampling_attach(const tn_heap *heap, const void *block, tn_sample sample);

void tn_sampling_forget_heap(const tn_heap *heap);
void tn_sampling_freeze(bool frozen);

#endif
