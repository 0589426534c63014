/* What memory is known to hold at one point of the graph. */
#ifndef JS_JIT_PASSES_MEMORY_H
#define JS_JIT_PASSES_MEMORY_H

#include "jit/graph/graph.h"

enum { JIT_MEMORY_SIZE = 47 };

/* The loads and stores whose values are still there, the oldest first. */
typedef struct jit_memory {
    size_t count;
    jit_node *accesses[JIT_MEMORY_SIZE];
} jit_memory;

/* From the jit_memory that each earlier predecessor has as its notes. */
void jit_memory_enter(jit_memory *memory, const jit_block *block);

/* What a load or a store finds in its place, or NULL. */
jit_node *jit_memory_find(const jit_memory *memory, const jit_node *access);

/* Takes in any node. */
void jit_memory_update(jit_memory *memory, jit_node *node);

#endif
