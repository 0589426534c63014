/* The cases that qemu-user cannot run. The linker sends each list of tests through here. */
#include <string.h>

#include "support/test.h"

#define NO_LIMIT "it ignores RLIMIT_AS"
#define NO_EXEC "its guest cannot start a program for the same CPU"
#define NO_THREAD "it crashes when the child of a threaded fork starts a thread"
#define OWN_THREAD "its own thread is counted too"

static const struct {
    const char *program, *test, *reason;
} left_out[] = {
    {"gc_interrupted_cycle_test", "test_a_fork", NO_THREAD},
    {"gc_limit_test", "test_the_systems_refusal_is_a_limit_too", NO_LIMIT},
    {"gc_sizing_test", "test_a_heap_starts_in_little_address_space", NO_LIMIT},
    {"gc_stress_test", "test_stress_from_the_environment", NO_EXEC},
    {"gc_stress_test", "test_verifying_from_the_environment", NO_EXEC},
    {"heap_bad_pointer_test", "unreadable_mapping", "its mincore takes PROT_NONE for unmapped"},
    {"pool_cage_test", "test_kinds_fall_back_when_address_space_is_short", NO_LIMIT},
    {"pool_cage_test", "test_a_required_cage_is_fatal_to_lack", NO_LIMIT},
    {"pool_spans_test", "test_regions_grow_and_mappings_stay_few", "it maps upward, with gaps"},
    {"pool_task_test", "test_a_fork_falls_between_steps", NO_THREAD},
    {"preload_symbols", "no_thread_is_started", OWN_THREAD},
    {"zone_chunks_test", "a_burst_returns_to_the_system", "its translations count as resident"},
    {"zone_cleaner_test", "the_child_of_a_fork_may_start_its_own", OWN_THREAD},
    {"zone_cleaner_test", "the_environment_starts_the_thread", NO_EXEC},
};

static const char *reason_to_leave_out(const char *test)
{
    for (size_t i = 0; i < COUNT_OF(left_out); i++)
        if (!strcmp(left_out[i].program, program_invocation_short_name) &&
            !strcmp(left_out[i].test, test))
            return left_out[i].reason;
    return NULL;
}

__typeof__(_cmocka_run_group_tests) __real__cmocka_run_group_tests, __wrap__cmocka_run_group_tests;

int __wrap__cmocka_run_group_tests(const char *group, const struct CMUnitTest *tests, size_t count,
                                   CMFixtureFunction set_up, CMFixtureFunction tear_down)
{
    static struct CMUnitTest kept[256];
    REQUIRE(count <= COUNT_OF(kept));
    size_t kept_count = 0;
    for (size_t i = 0; i < count; i++) {
        const char *reason = reason_to_leave_out(tests[i].name);
        if (reason)
            print_message("%s is left out under qemu: %s\n", tests[i].name, reason);
        else
            kept[kept_count++] = tests[i];
    }
    return __real__cmocka_run_group_tests(group, kept, kept_count, set_up, tear_down);
}
