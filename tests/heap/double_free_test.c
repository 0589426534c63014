/* A second free of a block stops the program, whatever happened to the block after the first. */
#include <tenure/tenure.h>

#include "support/test.h"
#include "victim.h"
#include "workload.h"

static void free_again(victim *target, void free_by(void *))
{
    expect_fault("double free of", target->block);
    free_by(target->block);
}

static void free_neighbours(victim *target, size_t stride)
{
    for (size_t i = 0; i < VICTIM_NEIGHBOURS; i += stride)
        tn_free(target->neighbours[i]);
}

static void at_once(victim *target)
{
    tn_free(target->block);
    free_again(target, tn_free);
}

static void with_some_frees_between(victim *target)
{
    tn_free(target->block);
    free_neighbours(target, 2);
    free_again(target, tn_free);
}

static void with_all_else_freed_between(victim *target)
{
    tn_free(target->block);
    free_neighbours(target, 1);
    free_again(target, tn_free);
}

static void with_all_else_freed_before(victim *target)
{
    free_neighbours(target, 1);
    at_once(target);
}

/* Enough frees to push the block out of any cache. */
static void with_many_frees_between(victim *target)
{
    chain *others = chain_build(&(rng){0}, 2 * MIB, target->size, target->size);
    tn_free(target->block);
    chain_free(others);
    free_again(target, tn_free);
}

static void with_a_trim_between(victim *target)
{
    tn_free(target->block);
    tn_trim();
    free_again(target, tn_free);
}

/* Its page has gone back to the system, so the heap may no longer know it as its own. */
static void after_its_page_was_given_back(victim *target)
{
    tn_free(target->block);
    free_neighbours(target, 1);
    tn_trim();
    expect_fault(NULL, target->block);
    tn_free(target->block);
}

static void here_then_in_another_thread(victim *target)
{
    tn_free(target->block);
    free_again(target, free_in_lasting_thread);
}

static void in_a_live_thread_then_here(victim *target)
{
    free_in_lasting_thread(target->block);
    free_again(target, tn_free);
}

static void in_an_exited_thread_then_here(victim *target)
{
    free_in_thread(target->block);
    free_again(target, tn_free);
}

static void in_two_other_threads(victim *target)
{
    free_in_lasting_thread(target->block);
    free_again(target, free_in_thread);
}

static void resize_freed(victim *target, size_t size)
{
    tn_free(target->block);
    expect_fault("double free of", target->block);
    opaque_pointer(tn_realloc(target->block, size));
}

static void by_realloc_to_the_same_size(victim *target)
{
    resize_freed(target, target->size);
}

static void by_realloc_to_more(victim *target)
{
    resize_freed(target, target->size * 3);
}

static void by_realloc_to_nothing(victim *target)
{
    resize_freed(target, 0);
}

static void after_realloc_moved_it(victim *target)
{
    char *block = target->block;
    for (size_t size = 2 * target->size; block == target->block; size *= 2)
        block = opaque_pointer(TN_MUST(tn_realloc(block, size)));
    free_again(target, tn_free);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MISUSE_TEST(at_once, SIZE_MAX),
        MISUSE_TEST(with_some_frees_between, SIZE_MAX),
        MISUSE_TEST(with_all_else_freed_between, SIZE_MAX),
        MISUSE_TEST(with_all_else_freed_before, SIZE_MAX),
        MISUSE_TEST(with_many_frees_between, MIB),
        MISUSE_TEST(with_a_trim_between, SIZE_MAX),
        MISUSE_TEST(after_its_page_was_given_back, SIZE_MAX),
        MISUSE_TEST(here_then_in_another_thread, SIZE_MAX),
        MISUSE_TEST(in_a_live_thread_then_here, SIZE_MAX),
        MISUSE_TEST(in_an_exited_thread_then_here, SIZE_MAX),
        MISUSE_TEST(in_two_other_threads, SIZE_MAX),
        MISUSE_TEST(by_realloc_to_the_same_size, SIZE_MAX),
        MISUSE_TEST(by_realloc_to_more, SIZE_MAX),
        MISUSE_TEST(by_realloc_to_nothing, SIZE_MAX),
        MISUSE_TEST(after_realloc_moved_it, SIZE_MAX),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
