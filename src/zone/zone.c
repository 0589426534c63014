/* Creating zones, and allocating when the inline code cannot. See state.h for the whole story. */
#include "zone/state.h"

#include "base/sized.h"
#include "os/checker.h"
#include "pool/metadata.h"
#include "zone/checks.h"

#include <errno.h>

#define BUFFER_MIN_BYTES 512
#define RED_BYTES 16 /* around each block, for an outside checker to watch */

_Static_assert(sizeof(tn_zone_state) <= BUFFER_MIN_BYTES / 2, "a buffer has room for blocks");

void tn_zone_set_up(tn_zone_state *zone, const tn_zone_options *options, tn_account account)
{
    zone->account = account;
    zone->name =
        tn_name_make(options->name, account.part == TN_PART_SCRATCH ? "scratch" : "unnamed");
    if (options->keep_bytes != TN_ZERO)
        zone->keep_bytes = options->keep_bytes ? options->keep_bytes : TN_ZONE_KEEP_BYTES;
    zone->is_debugged = TN_PEEK(tn_zones_are_debugged);
    zone->is_checked = zone->is_debugged || tn_checker_is_present;
    zone->is_sampled = tn_is_sampling();
    tn_zone_set_epoch(zone, 0);
    tn_zone_move_cursor(zone, tn_zone_floor(zone));
}

static tn_zone_state *place_in_buffer(char *buffer, size_t size)
{
    tn_zone_state *zone = (tn_zone_state *)(void *)tn_align_up(buffer, TN_ZONE_ALIGNMENT);
    *zone = (tn_zone_state){.is_in_buffer = true};
    zone->floor_bytes =
        (size_t)(tn_align_down(buffer + size, TN_ZONE_ALIGNMENT) - tn_zone_floor(zone));
    tn_checker_set(tn_zone_floor(zone), zone->floor_bytes, TN_ACCESS_NONE);
    return zone;
}

tn_zone *tn_impl_zone_create(const tn_zone_options *given, size_t given_size)
{
    tn_zone_options options;
    tn_copy_sized(&options, sizeof options, given, given_size);
    if (options.buffer ? options.buffer_bytes < BUFFER_MIN_BYTES : options.buffer_bytes > 0) {
        tn_message("cannot create a zone: %s",
                   options.buffer ? ".buffer_bytes is below 512" : ".buffer is NULL");
        return tn_fail(EINVAL);
    }
    tn_account account = tn_account_open(options.pool, options.budget, TN_PART_ZONE);
    tn_zone_state *zone = options.buffer ? place_in_buffer(options.buffer, options.buffer_bytes)
                                         : tn_metadata_alloc(&account, sizeof *zone);
    if (!zone) {
        tn_account_close(&account);
        return tn_fail(ENOMEM);
    }
    tn_zone_set_up(zone, &options, account);
    return &zone->bump;
}

void tn_zone_destroy(tn_zone *bump)
{
    if (!bump)
        return;
    tn_zone_state *zone = tn_zone_state_of(bump);
    if (zone->twin)
        tn_fatal("tn_zone_destroy: the zone is a scratch area's, which its scopes release");
    tn_zone_empty(zone);
    tn_account account = zone->account;
    if (zone->is_in_buffer)
        tn_checker_set(tn_zone_floor(zone), zone->floor_bytes, TN_ACCESS_UNWRITTEN);
    else
        tn_metadata_free(&account, zone, sizeof *zone);
    tn_account_close(&account);
}

void tn_zone_on_out_of_memory(tn_zone *bump, tn_zone_handler *handler, void *context)
{
    tn_zone_state *zone = tn_zone_state_of(bump), *twin = zone->twin ? zone->twin : zone;
    zone->handler = twin->handler = handler;
    zone->handler_context = twin->handler_context = context;
}

size_t tn_zone_held_bytes(const tn_zone *bump)
{
    return tn_zone_state_of(bump)->held_bytes;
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

void tn_zone_use_chunk(tn_zone_state *zone, tn_chunk *chunk)
{
    chunk->next = zone->used;
    chunk->previous_current = zone->current;
    chunk->zone = zone;
    chunk->epoch = tn_zone_start_epoch(zone);
    zone->used = chunk;
    tn_checker_set(chunk + 1, chunk->size - sizeof *chunk,
                   zone->is_checked ? TN_ACCESS_NONE : TN_ACCESS_UNWRITTEN);
}

/* Near a limit, the spares may be all that is in the way. */
static tn_chunk *take_chunk(tn_zone_state *zone, size_t size, size_t needed)
{
    tn_chunk *chunk = tn_chunk_take(&zone->account, size, needed);
    if (chunk || !(zone->spare || (zone->twin && zone->twin->spare)))
        return chunk;
    tn_zone_give_spares(zone);
    if (zone->twin)
        tn_zone_give_spares(zone->twin);
    return tn_chunk_take(&zone->account, size, needed);
}

/* Adds a chunk of at least `needed` bytes, and if it can of `slack` more. */
static tn_chunk *add_chunk(tn_zone_state *zone, size_t needed, size_t slack)
{
    tn_chunk *chunk = zone->spare;
    if (chunk && chunk->size >= needed) {
        zone->spare = chunk->next;
        zone->spare_bytes -= chunk->size;
    } else {
        size_t size = shared_chunk_size(zone->held_bytes, needed + slack);
        chunk = take_chunk(zone, size ? size : tn_round_up(needed + slack, TN_UNIT_BYTES), needed);
        if (!chunk)
            return NULL;
        zone->held_bytes += chunk->size;
    }
    tn_zone_use_chunk(zone, chunk);
    return chunk;
}

static size_t red_bytes(const tn_zone_state *zone)
{
    return zone->is_checked && tn_checker_is_present ? RED_BYTES : 0;
}

static size_t rounded(size_t size)
{
    return tn_round_up(size, TN_ZONE_ALIGNMENT);
}

static char *place(tn_zone_state *zone, size_t alignment, size_t size, size_t slack)
{
    size_t red = red_bytes(zone);
    char *block = tn_align_up(zone->bump.impl_cursor + red, alignment);
    if ((uintptr_t)block + size + red <= (uintptr_t)tn_zone_run_end(zone)) {
        tn_zone_move_cursor(zone, block + size);
        return block;
    }
    size_t needed = sizeof(tn_chunk) + tn_excess(alignment, TN_ZONE_ALIGNMENT) + size + 2 * red;
    tn_chunk *chunk = add_chunk(zone, needed, slack);
    if (!chunk)
        return NULL;
    block = tn_align_up((char *)(chunk + 1) + red, alignment);
    chunk->used_bytes = size;
    if (tn_chunk_end(chunk) - (block + size) >= tn_zone_run_end(zone) - zone->bump.impl_cursor) {
        if (zone->current)
            zone->current->used_bytes = (size_t)(zone->bump.impl_cursor - tn_zone_run_start(zone));
        zone->current = chunk;
        tn_zone_move_cursor(zone, block + size);
    }
    return block;
}

/* A sample is in use until its cleanup runs. It lies outside the zone, where it would keep the
 * block before it from growing in place. */
typedef struct zone_sample {
    tn_cleanup cleanup;
    tn_sample sample;
} zone_sample;

static void end_sample(void *argument)
{
    zone_sample *record = argument;
    tn_sample_end(record->sample);
    tn_metadata_free(&tn_unpaid_account, record, sizeof *record);
}

static void meter(tn_zone_state *zone, size_t size)
{
    tn_zone_move_cursor(zone, zone->bump.impl_cursor); /* which meters what came before */
    size_t weight_bytes = tn_meter_add(&zone->meter, size);
    tn_zone_move_cursor(zone, zone->bump.impl_cursor);
    zone_sample *record =
        weight_bytes ? tn_metadata_alloc(&tn_unpaid_account, sizeof *record) : NULL;
    if (!record)
        return;
    record->sample = tn_sample_take(TN_PART_ZONE, size, weight_bytes);
    tn_zone_push_cleanup(zone, &record->cleanup, end_sample, record);
}

/* For bytes that have just been allocated. */
static void reveal(tn_zone_state *zone, char *start, size_t size)
{
    if (zone->is_checked) {
        tn_zone_start_epoch(zone);
        tn_checker_set(start, size, TN_ACCESS_UNWRITTEN);
    }
    if (zone->is_sampled && size)
        meter(zone, rounded(size));
}

static void *alloc(tn_zone_state *zone, size_t alignment, size_t size, size_t slack)
{
    if (zone->is_debugged)
        tn_zone_check_alloc(zone);
    if (tn_is_sampling() && !zone->is_sampled) {
        zone->metered = zone->bump.impl_cursor;
        zone->is_sampled = true;
        tn_zone_start_epoch(zone);
    }
    bool is_possible = tn_max(size, alignment) <= TN_SPAN_MAX_BYTES;
    do {
        char *block = is_possible ? place(zone, alignment, rounded(size), slack) : NULL;
        if (block) {
            reveal(zone, block, size);
            return block;
        }
    } while (zone->handler && zone->handler(&zone->bump, size, zone->handler_context));
    return tn_fail(ENOMEM);
}

void *tn_impl_zone_alloc(tn_zone *bump, size_t alignment, size_t size)
{
    if (!tn_is_power_of_two(alignment))
        return tn_fail(EINVAL);
    TN_NOTE_CALLER();
    return alloc(tn_zone_state_of(bump), alignment, size, 0);
}

/* Returns how far `block` could reach if it grew where it is. */
static char *reach_of(const tn_zone_state *zone, char *block, size_t size)
{
    const tn_chunk *newest = zone->used;
    if (block + rounded(size) == zone->bump.impl_cursor)
        return tn_zone_run_end(zone);
    bool has_own_chunk = newest && newest != zone->current && tn_chunk_holds(newest, block);
    return has_own_chunk ? tn_chunk_end(newest) : block + rounded(size);
}

static bool grow_in_place(tn_zone_state *zone, char *block, size_t old_size, size_t new_size)
{
    if (new_size > tn_excess((size_t)(reach_of(zone, block, old_size) - block), red_bytes(zone)))
        return false;
    if (zone->is_debugged)
        tn_zone_check_alloc(zone);
    if (block + rounded(old_size) == zone->bump.impl_cursor)
        tn_zone_move_cursor(zone, block + rounded(new_size));
    else if (zone->used != zone->current && tn_chunk_holds(zone->used, block))
        zone->used->used_bytes = new_size;
    reveal(zone, block + old_size, new_size - old_size);
    return true;
}

/* A checked zone's cursor never goes back but by a rewind, so that stale marks can be told. */
static void shrink(tn_zone_state *zone, char *block, size_t old_size, size_t new_size)
{
    if (zone->is_checked)
        tn_zone_scrub(zone, block + new_size, block + old_size);
    else if (block + rounded(old_size) == zone->bump.impl_cursor)
        tn_zone_move_cursor(zone, block + rounded(new_size));
}

static void *resize(tn_zone_state *zone, char *block, size_t old_size, size_t new_size,
                    size_t alignment)
{
    if (block && new_size <= old_size) {
        shrink(zone, block, old_size, new_size);
        return block;
    }
    if (block && old_size && grow_in_place(zone, block, old_size, new_size))
        return block;
    /* The slack lets a block that keeps growing move ever more seldom. */
    void *target = alloc(zone, alignment, new_size, block ? old_size / 2 : 0);
    return target && block ? memcpy(target, block, old_size) : target;
}

void *tn_zone_realloc(tn_zone *bump, void *block, size_t old_size, size_t new_size)
{
    TN_NOTE_CALLER();
    return resize(tn_zone_state_of(bump), block, old_size, new_size, TN_ZONE_ALIGNMENT);
}

static void *resize_in_zone(void *zone, void *block, size_t old_size, size_t new_size,
                            size_t alignment)
{
    if (!tn_is_power_of_two(alignment))
        return tn_fail(EINVAL);
    TN_NOTE_CALLER();
    block = block || new_size ? resize(zone, block, old_size, new_size, alignment) : NULL;
    return new_size ? block : NULL;
}

tn_allocator tn_zone_allocator(tn_zone *zone)
{
    return (tn_allocator){resize_in_zone, zone};
}

tn_zone *tn_zone_of_allocator(tn_allocator allocator)
{
    return allocator.resize == resize_in_zone ? allocator.context : NULL;
}
