/* The depth limit and interrupts, in compiled code. */
#include "api_fixture.h"
#include "interrupter.h"
#include "support/thread.h"

#include <stdlib.h>

/* ---- Depth ---- */

enum { C_STACK_BYTES = 512 << 10 };

/* Each makes `down` recurse for ever, and counts the levels in `depth`. */
static const char *const recursions[] = {
    "function down() { depth++; down() }",
    "function down(a, b, c) { depth++; return down(a) + 1.5 }",
    "function down() { depth++; down(1, 2, 3, 4, 5, 6, 7, 8) }",
    "function down() { depth++; down.apply(this, arguments) }",
    "function down() { depth++; new down }",
    "var pass = f => f(), down = () => { depth++; pass(down) }",
    "var o = {get x() { depth++; return this.x }}, down = () => o.x",
    "function down() { try { depth++; down() } finally { depth += 0 } }",
};

static double depth_reached(const char *jit, size_t stack_bytes, const char *recursion)
{
    tn_js *js = TN_MUST(tn_js_create(&(tn_js_options){.jit = jit, .stack_bytes = stack_bytes}));
    assert_true(tn_js_enter(js, (char *)__builtin_frame_address(0) - C_STACK_BYTES));
    assert_true(run(js, recursion));
    double depth = 0;
    for (int round = 0; round < 3; round++) {
        assert_evaluates(js, "var depth = 0; try { down() } catch (error) { error.name }",
                         "'RangeError'");
        depth = strtod(outcome_of(js, run(js, "depth")), NULL);
    }
    tn_js_destroy(js);
    return depth;
}

/* An inlined call is checked only once it gets a header, so a few more may start. The larger stack
 * outlasts the C stack. */
static void recursion_ends_where_the_interpreters_does(void **state)
{
    (void)state;
    enum { MOST_INLINED_LEVELS = 8 };
    const size_t sizes[] = {256 * KIB, 2 * MIB};
    for (size_t i = 0; i < COUNT_OF(recursions) * COUNT_OF(sizes); i++) {
        const char *recursion = recursions[i / COUNT_OF(sizes)];
        size_t stack_bytes = sizes[i % COUNT_OF(sizes)];
        double interpreted = depth_reached("off", stack_bytes, recursion),
               compiled = depth_reached("eager", stack_bytes, recursion);
        if (interpreted < 1000 || compiled < interpreted ||
            compiled > interpreted + MOST_INLINED_LEVELS)
            fail_msg("%s: %g levels, but %g when compiled", recursion, interpreted, compiled);
    }
}

/* ---- Interrupts ---- */

static void another_thread_stops_compiled_code(tn_js *js)
{
    static const char *const actions[] = {
        "for (;;);",
        "for (let x = 0.5; ; x = -x);",
        "outer: for (;;) for (;;) continue outer",
        "for (;;) switch (1) { case 1: continue }",
        "for (;;) try { throw 1 } catch {}",
        "for (;;) try { continue } finally {}",
        "const spin = n => { while (n); }; for (let i = 0; ; i++) spin(i > 99)",
        "(function fork(n) { return n ? fork(n - 1) + fork(n - 1) : 1 })(99)",
        "(function f() { try { f() } finally { f() } })()",
        "const o = {n: 99, get x() { if (this.n--) this.x, this.x; this.n++ }}; o.x",
        "for (const n of function* () { for (;;) yield }());",
    };
    for (size_t i = 0; i < COUNT_OF(actions); i++) {
        char source[512];
        snprintf(source, sizeof source,
                 "var went_on = false; try { start(); %s } finally { went_on = true }", actions[i]);
        pthread_t thread = interrupt_after_start(js, 20000);
        assert_false(run(js, source));
        thread_join(thread);
        assert_false(tn_js_catch(js));
        tn_js_resume(js);
        assert_evaluates(js, "went_on", "false");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(recursion_ends_where_the_interpreters_does),
        API_TEST_WITH(another_thread_stops_compiled_code, .jit = "eager"),
        API_TEST_WITH(another_thread_stops_compiled_code, .jit = "eager,deopt=50"),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
