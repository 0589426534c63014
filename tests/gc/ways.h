/* Runs the same tests under each way in which a collection can find an object dead: young, aged or
 * old, with compaction, with no moving, and with no memory to spare.
 *
 * A test's state is a fixture that verifies and scans no stack, so that death is certain and a
 * local reference is stale after any allocation. Its odd values are references. A test builds its
 * objects, calls way_age, drops some and calls way_collect.
 */
#ifndef TESTS_GC_WAYS_H
#define TESTS_GC_WAYS_H

#include "fixture.h"
#include "support/test.h"

#define WAY_TEST(test) cmocka_unit_test_setup_teardown(test, way_setup, way_teardown)

int way_setup(void **state);
int way_teardown(void **state);

/* Returns how many failed. */
int run_in_every_way(const struct CMUnitTest *tests, size_t count);

void way_age(fixture *heap);

/* Finds what has died, if the test has called only way_age since it was made. */
void way_collect(fixture *heap);

/* A reference as a value, with a tag above its address too. */
static inline tn_value tagged(const void *object)
{
    return (uint64_t)0xabcd << 48 | (uintptr_t)object | 1;
}

static inline void *untagged(tn_value value)
{
    return (void *)(uintptr_t)(value ^ tagged(NULL));
}

#endif
