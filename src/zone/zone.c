/* A zone bumps through a chain of chunks, which get larger as it does. A block too large to share
 * a chunk gets one to itself, and the bump goes on where it was.
 *
 * A reset keeps its largest chunks, up to `keep_bytes`. So a zone whose phases are alike comes to
 * do each in one chunk, and its reset is then a single store, made inline.
 */
#include <tenure/zone.h>

#include "base/check.h"
#include "base/sized.h"
#include "pool/metadata.h"
#include "pool/span.h"
#include "zone/chunk.h"

#include <errno.h>

#define DEFAULT_KEEP_BYTES (64 * TN_KIB)
#define BLOCK_ALIGNMENT 8

typedef struct zone_state {
    tn_zone bump;
    tn_chunk *used;  /* newest first */
    tn_chunk *spare; /* kept by the last reset, and not yet needed again */
    size_t held_bytes;
    size_t keep_bytes;
} zone_state;

static zone_state *state_of(tn_zone *zone)
{
    return TN_CONTAINER_OF(zone, zone_state, bump);
}

static char *end_of(tn_chunk *chunk)
{
    return (char *)chunk + chunk->size;
}

/* Leaves no room, at an address that will do for an empty block. */
static void bump_nowhere(zone_state *zone)
{
    zone->bump = (tn_zone){.impl_cursor = (char *)zone, .impl_limit = (char *)zone};
}

tn_zone *tn_impl_zone_create(const tn_zone_options *given, size_t given_size)
{
    tn_zone_options options;
    tn_copy_sized(&options, sizeof options, given, given_size);
    zone_state *zone = tn_metadata_alloc(&tn_budget_zone, sizeof *zone);
    if (!zone)
        return tn_fail(ENOMEM);
    bump_nowhere(zone);
    if (options.keep_bytes != TN_ZERO)
        zone->keep_bytes = options.keep_bytes ? options.keep_bytes : DEFAULT_KEEP_BYTES;
    return &zone->bump;
}

/* The standard size for a zone this large, or the least one above it that holds `needed` bytes
 * several times over; 0 when none does. */
static size_t shared_chunk_size(size_t held_bytes, size_t needed)
{
    if (held_bytes < 2 * TN_CHUNK_SMALL && needed <= TN_CHUNK_SMALL)
        return TN_CHUNK_SMALL;
    if (held_bytes < TN_CHUNK_LARGE)
        return needed <= TN_CHUNK_MEDIUM / 2 ? TN_CHUNK_MEDIUM : 0;
    return needed <= TN_CHUNK_LARGE / 8 ? TN_CHUNK_LARGE : 0;
}

/* Adds a chunk of at least `needed` bytes to those in use. */
static tn_chunk *add_chunk(zone_state *zone, size_t needed)
{
    tn_chunk *chunk = zone->spare;
    if (chunk && chunk->size >= needed) {
        zone->spare = chunk->next;
    } else {
        size_t size = shared_chunk_size(zone->held_bytes, needed);
        chunk = tn_chunk_take(size ? size : tn_round_up(needed, TN_UNIT_BYTES));
        if (!chunk)
            return NULL;
        zone->held_bytes += chunk->size;
    }
    chunk->next = zone->used;
    zone->used = chunk;
    zone->bump.impl_restart = NULL;
    return chunk;
}

void *tn_impl_zone_alloc(tn_zone *bump, size_t alignment, size_t size)
{
    if (!tn_is_power_of_two(alignment))
        return tn_fail(EINVAL);
    if (tn_max(size, alignment) > TN_SPAN_MAX_BYTES)
        return tn_fail(ENOMEM);
    size = tn_round_up(size, BLOCK_ALIGNMENT);
    tn_chunk *chunk =
        add_chunk(state_of(bump), sizeof(tn_chunk) + tn_excess(alignment, BLOCK_ALIGNMENT) + size);
    if (!chunk)
        return tn_fail(ENOMEM);
    char *block = tn_align_up(chunk + 1, alignment);
    if (end_of(chunk) - (block + size) > bump->impl_limit - bump->impl_cursor) {
        bump->impl_cursor = block + size;
        bump->impl_limit = end_of(chunk);
    }
    return block;
}

/* Moves what fits in `keep_bytes` from `chunks` to the spares, taking none below `least_size`.
 * Returns the rest. */
static tn_chunk *keep_some(zone_state *zone, tn_chunk *chunks, size_t least_size, tn_chunk ***tail)
{
    for (tn_chunk **link = &chunks; *link;) {
        tn_chunk *chunk = *link;
        if (chunk->size < least_size || chunk->size > zone->keep_bytes - zone->held_bytes) {
            link = &chunk->next;
            continue;
        }
        *link = chunk->next;
        chunk->next = NULL;
        **tail = chunk;
        *tail = &chunk->next;
        zone->held_bytes += chunk->size;
    }
    return chunks;
}

static void give_all(tn_chunk *chunks)
{
    while (chunks) {
        tn_chunk *next = chunks->next;
        tn_chunk_give(chunks);
        chunks = next;
    }
}

void tn_impl_zone_reset(tn_zone *bump)
{
    zone_state *zone = state_of(bump);
    tn_chunk *chunks = zone->spare;
    for (tn_chunk *chunk; (chunk = zone->used);) {
        zone->used = chunk->next;
        chunk->next = chunks;
        chunks = chunk;
    }

    tn_chunk **tail = &zone->spare;
    zone->spare = NULL;
    zone->held_bytes = 0;
    chunks = keep_some(zone, chunks, TN_CHUNK_LARGE, &tail);
    chunks = keep_some(zone, chunks, TN_CHUNK_MEDIUM, &tail);
    give_all(keep_some(zone, chunks, 0, &tail));

    bump_nowhere(zone);
    if (zone->spare) {
        tn_chunk *first = add_chunk(zone, 0);
        bump->impl_cursor = bump->impl_restart = (char *)(first + 1);
        bump->impl_limit = end_of(first);
    }
}

void tn_zone_destroy(tn_zone *bump)
{
    if (!bump)
        return;
    zone_state *zone = state_of(bump);
    give_all(zone->used);
    give_all(zone->spare);
    tn_metadata_free(&tn_budget_zone, zone, sizeof *zone);
}

size_t tn_zone_held_bytes(const tn_zone *bump)
{
    return ((const zone_state *)bump)->held_bytes;
}
