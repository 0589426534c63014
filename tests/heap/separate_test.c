/* Heaps from tn_heap_create, and the ready-made ones. Each test starts with nothing allocated. */
#include <stdatomic.h>
#include <string.h>
#include <sys/wait.h>
#include <tenure/tenure.h>
#include <unistd.h>

#include "heap/route.h"
#include "support/child.h"
#include "support/pattern.h"
#include "support/process.h"
#include "support/test.h"
#include "support/thread.h"
#include "workload.h"

enum { THREADS = 6, BLOCKS = 1500 };

static const size_t sizes[] = {EDGE_SIZES};
static tn_heap *heap;
static pthread_barrier_t barrier;

static tn_heap *owner_of(const void *block)
{
    return tn_heap_of_span(tn_pagemap_find(block));
}

/* The ready-made heaps keep their threads' caches. */
static void assert_all_returned(void)
{
    tn_trim();
    tn_usage usage = tn_usage_read(NULL);
    assert_int_equal(usage.allocations, usage.frees);
    assert_int_equal(usage.allocated_bytes, usage.freed_bytes);
    for (tn_kind kind = TN_KIND_PRIMARY; kind <= TN_KIND_VALUE; kind++)
        if (kind == TN_KIND_PRIMARY || tn_cage_is_on(tn_cage_of(kind)))
            usage.total.bytes -= tn_usage_read(tn_heap_budget(tn_heap_of(kind))).total.bytes;
    assert_int_equal(usage.total.bytes, 0);
    tn_pool_check(&tn_system_pool);
}

static size_t size_of_nth(size_t n)
{
    return n % 500 == 499 ? 200 * KIB : n % 10 == 9 ? 2000 + n : 16 + n % 4 * 100;
}

static void test_destroy_frees_every_size_and_spares_other_heaps(void)
{
    tn_heap *doomed = TN_MUST(tn_heap_create(NULL)), *spared = TN_MUST(tn_heap_create(NULL));
    void *kept[COUNT_OF(sizes)];
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        assert_ptr_equal(owner_of(tn_heap_alloc(doomed, sizes[i])), doomed);
        assert_ptr_equal(owner_of(tn_heap_calloc(doomed, 1, sizes[i])), doomed);
        void *aligned = tn_heap_alloc_aligned(doomed, 4 * KIB, sizes[i]);
        assert_true(block_is_aligned(aligned, 4 * KIB) && owner_of(aligned) == doomed);
        kept[i] = TN_MUST(tn_heap_alloc(spared, sizes[i]));
        pattern_fill(kept[i], tn_min(sizes[i], MIB), i);
    }
    tn_heap_destroy(doomed);
    tn_trim();
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        assert_true(pattern_holds(kept[i], tn_min(sizes[i], MIB), i));
    tn_heap_destroy(spared);
    tn_heap_destroy(NULL);
    assert_all_returned();
}

static void test_bad_requests_are_refused(void)
{
    heap = TN_MUST(tn_heap_create(NULL));
    assert_refused(tn_heap_alloc(heap, opaque_size(SIZE_MAX)), ENOMEM);
    assert_refused(tn_heap_calloc(heap, opaque_size(SIZE_MAX / 2 + 2), 2), ENOMEM);
    assert_refused(tn_heap_alloc_aligned(heap, 24, 8), EINVAL);
}

static void *resize_through_all_sizes(void *block)
{
    tn_heap *home = owner_of(block);
    for (size_t i = 0; i < 2 * COUNT_OF(sizes); i++) {
        block = TN_MUST(
            tn_realloc(block, sizes[i < COUNT_OF(sizes) ? i : 2 * COUNT_OF(sizes) - 1 - i]));
        REQUIRE(owner_of(block) == home && *(char *)block == 'x');
    }
    return TN_MUST(tn_realloc(block, 3 * MAPPED_MIN));
}

static void test_realloc_stays_in_its_heap(void)
{
    warm_up_all(); /* so that the primary heap has a block at hand */
    heap = TN_MUST(tn_heap_create(NULL));
    tn_heap *const homes[] = {heap, tn_heap_of(TN_KIND_PRIMITIVE), tn_heap_of(TN_KIND_VALUE)};
    for (size_t i = 0; i < COUNT_OF(homes); i++) {
        for (int round = 0; round < 100; round++)
            tn_free(opaque_pointer(tn_heap_alloc(homes[i], 1)));
        void *block = memset(TN_MUST(tn_heap_alloc(homes[i], 1)), 'x', 1);
        block = thread_run(resize_through_all_sizes, resize_through_all_sizes(block));
        assert_ptr_equal(owner_of(block), homes[i]);
        if (homes[i] != heap)
            tn_free(block);
    }
    tn_heap_destroy(heap);
    assert_all_returned();
}

static void *blocks[THREADS][BLOCKS];

/* Leaves live blocks, stashed ones, and frees that have yet to reach their owner. */
static void trade_with_neighbour(size_t self)
{
    for (size_t i = 0; i < BLOCKS; i++) {
        blocks[self][i] = TN_MUST(tn_heap_alloc(heap, size_of_nth(i)));
        pattern_fill(blocks[self][i], 16, self * BLOCKS + i);
    }
    pthread_barrier_wait(&barrier);
    size_t other = (self + 1) % THREADS;
    for (size_t i = 0; i < BLOCKS; i++) {
        REQUIRE(pattern_holds(blocks[other][i], 16, other * BLOCKS + i));
        REQUIRE(owner_of(blocks[other][i]) == heap);
        if (i % 3)
            tn_free(blocks[other][i]);
    }
    pthread_barrier_wait(&barrier);
}

static void *work_for_rounds(void *rounds)
{
    static atomic_size_t started;
    size_t self = started++ % THREADS;
    for (size_t round = 0; round < *(size_t *)rounds; round++) {
        pthread_barrier_wait(&barrier);
        trade_with_neighbour(self);
    }
    return NULL;
}

/* The last destroy races with the threads' exits. */
static void destroy_under_threads(size_t rounds)
{
    pthread_t threads[THREADS];
    for (size_t i = 0; i < THREADS; i++)
        threads[i] = thread_start(work_for_rounds, &rounds);
    for (size_t round = 0; round < rounds; round++) {
        heap = TN_MUST(tn_heap_create(NULL));
        for (int phase = 0; phase < 3; phase++)
            pthread_barrier_wait(&barrier);
        tn_heap_destroy(heap);
    }
    for (size_t i = 0; i < THREADS; i++)
        thread_join(threads[i]);
}

static void test_destroy_while_its_threads_live_on(void)
{
    pthread_barrier_init(&barrier, NULL, THREADS + 1);
    destroy_under_threads(10);
    assert_int_equal(tn_usage_read(NULL).allocations, 10 * THREADS * BLOCKS);
    assert_all_returned();
}

static void test_destroy_while_its_threads_exit(void)
{
    pthread_barrier_init(&barrier, NULL, THREADS + 1);
    for (int round = process_is_sanitized() ? 5 : 40; round; round--)
        destroy_under_threads(1);
    assert_all_returned();
}

static void test_an_index_is_used_again(void)
{
    heap = TN_MUST(tn_heap_create(NULL));
    size_t index = heap->index;
    for (int round = 0; round < 100; round++) {
        for (int i = 0; i < 100; i++)
            assert_ptr_equal(owner_of(tn_heap_alloc(heap, 32)), heap);
        tn_heap_destroy(heap);
        heap = TN_MUST(tn_heap_create(NULL));
        assert_int_equal(heap->index, index);
        assert_null(tn_cache_find(heap));
    }
}

static tn_heap *many[2000];

static void *use_many(void *unused)
{
    for (size_t i = 0; i < COUNT_OF(many); i++)
        REQUIRE(owner_of(tn_heap_alloc(many[i], 100)) == many[i]);
    return unused;
}

static void test_thousands_of_heaps(void)
{
    for (size_t i = 0; i < COUNT_OF(many); i++)
        many[i] = TN_MUST(tn_heap_create(NULL));
    thread_run_many(2, use_many, NULL, 0);
    use_many(NULL);
    assert_in_range(heap_held_bytes() / COUNT_OF(many), 16 * KIB, 64 * KIB);
    for (size_t i = 0; i < COUNT_OF(many); i++)
        tn_heap_destroy(many[i * 7 % COUNT_OF(many)]);
    assert_all_returned();
}

static void use_briefly(void)
{
    tn_budget *budget = TN_MUST(tn_budget_create(NULL));
    tn_heap *own = TN_MUST(tn_heap_create(&(tn_heap_options){.budget = budget}));
    for (size_t i = 450; i < 550; i++) {
        TN_MUST(tn_heap_alloc(own, size_of_nth(i)));
        tn_free(opaque_pointer(TN_MUST(tn_heap_alloc(heap, size_of_nth(i)))));
    }
    REQUIRE(tn_usage_read(budget).allocations == 100);
    tn_trim();
    tn_heap_destroy(own);
    tn_budget_destroy(budget);
}

static void *use_and_fork(void *unused)
{
    for (int round = process_is_sanitized() ? 10 : 100; round; round--) {
        use_briefly();
        pid_t child = fork();
        if (child == 0) {
            alarm(30);
            use_briefly();
            tn_heap_destroy(heap);
            _exit(0);
        }
        int status;
        REQUIRE(child > 0 && waitpid(child, &status, 0) == child && status == 0);
    }
    return unused;
}

static void test_a_forked_child_uses_and_destroys_a_busy_heap(void)
{
    heap = TN_MUST(tn_heap_create(NULL));
    thread_run_many(3, use_and_fork, NULL, 0);
    tn_heap_destroy(heap);
    assert_all_returned();
}

static void *use_kinds(void *unused)
{
    for (tn_kind kind = TN_KIND_PRIMARY; kind <= TN_KIND_VALUE; kind++) {
        for (size_t i = 0; i < COUNT_OF(sizes); i++) {
            char *block = TN_MUST(tn_heap_alloc(tn_heap_of(kind), sizes[i]));
            for (tn_kind caged = TN_KIND_PRIMITIVE; caged <= TN_KIND_VALUE; caged++) {
                const tn_cage *cage = tn_cage_of(caged);
                char *last = block + sizes[i] - 1;
                REQUIRE(!tn_cage_is_on(cage) || (tn_caged(cage, last) == last) == (kind == caged));
            }
            tn_free(block);
        }
        REQUIRE(tn_cache_find(tn_heap_of(kind)));
    }
    return unused;
}

static void test_each_kind_has_its_cage_and_its_caches(void)
{
    thread_run_many(THREADS, use_kinds, NULL, 0); /* they race to make them */
    assert_ptr_equal(owner_of(tn_malloc(1)), tn_heap_of(TN_KIND_PRIMARY));
    assert_int_equal(tn_usage_read(NULL).frees, 3 * COUNT_OF(sizes) * THREADS);
}

static void destroy_a_kind(void *kind)
{
    tn_heap_destroy(tn_heap_of(*(tn_kind *)kind));
}

static void test_misuse_is_named(void **state)
{
    (void)state;
    assert_child_aborts(destroy_a_kind, &(tn_kind){TN_KIND_PRIMARY}, "not from tn_heap_create");
    assert_child_aborts(destroy_a_kind, &(tn_kind){3}, "3 is not a tn_kind");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CHILD_TEST(test_destroy_frees_every_size_and_spares_other_heaps),
        CHILD_TEST(test_bad_requests_are_refused),
        CHILD_TEST(test_realloc_stays_in_its_heap),
        CHILD_TEST(test_destroy_while_its_threads_live_on),
        CHILD_TEST(test_destroy_while_its_threads_exit),
        CHILD_TEST(test_an_index_is_used_again),
        CHILD_TEST(test_thousands_of_heaps),
        CHILD_TEST(test_a_forked_child_uses_and_destroys_a_busy_heap),
        CHILD_TEST(test_each_kind_has_its_cage_and_its_caches),
        cmocka_unit_test(test_misuse_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
