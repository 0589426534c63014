/* The stash is sized by demand. A thread earns room in it by allocating, and loses it by
 * overflowing, so one that does little, or only frees, holds nothing. */
#include "heap/medium.h"

#define STASH_MAX_BYTES TN_MIB
#define MISSES_BEFORE_STASHING 256

enum { BIN_FINENESS = 3 };

/* For pieces above TN_SMALL_MAX. Smaller ones, from aligned requests, are never stashed. */
static size_t bin_of(size_t piece_size)
{
    return tn_log_scale(piece_size, BIN_FINENESS) - tn_log_scale(TN_SMALL_MAX, BIN_FINENESS);
}

static void *unstash(tn_stash *stash, size_t bin)
{
    tn_listed_piece *listed = stash->bins[bin];
    tn_piece_check_listed(listed, TN_PIECE_CACHED);
    stash->bins[bin] = listed->next;
    stash->bytes -= tn_piece_size(&listed->piece);
    tn_piece_seal(&listed->piece, TN_PIECE_LIVE);
    return &listed->piece + 1;
}

void *tn_medium_alloc(tn_cache *cache, size_t size)
{
    tn_stash *stash = &cache->stash;
    size_t piece_size = tn_piece_size_for(size), bin = bin_of(piece_size);
    if (stash->bins[bin] && tn_piece_size(&stash->bins[bin]->piece) >= piece_size)
        return unstash(stash, bin);
    if (stash->bins[bin + 1])
        return unstash(stash, bin + 1);
    if (!tn_cache_is_shared(cache) && ++stash->miss_count > MISSES_BEFORE_STASHING)
        stash->allowance_bytes = tn_min(stash->allowance_bytes + piece_size, STASH_MAX_BYTES);
    return tn_arena_alloc(cache->shard, size, TN_GRANULE);
}

void tn_medium_free(tn_cache *cache, tn_piece *piece)
{
    tn_stash *stash = &cache->stash;
    tn_listed_piece *listed = (tn_listed_piece *)piece;
    size_t size = tn_piece_size(piece);
    tn_piece_seal(piece, TN_PIECE_CACHED);
    if (size > TN_SMALL_MAX && stash->bytes + size <= stash->allowance_bytes) {
        size_t bin = bin_of(size);
        tn_piece_link(listed, NULL, stash->bins[bin]);
        stash->bins[bin] = listed;
        stash->bytes += size;
        return;
    }
    tn_piece_link(listed, NULL, NULL);
    tn_arena_free(listed);
    if (size > TN_SMALL_MAX && stash->bytes) {
        tn_medium_flush(stash);
        stash->allowance_bytes /= 2;
    }
}

void tn_medium_flush(tn_stash *stash)
{
    for (size_t bin = 0; bin < TN_STASH_BINS; bin++) {
        tn_arena_free(stash->bins[bin]);
        stash->bins[bin] = NULL;
    }
    stash->bytes = 0;
}
