/* The heap in each range of sizes, on each kind of pool, and the threads around it. */
#include <tenure/tenure.h>

#include "base/options.h"
#include "heap/debug.h"
#include "pools.h"
#include "support/pattern.h"
#include "support/thread.h"
#include "sweep.h"

enum { CHECKED_BYTES = 20000, MANY_HEAPS = 20 };

static size_t checked(size_t size)
{
    return size < CHECKED_BYTES ? size : CHECKED_BYTES;
}

/* The largest sizes are mappings, which are remapped. */
static void grow_and_shrink_a_block(void)
{
    static const size_t sizes[] = {100,     3000,    9000,    90000, 700000,
                                   3 * MIB, 4 * MIB, 2 * MIB, 50000, 8};
    char *block = NULL;
    size_t size = 0;
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        char *resized;
        if (granted(resized = tn_realloc(block, sizes[i]))) {
            block = resized;
            size = size < sizes[i] ? size : sizes[i];
        }
        REQUIRE(resized || sizes[i] > size);
        REQUIRE(pattern_holds(block, checked(size), 1));
        size = resized ? sizes[i] : size;
        pattern_fill(block, checked(size), 1);
    }
    tn_free(block);
}

/* The second round reuses the first's memory, which must not be taken for zero. */
static void use_zeroed_blocks(void)
{
    static const size_t sizes[] = {24, 700, 5000, 100000, 300000, 40 * MIB};
    void *blocks[COUNT_OF(sizes)];
    for (int round = 0; round < 2; round++) {
        for (size_t i = 0; i < COUNT_OF(sizes); i++) {
            if (!granted(blocks[i] = tn_calloc(1, sizes[i])))
                continue;
            REQUIRE(pattern_is_zero(blocks[i], checked(sizes[i])));
            pattern_fill(blocks[i], checked(sizes[i]), i);
        }
        for (size_t i = 0; i < COUNT_OF(sizes); i++) {
            REQUIRE(!blocks[i] || pattern_holds(blocks[i], checked(sizes[i]), i));
            errno = EDOM;
            tn_free(blocks[i]);
            REQUIRE(errno == EDOM);
        }
        tn_trim();
    }
}

static void *use_each_size(void *unused)
{
    use_zeroed_blocks();
    grow_and_shrink_a_block();
    return unused;
}

static void use_primary_heap(void)
{
    thread_run(use_each_size, NULL);
}

static void start_guarding(const void *unused)
{
    (void)unused;
    REQUIRE(tn_set_option("TENURE_QUARANTINE", "0"));
    tn_debug_start(TN_DEBUG_HEAP_GUARD);
}

static void *resize_a_block(void *unused)
{
    grow_and_shrink_a_block();
    return unused;
}

/* The guard heap keeps each stack that it meets, and a new thread's are always the same. */
static void use_guard_heap(void)
{
    thread_run(resize_a_block, NULL);
}

static void *free_block(void *block)
{
    tn_free(block);
    return NULL;
}

/* Leaves most of the blocks for tn_heap_destroy. */
static void use_separate_heap(const tn_heap_options *options)
{
    tn_heap *heap;
    if (!granted(heap = tn_heap_create(options)))
        return;
    void *blocks[6];
    for (size_t i = 0, size = 10; i < COUNT_OF(blocks); i++, size *= 10) {
        if (!granted(blocks[i] = tn_heap_alloc_aligned(heap, (size_t)16 << 2 * i, size)))
            continue;
        REQUIRE((uintptr_t)blocks[i] % ((size_t)16 << 2 * i) == 0);
        pattern_fill(blocks[i], checked(size), i);
    }
    for (size_t i = 0, size = 10; i < COUNT_OF(blocks); i++, size *= 10)
        REQUIRE(!blocks[i] || pattern_holds(blocks[i], checked(size), i));
    thread_run(free_block, blocks[0]);
    tn_heap_destroy(heap);
}

static void use_pool(tn_pool *pool, tn_budget *budget)
{
    use_separate_heap(&(tn_heap_options){.pool = pool, .budget = budget});
}

static void use_each_pool(void)
{
    use_on_each_pool(use_pool);
}

/* The thread's table of caches has to grow for them. */
static void use_many_heaps(void)
{
    tn_heap *heaps[MANY_HEAPS];
    for (size_t i = 0; i < MANY_HEAPS; i++)
        if (granted(heaps[i] = tn_heap_create(NULL)) && i % 6 == 1)
            granted(tn_heap_alloc(heaps[i], 40));
    for (size_t i = 0; i < MANY_HEAPS; i++)
        tn_heap_destroy(heaps[i]);
}

static bool take_step(void *has_run)
{
    __atomic_store_n((bool *)has_run, true, __ATOMIC_RELEASE);
    return false;
}

static void use_threads(void)
{
    if (tn_cleaner_start()) {
        tn_cleaner_stop();
    } else {
        REQUIRE(errno == EAGAIN);
        note_refusal();
    }
    bool has_run = false;
    tn_task *task;
    if (granted(task = tn_task_create(take_step, &has_run)) && !tn_task_post(task))
        note_refusal();
    else
        while (task && !__atomic_load_n(&has_run, __ATOMIC_ACQUIRE))
            sched_yield();
    tn_task_destroy(task);
}

int main(void)
{
    static const scenario all[] = {
        {"each size", .work = use_primary_heap, .least_calls = 15, .least_allocations = 30},
        {"each size, sampled", .work = use_primary_heap, .is_sampled = true, .least_calls = 15,
         .least_allocations = 30},
        {"the guard heap", NULL, start_guarding, use_guard_heap, .least_calls = 4,
         .least_allocations = 15},
        {"each pool", .work = use_each_pool, .least_calls = 10, .least_allocations = 30},
        {"many heaps", .work = use_many_heaps, .least_calls = 4, .least_allocations = MANY_HEAPS},
        {"the cleaner and a task", .work = use_threads, .has_workers = true, .least_calls = 4,
         .least_allocations = 1},
    };
    return sweep_all(all, COUNT_OF(all));
}
