#include "scenario.h"

#include <string.h>

static struct {
    const char *name;
    void (*run)(void);
} scenarios[64];

static size_t scenario_count;
char **scenario_arguments;

void scenario_add(const char *name, void (*run)(void))
{
    REQUIRE(scenario_count < COUNT_OF(scenarios));
    scenarios[scenario_count].name = name;
    scenarios[scenario_count++].run = run;
}

fixture *calm_heap(tn_gc_options options)
{
    options.name = options.name ? options.name : "objects";
    options.exact_only = true;
    options.young_bytes = 128 * MIB;
    options.pause_goal_us = TN_ZERO;
    return fixture_create(options);
}

void *hold(fixture *heap, void *holder, size_t word, void *object)
{
    tn_store(heap->mutator, holder, (void **)holder + word, object);
    return object;
}

int main(int argc, char **argv)
{
    REQUIRE(argc > 1);
    size_t found = 0;
    while (found < scenario_count && strcmp(scenarios[found].name, argv[1]) != 0)
        found++;
    REQUIRE(found < scenario_count);
    scenario_arguments = argv + 2;
    scenarios[found].run();
    return 0;
}
