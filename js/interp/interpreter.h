/* The interpreter.
 *
 *   run.c           catches what is thrown, finds its handler and starts the loop again
 *   interpreter.c   the loop, whose handlers are in handlers/: each has only the common case
 *   the rest        what the handlers call for the other cases, by subject (slow_paths.h)
 *
 * A call from one interpreted function to another pushes a frame and jumps: it takes no C stack.
 */
#ifndef JS_INTERP_INTERPRETER_H
#define JS_INTERP_INTERPRETER_H

#include "runtime/state.h"

/* See js_library. */
js_value js_run(js_runtime *rt, js_value thrown);

typedef enum js_interpreting {
    JS_FROM_ENTRY,
    JS_AFTER_HOT_LOOP, /* `result` is what js_run_hot_loop gave */
    JS_ONE_STEP        /* it stops after one instruction, or as that pushes a frame */
} js_interpreting;

/* The loop itself: runs rt->frame until one with JS_FRAME_ENTRY is popped. Returns the hole if it
 * has stopped for js_run_hot_loop. */
js_value js_interpret(js_runtime *rt, js_interpreting how, js_value result);

#endif
