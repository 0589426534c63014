/* From bytecode and its feedback to a graph, in one pass, on the script's own thread. */
#ifndef JS_JIT_BUILD_BUILD_H
#define JS_JIT_BUILD_BUILD_H

#include "jit/graph/graph.h"
#include "runtime/memory.h"

/* What the graph takes from the heap. Both are for a C local. */
typedef struct jit_references {
    js_list cells;       /* those that JIT_CELL numbers, and the pinned ones that it embeds */
    js_list assumptions; /* pairs, as in js_compiled */
} jit_references;

/* Fills `graph`, which has its zone, escape and options. It runs no script, but may allocate. */
void jit_build(js_runtime *rt, jit_graph *graph, js_code *code, uint32_t entry,
               jit_references *references);

#endif
