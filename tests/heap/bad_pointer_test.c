/* Freeing or resizing what is not the start of a heap block stops the program. */
#include <string.h>
#include <sys/mman.h>
#include <tenure/tenure.h>

#include "support/pattern.h"
#include "support/test.h"
#include "victim.h"
#include "workload.h"

static void resize(void *block)
{
    opaque_pointer(tn_realloc(block, 200));
}

static void free_interior(victim *target, size_t offset, void free_by(void *))
{
    expect_fault("free of interior pointer", target->block + offset);
    free_by(target->block + offset);
}

/* As aligned as a block's start, where the block has room for that. */
static size_t middle_of(const victim *target)
{
    return target->size < 32 ? 8 : target->size / 32 * 16;
}

static void second_byte(victim *target)
{
    free_interior(target, 1, tn_free);
}

static void second_word(victim *target)
{
    free_interior(target, 8, tn_free);
}

static void last_byte(victim *target)
{
    free_interior(target, target->size - 1, tn_free);
}

static void middle(victim *target)
{
    free_interior(target, middle_of(target), tn_free);
}

static void middle_of_written_block(victim *target)
{
    pattern_fill(target->block, target->size < MIB ? target->size : MIB, 1);
    middle(target);
}

static void middle_from_another_thread(victim *target)
{
    free_interior(target, middle_of(target), free_in_lasting_thread);
}

static void middle_by_realloc(victim *target)
{
    free_interior(target, middle_of(target), resize);
}

static void page_boundary(victim *target)
{
    size_t offset = 16 * KIB - (uintptr_t)target->block % (16 * KIB);
    free_interior(target, offset < target->size ? offset : middle_of(target), tn_free);
}

/* Just where the next block would be, had there been one more. */
static void block_not_yet_handed_out(victim *target)
{
    char *last = target->block;
    for (size_t i = 0; i < VICTIM_NEIGHBOURS; i++)
        if ((uintptr_t)target->neighbours[i] > (uintptr_t)last)
            last = target->neighbours[i];
    char *beyond = last + (tn_usable_size(last) + 15) / 16 * 16;
    expect_fault(NULL, beyond);
    tn_free(beyond);
}

static void free_foreign(void *pointer, void free_by(void *))
{
    expect_fault("free of foreign pointer", pointer);
    free_by(opaque_pointer(pointer));
}

static void stack_pointer(victim *target)
{
    (void)target;
    _Alignas(16) char local[64] = {0};
    free_foreign(local + 16, tn_free);
}

static _Alignas(16) char global[64];

static void static_pointer(victim *target)
{
    (void)target;
    free_foreign(global + 16, tn_free);
}

static void static_pointer_by_realloc(victim *target)
{
    (void)target;
    free_foreign(global + 16, resize);
}

static void static_pointer_from_another_thread(victim *target)
{
    (void)target;
    free_foreign(global + 16, free_in_thread);
}

static void block_of_libc(victim *target)
{
    void *block = calloc(1, target->size);
    free_foreign(block, tn_free);
    free(block);
}

static void block_of_a_zone(victim *target)
{
    tn_zone *zone = TN_MUST(tn_zone_create(NULL));
    free_foreign(TN_MUST(tn_zone_alloc_aligned(zone, 16, target->size)), tn_free);
}

static void a_zone_itself(victim *target)
{
    (void)target;
    free_foreign(TN_MUST(tn_zone_create(NULL)), tn_free);
}

static void unreadable_mapping(victim *target)
{
    char *mapping = mmap(NULL, MIB + target->size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    REQUIRE(mapping != MAP_FAILED);
    free_foreign(mapping + MIB / 2, tn_free);
}

static void nearly_null(victim *target)
{
    (void)target;
    free_foreign((void *)16, tn_free);
}

static void top_of_memory(victim *target)
{
    (void)target;
    free_foreign((void *)(UINTPTR_MAX - 15), tn_free);
}

/* A page map that drops an address's high bits would take this for the block. */
static void block_with_a_high_bit_set(victim *target)
{
    free_foreign((void *)((uintptr_t)target->block | (uintptr_t)1 << 55), tn_free);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MISUSE_TEST(second_byte, SIZE_MAX),
        MISUSE_TEST(second_word, SIZE_MAX),
        MISUSE_TEST(last_byte, SIZE_MAX),
        MISUSE_TEST(middle, SIZE_MAX),
        MISUSE_TEST(middle_of_written_block, SIZE_MAX),
        MISUSE_TEST(middle_from_another_thread, SIZE_MAX),
        MISUSE_TEST(middle_by_realloc, SIZE_MAX),
        MISUSE_TEST(page_boundary, SIZE_MAX),
        MISUSE_TEST(block_not_yet_handed_out, SIZE_MAX),
        MISUSE_TEST(stack_pointer, 16),
        MISUSE_TEST(static_pointer, 16),
        MISUSE_TEST(static_pointer_by_realloc, 16),
        MISUSE_TEST(static_pointer_from_another_thread, 16),
        MISUSE_TEST(block_of_libc, 16),
        MISUSE_TEST(block_of_a_zone, SIZE_MAX),
        MISUSE_TEST(a_zone_itself, 16),
        MISUSE_TEST(unreadable_mapping, 16),
        MISUSE_TEST(nearly_null, 16),
        MISUSE_TEST(top_of_memory, 16),
        MISUSE_TEST(block_with_a_high_bit_set, SIZE_MAX),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
