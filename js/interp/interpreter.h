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

/* The loop itself: runs rt->frame until one with JS_FRAME_ENTRY is popped. With `only_steps` it
 * stops after one instruction, or as that pushes a frame. */
js_value js_interpret(js_runtime *rt, bool only_steps);

#endif
