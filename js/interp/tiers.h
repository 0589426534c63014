/* Between the interpreter and compiled code.
 *
 * Compiled code has a js_frame like any other, though it keeps most values elsewhere. The loop runs
 * it as a C call, for the rest of that frame's life, and marks the frame JS_FRAME_HOSTED. Such code
 * may hand the frame back by returning the hole. Code that was entered otherwise never does: it has
 * the frame finished by a loop of its own.
 *
 * So that a throw finds its catcher below it on the C stack, and a suspension has a loop to return
 * to, only the loop enters a function with handlers or a coroutine.
 */
#ifndef JS_INTERP_TIERS_H
#define JS_INTERP_TIERS_H

#include "runtime/function.h"

/* Compiled code takes C stack for each call and the loop takes none, so within this much of the
 * limit everything is interpreted. */
enum { JS_INTERPRETER_STACK_BYTES = 96 << 10 };

JS_INLINE bool js_has_stack_for_compiled(const js_runtime *rt)
{
    return !js_stack_is_past(rt->c_stack_limit + JS_INTERPRETER_STACK_BYTES);
}

JS_INLINE bool js_needs_the_loop(const js_code *code)
{
    const js_unit *unit = code->unit;
    return unit->handler_count || unit->module ||
           unit->flags & (JS_FUNCTION_GENERATOR | JS_FUNCTION_ASYNC);
}

/* For the loop, when a budget of rt->frame has run out. Runs compiled code from that entry, if
 * there is some. Returns the frame's result, or the hole to go on from rt->frame. */
js_value js_run_hot(js_runtime *rt, uint32_t entry);

/* The same at the head of a loop, once js_interpret has returned. A compiled loop may run for ever,
 * and any value that the interpreter had left on the C stack would live as long. */
js_value js_run_hot_loop(js_runtime *rt);

/* For compiled code. Runs rt->frame, which a slow path has pushed, and returns its result. */
js_value js_finish_frame(js_runtime *rt);

/* Likewise. Interprets the one instruction at `pc` in rt->frame, which is not a call with a site,
 * and does not return or suspend. Returns the next. */
const uint16_t *js_step(js_runtime *rt, const uint16_t *pc);

/* A js_code's notes have a byte for each unit. Those of an instruction are its first's. */
enum {
    JS_NOTE_FAILURES = 0, /* how often it has made compiled code exit, and the flags below */
    JS_NOTE_KINDS = 1     /* of an element access, two bytes: a set of js_element_kind */
};

enum {
    JS_NOTE_COUNT = 0x3f,
    JS_NOTE_HAS_RUN = 0x40, /* though it was compiled as if it never would */
    JS_NOTE_STAYS = 0x80    /* a guard of it has failed where it was hoisted to */
};

/* Makes them on first need. */
uint8_t *js_notes_of(js_runtime *rt, js_code *code);

#endif
