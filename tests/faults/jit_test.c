/* The compiler to machine code. Whatever it is refused, the interpreter gives the same answer. */
#include "engine.h"

/* Inlining, a loop that is entered midway, an object that escapes only at an exit, an assumption
 * that fails, and a pattern. */
static const char functions[] =
    "var scale = 2, pair = (a, b) => ({a, b}),"
    "  sum = (n, step) => { let total = 0;"
    "    for (let i = 0; i < n; i++) { const p = pair(i, step); total += p.a * scale + p.b }"
    "    return total },"
    "  matches = n => { let count = 0; while (n--) count += /a+b/.test('caab'); return count },"
    "  all = n => (scale = 2, [sum(n, 1), sum(2, 'x'), (scale = 3, sum(2, 1)), matches(n)].join())";

static bool has_machine_code(void)
{
    return tn_usage_read(tn_js_budget(runtime)).code.bytes > 0;
}

static void start(const void *options)
{
    runtime = TN_MUST(tn_js_create(&(tn_js_options){.jit = options}));
    run_script(functions, "undefined");
}

static void start_watching_zones(const void *options)
{
    watch_zones();
    start(options);
}

static void run_briefly(void)
{
    run_script("all(10)", "100,00x2x,5,10");
    REQUIRE(plan_struck() || has_machine_code());
}

static void run_until_hot(void)
{
    run_script("all(3000)", "9000000,00x2x,5,3000");
}

int main(void)
{
    static const scenario all[] = {
        {"eagerly", "eager", start_watching_zones, run_briefly, destroy_runtime, .least_calls = 10,
         .least_allocations = 300, .engine_kinds = FAULT_ZONE | FAULT_BLOCK | FAULT_OBJECT,
         .has_code = true},
        {"on a worker", NULL, start, run_until_hot, destroy_runtime, .least_calls = 5,
         .least_allocations = 10, .has_code = true, .has_workers = true},
    };
    return sweep_all(all, COUNT_OF(all));
}
