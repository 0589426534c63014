/* The stress mode, and turning it and the verifier on from the environment. */
#include "fixture.h"
#include "message.h"

#include <unistd.h>

static size_t collections_in_600_allocations(size_t stress)
{
    fixture *heap = fixture_create((tn_gc_options){.stress = stress});
    root_chain(heap, 0, 600);
    size_t count = collection_count(heap);
    REQUIRE(chain_is_whole(heap, 0, 600));
    fixture_destroy(heap);
    return count;
}

static void test_stress_collects_before_every_nth_allocation(void **state)
{
    (void)state;
    assert_int_equal(collections_in_600_allocations(1), 600);
    assert_int_equal(collections_in_600_allocations(2), 300);
    assert_int_equal(collections_in_600_allocations(7), 600 / 7);
}

static NOINLINE __attribute__((no_sanitize("address"))) size_t count_intact(void *const *copies,
                                                                            size_t count)
{
    size_t intact = 0;
    for (size_t i = 0; i < count; i++)
        intact += ((struct node *)copies[i])->value == (long)i;
    return intact;
}

/* Even though nearly everything survives, which would otherwise leave the blocks in place. */
static void test_stress_moves_and_poisons(void **state)
{
    (void)state;
    enum { COUNT = 6000 };
    fixture *heap = fixture_create((tn_gc_options){.stress = 1000000, .young_bytes = 2 << 20});
    for (uint64_t round = 0; round < 6; round++) {
        root_numbered_nodes(heap, 0, COUNT);
        assert_int_equal(collection_count(heap), round); /* so all are young */
        void **before = record_addresses(heap, 0);
        collect(heap, 0);
        assert_in_range(count_moved(heap, 0, before), COUNT - STRAY_PINS, COUNT);
        assert_in_range(count_intact(before, COUNT), 0, STRAY_PINS + 1);
        free(before);
    }
    fixture_destroy(heap);
}

/* ---- The environment is read at start-up, so these run this program again ---- */

static int count_collections(void)
{
    (void)fprintf(stderr, "%zu by default, %zu by option\n", collections_in_600_allocations(0),
                  collections_in_600_allocations(100));
    return 0;
}

static int miss_a_barrier(void)
{
    fixture *heap = fixture_create((tn_gc_options){0});
    struct node *holder = new_node(heap, 1);
    collect(heap, 2);
    struct node *volatile pin = holder->left = new_node(heap, 2);
    collect(heap, 0);
    REQUIRE(holder->left == pin);
    holder->left = NULL;
    fixture_destroy(heap);
    return 0;
}

typedef struct rerun {
    const char *scenario, *variable, *value;
} rerun;

static void run_again(void *argument)
{
    const rerun *run = argument;
    unsetenv("TENURE_GC_STRESS");
    unsetenv("TENURE_GC_VERIFY");
    REQUIRE(setenv(run->variable, run->value, 1) == 0);
    REQUIRE(execl("/proc/self/exe", "stress_test", run->scenario, (char *)NULL) == 0);
}

static void test_stress_from_the_environment(void **state)
{
    (void)state;
    assert_child_says(run_again, &(rerun){"count", "TENURE_GC_STRESS", "3"},
                      "200 by default, 6 by option");
    child_result result =
        assert_child_says(run_again, &(rerun){"count", "TENURE_GC_STRESS", "0"}, "6 by option");
    assert_string_equal(result.errors, "0 by default, 6 by option\n");
}

static void test_verifying_from_the_environment(void **state)
{
    (void)state;
    assert_child_stops(run_again, &(rerun){"miss", "TENURE_GC_VERIFY", "1"}, "missed barrier");
    assert_child_succeeds(run_again, &(rerun){"miss", "TENURE_GC_VERIFY", "0"});
}

int main(int argc, char **argv)
{
    if (argc > 1)
        return strcmp(argv[1], "count") == 0 ? count_collections() : miss_a_barrier();

    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_stress_collects_before_every_nth_allocation),
        cmocka_unit_test(test_stress_moves_and_poisons),
        cmocka_unit_test(test_stress_from_the_environment),
        cmocka_unit_test(test_verifying_from_the_environment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
