/* What the zone's tests share. */
#ifndef TESTS_ZONE_FIXTURE_H
#define TESTS_ZONE_FIXTURE_H

#include <tenure/tenure.h>

#include "support/random.h"

/* A cmocka test whose state is a new zone with the default options. */
#define ZONE_TEST(test) cmocka_unit_test_setup_teardown(test, zone_set_up, zone_tear_down)

int zone_set_up(void **state);
int zone_tear_down(void **state);

/* Allocates and writes `total_bytes`, in small blocks. */
void zone_fill(tn_zone *zone, size_t total_bytes);

/* Allocates `count` random blocks of up to `max_size` bytes, by every form, then checks their
 * contents and that no two overlap. Any thread. */
void zone_run_phase(tn_zone *zone, rng *random, size_t count, size_t max_size);

tn_budget *budget_of(size_t limit_bytes);

/* Returns a zone on a budget of its own, which goes with it. */
tn_zone *zone_with_limit(size_t limit_bytes);

/* What zones, scratch areas and the chunk pool hold after a trim. */
size_t zone_bytes_left(void);

/* Adds a cleanup that writes `letter` to the trail. Any thread, one at a time. */
void trail_add(tn_zone *zone, char letter);

/* Whether just these cleanups have run, in this order, since it was last asked. */
bool trail_is(const char *letters);

/* Opens a scope named "elsewhere" and pushes there, from a file compiled without TN_DEBUG. */
typedef TN_LIST(int) int_list;
void push_in_own_scope(int_list *list, int count);

#endif
