/* Seeded random programs, checked against a shadow of the object graph. */
#include "bulk.h"
#include "fixture.h"
#include "program.h"

#include "support/process.h"
#include "support/test.h"
#include "support/thread.h"

enum { PAIR = 3, LEAF = 1 }; /* in `shapes` */

typedef struct outcome {
    tn_gc_stats stats;
    size_t refusal_count, peak_live_bytes;
} outcome;

static outcome run(rng *random, tn_gc_options options, const tagging *tags, bool collects,
                   size_t step_count)
{
    world *shared = world_create(options, tags);
    program self = program_create(shared, rng_split(random), collects);
    program_run(&self, step_count);
    outcome result = {tn_gc_stats_read(shared->gc), self.refusal_count,
                      shared->graph.peak_live_bytes};
    print_message("%s: %zu KiB live, %zu young, %zu full, %zu refused\n", tags->name,
                  result.peak_live_bytes / KIB, (size_t)result.stats.young_collections,
                  (size_t)result.stats.full_collections, result.refusal_count);
    world_destroy(shared);
    return result;
}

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
        outcome result = run(&random, (tn_gc_options){0}, tags, false, 80000);
        assert_true(result.stats.young_collections >= 2);
        assert_true(result.peak_live_bytes > 2 * MIB);
    }
}

static void test_collections_by_request(void **state)
{
    (void)state;
    rng random = rng_start();
    for (const tagging *tags = NULL; (tags = next_tagging(tags));) {
        run(&random, (tn_gc_options){0}, tags, true, 30000);
        run(&random, (tn_gc_options){.verify = true}, tags, true, 10000);
    }
}

static void test_stress(void **state)
{
    (void)state;
    skip_bulk_under_tsan();
    rng random = rng_start();
    for (const tagging *tags = NULL; (tags = next_tagging(tags));) {
        tn_gc_stats stats =
            run(&random, (tn_gc_options){.stress = 1, .verify = true}, tags, true, 1000).stats;
        assert_true(stats.young_collections + stats.full_collections > 500);
        run(&random, (tn_gc_options){.stress = 97}, tags, false, 15000);
    }
}

static void test_tight_limits(void **state)
{
    (void)state;
    skip_bulk_under_tsan();
    rng random = rng_start();
    for (const tagging *tags = NULL; (tags = next_tagging(tags));) {
        tn_gc_options smallest = {.limit_bytes = MIB, .verify = true};
        assert_true(run(&random, smallest, tags, false, 25000).refusal_count > 0);
        tn_gc_options uneven = {.limit_bytes = rng_between(&random, 2 * MIB, 3 * MIB)};
        assert_true(run(&random, uneven, tags, true, 60000).refusal_count > 0);
        run(&random, (tn_gc_options){.limit_bytes = 3 * MIB / 2, .stress = 53}, tags, true, 12000);
    }
}

static void *take_turn(void *self)
{
    program_run(self, 5000);
    return NULL;
}

static void test_threads_that_take_turns(void **state)
{
    (void)state;
    rng random = rng_start();
    world *shared = world_create((tn_gc_options){0}, &taggings[1]);
    program programs[3];
    for (size_t i = 0; i < COUNT_OF(programs); i++)
        programs[i] = program_create(shared, rng_split(&random), i == 0);
    for (size_t turn = 0; turn < 7; turn++)
        thread_run(take_turn, &programs[turn % COUNT_OF(programs)]);
    world_check(shared);
    world_destroy(shared);
}

/* ---- The model must notice what a careless program does wrong ---- */

typedef enum mistake { NO_MISTAKE, MISSED_BARRIER, MISSED_ROOT } mistake;

static model_object new_modelled(world *shared, tn_mutator *mutator, size_t index)
{
    return model_adopt(&shared->graph, TN_MUST(tn_new(mutator, shared->types[index])),
                       &shapes[index], shapes[index].size);
}

/* Many objects, since a stale word on the stack can save a few. */
static NOINLINE void hang_leaves_on_old_pairs(world *shared, tn_mutator *mutator, mistake made)
{
    model_roots *pairs = model_add_roots(&shared->graph), *more = model_add_roots(&shared->graph);
    assert_true(tn_gc_add_roots(shared->gc, pairs->slots, MODEL_ROOT_COUNT));
    if (made != MISSED_ROOT)
        assert_true(tn_gc_add_roots(shared->gc, more->slots, MODEL_ROOT_COUNT));

    for (size_t i = 0; i < MODEL_ROOT_COUNT; i++)
        pairs->slots[i] = model_point(&pairs->words[i], 0, new_modelled(shared, mutator, PAIR));
    tn_gc_collect(mutator, 2);

    for (size_t i = 0; i < MODEL_ROOT_COUNT; i++) {
        more->slots[i] = model_point(&more->words[i], 0, new_modelled(shared, mutator, LEAF));
        model_object leaf = new_modelled(shared, mutator, LEAF);
        model_object pair = model_follow(&pairs->words[i], pairs->slots[i]);
        uint64_t word = model_point(&pair.node->words[0], 0, leaf);
        if (made == MISSED_BARRIER)
            *(uint64_t *)pair.address = word;
        else
            tn_store(mutator, pair.address, pair.address, leaf.address);
    }
}

static bool model_accepts(mistake made)
{
    /* Stress that never falls due still poisons what each collection leaves behind. */
    world *shared = world_create((tn_gc_options){.stress = 1000000}, taggings);
    tn_mutator *mutator = TN_MUST(tn_gc_attach(shared->gc));
    hang_leaves_on_old_pairs(shared, mutator, made);
    world_check(shared);
    scrub_stack();
    tn_gc_collect(mutator, 0);
    bool accepted = model_compare(&shared->graph);
    tn_gc_detach(mutator);
    world_destroy(shared);
    return accepted;
}

static void test_the_model_catches_mistakes(void **state)
{
    (void)state;
    assert_true(model_accepts(NO_MISTAKE));
    assert_false(model_accepts(MISSED_BARRIER));
    assert_false(model_accepts(MISSED_ROOT));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_model_catches_mistakes),
        cmocka_unit_test(test_collections_that_allocation_starts),
        cmocka_unit_test(test_collections_by_request),
        cmocka_unit_test(test_stress),
        cmocka_unit_test(test_tight_limits),
        cmocka_unit_test(test_threads_that_take_turns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
