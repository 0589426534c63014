/* The stage for a misuse: a child process, with one block among live neighbours to go wrong on. */
#ifndef TESTS_HEAP_VICTIM_H
#define TESTS_HEAP_VICTIM_H

#include <stddef.h>

enum { VICTIM_NEIGHBOURS = 8 };

typedef struct victim {
    char *block;
    size_t size;
    size_t alignment;                    /* or 0 */
    char *neighbours[VICTIM_NEIGHBOURS]; /* half allocated before it, half after */
} victim;

/* Makes the request that gave the victim once more. */
void *victim_allocate_alike(const victim *target);

/* The line that must end the child: "tenure: FAULT ADDRESS". A NULL fault allows any words. */
void expect_fault(const char *fault, const void *address);

typedef void misuse(victim *target);

typedef struct misuse_test {
    misuse *act;
    size_t max_size;
    size_t max_alignment; /* or 0 for any */
} misuse_test;

/* A cmocka test that commits a misuse on blocks of every kind within the limits, made by a new
 * thread, a warmed-up one and one that has exited. Each child must end as it said it would. */
#define MISUSE_TEST(function, ...)                                                       \
    {                                                                                    \
        .name = #function, .test_func = run_misuse_test, .initial_state = &(misuse_test) \
        {                                                                                \
            .act = (function), __VA_ARGS__                                               \
        }                                                                                \
    }

void run_misuse_test(void **state);

/* tn_free, from a thread that then exits. */
void free_in_thread(void *block);

/* tn_free, from a thread that lives on and so may hold the block in a batch or a cache. */
void free_in_lasting_thread(void *block);

#endif
