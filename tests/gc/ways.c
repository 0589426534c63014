#include "ways.h"

enum { NO_AGEING, YOUNG, FULL, COMPACTING };

typedef struct way {
    const char *name;
    int ageing, collection;
    bool never_move, is_starved;
} way;

static const way ways[] = {
    {"young", NO_AGEING, YOUNG, false, false},
    {"aged", YOUNG, YOUNG, false, false},
    {"young, in a full collection", NO_AGEING, FULL, false, false},
    {"old", FULL, FULL, false, false},
    {"old, compacting", FULL, COMPACTING, false, false},
    {"never moving", FULL, FULL, true, false},
    {"young, at the limit", NO_AGEING, FULL, false, true},
    {"old, compacting at the limit", FULL, COMPACTING, false, true},
};

static const way *current;

int way_setup(void **state)
{
    *state = fixture_create((tn_gc_options){.limit_bytes = current->is_starved ? 6 * MIB : 0,
                                            .tag_mask = 1,
                                            .reference_tag = 1,
                                            .stress = TN_ZERO,
                                            .verify = true,
                                            .exact_only = true,
                                            .never_move = current->never_move,
                                            .young_bytes = 4 * MIB});
    return 0;
}

int way_teardown(void **state)
{
    fixture_destroy(*state);
    return 0;
}

int run_in_every_way(const struct CMUnitTest *tests, size_t count)
{
    int failed_count = 0;
    for (current = ways; current < ways + COUNT_OF(ways); current++) {
        print_message("%s:\n", current->name);
        failed_count += _cmocka_run_group_tests(current->name, tests, count, NULL, NULL);
    }
    return failed_count;
}

static void run(fixture *heap, int collection)
{
    if (collection == COMPACTING)
        tn_gc_compact(heap->mutator);
    else if (collection != NO_AGEING)
        tn_gc_collect(heap->mutator, collection);
}

void way_age(fixture *heap)
{
    run(heap, current->ageing);
}

/* Handles use up the limit with no safepoint, and leave nothing for the collection's tables. */
void way_collect(fixture *heap)
{
    size_t count = 0, most = current->is_starved ? stats_of(heap).limit_bytes / 8 : 0;
    tn_handle **ballast = (tn_handle **)TN_MUST(calloc(most + 1, sizeof(void *)));
    while (count < most && (ballast[count] = tn_handle_create(heap->mutator, NULL, TN_HANDLE_WEAK)))
        count++;
    run(heap, current->collection);
    while (count)
        tn_handle_destroy(heap->mutator, ballast[--count]);
    free((void *)ballast);
}
