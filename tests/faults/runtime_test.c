/* Making a runtime, running each script of the workout in one, and naming its objects. */
#include "engine.h"

enum { MOST_SCENARIOS = 64 };

static void create_and_run(void)
{
    if (runtime || granted(runtime = limited_runtime(64 * MIB)))
        run_script("new Uint8Array(1 << 20).length + 1", "1048577");
}

static const exercise *script;

static void start_exercise(const void *chosen)
{
    script = chosen;
    runtime = TN_MUST(limited_runtime(0));
}

static void run_exercise(void)
{
    run_script(script->source, script->gives);
}

static void start_with_closures(const void *unused)
{
    (void)unused;
    runtime = TN_MUST(limited_runtime(0));
    run_script("var kept = [1, 2, 3].map(n => () => () => n); kept[2]()()", "3");
}

static void check_written(bool is_written)
{
    REQUIRE(is_written || errno);
    if (!is_written)
        note_refusal();
}

/* Both call back into the engine for names. */
static void inspect(void)
{
    check_written(tn_snapshot_write(tn_gc_current(tn_js_gc(runtime)), "/dev/null"));
    run_script("(function named() { return new Array(40000).fill(kept).length })()", "40000");
    check_written(tn_profile_write("/dev/null"));
}

int main(void)
{
    static char names[MOST_SCENARIOS][64];
    scenario all[MOST_SCENARIOS] = {
        {"a new runtime", NULL, NULL, create_and_run, destroy_runtime, .least_calls = 10,
         .least_allocations = 500, .engine_kinds = FAULT_OBJECT | FAULT_BLOCK},
        {"names", NULL, start_with_closures, inspect, destroy_runtime, .least_calls = 40,
         .least_allocations = 20, .engine_kinds = FAULT_BLOCK, .is_sampled = true},
    };
    size_t count = 2;
    for (const exercise *next = workout(); next->name; next++) {
        for (int interrupts = 0; interrupts < 2; interrupts++, count++) {
            REQUIRE(count < MOST_SCENARIOS);
            (void)snprintf(names[count], sizeof *names, "%s%s", next->name,
                           interrupts ? ", interrupted" : "");
            all[count] = (scenario){names[count],
                                    next,
                                    start_exercise,
                                    run_exercise,
                                    destroy_runtime,
                                    .least_allocations = 50,
                                    .engine_kinds = FAULT_OBJECT | FAULT_BLOCK,
                                    .instead = interrupts ? interrupt_runtime : NULL};
        }
    }
    return sweep_all(all, count);
}
