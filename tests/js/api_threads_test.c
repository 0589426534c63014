/* Runtimes on threads at once, and moving between threads and fibers. */
#include "api_fixture.h"
#include "support/thread.h"

#include <sys/mman.h>
#include <ucontext.h>

/* It reaches each library that the engine uses. */
static const char work[] =
    "var total = total || 0;"
    "for (let i = 0; i < 20; i++) {"
    "  const bytes = new Uint8Array(100).fill(i), big = 7n ** 200n / 7n ** 199n;"
    "  const copy = JSON.parse(JSON.stringify({text: 'e\\u0301'.normalize() + i / 4}));"
    "  total += bytes[99] + Number(big) + +/[\\d.]+/u.exec(copy.text) + new Date(2000, 0, i + "
    "1).getDate();"
    "}"
    "total";
static const double work_total = 190 + 140 + 47.5 + 210;

static const char runaway[] =
    "function dive() { [1].forEach(dive) } try { dive() } catch (e) { e instanceof RangeError }";

static void work_once(tn_js *js, int round)
{
    double total;
    REQUIRE(tn_js_to_number(js, run(js, work), &total) && total == round * work_total);
    tn_js_collect(js);
}

static void *work_alone(void *barrier)
{
    pthread_barrier_wait(barrier);
    for (int i = 0; i < 2; i++) {
        tn_js *js = TN_MUST(tn_js_create(NULL));
        work_once(js, 1);
        work_once(js, 2);
        tn_js_destroy(js);
    }
    return NULL;
}

static void runtimes_run_on_threads_at_once(void **state)
{
    (void)state;
    enum { THREAD_COUNT = 4 };
    pthread_barrier_t barrier;
    assert_int_equal(pthread_barrier_init(&barrier, NULL, THREAD_COUNT), 0);
    thread_run_many(THREAD_COUNT, work_alone, &barrier, 0);
    pthread_barrier_destroy(&barrier);
}

static tn_js_value ask_other(tn_js *js, const tn_js_arguments *arguments)
{
    tn_js *other = arguments->context;
    tn_js_value answer = run(other, tn_js_to_text(js, arguments->values[0], NULL));
    tn_js_collect(other);
    tn_js_collect(js);
    return tn_js_string(js, outcome_of(other, answer));
}

static void one_thread_uses_two_runtimes(tn_js *js)
{
    tn_js *other = tn_js_create(NULL);
    set_global(js, "ask", tn_js_new_function(js, "ask", ask_other, other));
    assert_evaluates(js, "[ask('typeof ask'), ask('throw 1')]", "[ \"'undefined'\", 'throws 1' ]");
    tn_js_destroy(other);
    work_once(js, 1);
}

/* ---- Moving ---- */

typedef struct traveller {
    tn_js *js;
    tn_js_handle *luggage;
    int round;
} traveller;

static void visit(traveller *self)
{
    tn_js *js = self->js;
    work_once(js, ++self->round);
    REQUIRE(evaluates_to(js, runaway, "true"));
    tn_js_value count =
        run_with(js, "counter => counter.next().value", tn_js_handle_get(js, self->luggage));
    REQUIRE(count == tn_js_number(self->round));
}

static traveller new_traveller(void)
{
    tn_js *js = TN_MUST(tn_js_create(&(tn_js_options){.stack_bytes = 64 * KIB}));
    return (traveller){
        js, tn_js_handle_create(js, run(js, "(function* () { for (let i = 1;; i++) yield i })()")),
        0};
}

static void *visit_thread(void *argument)
{
    traveller *self = argument;
    REQUIRE(tn_js_enter(self->js, NULL));
    visit(self);
    tn_js_leave(self->js);
    return NULL;
}

static void *destroy_runtime(void *js)
{
    tn_js_destroy(js);
    return NULL;
}

static void a_runtime_moves_between_threads(void **state)
{
    (void)state;
    traveller self = new_traveller();
    tn_js_leave(self.js);
    for (int i = 0; i < 2; i++) {
        thread_run(visit_thread, &self);
        visit_thread(&self);
    }
    assert_int_equal(self.round, 4);
    thread_run(destroy_runtime, self.js);
}

/* ---- Fibers ---- */

enum { FIBER_STACK_BYTES = 256 << 10 };

/* NOLINTBEGIN(bugprone-reserved-identifier): present only under AddressSanitizer */
__attribute__((weak)) void __sanitizer_start_switch_fiber(void **fake, const void *low,
                                                          size_t size);
__attribute__((weak)) void __sanitizer_finish_switch_fiber(void *fake, const void **low,
                                                           size_t *size);
/* NOLINTEND(bugprone-reserved-identifier) */

static struct {
    traveller traveller;
    tn_fiber *fiber;
    void *stack;
    ucontext_t inside, outside;
    const void *outside_stack;
    size_t outside_size;
    bool is_done;
} trip;

static void note_arrival(void *fake_frames, bool is_inside)
{
    if (__sanitizer_finish_switch_fiber)
        __sanitizer_finish_switch_fiber(fake_frames, is_inside ? &trip.outside_stack : NULL,
                                        is_inside ? &trip.outside_size : NULL);
}

static void swap(void *to)
{
    bool goes_in = to == &trip.inside;
    void *fake_frames = NULL;
    if (__sanitizer_start_switch_fiber)
        __sanitizer_start_switch_fiber(&fake_frames, goes_in ? trip.stack : trip.outside_stack,
                                       goes_in ? FIBER_STACK_BYTES : trip.outside_size);
    REQUIRE(swapcontext(goes_in ? &trip.outside : &trip.inside, to) == 0);
    note_arrival(fake_frames, !goes_in);
}

static tn_js_value suspend(tn_js *js, const tn_js_arguments *arguments)
{
    tn_js_value local = tn_js_new_array(js, arguments->count, arguments->values);
    tn_fiber_switch(tn_gc_current(tn_js_gc(js)), NULL, swap, &trip.outside);
    REQUIRE(tn_js_enter(js, trip.stack));
    visit(&trip.traveller);
    return local;
}

static void fiber_main(void)
{
    note_arrival(NULL, true);
    tn_js *js = trip.traveller.js;
    REQUIRE(tn_js_enter(js, trip.stack));
    REQUIRE(tn_js_define_function(js, tn_js_global(js), "suspend", suspend));
    REQUIRE(evaluates_to(
        js, "try { throw ['a', 'b', 'c'].map(x => suspend(x + x)[0]) } catch (e) { e }",
        "[ 'aa', 'bb', 'cc' ]"));
    trip.is_done = true;
    tn_fiber_switch(tn_gc_current(tn_js_gc(js)), NULL, swap, &trip.outside);
}

static void *resume_fiber(void *js)
{
    REQUIRE(tn_js_enter(js, NULL));
    tn_fiber_switch(tn_gc_current(tn_js_gc(js)), trip.fiber, swap, &trip.inside);
    tn_js_leave(js);
    return NULL;
}

static void a_script_on_a_fiber_is_resumed_by_other_threads(void **state)
{
    (void)state;
    trip.traveller = new_traveller();
    tn_js *js = trip.traveller.js;
    trip.stack =
        mmap(NULL, FIBER_STACK_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert_ptr_not_equal(trip.stack, MAP_FAILED);
    trip.fiber =
        tn_fiber_register(tn_gc_current(tn_js_gc(js)), trip.stack, FIBER_STACK_BYTES, NULL);
    assert_int_equal(getcontext(&trip.inside), 0);
    trip.inside.uc_stack = (stack_t){.ss_sp = trip.stack, .ss_size = FIBER_STACK_BYTES};
    makecontext(&trip.inside, fiber_main, 0);
    trip.inside.uc_stack = (stack_t){0}; /* or AddressSanitizer clears its shadow at each switch */
    tn_js_leave(js);

    while (!trip.is_done)
        thread_run(resume_fiber, js);
    assert_true(tn_js_enter(js, NULL));
    tn_fiber_unregister(tn_gc_current(tn_js_gc(js)), trip.fiber);
    visit(&trip.traveller);
    assert_int_equal(trip.traveller.round, 4);
    tn_js_destroy(js);
    munmap(trip.stack, FIBER_STACK_BYTES);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(runtimes_run_on_threads_at_once),
        API_TEST(one_thread_uses_two_runtimes),
        cmocka_unit_test(a_runtime_moves_between_threads),
        cmocka_unit_test(a_script_on_a_fiber_is_resumed_by_other_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
