/* Setting up the heap and the programs of a trial. */
#include "program.h"

#include "support/thread.h"

world *world_create(tn_gc_options options, const tagging *tags)
{
    world *shared = calloc(1, sizeof *shared);
    REQUIRE(shared);
    options.tag_mask = tags->mask;
    options.reference_tag = tags->reference_tag;
    shared->tags = tags;
    shared->options = options;
    REQUIRE((shared->gc = tn_gc_create(&options)));
    for (size_t i = 0; i < SHAPE_COUNT; i++)
        REQUIRE((shared->types[i] = tn_gc_define(shared->gc, &shapes[i])));
    for (size_t i = 0; i < PROGRAMS_MAX; i++)
        pthread_mutex_init(&shared->graphs[i].lock, NULL);
    return shared;
}

void world_destroy(world *shared)
{
    tn_mutator *mutator = TN_MUST(tn_gc_attach(shared->gc));
    for (model *graph = shared->graphs; graph < shared->graphs + PROGRAMS_MAX; graph++)
        if (!model_compare(graph, mutator))
            require_failed(graph->fault, __FILE__, __LINE__);
    tn_gc_stats stats = tn_gc_stats_read(shared->gc);
    REQUIRE(stats.peak_held_bytes <= stats.limit_bytes);
    tn_gc_destroy(shared->gc);
    REQUIRE(!shape_unreleased_count);
    for (size_t i = 0; i < PROGRAMS_MAX; i++)
        model_free(&shared->graphs[i]);
    free(shared);
}

program program_create(world *shared, size_t graph_index, rng random, size_t step_count)
{
    program self = {.shared = shared,
                    .graph = &shared->graphs[graph_index],
                    .random = random,
                    .step_count = step_count};
    self.refs = model_add_roots(self.graph);
    self.values = model_add_roots(self.graph);
    self.hands = model_add_roots(self.graph);
    REQUIRE(tn_gc_add_roots(shared->gc, self.refs->slots, MODEL_ROOT_COUNT));
    REQUIRE(tn_gc_add_value_roots(shared->gc, self.values->slots, MODEL_ROOT_COUNT));
    return self;
}

outcome trial_run(rng *random, trial plan)
{
    world *shared = world_create(plan.options, plan.tags);
    program programs[PROGRAMS_MAX];
    size_t count = plan.thread_count ? plan.thread_count : 1;
    for (size_t i = 0; i < count; i++) {
        /* Waiting for a model's lock is a safepoint, with a new object in a local variable. */
        programs[i] = program_create(shared, i % 2 || plan.options.exact_only ? i : 0,
                                     rng_split(random), plan.step_count);
        programs[i].collects = plan.collects;
        programs[i].mistake = plan.mistake;
    }
    if (plan.mistake == MISSED_ROOT)
        REQUIRE(tn_gc_remove_roots(shared->gc, programs[0].refs->slots));
    thread_run_many(count, program_run, programs, sizeof *programs);

    outcome result = {.stats = tn_gc_stats_read(shared->gc)};
    for (size_t i = 0; i < count; i++) {
        result.refusal_count += programs[i].refusal_count;
        result.peak_live_bytes += shared->graphs[i].peak_live_bytes;
    }
    world_destroy(shared);
    return result;
}
