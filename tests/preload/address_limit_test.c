/* Runs under `ulimit -v 262144`. Nearly all of that can be had in blocks of any one size, running
 * out is an ordinary failure, and what is then freed serves any other size. */
#include <sys/resource.h>

#include "churn.h"
#include "loaded.h"
#include "support/test.h"
#include "support/thread.h"

#define LIMIT_BYTES (256 * MIB)
#define MOST_BYTES (200 * MIB)

/* Returns the blocks, linked through their first words. */
static void **exhaust(size_t size, size_t *count)
{
    void **blocks = NULL;
    errno = 0;
    for (void **block; (block = malloc(size)); ++*count) {
        *block = blocks;
        blocks = block;
    }
    REQUIRE(errno == ENOMEM);
    return blocks;
}

static void *free_all(void *blocks)
{
    for (void **block = blocks, **next; block; block = next) {
        next = *block;
        free(block);
    }
    return NULL;
}

static void assert_one_large_block_fits(void)
{
    char *block = malloc(MOST_BYTES);
    assert_non_null(block);
    block[0] = block[MOST_BYTES - 1] = 1;
    free(block);
}

static void what_one_size_exhausted_serves_a_large_block(void **state)
{
    (void)state;
    static const size_t sizes[] = {64, KIB, 3 * KIB, 100 * KIB, 300 * KIB, 5 * MIB, 40 * MIB};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        size_t count = 0;
        free_all(exhaust(sizes[i], &count));
        assert_in_range(count * sizes[i], MOST_BYTES, LIMIT_BYTES);
        assert_one_large_block_fits();
    }
}

static void a_buffer_grows_to_most_of_the_limit(void **state)
{
    (void)state;
    char *buffer = strdup("kept");
    size_t size = 0;
    errno = 0;
    for (char *grown; (grown = realloc(buffer, size + MIB)); size += MIB)
        buffer = grown;
    assert_int_equal(errno, ENOMEM);
    assert_string_equal(buffer, "kept");
    free(buffer);
    assert_in_range(size, MOST_BYTES, LIMIT_BYTES);
}

static pthread_barrier_t exhausted;
static void *left_for_thread;

/* Its first call comes when there is no room for a cache. */
static void *arrive_late(void *unused)
{
    pthread_barrier_wait(&exhausted);
    errno = 0;
    void *block = malloc(KIB);
    REQUIRE(block || errno == ENOMEM);
    free(block);
    free_all(left_for_thread);
    churn();
    return unused;
}

static void a_new_thread_can_free_when_nothing_is_left(void **state)
{
    (void)state;
    REQUIRE(pthread_barrier_init(&exhausted, NULL, 2) == 0);
    pthread_t thread = thread_start(arrive_late, NULL);
    size_t count = 0;
    left_for_thread = exhaust(60 * KIB, &count);
    void *crumbs = exhaust(KIB, &count);
    pthread_barrier_wait(&exhausted);
    thread_join(thread);
    free_all(crumbs);
    assert_one_large_block_fits();
}

int main(void)
{
    require_drop_in();
    struct rlimit limit;
    REQUIRE(getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur == LIMIT_BYTES);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_one_size_exhausted_serves_a_large_block),
        cmocka_unit_test(a_buffer_grows_to_most_of_the_limit),
        cmocka_unit_test(a_new_thread_can_free_when_nothing_is_left),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
