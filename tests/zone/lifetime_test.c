/* Scratch and chunks before start-up, and as threads exit. */
#include <limits.h>
#include <string.h>

#include "fixture.h"
#include "support/test.h"
#include "support/thread.h"

static struct {
    tn_zone *zone;
    tn_scope scope;
    char *in_zone, *in_scope;
    size_t scratch_bytes_between_scopes;
} early;

static void use_both_sides(void)
{
    TN_SCRATCH(first);
    zone_fill(first, 100 * KIB);
    TN_SCRATCH_APART(second, first);
    zone_fill(second, 100 * KIB);
}

__attribute__((constructor(101))) static void run_before_start_up(void)
{
    use_both_sides();
    early.scratch_bytes_between_scopes = tn_usage_read(NULL).scratch.bytes;
    early.zone = TN_MUST(tn_zone_create(NULL));
    early.in_zone = TN_MUST(tn_zone_strdup(early.zone, "zone"));
    early.scope = tn_scratch_open("early", NULL);
    early.in_scope = TN_MUST(tn_zone_strdup(early.scope.zone, "scope"));
}

static void all_works_before_start_up(void **state)
{
    (void)state;
    assert_int_equal(early.scratch_bytes_between_scopes, 0);
    use_both_sides();
    assert_string_equal(early.in_zone, "zone");
    assert_string_equal(early.in_scope, "scope");
    tn_scratch_close(early.scope);
    tn_zone_destroy(early.zone);
    assert_true(tn_zone_held_bytes(early.scope.zone) > 0); /* it now keeps chunks */
}

static void *exit_with_scopes_open(void *unused)
{
    use_both_sides();
    tn_scope first = tn_scratch_open("first", NULL);
    trail_add(first.zone, 'a');
    tn_scope second = tn_scratch_open("second", first.zone);
    trail_add(second.zone, 'b');
    zone_fill(second.zone, MIB);
    trail_add(first.zone, 'c');
    pthread_exit(unused);
}

static void a_threads_exit_runs_its_cleanups_and_frees_its_scratch(void **state)
{
    (void)state;
    size_t before = zone_bytes_left();
    for (int i = 0; i < 10; i++) {
        thread_run(exit_with_scopes_open, NULL);
        assert_true(trail_is("cba"));
    }
    assert_int_equal(zone_bytes_left(), before);
}

static pthread_key_t late_key;

/* ThreadSanitizer ends its own record of a thread in the last round. */
enum { LATE_ROUNDS = PTHREAD_DESTRUCTOR_ITERATIONS - 1 };

static void use_scratch_late(void *rounds_left)
{
    use_both_sides();
    TN_SCRATCH(scratch);
    trail_add(scratch, 'x');
    if (--*(int *)rounds_left)
        REQUIRE(pthread_setspecific(late_key, rounds_left) == 0);
}

static void *arm_destructor(void *rounds_left)
{
    REQUIRE(pthread_setspecific(late_key, rounds_left) == 0);
    return NULL;
}

static void *use_scratch_and_arm_destructor(void *rounds_left)
{
    use_both_sides();
    return arm_destructor(rounds_left);
}

static void late_destructors_may_use_scratch(void **state)
{
    (void)state;
    size_t before = zone_bytes_left();
    assert_int_equal(pthread_key_create(&late_key, use_scratch_late), 0);
    for (int i = 0; i < 10; i++) {
        int rounds_left = LATE_ROUNDS;
        thread_run(i % 2 ? arm_destructor : use_scratch_and_arm_destructor, &rounds_left);
        assert_true(trail_is("xxx"));
    }
    assert_int_equal(zone_bytes_left(), before);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_works_before_start_up),
        cmocka_unit_test(a_threads_exit_runs_its_cleanups_and_frees_its_scratch),
        cmocka_unit_test(late_destructors_may_use_scratch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
