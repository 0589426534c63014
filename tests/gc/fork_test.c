/* The child of a fork goes on, whatever the other threads were doing. This also runs on the
 * drop-in.
 */
#include "coroutine.h"

#include <sys/wait.h>

#include "support/test.h"

enum { NODE_COUNT = 20000, ROLE_COUNT = 6 };

/* The forking thread is attached to the first alone. */
static fixture *heaps[2];
static tn_type stream_types[2];

/* A sanitizer's own malloc does not survive a fork in the middle of a call. */
static bool may_malloc(void)
{
    return !process_is_sanitized();
}

static void close_stream(tn_gc *gc, void *object)
{
    (void)gc;
    FILE *stream = *(FILE **)object;
    REQUIRE(!stream || fclose(stream) == 0);
}

static void *nap(void *unused)
{
    usleep(200);
    return unused;
}

/* Each thread has slots of its own. */
static void store_nodes(fixture *mine, size_t which, size_t first)
{
    for (size_t i = first; i < NODE_COUNT; i += 97) {
        struct node *node = new_node(mine, (long)i);
        void **list = (void **)heaps[which]->roots[0];
        tn_store(mine->mutator, (void *)list, (void *)&list[i], node);
    }
}

static void open_streams(fixture *mine, size_t which)
{
    for (int i = 0; i < 20; i++) {
        FILE **object = (FILE **)TN_MUST(tn_new(mine->mutator, stream_types[which]));
        *object = may_malloc() ? TN_MUST(fmemopen(NULL, 16, "w+")) : NULL;
    }
    tn_gc_collect(mine->mutator, 1);
}

static void use_malloc(void)
{
    if (!may_malloc())
        return;
    void *volatile block = malloc(100000);
    free(block);
}

static void use_new_heap(void)
{
    tn_gc *gc = TN_MUST(tn_gc_create(NULL));
    tn_gc_collect(TN_MUST(tn_gc_attach(gc)), 2);
    tn_gc_destroy(gc);
}

static coroutine *holders[2 * ROLE_COUNT];

static void *keep_busy(void *argument)
{
    crowd *all = argument;
    size_t ticket = all->ticket_count++, which = ticket / ROLE_COUNT;
    fixture mine = attach_to(heaps[which]);
    coroutine *self = coroutine_of_thread(&mine);
    holders[ticket] = coroutine_create(&mine, hold_chains, 1);
    sem_post(&all->ready);
    for (int round = 0; !all->is_dismissed; round++) {
        switch (ticket % ROLE_COUNT) {
        case 0:
            store_nodes(&mine, which, (size_t)round % 97);
            break;
        case 1:
            tn_gc_collect(mine.mutator, round % 3);
            tn_gc_blocking(mine.mutator, nap, NULL);
            break;
        case 2:
            for (int i = 0; i < 10; i++)
                resume(self, holders[ticket]);
            break;
        case 3:
            tn_gc_detach(attach_to(heaps[!which]).mutator);
            use_malloc();
            new_list(&mine, 12000);
            break;
        case 4:
            open_streams(&mine, which);
            break;
        default:
            use_new_heap();
        }
        if (round % 8 == 0)
            tn_gc_blocking(mine.mutator, nap, NULL);
    }
    finish_holder(self, holders[ticket]);
    free(self);
    return NULL;
}

/* Destroying a heap shows that no other thread counts as attached. */
static void go_on_in_child(void)
{
    alarm(60);
    for (size_t which = 0; which < 2; which++) {
        fixture mine = attach_to(heaps[which]);
        REQUIRE(tn_gc_verify(mine.mutator));
        for (size_t role = 0; role < ROLE_COUNT; role++)
            tn_fiber_unregister(mine.mutator, holders[which * ROLE_COUNT + role]->fiber);
        store_nodes(&mine, which, 0);
        shake(&mine);
        REQUIRE(nodes_are_numbered(heaps[which], 0) && tn_gc_verify(mine.mutator));
        tn_gc_destroy(mine.gc);
    }
}

static void *await_child(void *child)
{
    int status;
    REQUIRE(waitpid(*(pid_t *)child, &status, 0) > 0 && status == 0);
    return NULL;
}

static void *fork_now(void *child)
{
    REQUIRE((*(pid_t *)child = fork()) >= 0);
    return NULL;
}

static void fork_and_check(coroutine *self)
{
    struct node *chain = new_chain(&self->heap, 6);
    pid_t child;
    if (self->number % 2)
        tn_gc_blocking(self->heap.mutator, fork_now, &child);
    else
        fork_now(&child);
    if (!child) {
        shake(&self->heap);
        REQUIRE(chain_starts_at(chain, 6));
        self->argument = self;
        return;
    }
    tn_gc_blocking(self->heap.mutator, await_child, &child);
}

static void test_fork_while_other_threads_are_busy(void **state)
{
    (void)state;
    alarm(120);
    for (size_t i = 0; i < 2; i++) {
        heaps[i] = fixture_create((tn_gc_options){0});
        stream_types[i] = tn_gc_define(
            heaps[i]->gc, &(tn_type_spec){.name = "stream", .size = 8, .release = close_stream});
        root_numbered_nodes(heaps[i], 0, NODE_COUNT);
    }
    tn_gc_detach(heaps[1]->mutator);
    crowd *all = crowd_start(heaps[0], COUNT_OF(holders), keep_busy, NULL);
    crowd_await(all);

    /* Running or blocked, on the thread's stack or on a fiber. ThreadSanitizer loses track of a
     * child that switches stacks. */
    coroutine *self = coroutine_of_thread(heaps[0]);
    for (long round = 0; round < (long)scaled(60); round++) {
        bool is_child;
        if (round % 4 < 2 || __tsan_switch_to_fiber) {
            self->number = round;
            fork_and_check(self);
            is_child = self->argument;
        } else {
            coroutine *forker = coroutine_create(heaps[0], fork_and_check, round);
            resume(self, forker);
            is_child = forker->argument;
            coroutine_destroy(forker);
        }
        if (is_child) {
            go_on_in_child();
            _exit(EXIT_SUCCESS);
        }
    }
    free(self);
    crowd_finish(all);
    heaps[1]->mutator = TN_MUST(tn_gc_attach(heaps[1]->gc));
    for (size_t i = 0; i < 2; i++) {
        assert_true(nodes_are_numbered(heaps[i], 0));
        fixture_destroy(heaps[i]);
    }
}

int main(void)
{
    REQUIRE(tn_set_option("TENURE_THREADS", "3"));
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_fork_while_other_threads_are_busy)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
