/* Seeded random programs, checked against a shadow of the object graph. */
#include "bulk.h"
#include "program.h"

#include "support/child.h"
#include "support/process.h"
#include "support/test.h"

/* Sanitizers are slow, so under one each test takes a single tagging. */
static const tagging *next_tagging(const tagging *last)
{
    static size_t turn;
    if (process_is_sanitized())
        return last ? NULL : &taggings[++turn % TAGGING_COUNT];
    return !last ? taggings : last + 1 < taggings + TAGGING_COUNT ? last + 1 : NULL;
}

static void test_collections_that_allocation_starts(void **state)
{
    (void)state;
    rng random = rng_start();
    for (const tagging *tags = NULL; (tags = next_tagging(tags));) {
        outcome result = trial_run(&random, (trial){.tags = tags, .step_count = 80000});
        assert_true(result.stats.young_collections >= 2);
        assert_true(result.peak_live_bytes > 256 * KIB);
    }
}

static void test_collections_by_request(void **state)
{
    (void)state;
    rng random = rng_start();
    const tn_gc_options modes[] = {
        {0}, {.verify = true}, {.exact_only = true}, {.never_move = true}};
    for (const tagging *tags = NULL; (tags = next_tagging(tags));)
        for (size_t i = 0; i < COUNT_OF(modes); i++)
            trial_run(&random, (trial){modes[i], tags, .step_count = 12000, .collects = true});
}

static void test_stress(void **state)
{
    (void)state;
    skip_bulk_under_tsan();
    rng random = rng_start();
    for (const tagging *tags = NULL; (tags = next_tagging(tags));) {
        trial plan = {{.stress = 1, .verify = true}, tags, .step_count = 1000, .collects = true};
        tn_gc_stats stats = trial_run(&random, plan).stats;
        assert_true(stats.young_collections + stats.full_collections > 500);
        trial_run(&random, (trial){{.stress = 97}, tags, .step_count = 15000});
    }
}

static void test_tight_limits(void **state)
{
    (void)state;
    skip_bulk_under_tsan();
    rng random = rng_start();
    size_t refusal_count = 0;
    for (const tagging *tags = NULL; (tags = next_tagging(tags));) {
        size_t uneven = rng_between(&random, 2 * MIB, 3 * MIB);
        const trial plans[] = {
            {{.limit_bytes = MIB, .verify = true}, tags, .step_count = 15000},
            {{.limit_bytes = MIB, .never_move = true}, tags, .step_count = 15000},
            {{.limit_bytes = uneven}, tags, .step_count = 40000, .collects = true},
            {{.limit_bytes = 3 * MIB / 2, .stress = 53},
             tags,
             .step_count = 12000,
             .collects = true}};
        for (size_t i = 0; i < COUNT_OF(plans); i++)
            refusal_count += trial_run(&random, plans[i]).refusal_count;
    }
    assert_true(refusal_count > 0);
}

static void make_mistake(void *made)
{
    rng random = {1};
    trial_run(&random, (trial){{.stress = 31}, taggings, 2, 5000, .mistake = *(mistake *)made});
}

/* The verifier is off, so it is the model that objects, or else the collector crashes. */
static void test_leaving_out_a_barrier_a_root_or_a_pin_fails(void **state)
{
    (void)state;
    for (mistake made = NO_MISTAKE; made <= MISSED_PIN; made++)
        assert_int_equal(child_run(make_mistake, &made).status != 0, made != NO_MISTAKE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_leaving_out_a_barrier_a_root_or_a_pin_fails),
        cmocka_unit_test(test_collections_that_allocation_starts),
        cmocka_unit_test(test_collections_by_request),
        cmocka_unit_test(test_stress),
        cmocka_unit_test(test_tight_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
