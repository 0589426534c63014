/* The order of the passes. */
#include "jit/passes/passes.h"

enum { MOST_ESCAPE_ROUNDS = 3 }; /* each frees the cells that only the last one's held */

static bool is_on(const jit_graph *graph, js_pass pass)
{
    return !(graph->options.passes_off >> pass & 1);
}

static void finish(jit_graph *graph, const char *stage, bool has_reps)
{
    if (graph->options.prints_ir)
        jit_print(graph, stage, stdout);
    if (graph->options.verifies)
        jit_verify(graph, stage, has_reps);
}

static void run(jit_graph *graph, js_pass pass, void (*work)(jit_graph *), bool has_reps)
{
    if (is_on(graph, pass)) {
        work(graph);
        finish(graph, js_pass_names[pass], has_reps);
    }
}

void jit_optimize(jit_graph *graph)
{
    jit_tidy(graph);
    finish(graph, "building", false);
    run(graph, JS_PASS_REDUNDANCY, jit_remove_redundancy, false);
    run(graph, JS_PASS_DEAD_CODE, jit_remove_dead_code, false);
    for (int round = 0; round < MOST_ESCAPE_ROUNDS; round++) {
        if (!is_on(graph, JS_PASS_ESCAPE) || !jit_remove_allocations(graph))
            break;
        finish(graph, js_pass_names[JS_PASS_ESCAPE], false);
        run(graph, JS_PASS_REDUNDANCY, jit_remove_redundancy, false);
        run(graph, JS_PASS_DEAD_CODE, jit_remove_dead_code, false);
    }

    bool unboxes = is_on(graph, JS_PASS_UNBOXING);
    if (unboxes)
        jit_unbox_phis(graph);
    jit_convert_inputs(graph);
    finish(graph, unboxes ? js_pass_names[JS_PASS_UNBOXING] : "conversion", true);

    run(graph, JS_PASS_HOISTING, jit_hoist, true);
    run(graph, JS_PASS_BARRIERS, jit_remove_barriers, true);
    run(graph, JS_PASS_DEAD_CODE, jit_remove_dead_code, true);
    run(graph, JS_PASS_FUSION, jit_fuse_loads, true);
}
