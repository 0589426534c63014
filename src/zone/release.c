/* Rewinding and resetting, and the cleanups that they run.
 *
 * A reset keeps its largest chunks, up to `keep_bytes`. So a zone whose phases are alike comes to
 * do each in one chunk, and its reset is then a single store, made inline. */
#include "zone/state.h"

#include "os/checker.h"

#include <string.h>

enum { RELEASED_FILL = 0xcd };

void tn_zone_push_cleanup(tn_zone_state *zone, tn_cleanup *record, void (*run)(void *argument),
                          void *argument)
{
    if (zone->twin) /* so that the two zones' cleanups have an order */
        zone->last_epoch = tn_max(zone->last_epoch, zone->twin->last_epoch);
    *record = (tn_cleanup){zone->cleanups, tn_zone_start_epoch(zone), run, argument};
    zone->cleanups = record;
}

bool tn_zone_add_cleanup(tn_zone *bump, void (*run)(void *argument), void *argument)
{
    tn_cleanup *record = tn_zone_alloc(bump, sizeof *record);
    if (record)
        tn_zone_push_cleanup(tn_zone_state_of(bump), record, run, argument);
    return record != NULL;
}

/* The epoch of the newest cleanup, or 0 unless that is later than `epoch`. */
static uint64_t due_epoch(const tn_zone_state *zone, uint64_t epoch)
{
    return zone->cleanups && zone->cleanups->epoch > epoch ? zone->cleanups->epoch : 0;
}

/* It is off the list before it runs, so it may add another or leave by longjmp. */
static void run_newest(tn_zone_state *zone)
{
    tn_cleanup *cleanup = zone->cleanups;
    zone->cleanups = cleanup->next;
    cleanup->run(cleanup->argument);
}

static void run_cleanups(tn_zone_state *zone, uint64_t epoch)
{
    while (due_epoch(zone, epoch))
        run_newest(zone);
}

void tn_zone_run_twin_cleanups(tn_zone_state *zone, uint64_t epoch, uint64_t twin_epoch)
{
    for (uint64_t own, other;
         (own = due_epoch(zone, epoch)) | (other = due_epoch(zone->twin, twin_epoch));)
        run_newest(own > other ? zone : zone->twin);
}

void tn_zone_scrub(const tn_zone_state *zone, char *start, const char *end)
{
    if (!zone->is_checked)
        return;
    size_t size = (size_t)(end - start);
    if (zone->is_debugged) {
        tn_checker_set(start, size, TN_ACCESS_UNWRITTEN);
        memset(start, RELEASED_FILL, size);
    }
    tn_checker_set(start, size, TN_ACCESS_NONE);
}

/* Takes the newest chunk out of use. If the cursor was in it, that goes to the end of the run that
 * it came from. */
static tn_chunk *pop_chunk(tn_zone_state *zone)
{
    tn_chunk *chunk = zone->used;
    bool is_current = chunk == zone->current;
    tn_zone_scrub(zone, (char *)(chunk + 1),
                  is_current ? zone->bump.impl_cursor : tn_chunk_end(chunk));
    zone->used = chunk->next;
    zone->current = chunk->previous_current;
    chunk->epoch = 0;
    if (is_current)
        tn_zone_move_cursor(zone, tn_zone_run_end(zone));
    return chunk;
}

static void give(tn_zone_state *zone, tn_chunk *chunk)
{
    zone->held_bytes -= chunk->size;
    tn_chunk_give(&zone->account, chunk);
}

static void give_all(tn_zone_state *zone, tn_chunk *chunks)
{
    while (chunks) {
        tn_chunk *next = chunks->next;
        give(zone, chunks);
        chunks = next;
    }
}

void tn_zone_give_spares(tn_zone_state *zone)
{
    give_all(zone, zone->spare);
    zone->spare = NULL;
    zone->spare_bytes = 0;
}

static bool can_keep(const tn_zone_state *zone, const tn_chunk *chunk)
{
    return chunk->size <= tn_excess(zone->keep_bytes, zone->spare_bytes);
}

/* Frees every block, and returns all the chunks, which the zone still counts as held. */
static tn_chunk *clear(tn_zone_state *zone)
{
    run_cleanups(zone, 0);
    tn_chunk *chunks = zone->spare;
    while (zone->used) {
        tn_chunk *chunk = pop_chunk(zone);
        chunk->next = chunks;
        chunks = chunk;
    }
    zone->spare = NULL;
    zone->spare_bytes = 0;
    tn_zone_scrub(zone, tn_zone_floor(zone), zone->bump.impl_cursor);
    tn_zone_start_epoch(zone);
    tn_zone_move_cursor(zone, tn_zone_floor(zone));
    return chunks;
}

void tn_zone_empty(tn_zone_state *zone)
{
    give_all(zone, clear(zone));
}

/* Moves what it may from `chunks` to the spares, taking none below `least_size`. Returns the rest.
 */
static tn_chunk *keep_some(tn_zone_state *zone, tn_chunk *chunks, size_t least_size,
                           tn_chunk ***tail)
{
    for (tn_chunk **link = &chunks; *link;) {
        tn_chunk *chunk = *link;
        if (chunk->size < least_size || !can_keep(zone, chunk)) {
            link = &chunk->next;
            continue;
        }
        *link = chunk->next;
        chunk->next = NULL;
        **tail = chunk;
        *tail = &chunk->next;
        zone->spare_bytes += chunk->size;
    }
    return chunks;
}

static void restart(tn_zone_state *zone)
{
    tn_chunk *chunks = clear(zone), **tail = &zone->spare;
    chunks = keep_some(zone, chunks, TN_CHUNK_LARGE, &tail);
    chunks = keep_some(zone, chunks, TN_CHUNK_MEDIUM, &tail);
    give_all(zone, keep_some(zone, chunks, 0, &tail));

    tn_chunk *first = zone->is_in_buffer ? NULL : zone->spare;
    if (first) {
        zone->spare = first->next;
        zone->spare_bytes -= first->size;
        tn_zone_use_chunk(zone, first);
        zone->current = first;
        tn_zone_move_cursor(zone, (char *)(first + 1));
    }
    if (!zone->is_checked && !zone->is_sampled && !zone->twin)
        zone->bump.impl_restart = zone->bump.impl_cursor;
}

void tn_impl_zone_reset(tn_zone *bump)
{
    tn_zone_state *zone = tn_zone_state_of(bump);
    if (zone->twin)
        tn_fatal("tn_zone_reset: the zone is a scratch area's, which its scopes release");
    restart(zone);
    zone->reset_epoch = bump->impl_epoch;
}

static void refuse_mark(const tn_zone_state *zone)
{
    tn_fatal("zone \"%s\" was rewound to a mark of another zone, or to one that an earlier "
             "rewind or reset had ended",
             zone->name.text);
}

void tn_impl_zone_rewind(tn_zone *bump, char *cursor, uint64_t epoch)
{
    tn_zone_state *zone = tn_zone_state_of(bump);
    if (epoch < zone->reset_epoch)
        refuse_mark(zone);
    /* Going back to no chunk at all would send the next mark and block out of line again. */
    if (cursor == tn_zone_floor(zone) && !zone->is_in_buffer) {
        restart(zone);
        return;
    }
    run_cleanups(zone, epoch);
    while (zone->used && zone->used->epoch > epoch) {
        tn_chunk *chunk = pop_chunk(zone);
        if (can_keep(zone, chunk)) {
            chunk->next = zone->spare;
            zone->spare = chunk;
            zone->spare_bytes += chunk->size;
        } else {
            give(zone, chunk);
        }
    }
    const char *end = zone->is_checked ? bump->impl_cursor : tn_zone_run_end(zone);
    if ((uintptr_t)cursor < (uintptr_t)tn_zone_run_start(zone) ||
        (uintptr_t)cursor > (uintptr_t)end)
        refuse_mark(zone);
    tn_zone_scrub(zone, cursor, end);
    tn_zone_move_cursor(zone, cursor);
    tn_zone_set_epoch(zone, epoch);
}
