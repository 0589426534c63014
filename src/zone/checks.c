#include "zone/checks.h"

#include "pool/metadata.h"

/* Not on the stack, where a longjmp would leave it dangling. */
typedef struct tn_scope_record {
    struct tn_scope_record *outer, *outer_on_zone;
    tn_zone_state *zone;
    uint64_t id;
    const char *name;
} tn_scope_record;

bool tn_zones_are_debugged;

void tn_impl_debug_start(void)
{
    TN_POKE(tn_zones_are_debugged, true);
}

static const char *or_unnamed(const char *name)
{
    return name ? name : "unnamed";
}

void tn_zone_forbid(const char *name)
{
    tn_scratch *area = tn_area_current();
    if (!area->ban_depth++)
        area->ban_name = or_unnamed(name);
}

void tn_zone_permit(void)
{
    tn_scratch *area = tn_area_current();
    if (!area->ban_depth--)
        tn_fatal("tn_zone_permit has no tn_zone_forbid to end");
}

void tn_zone_check_alloc(const tn_zone_state *zone)
{
    const tn_scratch *area = tn_area_current();
    if (area->ban_depth)
        tn_fatal("allocation from zone \"%s\" where that is forbidden, by \"%s\"", zone->name.text,
                 area->ban_name);
    if (zone->twin && !zone->scope)
        tn_fatal("allocation from scratch with no scope open");
}

void tn_scope_record_open(tn_scratch *area, tn_zone_state *zone, const char *name)
{
    tn_scope_record *record = tn_metadata_alloc(&tn_unpaid_account, sizeof *record);
    if (!record)
        tn_fatal("out of memory: the debug checks cannot record scope \"%s\"", or_unnamed(name));
    *record = (tn_scope_record){area->innermost, zone->scope, zone, tn_zone_start_epoch(zone),
                                or_unnamed(name)};
    area->innermost = zone->scope = record;
    area->scope_depth++;
}

/* Returns NULL if the scope has closed. */
static const tn_scope_record *find_scope(const tn_zone_state *zone, uint64_t id)
{
    const tn_scope_record *record = zone->scope;
    while (record && record->id != id)
        record = record->outer_on_zone;
    return record;
}

bool tn_scope_is_open(const tn_zone_state *zone, uint64_t id)
{
    return find_scope(zone, id) != NULL;
}

void tn_scope_check_close(const tn_scratch *area, const tn_zone_state *zone, uint64_t id)
{
    const tn_scope_record *record = find_scope(zone, id);
    if (!record)
        tn_fatal("a scratch scope was closed twice, or after tn_scratch_restore had closed it");
    if (zone != &area->zones[0] && zone != &area->zones[1])
        tn_fatal("scratch scope \"%s\" was closed by a thread that is not using its area",
                 record->name);
    if (record != area->innermost)
        tn_fatal("scratch scope \"%s\" was closed out of order: \"%s\" is still open inside it",
                 record->name, area->innermost->name);
}

void tn_scopes_forget(tn_scratch *area, size_t depth)
{
    for (; area->scope_depth > depth; area->scope_depth--) {
        tn_scope_record *record = area->innermost;
        area->innermost = record->outer;
        record->zone->scope = record->outer_on_zone;
        tn_metadata_free(&tn_unpaid_account, record, sizeof *record);
    }
}

tn_scope_guard tn_scope_guard_make(const tn_zone *bump)
{
    const tn_scope_record *scope = bump ? tn_zone_state_of(bump)->scope : NULL;
    return scope ? (tn_scope_guard){bump, scope->name, scope->id} : (tn_scope_guard){0};
}

void tn_impl_scope_guard_check(const tn_scope_guard *guard)
{
    const tn_zone_state *zone = tn_zone_state_of(guard->impl_zone);
    const tn_scope_record *home = find_scope(zone, guard->impl_id);
    if (!home)
        tn_fatal("an array made in scratch scope \"%s\" grew after that scope closed",
                 guard->impl_name);
    if (home != zone->scope)
        tn_fatal("an array made in scratch scope \"%s\" grew in the deeper scope \"%s\", which "
                 "would leave it dangling",
                 home->name, zone->scope->name);
}
