/* longjmp out of each kind of scope, with tn_gc_save and tn_gc_restore. */
#include "coroutine.h"

#include "support/test.h"

static fixture *heap;
static coroutine *top, *left_fiber;
static jmp_buf handler; /* off the stack, where the collector does not look */
static _Atomic enum { NO_SHAKE, SHAKE_PLANNED, SHAKE_DUE } shake_before_restore;

static void *jump(void *unused)
{
    (void)unused;
    longjmp(handler, 1);
}

static NOINLINE void attempt(void *(*body)(void *))
{
    tn_gc_state saved = tn_gc_save(heap->mutator);
    if (!setjmp(handler)) {
        body(NULL);
        require_failed("a jump", __FILE__, __LINE__);
    }
    if (left_fiber)
        coroutine_arrive(top);
    if (shake_before_restore) {
        scrub_stack();
        shake_before_restore = SHAKE_DUE;
        while (shake_before_restore) /* a call would save the registers again */
            continue;
    }
    tn_gc_restore(heap->mutator, &saved);
    if (left_fiber)
        coroutine_destroy(left_fiber); /* which refuses if it counts as running */
    left_fiber = NULL;
}

static void *in_bans(void *unused)
{
    TN_GC_FORBID(heap->mutator);
    tn_gc_forbid(heap->mutator, "inner");
    return jump(unused);
}

static void *in_attaches(void *unused)
{
    attach_to(heap);
    attach_to(heap);
    return jump(unused);
}

static void *in_blocking_call(void *unused)
{
    return tn_gc_blocking(heap->mutator, jump, unused);
}

static void *in_callback(void *unused)
{
    return tn_gc_blocking(heap->mutator, in_attaches, unused);
}

static void *attach_and_block(void *unused)
{
    attach_to(heap);
    return in_blocking_call(unused);
}

static void *in_blocking_call_of_callback(void *unused)
{
    return tn_gc_blocking(heap->mutator, attach_and_block, unused);
}

static void *jump_off_fiber(void *self)
{
    left_fiber = self;
    left_fiber->is_done = true;
    coroutine_depart(left_fiber, top);
    longjmp(handler, 1);
}

static void leave_fiber(coroutine *self)
{
    if (self->number)
        tn_gc_blocking(heap->mutator, jump_off_fiber, self);
    jump_off_fiber(self);
}

static void *in_fiber(void *unused)
{
    resume(top, coroutine_create(heap, leave_fiber, 0));
    return unused;
}

static void *in_blocking_call_of_fiber(void *unused)
{
    resume(top, coroutine_create(heap, leave_fiber, 1));
    return unused;
}

static size_t finalized_count;

static void finalize_and_jump(tn_mutator *mutator, void *object, void *context)
{
    (void)mutator;
    (void)object;
    finalized_count++;
    in_bans(context);
}

static void *run_finalizers(void *unused)
{
    tn_gc_run_finalizers(heap->mutator);
    return unused;
}

static void *destroy_heap(void *unused)
{
    tn_gc_destroy(heap->gc);
    return unused;
}

static int set_up(void **state)
{
    (void)state;
    heap = fixture_create((tn_gc_options){.verify = true});
    top = coroutine_of_thread(heap);
    return 0;
}

/* One detach must end the one attach. */
static int tear_down(void **state)
{
    (void)state;
    tn_gc_detach(heap->mutator);
    bool is_attached = tn_gc_current(heap->gc);
    tn_gc_destroy(heap->gc);
    free(top);
    free(heap);
    return is_attached;
}

static void test_a_jump_leaves_each_kind_of_scope(void **state)
{
    (void)state;
    void *(*const bodies[])(void *) = {in_bans,
                                       in_attaches,
                                       in_blocking_call,
                                       in_callback,
                                       in_blocking_call_of_callback,
                                       in_fiber,
                                       in_blocking_call_of_fiber};
    for (size_t i = 0; i < 2 * COUNT_OF(bodies); i++) {
        struct node *chain = new_chain(heap, (long)i);
        attempt(bodies[i / 2]);
        shake(heap);
        tn_gc_blocking(heap->mutator, shake_from_another_thread, heap);
        assert_true(chain_starts_at(chain, (long)i));
    }
}

static void *catch_inside(void *unused)
{
    attempt(in_attaches);
    shake_from_another_thread(heap); /* so it is blocked again */
    attach_to(heap);
    attempt(in_callback);
    shake(heap);
    tn_gc_detach(heap->mutator);
    shake_from_another_thread(heap);
    return unused;
}

static void test_scopes_from_before_the_save_go_on(void **state)
{
    (void)state;
    struct node *chain = new_chain(heap, 1);
    tn_gc_blocking(heap->mutator, catch_inside, NULL);
    tn_gc_forbid(heap->mutator, "outer");
    attempt(in_bans);
    tn_gc_permit(heap->mutator);
    shake(heap);
    assert_true(chain_starts_at(chain, 1));
}

static void *shake_when_due(void *unused)
{
    while (shake_before_restore != SHAKE_DUE)
        usleep(1000);
    attach_and_shake(heap);
    shake_before_restore = NO_SHAKE;
    return unused;
}

/* Until the restore, collections go on while the frames that the blocking call froze are being
 * overwritten. Those were the only copy of the registers of this function. */
static void test_registers_outlast_the_frames_that_a_jump_left(void **state)
{
    (void)state;
    static pthread_t shaker;
    shake_before_restore = SHAKE_PLANNED;
    shaker = thread_start(shake_when_due, NULL);
    struct node *a = new_chain(heap, 1), *b = new_chain(heap, 2), *c = new_chain(heap, 3);
    struct node *d = new_chain(heap, 4), *e = new_chain(heap, 5), *f = new_chain(heap, 6);
    scrub_stack();
    attempt(in_blocking_call);
    join_blocked(heap, shaker);
    assert_true(chain_starts_at(a, 1) && chain_starts_at(b, 2) && chain_starts_at(c, 3));
    assert_true(chain_starts_at(d, 4) && chain_starts_at(e, 5) && chain_starts_at(f, 6));
}

static void test_a_jump_out_of_a_finalizer_loses_no_other(void **state)
{
    (void)state;
    enum { COUNT = 50 };
    for (int i = 0; i < COUNT; i++)
        assert_true(tn_set_finalizer(heap->mutator, new_node(heap, i), finalize_and_jump, NULL));
    collect(heap, 2);
    for (int i = 0; i < COUNT - STRAY_PINS; i++) {
        attempt(run_finalizers);
        collect(heap, i % 3);
    }
    assert_int_equal(finalized_count, COUNT - STRAY_PINS);
    for (int i = 0; i < STRAY_PINS; i++)
        attempt(destroy_heap);
    assert_int_equal(finalized_count, COUNT);
}

#define JUMP_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        JUMP_TEST(test_a_jump_leaves_each_kind_of_scope),
        JUMP_TEST(test_scopes_from_before_the_save_go_on),
        JUMP_TEST(test_a_jump_out_of_a_finalizer_loses_no_other),
        JUMP_TEST(test_registers_outlast_the_frames_that_a_jump_left),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
