/* What is said of each misuse of threads, bans and fibers. */
#include "coroutine.h"
#include "message.h"

static fixture *heap, *other;
static char spare_stack[4096];

static void *nothing(void *unused)
{
    return unused;
}

static void *allocate(void *unused)
{
    new_node(heap, 0);
    return unused;
}

static void *poll_once(void *unused)
{
    tn_gc_poll(heap->mutator);
    return unused;
}

static void *collect_all(void *unused)
{
    tn_gc_collect(heap->mutator, 2);
    return unused;
}

static void *collect_other_heap(void *unused)
{
    tn_gc_collect(other->mutator, 2);
    return unused;
}

static void *block(void *unused)
{
    return tn_gc_blocking(heap->mutator, nothing, unused);
}

static void *attach(void *unused)
{
    attach_to(heap);
    return unused;
}

static void *detach(void *unused)
{
    tn_gc_detach(heap->mutator);
    return unused;
}

static void *forbid(void *unused)
{
    tn_gc_forbid(heap->mutator, "the parser");
    return unused;
}

static void *permit(void *unused)
{
    tn_gc_permit(heap->mutator);
    return unused;
}

static void *destroy(void *unused)
{
    tn_gc_destroy(heap->gc);
    return unused;
}

static tn_gc_state saved;

static void *restore(void *unused)
{
    tn_gc_restore(heap->mutator, &saved);
    return unused;
}

static void *leave_callback_in_ban(void *unused)
{
    return detach(forbid(attach(unused)));
}

static void *allocate_after_callback(void *unused)
{
    return allocate(detach(allocate(attach(unused))));
}

static tn_fiber *new_fiber(const fixture *in, void *owner)
{
    return tn_fiber_register(in->mutator, spare_stack, sizeof spare_stack, owner);
}

static void *register_fiber(void *unused)
{
    new_fiber(heap, NULL);
    return unused;
}

static void *register_foreign_owner(void *unused)
{
    new_fiber(heap, new_node(other, 0));
    return unused;
}

static void *switch_to_foreign_fiber(void *unused)
{
    tn_fiber_switch(heap->mutator, new_fiber(other, NULL), NULL, NULL);
    return unused;
}

static void *unregister_foreign_fiber(void *unused)
{
    tn_fiber_unregister(heap->mutator, new_fiber(other, NULL));
    return unused;
}

static coroutine *running;

static void *switch_to_running(void *unused)
{
    tn_fiber_switch(heap->mutator, running ? running->fiber : NULL, NULL, NULL);
    return unused;
}

static void *unregister_running(void *unused)
{
    tn_fiber_unregister(heap->mutator, running->fiber);
    return unused;
}

/* ---- Where an act takes place ---- */

static thread_body *act;

static void plainly(void)
{
    act(NULL);
}

static void in_ban(void)
{
    act(forbid(NULL));
}

static void in_scoped_ban(void)
{
    TN_GC_FORBID(heap->mutator);
    act(NULL);
}

static void blocked(void)
{
    tn_gc_blocking(heap->mutator, act, NULL);
}

static void on_other_thread(void)
{
    thread_run(act, NULL);
}

static void act_in_fiber(coroutine *self)
{
    act(self);
}

static void on_fiber(void)
{
    resume(coroutine_of_thread(heap), running = coroutine_create(heap, act_in_fiber, 0));
}

static void on_unknown_stack(void)
{
    coroutine *self = coroutine_of_thread(heap);
    self->peer = coroutine_unregistered(heap, act_in_fiber);
    coroutine_swap(self);
}

static void act_in_visit(void *object, void *context)
{
    (void)object;
    act(context);
}

static void in_walk(void)
{
    tn_gc_walk(heap->mutator, act_in_visit, NULL);
}

#define BANNED "collection is forbidden, by \"the parser\""
#define BLOCKED "inside tn_gc_blocking without tn_gc_attach"
#define FOREIGN "a thread other than the one that attached it"

typedef struct misuse {
    const char *name;
    void (*place)(void);
    thread_body *act;
    const char *message;
} misuse;

#define MISUSE(place, act, message)          \
    {                                        \
#act " " #place, place, act, message \
    }

static misuse misuses[] = {
    MISUSE(in_ban, allocate, BANNED),
    MISUSE(in_ban, poll_once, BANNED),
    MISUSE(in_ban, collect_all, BANNED),
    MISUSE(in_ban, collect_other_heap, BANNED),
    MISUSE(in_ban, block, BANNED),
    MISUSE(in_ban, detach, BANNED),
    MISUSE(in_scoped_ban, allocate, "thread_misuse_test.c:"),
    MISUSE(plainly, permit, "no tn_gc_forbid to end"),
    MISUSE(blocked, leave_callback_in_ban, BANNED),
    MISUSE(blocked, allocate, BLOCKED),
    MISUSE(blocked, allocate_after_callback, BLOCKED),
    MISUSE(blocked, block, BLOCKED),
    MISUSE(blocked, detach, BLOCKED),
    MISUSE(blocked, register_fiber, BLOCKED),
    MISUSE(blocked, attach, "attached more often than it detached"),
    MISUSE(in_walk, allocate, "inside one of the collector's callbacks"),
    MISUSE(in_walk, attach, "tn_gc_attach was called inside one of the collector's callbacks"),
    MISUSE(on_other_thread, collect_all, FOREIGN),
    MISUSE(on_other_thread, detach, FOREIGN),
    MISUSE(on_other_thread, forbid, FOREIGN),
    MISUSE(on_other_thread, permit, FOREIGN),
    MISUSE(on_other_thread, restore, FOREIGN),
    MISUSE(on_other_thread, switch_to_running, FOREIGN),
    MISUSE(on_other_thread, destroy, "another thread is still attached"),
    MISUSE(plainly, register_foreign_owner, "is not an object of collected heap"),
    MISUSE(plainly, switch_to_foreign_fiber, "tn_fiber_switch: the fiber is another heap's"),
    MISUSE(plainly, unregister_foreign_fiber, "tn_fiber_unregister: the fiber is another heap's"),
    MISUSE(plainly, switch_to_running, "running already"),
    MISUSE(on_fiber, switch_to_running, "running already"),
    MISUSE(on_fiber, unregister_running, "the fiber is running"),
    MISUSE(on_fiber, detach, "while it was running one of that heap's fibers"),
    MISUSE(on_fiber, destroy, "while it was running one of that heap's fibers"),
    MISUSE(on_unknown_stack, collect_all, "a fiber needs tn_fiber_register"),
};

static void commit(void *argument)
{
    const misuse *wrong = argument;
    heap = fixture_create((tn_gc_options){0});
    other = fixture_create((tn_gc_options){0});
    heap->roots[0] = new_node(heap, 0);
    saved = tn_gc_save(heap->mutator);
    act = wrong->act;
    wrong->place();
}

static void test_misuse(void **state)
{
    assert_child_stops(commit, *state, ((misuse *)*state)->message);
}

static void register_no_stack(void *unused)
{
    heap = fixture_create((tn_gc_options){0});
    assert_refused(tn_fiber_register(heap->mutator, unused, 4096, NULL), EINVAL);
}

static void test_a_fiber_needs_a_stack(void **state)
{
    (void)state;
    assert_child_says(register_no_stack, NULL, "its stack is NULL or empty");
}

static void test_a_ban_holds_off_another_threads_collection(void **state)
{
    (void)state;
    heap = fixture_create((tn_gc_options){0});
    pthread_t collector;
    {
        TN_GC_FORBID(heap->mutator);
        TN_GC_FORBID(heap->mutator);
        collector = thread_start(attach_and_shake, heap);
        usleep(100000);
        assert_int_equal(collection_count(heap), 0);
    }
    while (!collection_count(heap))
        tn_gc_poll(heap->mutator);
    join_blocked(heap, collector);
    fixture_destroy(heap);
}

int main(void)
{
    struct CMUnitTest tests[COUNT_OF(misuses) + 2] = {
        [COUNT_OF(misuses)] = cmocka_unit_test(test_a_fiber_needs_a_stack),
        cmocka_unit_test(test_a_ban_holds_off_another_threads_collection)};
    for (size_t i = 0; i < COUNT_OF(misuses); i++)
        tests[i] = (struct CMUnitTest){
            .name = misuses[i].name, .test_func = test_misuse, .initial_state = &misuses[i]};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
