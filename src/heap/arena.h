/* Arenas hold the medium blocks, each fitted to its size and merged with its neighbours when free.
 * A shard is a set of arenas under one lock; threads are spread over a heap's shards. */
#ifndef TN_HEAP_ARENA_H
#define TN_HEAP_ARENA_H

#include "heap/misuse.h"
#include "pool/pool.h"

#define TN_MEDIUM_MAX (128 * TN_KIB)
#define TN_SHARD_BINS 256

/* What precedes each block of an arena. The blocks tile it, and no two free ones touch. */
typedef struct tn_piece {
    uint32_t size;          /* the header included; bit 0 marks the arena's last */
    uint32_t previous_size; /* 0 for the arena's first; changes under the shard's lock */
    uint64_t seal;          /* proves the header and gives the state; neighbours read it */
} tn_piece;

typedef enum tn_piece_state {
    TN_PIECE_LIVE,
    TN_PIECE_CACHED, /* freed by the program, and not yet back in its shard */
    TN_PIECE_FREE,
    TN_PIECE_INVALID /* or anything greater */
} tn_piece_state;

/* Of a free piece: see sweep.h. Any value is safe, since only its own inside depends on it. */
enum { TN_AGE_NEW, TN_AGE_SEEN, TN_AGE_HOLLOW };

/* A piece that is not live is on a list, whose links vouch for themselves. */
typedef struct tn_listed_piece {
    tn_piece piece;
    struct tn_listed_piece *next, *previous;
    uintptr_t guard;
    uint8_t age;
} tn_listed_piece;

typedef struct tn_shard {
    _Alignas(64) tn_lock lock;
    const tn_account *account; /* its heap's */
    tn_list arenas;
    tn_listed_piece *idle;       /* the one arena that is kept though it is wholly free, or NULL */
    tn_listed_piece *sweep_next; /* NULL, or a piece in `sweep_bin` */
    size_t sweep_bin;            /* 0 between sweeps */
    uint64_t sweep_due_ns;
    bool has_new_free; /* since tn_sweep_all_now */
    uint64_t occupied[TN_SHARD_BINS / 64];
    tn_listed_piece *bins[TN_SHARD_BINS];
} tn_shard;

static inline size_t tn_arena_bin_of(size_t piece_size)
{
    return tn_log_scale(piece_size / sizeof(tn_piece), 4);
}

static inline tn_piece *tn_piece_of(const void *block)
{
    return (tn_piece *)block - 1;
}

static inline size_t tn_piece_size(const tn_piece *piece)
{
    return TN_PEEK(piece->size) & ~1U;
}

static inline size_t tn_piece_capacity(const tn_piece *piece)
{
    return tn_piece_size(piece) - sizeof(tn_piece);
}

/* The size of the piece for a block of `size` bytes. */
static inline size_t tn_piece_size_for(size_t size)
{
    return tn_max(tn_round_up(size + sizeof(tn_piece), sizeof(tn_piece)), 4 * sizeof(tn_piece));
}

static inline uint64_t tn_piece_signature(const tn_piece *piece)
{
    return ((uintptr_t)piece ^ (uint64_t)TN_PEEK(piece->size) << 32) * 0x9e3779b97f4a7c15;
}

static inline uint64_t tn_piece_state_of(const tn_piece *piece)
{
    return TN_PEEK(piece->seal) ^ tn_piece_signature(piece);
}

static inline void tn_piece_seal(tn_piece *piece, tn_piece_state state)
{
    TN_POKE(piece->seal, tn_piece_signature(piece) ^ state);
}

static inline uintptr_t tn_piece_guard(const tn_listed_piece *listed)
{
    return ~(uintptr_t)listed ^ (uintptr_t)listed->next ^ (uintptr_t)listed->previous * 3;
}

static inline void tn_piece_link(tn_listed_piece *listed, tn_listed_piece *previous,
                                 tn_listed_piece *next)
{
    listed->previous = previous;
    listed->next = next;
    listed->guard = tn_piece_guard(listed);
}

/* Ends the process unless a listed piece is as it was left. */
static inline void tn_piece_check_listed(const tn_listed_piece *listed, tn_piece_state state)
{
    if (TN_UNLIKELY(tn_piece_state_of(&listed->piece) != state))
        tn_misuse_damaged_header(&listed->piece + 1);
    if (TN_UNLIKELY(listed->guard != tn_piece_guard(listed)))
        tn_misuse_damaged_list(&listed->piece + 1);
}

static inline tn_shard *tn_shard_of(const tn_piece *piece)
{
    return tn_tag_holder(tn_span_tag(tn_entry_at(piece)));
}

/* Walks the arena of `span` to the piece that holds `address`, or to a damaged one before it. */
const tn_piece *tn_arena_piece_at(const tn_span *span, const void *address);

/* Names what is wrong with `block`, an address in an arena at which no live block starts. */
TN_COLD _Noreturn void tn_arena_reject(const void *block);

/* Returns the header of `block`, an address in the arena whose entry is `entry`. Ends the process
 * unless a live block starts there. */
static inline tn_piece *tn_arena_live_piece(const tn_span *entry, const void *block)
{
    if (TN_UNLIKELY(!tn_is_aligned(block, sizeof(tn_piece)) || block == tn_span_start(entry) ||
                    tn_piece_state_of(tn_piece_of(block)) != TN_PIECE_LIVE))
        tn_arena_reject(block);
    return tn_piece_of(block);
}

/* Returns a block of `size` bytes, or NULL. Size and alignment are at most TN_MEDIUM_MAX. */
void *tn_arena_alloc(tn_shard *shard, size_t size, size_t alignment);

/* Frees cached pieces, of any shards, from a list linked by `next`. */
void tn_arena_free(tn_listed_piece *first);

/* Resizes a live block where it lies, if its neighbour allows. */
bool tn_arena_resize(tn_piece *piece, size_t size);

void tn_arena_trim(tn_shard *shard);

/* Gives the pool all of the shard's arenas, live blocks and all. */
void tn_arena_discard(tn_shard *shard);

#endif
