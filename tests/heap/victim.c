#include "victim.h"

#include <semaphore.h>
#include <string.h>
#include <sys/mman.h>
#include <tenure/tenure.h>
#include <unistd.h>

#include "support/child.h"
#include "support/test.h"
#include "support/thread.h"
#include "workload.h"

typedef enum origin { NEW_THREAD, WARM_THREAD, EXITED_THREAD, ORIGIN_COUNT } origin;

static const char *const origin_names[] = {"a new", "a warmed-up", "an exited"};

typedef struct block_kind {
    size_t size;
    size_t alignment;  /* or 0 */
    size_t grown_from; /* or 0 */
} block_kind;

static const block_kind kinds[] = {
    {.size = 16},
    {.size = 48},
    {.size = SMALL_MAX},
    {.size = 100, .alignment = 128},
    {.size = SMALL_MAX + 1},
    {.size = 20 * KIB},
    {.size = MEDIUM_MAX},
    {.size = 5000, .alignment = 4 * KIB},
    {.size = MEDIUM_MAX + 1},
    {.size = 3 * MIB},
    {.size = 3 * MIB, .alignment = 2 * MIB},
    {.size = 16 * MIB, .grown_from = MEDIUM_MAX + 1},
    {.size = MAPPED_MIN + 16 * KIB}, /* the kernel aligns it to no more than a page */
};

typedef struct scene {
    misuse *act;
    block_kind kind;
    origin origin;
    victim target;
} scene;

enum { EXPECTED_BYTES = 128 };

/* Shared with the child, since only the child knows the address. */
static char *expected;

void expect_fault(const char *fault, const void *address)
{
    if (fault)
        (void)snprintf(expected, EXPECTED_BYTES, "tenure: %s %p", fault, address);
    else
        (void)snprintf(expected, EXPECTED_BYTES, " %p", address);
}

static char *allocate(block_kind kind)
{
    if (kind.alignment)
        return TN_MUST(tn_aligned_alloc(kind.alignment, kind.size));
    if (kind.grown_from)
        return TN_MUST(tn_realloc(TN_MUST(tn_malloc(kind.grown_from)), kind.size));
    return TN_MUST(tn_malloc(kind.size));
}

void *victim_allocate_alike(const victim *target)
{
    return allocate((block_kind){.size = target->size, .alignment = target->alignment});
}

static void *set_up(void *argument)
{
    scene *stage = argument;
    if (stage->origin != NEW_THREAD) {
        void *sample = allocate(stage->kind);
        warm_up(tn_usable_size(sample));
        tn_free(sample);
    }
    stage->target.size = stage->kind.size;
    stage->target.alignment = stage->kind.alignment;
    for (size_t i = 0; i < VICTIM_NEIGHBOURS; i++) {
        if (i == VICTIM_NEIGHBOURS / 2)
            stage->target.block = allocate(stage->kind);
        stage->target.neighbours[i] = allocate(stage->kind);
    }
    return NULL;
}

static void play(void *argument)
{
    scene *stage = argument;
    if (stage->origin == EXITED_THREAD)
        thread_run(set_up, stage);
    else
        set_up(stage);
    stage->act(&stage->target);
}

static bool applies(const misuse_test *test, block_kind kind)
{
    return kind.size <= test->max_size &&
           (!test->max_alignment || kind.alignment <= test->max_alignment);
}

void run_misuse_test(void **state)
{
    const misuse_test *test = *state;
    expected =
        mmap(NULL, EXPECTED_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    REQUIRE(expected != MAP_FAILED);
    size_t failures = 0;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        for (origin from = 0; from < ORIGIN_COUNT && applies(test, kinds[i]); from++) {
            (void)snprintf(expected, EXPECTED_BYTES, "(it ended before its misuse)");
            child_result result = child_run(play, &(scene){test->act, kinds[i], from, {0}});
            if (child_aborted_with(&result, expected))
                continue;
            print_error("The block had %zu bytes at alignment %zu, from %s thread.\n\n",
                        kinds[i].size, kinds[i].alignment, origin_names[from]);
            failures++;
        }
    }
    munmap(expected, EXPECTED_BYTES);
    assert_int_equal(failures, 0);
}

static void *free_block(void *block)
{
    tn_free(block);
    return NULL;
}

void free_in_thread(void *block)
{
    thread_run(free_block, block);
}

static sem_t freed;

static void *free_block_and_stay(void *block)
{
    warm_up(16);
    tn_free(block);
    sem_post(&freed);
    pause();
    return NULL;
}

void free_in_lasting_thread(void *block)
{
    REQUIRE(sem_init(&freed, 0, 0) == 0);
    pthread_detach(thread_start(free_block_and_stay, block));
    REQUIRE(sem_wait(&freed) == 0);
}
