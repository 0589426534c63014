#include "zone/area.h"

#include "base/sized.h"
#include "os/checker.h"
#include "os/thread.h"
#include "pool/metadata.h"
#include "zone/checks.h"

#include <errno.h>

/* A scope's epoch with either of these is no zone's, so it closes out of line. */
#define TURNED ((uint64_t)1 << 63)
#define RECORDED ((uint64_t)1 << 62)

TN_THREAD_LOCAL tn_zone *tn_impl_scratch;

static TN_THREAD_LOCAL tn_scratch own;
static TN_THREAD_LOCAL tn_scratch *borrowed;
static TN_THREAD_LOCAL bool is_watched; /* `own` will be emptied when the thread exits */

static void set_up(tn_scratch *area, const tn_zone_options *options, tn_account account)
{
    for (size_t side = 0; side < 2; side++) {
        tn_zone_set_up(&area->zones[side], options, account);
        area->zones[side].twin = &area->zones[!side];
    }
}

static void empty(tn_scratch *area)
{
    tn_zone_run_twin_cleanups(&area->zones[0], 0, 0);
    tn_zone_empty(&area->zones[0]);
    tn_zone_empty(&area->zones[1]);
    tn_scopes_forget(area, 0);
}

static void keep_chunks(size_t keep_bytes)
{
    own.zones[0].keep_bytes = own.zones[1].keep_bytes = keep_bytes;
}

/* Before start-up and after its exit, a thread keeps no chunk beyond its outermost scope. */
static TN_NOINLINE void ready_own(void)
{
    if (!own.zones[0].twin)
        set_up(&own, &(tn_zone_options){.keep_bytes = TN_ZERO},
               tn_account_open(NULL, NULL, TN_PART_SCRATCH));
    is_watched = tn_os_watch_thread();
    if (!is_watched)
        return;
    keep_chunks(TN_ZONE_KEEP_BYTES);
    /* Start-up may have found a checker since the area was set up. */
    for (size_t side = 0; side < 2; side++)
        if (!own.zones[side].used)
            own.zones[side].is_checked |= tn_checker_is_present;
}

tn_scratch *tn_area_current(void)
{
    if (borrowed)
        return borrowed;
    if (TN_UNLIKELY(!is_watched))
        ready_own();
    return &own;
}

/* Returns the innermost scope's zone, and lets inline code have it if there is nothing to check. */
static tn_zone_state *publish(tn_scratch *area)
{
    tn_zone_state *zone = &area->zones[area->side];
    tn_impl_scratch = zone->is_debugged || (area == &own && !is_watched) ? NULL : &zone->bump;
    return zone;
}

void tn_area_exit_thread(void)
{
    borrowed = NULL;
    tn_impl_scratch = NULL;
    is_watched = false;
    if (!own.zones[0].twin)
        return;
    own.ban_depth = 0; /* pthread_exit has left the blocks that held any */
    keep_chunks(0);
    empty(&own);
}

tn_zone *tn_impl_scratch_zone(void)
{
    return &publish(tn_area_current())->bump;
}

tn_impl_opening tn_impl_scratch_open(const char *name, const tn_zone *apart)
{
    tn_scratch *area = tn_area_current();
    bool turns = apart == &area->zones[area->side].bump;
    area->side ^= turns;
    tn_zone_state *zone = publish(area);
    if (zone->is_debugged)
        tn_scope_record_open(area, zone, name);
    return (tn_impl_opening){&zone->bump, zone->bump.impl_epoch | (turns ? TURNED : 0) |
                                              (zone->is_debugged ? RECORDED : 0)};
}

void tn_impl_scratch_close(tn_zone *zone, char *cursor, uint64_t flagged_epoch)
{
    tn_mark mark = {cursor, flagged_epoch & ~(TURNED | RECORDED)};
    if (mark.impl_epoch == flagged_epoch) {
        tn_impl_zone_rewind(zone, cursor, mark.impl_epoch);
        return;
    }
    tn_scratch *area = tn_area_current();
    if (flagged_epoch & RECORDED)
        tn_scope_check_close(area, tn_zone_state_of(zone), mark.impl_epoch);
    tn_zone_rewind(zone, mark);
    if (flagged_epoch & RECORDED)
        tn_scopes_forget(area, area->scope_depth - 1);
    area->side ^= (flagged_epoch & TURNED) != 0;
    publish(area);
}

tn_scratch *tn_impl_scratch_create(const tn_zone_options *given, size_t given_size)
{
    tn_zone_options options;
    tn_copy_sized(&options, sizeof options, given, given_size);
    if (options.buffer || options.buffer_bytes) {
        tn_message("cannot create a scratch area: it takes no .buffer");
        return tn_fail(EINVAL);
    }
    tn_account account = tn_account_open(options.pool, options.budget, TN_PART_SCRATCH);
    tn_scratch *area = tn_metadata_alloc(&account, sizeof *area);
    if (!area) {
        tn_account_close(&account);
        return tn_fail(ENOMEM);
    }
    set_up(area, &options, account);
    return area;
}

void tn_scratch_destroy(tn_scratch *area)
{
    if (!area)
        return;
    if (area == borrowed)
        tn_fatal("tn_scratch_destroy: this thread is still switched to the area");
    empty(area);
    tn_account account = area->zones[0].account;
    tn_metadata_free(&account, area, sizeof *area);
    tn_account_close(&account);
}

tn_scratch *tn_scratch_switch(tn_scratch *area)
{
    tn_scratch *before = borrowed;
    borrowed = area;
    publish(tn_area_current());
    return before;
}

tn_scratch_state tn_scratch_save(void)
{
    tn_scratch *area = tn_area_current();
    return (tn_scratch_state){
        .impl_area = borrowed,
        .impl_marks = {tn_zone_mark(&area->zones[0].bump), tn_zone_mark(&area->zones[1].bump)},
        .impl_ban_name = area->ban_name,
        .impl_scope_id = tn_scope_guard_make(&area->zones[area->side].bump).impl_id,
        .impl_ban_depth = area->ban_depth,
        .impl_scope_depth = area->scope_depth,
        .impl_side = area->side};
}

void tn_scratch_restore(const tn_scratch_state *state)
{
    borrowed = state->impl_area;
    tn_scratch *area = tn_area_current();
    if (state->impl_scope_id &&
        !tn_scope_is_open(&area->zones[state->impl_side], state->impl_scope_id))
        tn_fatal("tn_scratch_restore: a scope that was open at tn_scratch_save has closed");
    area->ban_name = state->impl_ban_name;
    area->ban_depth = state->impl_ban_depth;
    publish(area);
    const tn_mark *marks = state->impl_marks;
    tn_zone_run_twin_cleanups(&area->zones[0], marks[0].impl_epoch, marks[1].impl_epoch);
    tn_zone_rewind(&area->zones[0].bump, marks[0]);
    tn_zone_rewind(&area->zones[1].bump, marks[1]);
    tn_scopes_forget(area, state->impl_scope_depth);
    area->side = state->impl_side;
    publish(area);
}
