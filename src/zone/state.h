/* A zone bumps through a chain of chunks, which get larger as it does. A block too large to share
 * a chunk gets one to itself, and the bump goes on where it was.
 *
 * Each chunk and each cleanup that a zone gains starts a new epoch, and bears its number. A mark is
 * a cursor and an epoch: while the epoch is the same, rewinding is one store, made inline; if not,
 * release.c undoes what bears a later number. Numbers are never used twice.
 *
 * A checked zone keeps limit == cursor, so that every allocation comes out of line and starts an
 * epoch, and therefore every rewind does too. A sampled zone (pool/sampler.h) keeps its limit
 * before its meter's picked byte, and resets and rewinds out of line, where what they free is
 * metered. The inline code is the same for all zones.
 */
#ifndef TN_ZONE_STATE_H
#define TN_ZONE_STATE_H

#include "pool/sampler.h"
#include "zone/chunk.h"

#include <tenure/zone.h>

#define TN_ZONE_ALIGNMENT 8
#define TN_ZONE_KEEP_BYTES (64 * TN_KIB)

typedef struct tn_cleanup {
    struct tn_cleanup *next;
    uint64_t epoch;
    void (*run)(void *argument);
    void *argument;
} tn_cleanup;

typedef struct tn_zone_state {
    tn_zone bump;
    tn_chunk *current; /* holds the cursor; NULL while that is in the floor */
    tn_chunk *used;    /* newest first */
    tn_chunk *spare;   /* kept by a reset or a rewind, and not yet needed again */
    tn_cleanup *cleanups;
    uint64_t last_epoch;
    uint64_t reset_epoch; /* a mark from before it has ended */
    size_t held_bytes, spare_bytes, keep_bytes;
    size_t floor_bytes; /* the caller's buffer, after this struct */
    tn_account account;
    tn_zone_handler *handler;
    void *handler_context;
    struct tn_zone_state *twin;     /* a scratch zone's; NULL for any other */
    struct tn_scope_record *scope;  /* the innermost on it, under the debug checks */
    bool is_in_buffer, is_debugged; /* the second makes it checked, as does an outside checker */
    bool is_checked, is_sampled;
    tn_meter meter;
    const char *metered; /* the cursor as it was last moved out of line */
    tn_name name;
} tn_zone_state;

/* Set for good by a program that was compiled with TN_DEBUG. */
extern TN_HIDDEN bool tn_zones_are_debugged;

static inline tn_zone_state *tn_zone_state_of(const tn_zone *zone)
{
    return (tn_zone_state *)zone;
}

/* Where the cursor starts. With no buffer it has no room, and will do for an empty block. */
static inline char *tn_zone_floor(const tn_zone_state *zone)
{
    return (char *)(zone + 1);
}

/* The bounds of the run that the cursor is in. */
static inline char *tn_zone_run_start(const tn_zone_state *zone)
{
    return zone->current ? (char *)(zone->current + 1) : tn_zone_floor(zone);
}

static inline char *tn_zone_run_end(const tn_zone_state *zone)
{
    return zone->current ? tn_chunk_end(zone->current) : tn_zone_floor(zone) + zone->floor_bytes;
}

static inline void tn_zone_move_cursor(tn_zone_state *zone, char *cursor)
{
    size_t room = zone->is_checked ? 0 : (size_t)(tn_zone_run_end(zone) - cursor);
    if (TN_UNLIKELY(zone->is_sampled)) {
        tn_meter_pass(&zone->meter,
                      tn_excess((uintptr_t)zone->bump.impl_cursor, (uintptr_t)zone->metered));
        room = tn_min(room, tn_round_down(zone->meter.clear_bytes, TN_ZONE_ALIGNMENT));
    }
    zone->metered = zone->bump.impl_cursor = cursor;
    zone->bump.impl_limit = cursor + room;
}

static inline void tn_zone_set_epoch(tn_zone_state *zone, uint64_t epoch)
{
    zone->bump.impl_epoch = epoch;
    zone->bump.impl_quick_epoch = zone->is_sampled ? UINT64_MAX : epoch;
}

static inline uint64_t tn_zone_start_epoch(tn_zone_state *zone)
{
    zone->bump.impl_restart = NULL;
    tn_zone_set_epoch(zone, ++zone->last_epoch);
    return zone->last_epoch;
}

/* Readies zeroed memory as a zone, which takes over `account`. */
void tn_zone_set_up(tn_zone_state *zone, const tn_zone_options *options, tn_account account);

/* Adds a cleanup, whose record lasts until it runs. */
void tn_zone_push_cleanup(tn_zone_state *zone, tn_cleanup *record, void (*run)(void *argument),
                          void *argument);

/* Adds a chunk to those in use. */
void tn_zone_use_chunk(tn_zone_state *zone, tn_chunk *chunk);

/* Runs the cleanups that a scratch zone and its twin have gained since an epoch of each. */
void tn_zone_run_twin_cleanups(tn_zone_state *zone, uint64_t epoch, uint64_t twin_epoch);

/* Fills and poisons released bytes, if the zone is checked. */
void tn_zone_scrub(const tn_zone_state *zone, char *start, const char *end);

void tn_zone_give_spares(tn_zone_state *zone);

/* Runs the cleanups and gives up every chunk. */
void tn_zone_empty(tn_zone_state *zone);

/* Returns NULL for an allocator that is not a zone's. */
tn_zone *tn_zone_of_allocator(tn_allocator allocator);

#endif
