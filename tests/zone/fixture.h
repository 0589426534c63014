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

#endif
