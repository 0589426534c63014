/* The passes over a graph. Each takes a tidy graph and leaves one. */
#ifndef JS_JIT_PASSES_PASSES_H
#define JS_JIT_PASSES_PASSES_H

#include "jit/graph/graph.h"

/* Removes what has been computed, loaded or tested already, and the branches that cannot be taken.
 */
void jit_remove_redundancy(jit_graph *graph);

/* Leaves out the cells that only this code sees. Returns whether there was one. */
bool jit_remove_allocations(jit_graph *graph);

/* Gives the phis that only ever hold numbers the form of those. */
void jit_unbox_phis(jit_graph *graph);

/* Converts each input to the form that its user needs. It cannot be switched off. */
void jit_convert_inputs(jit_graph *graph);

/* Moves what is the same in every iteration out of its loop. */
void jit_hoist(jit_graph *graph);

/* Drops the barrier from the stores that need none. */
void jit_remove_barriers(jit_graph *graph);

void jit_remove_dead_code(jit_graph *graph);

/* Lets a test read memory itself, in place of a load that nothing else uses. It comes last. */
void jit_fuse_loads(jit_graph *graph);

/* Runs those that the graph's options leave on. */
void jit_optimize(jit_graph *graph);

#endif
