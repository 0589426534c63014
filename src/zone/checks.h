/* The debug checks on zones and scratch scopes. Each ends the process with a message. */
#ifndef TN_ZONE_CHECKS_H
#define TN_ZONE_CHECKS_H

#include "zone/area.h"

/* Before each allocation from a debugged zone. */
void tn_zone_check_alloc(const tn_zone_state *zone);

/* Records a new innermost scope, whose id is the epoch that it starts. */
void tn_scope_record_open(tn_scratch *area, tn_zone_state *zone, const char *name);

bool tn_scope_is_open(const tn_zone_state *zone, uint64_t id);

/* Checks that the scope being closed is the innermost. */
void tn_scope_check_close(const tn_scratch *area, const tn_zone_state *zone, uint64_t id);

/* Drops the records of all but the outermost `depth` scopes. */
void tn_scopes_forget(tn_scratch *area, size_t depth);

#endif
