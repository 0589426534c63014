#include "heap/arena.h"

#include "base/check.h"

#define ARENA_MIN_BYTES (256 * TN_KIB)
#define PIECE_MIN_BYTES tn_piece_size_for(0)

enum { TRIES_IN_OWN_BIN = 4 };

static bool is_last(const tn_piece *piece)
{
    return TN_PEEK(piece->size) & 1;
}

static tn_piece *piece_at(const tn_piece *piece, ptrdiff_t offset)
{
    return (tn_piece *)((uintptr_t)piece + (uintptr_t)offset);
}

/* Sets the size and state of `piece`, and tells the next where it starts. */
static void shape(tn_piece *piece, size_t size, bool last, tn_piece_state state)
{
    TN_POKE(piece->size, (uint32_t)size | last);
    tn_piece_seal(piece, state);
    if (!last)
        piece_at(piece, (ptrdiff_t)size)->previous_size = (uint32_t)size;
}

static bool is_free(const tn_piece *piece)
{
    uint64_t state = tn_piece_state_of(piece);
    if (state >= TN_PIECE_INVALID)
        tn_misuse_damaged_header(piece + 1);
    return state == TN_PIECE_FREE;
}

static tn_piece *free_after(const tn_piece *piece)
{
    tn_piece *next = piece_at(piece, (ptrdiff_t)tn_piece_size(piece));
    return !is_last(piece) && is_free(next) ? next : NULL;
}

static size_t offset_in_arena(const tn_piece *piece)
{
    return (size_t)((const char *)piece - tn_span_start(tn_entry_at(piece)));
}

/* The seal does not cover `previous_size`, so that is checked against the piece it leads to. */
static tn_piece *free_before(const tn_piece *piece)
{
    size_t offset = offset_in_arena(piece);
    size_t size = piece->previous_size;
    if (!offset && !size)
        return NULL;
    tn_piece *previous = piece_at(piece, -(ptrdiff_t)size);
    if (!size || size > offset || size % sizeof(tn_piece) || tn_piece_size(previous) != size)
        tn_misuse_damaged_header(piece + 1);
    return is_free(previous) ? previous : NULL;
}

static void list(tn_shard *shard, tn_piece *piece, size_t size, bool last)
{
    shape(piece, size, last, TN_PIECE_FREE);
    size_t bin = tn_arena_bin_of(size);
    tn_listed_piece *listed = (tn_listed_piece *)piece, *next = shard->bins[bin];
    tn_piece_link(listed, NULL, next);
    if (next) {
        tn_piece_check_listed(next, TN_PIECE_FREE);
        tn_piece_link(next, listed, next->next);
    }
    listed->age = TN_AGE_NEW;
    TN_POKE(shard->has_new_free, true);
    shard->bins[bin] = listed;
    tn_bitmap_set(shard->occupied, bin);
}

static void unlist(tn_shard *shard, tn_piece *piece)
{
    tn_listed_piece *listed = (tn_listed_piece *)piece;
    tn_piece_check_listed(listed, TN_PIECE_FREE);
    tn_listed_piece *previous = listed->previous, *next = listed->next;
    if (next) {
        tn_piece_check_listed(next, TN_PIECE_FREE);
        tn_piece_link(next, previous, next->next);
    }
    if (previous) {
        tn_piece_check_listed(previous, TN_PIECE_FREE);
        tn_piece_link(previous, previous->previous, next);
    } else {
        size_t bin = tn_arena_bin_of(tn_piece_size(piece));
        shard->bins[bin] = next;
        if (!next)
            tn_bitmap_clear(shard->occupied, bin);
    }
    if (shard->sweep_next == listed)
        shard->sweep_next = next;
    if (shard->idle == listed)
        TN_POKE(shard->idle, NULL);
}

static tn_piece *find_fit(const tn_shard *shard, size_t size)
{
    size_t bin = tn_arena_bin_of(size);
    tn_listed_piece *listed = shard->bins[bin];
    for (int tries = 0; listed && tries < TRIES_IN_OWN_BIN; tries++, listed = listed->next) {
        tn_piece_check_listed(listed, TN_PIECE_FREE);
        if (tn_piece_size(&listed->piece) >= size)
            return &listed->piece;
    }
    bin = tn_bitmap_find(shard->occupied, TN_SHARD_BINS, bin + 1, true);
    return bin < TN_SHARD_BINS ? &shard->bins[bin]->piece : NULL;
}

/* Makes a live piece of `size` from the start of an unlisted run, and lists what is left. */
static void keep(tn_shard *shard, tn_piece *piece, size_t size, size_t run_size, bool last)
{
    if (run_size - size < PIECE_MIN_BYTES) {
        shape(piece, run_size, last, TN_PIECE_LIVE);
        return;
    }
    shape(piece, size, false, TN_PIECE_LIVE);
    list(shard, piece_at(piece, (ptrdiff_t)size), run_size - size, last);
}

/* Picks the size that a run of pieces like this one would leave least of. */
static size_t arena_size_for(size_t piece_size)
{
    size_t least = tn_round_up(tn_max(ARENA_MIN_BYTES, 4 * piece_size), TN_UNIT_BYTES);
    size_t best = least;
    for (size_t size = least; size < least + ARENA_MIN_BYTES; size += TN_UNIT_BYTES)
        if ((uint32_t)size % (uint32_t)piece_size < (uint32_t)best % (uint32_t)piece_size)
            best = size;
    return best;
}

/* Returns a new arena as one unlisted piece, or NULL. Called without the lock. */
static tn_piece *open_arena(tn_shard *shard, size_t piece_size)
{
    tn_span *span = tn_pool_take_up_to(
        shard->account, (tn_request){.size = arena_size_for(piece_size), .use = TN_USE_MIXED},
        tn_round_up(piece_size, TN_UNIT_BYTES));
    if (!span)
        return NULL;
    tn_span_hold(span, shard, TN_SPAN_ARENA);
    tn_span_mark_inside(span, TN_UNIT_BYTES);
    tn_piece *piece = (tn_piece *)(void *)tn_span_start(span);
    piece->previous_size = 0;
    shape(piece, tn_span_size(span), true, TN_PIECE_FREE);
    return piece;
}

static void close_arena(tn_shard *shard, tn_span *span)
{
    tn_list_remove(&shard->arenas, &span->link);
    tn_span_clear_inside(span, TN_UNIT_BYTES);
    tn_pool_give(shard->account, span);
}

void *tn_arena_alloc(tn_shard *shard, size_t size, size_t alignment)
{
    size = tn_piece_size_for(size);
    size_t needed = alignment > sizeof(tn_piece) ? size + alignment + PIECE_MIN_BYTES : size;
    tn_lock_acquire(&shard->lock);
    tn_piece *piece = find_fit(shard, needed);
    if (piece) {
        unlist(shard, piece);
    } else {
        tn_lock_release(&shard->lock);
        piece = open_arena(shard, needed);
        if (!piece)
            return NULL;
        tn_lock_acquire(&shard->lock);
        tn_list_push(&shard->arenas, &tn_entry_at(piece)->link);
    }
    size_t run_size = tn_piece_size(piece);
    bool last = is_last(piece);
    if (!tn_is_aligned(piece + 1, alignment)) {
        char *block = (char *)(piece + 1);
        size_t gap = (size_t)(tn_align_up(block + PIECE_MIN_BYTES, alignment) - block);
        list(shard, piece, gap, false);
        piece = piece_at(piece, (ptrdiff_t)gap);
        run_size -= gap;
    }
    keep(shard, piece, size, run_size, last);
    tn_lock_release(&shard->lock);
    return piece + 1;
}

static void release(tn_shard *shard, tn_piece *piece)
{
    tn_piece *before = free_before(piece), *after = free_after(piece);
    size_t size = tn_piece_size(piece);
    bool last = is_last(after ? after : piece);
    if (after) {
        unlist(shard, after);
        size += tn_piece_size(after);
    }
    if (before) {
        unlist(shard, before);
        size += tn_piece_size(before);
        piece = before;
    }
    bool whole = last && !piece->previous_size;
    if (whole && offset_in_arena(piece))
        tn_misuse_damaged_header(piece + 1);
    if (whole && shard->idle) {
        close_arena(shard, tn_entry_at(piece));
        return;
    }
    list(shard, piece, size, last);
    if (whole)
        TN_POKE(shard->idle, (tn_listed_piece *)piece);
}

void tn_arena_free(tn_listed_piece *first)
{
    while (first) {
        tn_shard *shard = tn_shard_of(&first->piece);
        tn_lock_acquire(&shard->lock);
        do {
            tn_listed_piece *listed = first;
            tn_piece_check_listed(listed, TN_PIECE_CACHED);
            first = listed->next;
            release(shard, &listed->piece);
        } while (first && tn_shard_of(&first->piece) == shard);
        tn_lock_release(&shard->lock);
    }
}

bool tn_arena_resize(tn_piece *piece, size_t size)
{
    tn_shard *shard = tn_shard_of(piece);
    size = tn_piece_size_for(size);
    tn_lock_acquire(&shard->lock);
    tn_piece *after = free_after(piece);
    size_t run_size = tn_piece_size(piece) + (after ? tn_piece_size(after) : 0);
    bool fits = size <= run_size;
    if (fits) {
        if (after)
            unlist(shard, after);
        keep(shard, piece, size, run_size, is_last(after ? after : piece));
    }
    tn_lock_release(&shard->lock);
    return fits;
}

void tn_arena_trim(tn_shard *shard)
{
    tn_lock_acquire(&shard->lock);
    if (shard->idle) {
        tn_piece *whole = &shard->idle->piece;
        unlist(shard, whole);
        close_arena(shard, tn_entry_at(whole));
    }
    tn_lock_release(&shard->lock);
}

void tn_arena_discard(tn_shard *shard)
{
    while (shard->arenas.first)
        close_arena(shard, tn_span_of_link(shard->arenas.first));
}

const tn_piece *tn_arena_piece_at(const tn_span *span, const void *address)
{
    const tn_piece *piece = (const tn_piece *)(void *)tn_span_start(span);
    while (tn_piece_state_of(piece) < TN_PIECE_INVALID &&
           (const char *)piece + tn_piece_size(piece) <= (const char *)address)
        piece = piece_at(piece, (ptrdiff_t)tn_piece_size(piece));
    return piece;
}

/* Walks the arena to tell a bad pointer from a bad header. */
void tn_arena_reject(const void *block)
{
    tn_span *entry = tn_entry_at(block);
    tn_shard *shard = tn_tag_holder(tn_span_tag(entry));
    tn_lock_acquire(&shard->lock);
    const tn_piece *piece = tn_arena_piece_at(entry, block);
    uint64_t state = tn_piece_state_of(piece);
    tn_lock_release(&shard->lock);

    if (state >= TN_PIECE_INVALID)
        tn_misuse_damaged_header(piece + 1);
    if (state != TN_PIECE_LIVE && tn_is_aligned(block, sizeof(tn_piece)))
        tn_misuse_double_free(block);
    tn_misuse_interior(block);
}
