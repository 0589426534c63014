/* From a graph to machine code. It reads neither heap nor runtime, and may run on any thread. */
#ifndef JS_JIT_BACKEND_BACKEND_H
#define JS_JIT_BACKEND_BACKEND_H

#include "jit/graph/graph.h"

/* What all of a runtime's compiled code shares.
 *
 * A compiled function is called with its js_frame in the frame register, which it returns as it
 * was, and gives its result as C does. It makes that frame rt->frame, and its caller changes that
 * back. */
typedef enum jit_stub {
    JIT_STUB_ENTER,      /* rt->enter_compiled */
    JIT_STUB_INTERPRET,  /* rt->interpreter_entry */
    JIT_STUB_CALL,       /* for a frame that has no code, with any callee */
    JIT_STUB_CALL_OTHER, /* the same, without looking for the quick ways */

    /* These call the C function in the temporary register, and leave its result there. They pass
     * the runtime, rt->stub_words and the saved registers, and keep all those that hold values. */
    JIT_STUB_KEEPING,
    JIT_STUB_KEEPING_FLOATS,
    JIT_STUB_COUNT
} jit_stub;

typedef struct jit_stubs {
    uintptr_t at[JIT_STUB_COUNT];
} jit_stubs;

/* Returns their code, in the zone, with each stub's offset in `offsets`; or NULL. */
const uint8_t *jit_assemble_stubs(tn_zone *zone, size_t *size_bytes, jit_stubs *offsets);

typedef struct jit_target {
    jit_stubs stubs;
    uintptr_t compiled, cells; /* the js_compiled, and the graph's cells in it */
    uintptr_t quiet_mask;      /* the collector's */
    bool is_called;            /* by compiled code */
    bool is_entered_midway;
} jit_target;

/* Both are in the graph's zone. */
typedef struct jit_output {
    const uint8_t *code;
    const struct jit_exits *exits;
    size_t code_bytes, exit_bytes;
} jit_output;

jit_output jit_generate(jit_graph *graph, const jit_target *target);

#endif
