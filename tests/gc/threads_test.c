/* Many threads in one heap: safepoints, blocking, callbacks and exits. */
#include "crowd.h"
#include "message.h"

static void *come_and_go(void *argument)
{
    crowd *all = argument;
    for (long round = 0; round < (long)scaled(100); round++) {
        fixture mine = attach_to(all->heap);
        struct node *chain = new_chain(&mine, round);
        churn(&mine, 8 * KIB);
        if (all->ticket_count++ % 16 == 0)
            tn_gc_collect(mine.mutator, (int)(round % 3));
        REQUIRE(chain_starts_at(chain, round));
        tn_gc_detach(mine.mutator);
        REQUIRE(!tn_gc_current(mine.gc));
    }
    return NULL;
}

static void test_threads_attach_and_detach_during_collections(void **state)
{
    (void)state;
    fixture *heap = fixture_create((tn_gc_options){.verify = true});
    struct node *chain = new_chain(heap, 7);
    crowd_finish(crowd_start(heap, 48, come_and_go, NULL));
    assert_true(collection_count(heap) >= 48 * scaled(100) / 16);
    assert_true(chain_starts_at(chain, 7));
    fixture_destroy(heap);
}

static void *poll_until_dismissed(void *argument)
{
    crowd *all = argument;
    fixture mine = attach_to(all->heap);
    struct node *chain = new_chain(&mine, 3);
    sem_post(&all->ready);
    while (!all->is_dismissed) {
        REQUIRE(chain_starts_at(chain, 3));
        tn_gc_poll(mine.mutator);
    }
    tn_gc_detach(mine.mutator);
    return NULL;
}

static void test_a_loop_that_polls_lets_collections_run(void)
{
    fixture *heap = fixture_create((tn_gc_options){.verify = true});
    crowd *all = crowd_start(heap, 3, poll_until_dismissed, NULL);
    crowd_await(all);
    for (int i = 0; i < 10; i++)
        shake(heap);
    crowd_finish(all);
    fixture_destroy(heap);
}

/* On the collector's own core, a thread that is woken
 * takes over at once, and so never starves. */
static void keep_to_core(bool is_last)
{
    cpu_set_t before, one;
    REQUIRE(sched_getaffinity(0, sizeof before, &before) == 0);
    CPU_ZERO(&one);
    for (size_t core = 0; core < CPU_SETSIZE && (is_last || !CPU_COUNT(&one)); core++) {
        if (CPU_ISSET(core, &before)) {
            CPU_ZERO(&one);
            CPU_SET(core, &one);
        }
    }
    REQUIRE(sched_setaffinity(0, sizeof one, &one) == 0);
}

static void *take_steps(void *argument)
{
    crowd *all = argument;
    keep_to_core(true);
    fixture mine = attach_to(all->heap);
    sem_post(&all->ready);
    for (; !all->is_dismissed; all->ticket_count++)
        tn_gc_poll(mine.mutator);
    return NULL;
}

static void test_a_thread_that_collects_in_a_loop_starves_no_other(void)
{
    fixture *heap = fixture_create((tn_gc_options){0});
    root_numbered_nodes(heap, 0, 30000);
    crowd *all = crowd_start(heap, 1, take_steps, NULL);
    crowd_await(all);
    keep_to_core(false);
    for (size_t i = 0; i < scaled(20); i++) {
        size_t before = all->ticket_count;
        for (int j = 0; j < 3; j++)
            tn_gc_collect(heap->mutator, 2);
        assert_true(all->ticket_count > before);
    }
    crowd_finish(all);
    fixture_destroy(heap);
}

static atomic_int latecomer_id;

static void *attach_late(void *argument)
{
    crowd *all = argument;
    keep_to_core(true);
    tn_gc *elsewhere = TN_MUST(tn_gc_create(NULL));
    TN_MUST(tn_gc_attach(elsewhere)); /* a thread's first attach may sleep for other reasons */
    wait_blocked(&(fixture){.mutator = tn_gc_current(elsewhere)}, &all->go);
    latecomer_id = gettid();
    attach_to(all->heap);
    all->ticket_count++;
    tn_gc_destroy(elsewhere);
    return NULL;
}

static bool is_asleep(int thread_id)
{
    char text[256];
    (void)snprintf(text, sizeof text, "/proc/self/task/%d/stat", thread_id);
    FILE *status = TN_MUST(fopen(text, "r"));
    REQUIRE(fgets(text, sizeof text, status) && fclose(status) == 0);
    return strstr(text, ") S ");
}

static void await_latecomer(void *object, void *argument)
{
    (void)object;
    sem_post(&((crowd *)argument)->go);
    while (!latecomer_id || !is_asleep(latecomer_id))
        usleep(1000);
}

static void test_a_thread_that_waits_to_attach_goes_before_the_next_collection(void)
{
    fixture *heap = fixture_create((tn_gc_options){0});
    heap->roots[0] = new_node(heap, 0);
    crowd *all = crowd_start(heap, 1, attach_late, NULL);
    keep_to_core(false);
    tn_gc_walk(heap->mutator, await_latecomer, all);
    tn_gc_collect(heap->mutator, 1);
    assert_int_equal(all->ticket_count, 1);
    crowd_finish(all);
    fixture_destroy(heap);
}

static void *shake_and_set_errno(void *heap)
{
    shake_from_another_thread(heap);
    errno = EDOM;
    return heap;
}

static void test_a_blocked_thread_keeps_its_objects_and_delays_nothing(void)
{
    fixture *heap = fixture_create((tn_gc_options){.verify = true});
    struct node *chain = new_chain(heap, 1);
    assert_ptr_equal(tn_gc_blocking(heap->mutator, shake_and_set_errno, heap), heap);
    assert_int_equal(errno, EDOM);
    assert_true(stats_of(heap).compactions > 0);
    assert_true(chain_starts_at(chain, 1));
    fixture_destroy(heap);
}

typedef struct descent {
    fixture *heap;
    long depth;
} descent;

/* Foreign code, which calls back into code that calls foreign code. */
static void *call_back(void *argument)
{
    descent *outer = argument;
    tn_mutator *found = tn_gc_current(outer->heap->gc);
    for (int visit = 0; visit < 2 && outer->depth; visit++) {
        fixture mine = attach_to(outer->heap);
        REQUIRE(mine.mutator == found);
        struct node *chain = new_chain(&mine, outer->depth);
        shake(&mine);
        tn_gc_blocking(mine.mutator, call_back, &(descent){outer->heap, outer->depth - 1});
        REQUIRE(chain_starts_at(chain, outer->depth));
        tn_gc_detach(mine.mutator);
    }
    return shake_from_another_thread(outer->heap);
}

static void test_callbacks_find_their_mutator_enter_and_leave(void)
{
    fixture *heap = fixture_create((tn_gc_options){.verify = true});
    struct node *chain = new_chain(heap, 100);
    tn_gc_blocking(heap->mutator, call_back, &(descent){heap, 3});
    assert_true(chain_starts_at(chain, 100));
    fixture_destroy(heap);
}

typedef enum ending { RETURNS, EXITS, EXITS_IN_BAN, EXITS_BLOCKED, IS_CANCELLED } ending;

static void *exit_thread(void *unused)
{
    pthread_exit(unused);
}

/* Not in a wait, after which ThreadSanitizer would ignore the thread's locking. */
static void *cancel_thread(void *unused)
{
    pthread_cancel(pthread_self());
    pthread_testcancel();
    return unused;
}

/* It leaves a young object that only its own barrier knows of. */
static void *end_attached(void *argument)
{
    crowd *all = argument;
    fixture mine = attach_to(all->heap);
    attach_to(all->heap);
    size_t ticket = all->ticket_count++;
    struct node *node = new_node(&mine, (long)ticket);
    void **list = (void **)all->heap->roots[0];
    tn_store(mine.mutator, (void *)list, (void *)&list[ticket], node);
    ending how = (ending)(ticket % (IS_CANCELLED + 1));
    if (how == EXITS_IN_BAN)
        tn_gc_forbid(mine.mutator, "the last words");
    if (how >= EXITS_BLOCKED)
        tn_gc_blocking(mine.mutator, how == IS_CANCELLED ? cancel_thread : exit_thread, NULL);
    return how == RETURNS ? NULL : exit_thread(NULL);
}

static void test_a_thread_that_ends_attached_is_detached(void)
{
    fixture *heap = fixture_create((tn_gc_options){.verify = true});
    root_numbered_nodes(heap, 0, 40);
    collect(heap, 2);
    crowd *all = crowd_start(heap, 40, end_attached, NULL);
    while (all->ticket_count < 20)
        collect(heap, 1);
    crowd_finish(all);
    shake(heap);
    assert_true(nodes_are_numbered(heap, 0));
    fixture_destroy(heap); /* which refuses if any is still attached */
}

static pthread_key_t farewell_key;
static bool has_said_farewell;

static void say_farewell(void *heap)
{
    REQUIRE(tn_gc_current(((fixture *)heap)->gc));
    attach_and_shake(heap);
    has_said_farewell = true;
}

static void *set_key_and_end(void *heap)
{
    attach_to(heap);
    REQUIRE(pthread_setspecific(farewell_key, heap) == 0);
    return NULL;
}

static void test_key_destructors_run_before_the_detach(void)
{
    fixture *heap = fixture_create((tn_gc_options){0});
    REQUIRE(pthread_key_create(&farewell_key, say_farewell) == 0);
    join_blocked(heap, thread_start(set_key_and_end, heap));
    assert_true(has_said_farewell);
    fixture_destroy(heap);
}

static size_t release_count;

/* As close() would be. */
static void release_at_cancellation_point(tn_gc *gc, void *object)
{
    (void)gc;
    (void)object;
    pthread_testcancel();
    release_count++;
}

static void *collect_with_cancellation_pending(void *heap)
{
    fixture mine = attach_to(heap);
    tn_type file = tn_gc_define(
        mine.gc,
        &(tn_type_spec){.name = "file", .size = 8, .release = release_at_cancellation_point});
    for (int i = 0; i < 100; i++)
        TN_MUST(tn_new(mine.mutator, file));
    pthread_cancel(pthread_self());
    tn_gc_collect(mine.mutator, 2);
    pthread_testcancel();
    return NULL;
}

static void test_cancellation_waits_for_the_end_of_a_collection(void)
{
    fixture *heap = fixture_create((tn_gc_options){0});
    assert_ptr_equal(join_blocked(heap, thread_start(collect_with_cancellation_pending, heap)),
                     PTHREAD_CANCELED);
    fixture_destroy(heap);
    assert_int_equal(release_count, 100);
}

static void test_the_process_exits_while_threads_collect(void)
{
    fixture *heap = fixture_create((tn_gc_options){0});
    static crowd *volatile all;
    all = crowd_start(heap, 4, come_and_go, NULL);
    for (size_t i = 0; i < all->count; i++)
        pthread_detach(all->threads[i]);
    while (all->ticket_count < 20)
        tn_gc_poll(heap->mutator);
    exit(EXIT_SUCCESS);
}

/* Until the message has come, and for a while after, in which a second one would. */
static void *dawdle(void *argument)
{
    crowd *all = argument;
    REQUIRE(pthread_setname_np(pthread_self(), "dawdler") == 0);
    fixture mine = attach_to(all->heap);
    sem_post(&all->ready);
    while (lseek(STDERR_FILENO, 0, SEEK_END) == 0)
        usleep(10000);
    usleep(200000);
    tn_gc_detach(mine.mutator);
    return NULL;
}

static void collect_beside_dawdlers(void *unused)
{
    (void)unused;
    fixture *heap = fixture_create((tn_gc_options){.name = "busy"});
    crowd *all = crowd_start(heap, 2, dawdle, NULL);
    crowd_await(all);
    collect(heap, 2);
    crowd_finish(all);
    fixture_destroy(heap);
}

static void test_one_message_names_a_thread_that_holds_up_a_collection(void **state)
{
    (void)state;
    assert_child_says(collect_beside_dawdlers, NULL,
                      "(\"dawdler\") has kept a collection of heap \"busy\" waiting");
}

int main(void)
{
    /* Children first: ThreadSanitizer lets none start threads once the parent has a worker. */
    const struct CMUnitTest tests[] = {
        CHILD_TEST(test_a_loop_that_polls_lets_collections_run),
        CHILD_TEST(test_a_thread_that_collects_in_a_loop_starves_no_other),
        CHILD_TEST(test_a_thread_that_waits_to_attach_goes_before_the_next_collection),
        CHILD_TEST(test_a_blocked_thread_keeps_its_objects_and_delays_nothing),
        CHILD_TEST(test_callbacks_find_their_mutator_enter_and_leave),
        CHILD_TEST(test_a_thread_that_ends_attached_is_detached),
        CHILD_TEST(test_key_destructors_run_before_the_detach),
        CHILD_TEST(test_cancellation_waits_for_the_end_of_a_collection),
        CHILD_TEST(test_the_process_exits_while_threads_collect),
        cmocka_unit_test(test_one_message_names_a_thread_that_holds_up_a_collection),
        cmocka_unit_test(test_threads_attach_and_detach_during_collections),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
