/* A write over the heap's own words stops the program before the heap acts on them. Large blocks
 * keep no such words. */
#include <string.h>
#include <tenure/tenure.h>

#include "support/child.h"
#include "support/test.h"
#include "victim.h"
#include "workload.h"

/* Allocates until the damaged block must have had its turn. */
static void reuse(victim *target)
{
    expect_fault("damaged free list at", target->block);
    for (size_t bytes = 0; bytes < 4 * MIB; bytes += target->size)
        opaque_pointer(victim_allocate_alike(target));
}

static void overwrite_link(victim *target, void free_by(void *), const void *link)
{
    free_by(target->block);
    memcpy(target->block, &link, sizeof link);
    reuse(target);
}

static void *const text_as_link = (void *)0x4141414141414141;

static void link_to_text(victim *target)
{
    overwrite_link(target, tn_free, text_as_link);
}

static void link_to_a_global(victim *target)
{
    static _Alignas(16) char global[64];
    overwrite_link(target, tn_free, global);
}

static void link_to_a_live_block(victim *target)
{
    overwrite_link(target, tn_free, target->neighbours[0]);
}

static void link_into_a_live_block(victim *target)
{
    overwrite_link(target, tn_free, target->neighbours[0] + 8);
}

static void link_to_itself(victim *target)
{
    overwrite_link(target, tn_free, target->block);
}

static void link_after_a_free_in_another_thread(victim *target)
{
    overwrite_link(target, free_in_thread, text_as_link);
}

static void link_deep_in_the_list(victim *target)
{
    tn_free(target->neighbours[0]);
    tn_free(target->block);
    tn_free(target->neighbours[VICTIM_NEIGHBOURS - 1]);
    memcpy(target->block, &text_as_link, sizeof text_as_link);
    reuse(target);
}

/* A trim walks the caches, so it may be the first to meet the damage. */
static void link_then_a_trim(victim *target)
{
    tn_free(target->block);
    memcpy(target->block, &text_as_link, sizeof text_as_link);
    expect_fault("damaged free list at", target->block);
    tn_trim();
    reuse(target);
}

static void both_words_zeroed(victim *target)
{
    tn_free(target->neighbours[0]); /* so that the link was not zero already */
    tn_free(target->block);
    memset(target->block, 0, 16);
    reuse(target);
}

static void both_words_after_a_trim(victim *target)
{
    tn_free(target->block);
    tn_trim();
    memset(target->block, 'A', 16);
    reuse(target);
}

static void second_word(victim *target)
{
    tn_free(target->block);
    memset(target->block + 8, 'A', 8);
    reuse(target);
}

static void overrun_and_free(void *size)
{
    char *blocks[3];
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        blocks[i] = opaque_pointer(TN_MUST(tn_malloc(*(size_t *)size)));
    memset(blocks[1], 'A', tn_usable_size(blocks[1]) + 16);
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        tn_free(blocks[i]);
    tn_trim();
}

static void an_overrun_into_the_next_header(void **state)
{
    (void)state;
    for (size_t size = SMALL_MAX + 1; size <= MEDIUM_MAX; size *= 3)
        assert_child_aborts(overrun_and_free, &size, "tenure: damaged block header at 0x");
}

/* A freed medium block merges with any padding that aligned it, and the links move to there. */
#define DAMAGE_TEST(act) MISUSE_TEST(act, .max_size = MEDIUM_MAX, .max_alignment = SMALL_MAX)

int main(void)
{
    const struct CMUnitTest tests[] = {
        DAMAGE_TEST(link_to_text),          DAMAGE_TEST(link_to_a_global),
        DAMAGE_TEST(link_to_a_live_block),  DAMAGE_TEST(link_into_a_live_block),
        DAMAGE_TEST(link_to_itself),        DAMAGE_TEST(link_after_a_free_in_another_thread),
        DAMAGE_TEST(link_deep_in_the_list), DAMAGE_TEST(link_then_a_trim),
        DAMAGE_TEST(both_words_zeroed),     DAMAGE_TEST(both_words_after_a_trim),
        DAMAGE_TEST(second_word),           cmocka_unit_test(an_overrun_into_the_next_header),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
