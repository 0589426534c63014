/* Returning the pages inside free pieces, which the arena's live blocks keep from the pool.
 *
 * A sweep walks a shard's free pieces, and discards those that the last sweep saw as they are now.
 * So memory that is soon used again, or that is about to merge into a free arena, costs no system
 * call. The cleaner sweeps once a period. Without it, the slow paths of allocation sweep more
 * often, in short steps. The arenas stay charged throughout.
 */
#ifndef TN_HEAP_SWEEP_H
#define TN_HEAP_SWEEP_H

#include "heap/cache.h"

/* None of these is called with a lock of the heap's. */

/* For the cleaner: one whole sweep. */
void tn_sweep_shard(tn_shard *shard);

/* Discards the inside of every free piece, however new. */
void tn_sweep_all_now(tn_shard *shard);

void tn_sweep_step_if_due(tn_heap *heap);

#define TN_SWEEP_TICKS 16

extern TN_HIDDEN TN_THREAD_LOCAL uint8_t tn_sweep_tick_count;

/* For the slow paths. One call in TN_SWEEP_TICKS reads the clock, and each as a step nears. */
static inline void tn_sweep_tick(tn_heap *heap)
{
    if (TN_UNLIKELY(++tn_sweep_tick_count % TN_SWEEP_TICKS == 0))
        tn_sweep_step_if_due(heap);
}

#endif
