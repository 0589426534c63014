/* Several threads on one fixture. Whoever waits here does so inside tn_gc_blocking. */
#ifndef TESTS_GC_CROWD_H
#define TESTS_GC_CROWD_H

#include "fixture.h"

#include <semaphore.h>
#include <stdatomic.h>
#include <unistd.h>

#include "support/process.h"
#include "support/thread.h"

static inline size_t scaled(size_t count)
{
    return process_is_sanitized() ? (count + 4) / 5 : count;
}

/* Attaches, and returns the calling thread's view of `heap`, whose own `roots` are no roots. */
static inline fixture attach_to(const fixture *heap)
{
    return (fixture){.gc = heap->gc,
                     .mutator = TN_MUST(tn_gc_attach(heap->gc)),
                     .node = heap->node,
                     .list = heap->list,
                     .text = heap->text};
}

enum { CHAIN_LENGTH = 20 };

/* Returns nodes numbered from `first`, which only the caller's variable keeps alive. */
static NOINLINE __attribute__((unused)) struct node *new_chain(fixture *heap, long first)
{
    struct node *chain = NULL;
    for (long i = CHAIN_LENGTH; i--;) {
        struct node *node = new_node(heap, first + i);
        tn_store(heap->mutator, node, (void *)&node->left, chain);
        chain = node;
    }
    return chain;
}

static inline bool chain_starts_at(const struct node *chain, long first)
{
    for (long i = 0; i < CHAIN_LENGTH; i++, chain = chain->left)
        if (!chain || chain->value != first + i)
            return false;
    return !chain;
}

/* Frees or moves all that it can, and overwrites the place. */
static inline void shake(fixture *heap)
{
    collect(heap, 1);
    compact(heap);
    churn(heap, 64 * KIB);
}

static inline void *await_post(void *semaphore)
{
    REQUIRE(sem_wait(semaphore) == 0);
    return NULL;
}

static inline void wait_blocked(const fixture *heap, sem_t *semaphore)
{
    tn_gc_blocking(heap->mutator, await_post, semaphore);
}

static inline void *join_thread(void *thread)
{
    return thread_join(*(pthread_t *)thread);
}

static inline void *join_blocked(const fixture *heap, pthread_t thread)
{
    return tn_gc_blocking(heap->mutator, join_thread, &thread);
}

/* Threads that all run one body, which gets the crowd. */
typedef struct crowd {
    fixture *heap;
    void *argument;
    atomic_bool is_dismissed;
    atomic_size_t ticket_count;
    sem_t ready, go;
    size_t count;
    pthread_t threads[64];
} crowd;

static inline crowd *crowd_start(fixture *heap, size_t count, thread_body *body, void *argument)
{
    crowd *all = TN_MUST(calloc(1, sizeof *all));
    all->heap = heap;
    all->argument = argument;
    all->count = count;
    REQUIRE(count <= COUNT_OF(all->threads));
    REQUIRE(sem_init(&all->ready, 0, 0) == 0 && sem_init(&all->go, 0, 0) == 0);
    for (size_t i = 0; i < count; i++)
        all->threads[i] = thread_start(body, all);
    return all;
}

/* Waits until each has posted `ready`. */
static inline void crowd_await(crowd *all)
{
    for (size_t i = 0; i < all->count; i++)
        wait_blocked(all->heap, &all->ready);
}

/* Sets `is_dismissed`, posts `go` for each, and joins them. */
static inline void crowd_finish(crowd *all)
{
    all->is_dismissed = true;
    for (size_t i = 0; i < all->count; i++)
        sem_post(&all->go);
    for (size_t i = 0; i < all->count; i++)
        join_blocked(all->heap, all->threads[i]);
    free(all);
}

static inline void *attach_and_shake(void *heap)
{
    fixture mine = attach_to(heap);
    shake(&mine);
    tn_gc_detach(mine.mutator);
    return NULL;
}

/* For a caller that is blocked or not attached; it would hang otherwise. */
static inline void *shake_from_another_thread(void *heap)
{
    return thread_run(attach_and_shake, heap);
}

#endif
