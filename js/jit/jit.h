/* The optimizing compiler.
 *
 *   policy.c     decides what to compile, when the interpreter finds something hot
 *   jobs.c       takes each compilation through its three steps:
 *     build/       bytecode and feedback to a graph (graph/), on the script's thread
 *     passes/ and backend/   the graph to machine code, on a worker
 *     and back on the script's thread, installs that unless an assumption has failed meanwhile
 *   exits.c      rebuilds the interpreter's frames when a guard fails
 *   helpers.c    what compiled code calls
 *
 * interp/tiers.h says how the two tiers call each other, and runtime/compiled.h how code is
 * discarded.
 */
#ifndef JS_JIT_JIT_H
#define JS_JIT_JIT_H

#include "runtime/state.h"

/* For rt->find_compiled. */
const void *js_find_compiled(js_runtime *rt, uint32_t entry);

/* Before the runtime is destroyed. Waits for any worker. */
void js_stop_jit(js_runtime *rt);

#endif
