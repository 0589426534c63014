/* What the builder needs to know of a unit before it starts: live registers, joins and loops. */
#ifndef JS_JIT_BUILD_FLOW_H
#define JS_JIT_BUILD_FLOW_H

#include "bytecode/instruction.h"
#include "jit/graph/graph.h"

typedef struct jit_instruction {
    uint32_t offset;
    uint32_t loop_end; /* of the head of a loop, the index just past its last `loop`; else 0 */
    bool is_target;
} jit_instruction;

/* A set of registers is `set_words` long. */
typedef struct jit_flow {
    struct jit_flow *next;
    const js_unit *unit;
    jit_instruction *instructions; /* and one more, for the end */
    uint32_t *index_at;            /* by offset */
    uint32_t count, set_words;
    bool has_loop;
    uint64_t *live, *writes; /* a set for each instruction; handlers play no part in the first */
    uint64_t *written;       /* anywhere */
    uint64_t *caught;        /* live as some handler starts */
} jit_flow;

/* Gives up on a unit that is too large, or that jumps into the middle of a loop. */
jit_flow *jit_analyze(jit_graph *graph, const js_unit *unit);

/* The set that the loop with that head writes. */
const uint64_t *jit_written_in_loop(jit_graph *graph, const jit_flow *flow, uint32_t head);

JS_INLINE const uint64_t *jit_live_at(const jit_flow *flow, uint32_t index)
{
    return flow->live + (size_t)index * flow->set_words;
}

#endif
