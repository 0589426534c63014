/* The stash is sized by demand. A thread earns room in it by allocating, and loses it by freeing
 * more than it takes back, so one that does little, or only frees, holds nothing. */
#include "heap/medium.h"

#include "heap/sweep.h"

#define STASH_MAX_BYTES (2 * TN_MIB)
#define MISSES_BEFORE_STASHING 256

enum { BIN_FINENESS = 3 };

/* For pieces above TN_SMALL_MAX. Smaller ones, from aligned requests, are never stashed. */
static size_t bin_of(size_t piece_size)
{
    return tn_log_scale(piece_size, BIN_FINENESS) - tn_log_scale(TN_SMALL_MAX, BIN_FINENESS);
}

/* For a counter that only this thread writes. */
TN_INLINE void add_own(uint64_t *counter, uint64_t amount)
{
    if (!__builtin_constant_p(amount) || amount)
        TN_POKE(*counter, *counter + amount);
}

TN_INLINE void count_own(tn_cache *cache, tn_tally more)
{
    add_own(&cache->medium.allocations, more.allocations);
    add_own(&cache->medium.frees, more.frees);
    add_own(&cache->medium.allocated_bytes, more.allocated_bytes);
    add_own(&cache->medium.freed_bytes, more.freed_bytes);
}

TN_INLINE void count(tn_cache *cache, tn_tally more)
{
    if (tn_cache_is_shared(cache))
        tn_tally_add(&cache->heap->tally, &more);
    else
        count_own(cache, more);
}

void *tn_medium_alloc_aligned(tn_cache *cache, size_t alignment, size_t size)
{
    tn_sweep_tick(cache->heap);
    void *block = tn_arena_alloc(cache->shard, size, alignment);
    if (block)
        count(cache, (tn_tally){.allocations = 1,
                                .allocated_bytes = tn_piece_capacity(tn_piece_of(block))});
    return block;
}

bool tn_medium_resize(tn_cache *cache, tn_piece *piece, size_t size)
{
    size_t before = tn_piece_capacity(piece);
    if (!tn_arena_resize(piece, size))
        return false;
    count(cache, (tn_tally){.allocated_bytes = tn_excess(tn_piece_capacity(piece), before),
                            .freed_bytes = tn_excess(before, tn_piece_capacity(piece))});
    return true;
}

/* The shared cache's stash has no allowance, and so is always empty. */
TN_INLINE void *unstash(tn_cache *cache, size_t bin)
{
    tn_stash *stash = &cache->stash;
    tn_listed_piece *listed = stash->bins[bin];
    tn_piece_check_listed(listed, TN_PIECE_CACHED);
    stash->bins[bin] = listed->next;
    stash->bytes -= tn_piece_size(&listed->piece);
    stash->hit_count++;
    count_own(cache,
              (tn_tally){.allocations = 1, .allocated_bytes = tn_piece_capacity(&listed->piece)});
    tn_piece_seal(&listed->piece, TN_PIECE_LIVE);
    return &listed->piece + 1;
}

static TN_NOINLINE void *alloc_after_miss(tn_cache *cache, size_t piece_size)
{
    tn_stash *stash = &cache->stash;
    if (!tn_cache_is_shared(cache) && ++stash->miss_count > MISSES_BEFORE_STASHING) {
        stash->allowance_bytes = tn_min(stash->allowance_bytes + piece_size, STASH_MAX_BYTES);
        /* Where blocks mostly go round, one that fits every request of its bin is worth the waste.
         */
        if (stash->hit_count > 2 * stash->miss_count)
            piece_size = tn_round_up(piece_size, (size_t)1 << (tn_log2(piece_size) - BIN_FINENESS));
    }
    return tn_medium_alloc_aligned(cache, TN_GRANULE, piece_size - sizeof(tn_piece));
}

void *tn_medium_alloc(tn_cache *cache, size_t size)
{
    tn_stash *stash = &cache->stash;
    size_t piece_size = tn_piece_size_for(size), bin = bin_of(piece_size - 1);
    if (stash->bins[bin + 1])
        return unstash(cache, bin + 1);
    if (stash->bins[bin] && tn_piece_size(&stash->bins[bin]->piece) >= piece_size)
        return unstash(cache, bin);
    return alloc_after_miss(cache, piece_size);
}

/* The largest go first, since each frees the most room for the cost of getting it back. */
static void flush_down_to(tn_stash *stash, size_t keep_bytes)
{
    for (size_t bin = TN_STASH_BINS; stash->bytes > keep_bytes && bin-- > 0;) {
        for (tn_listed_piece *listed = stash->bins[bin]; listed; listed = listed->next) {
            tn_piece_check_listed(listed, TN_PIECE_CACHED);
            stash->bytes -= tn_piece_size(&listed->piece);
        }
        tn_arena_free(stash->bins[bin]);
        stash->bins[bin] = NULL;
    }
}

static TN_NOINLINE void free_unstashed(tn_cache *cache, tn_listed_piece *listed, size_t size)
{
    tn_stash *stash = &cache->stash;
    count(cache, (tn_tally){.frees = 1, .freed_bytes = size - sizeof(tn_piece)});
    tn_piece_link(listed, NULL, NULL);
    tn_arena_free(listed);
    if (size <= TN_SMALL_MAX || !stash->bytes)
        return;
    bool is_only_freeing = stash->use_count_at_overflow == stash->hit_count + stash->miss_count;
    stash->use_count_at_overflow = stash->hit_count + stash->miss_count;
    if (is_only_freeing)
        stash->allowance_bytes = 0;
    flush_down_to(stash, stash->allowance_bytes / 4 * 3);
}

void tn_medium_free(tn_cache *cache, tn_piece *piece)
{
    tn_stash *stash = &cache->stash;
    tn_listed_piece *listed = (tn_listed_piece *)piece;
    size_t size = tn_piece_size(piece);
    tn_piece_seal(piece, TN_PIECE_CACHED);
    if (TN_UNLIKELY(size <= TN_SMALL_MAX || stash->bytes + size > stash->allowance_bytes)) {
        free_unstashed(cache, listed, size);
        return;
    }
    size_t bin = bin_of(size);
    tn_piece_link(listed, NULL, stash->bins[bin]);
    stash->bins[bin] = listed;
    stash->bytes += size;
    count_own(cache, (tn_tally){.frees = 1, .freed_bytes = size - sizeof(tn_piece)});
}

void tn_medium_flush(tn_stash *stash)
{
    flush_down_to(stash, 0);
}
