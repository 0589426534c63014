/* Entering the interpreter, and unwinding its frames. */
#include "interp/interpreter.h"
#include "interp/tiers.h"
#include "runtime/coroutine.h"
#include "runtime/errors.h"
#include "runtime/stack.h"

/* The ranges are disjoint and in order. A frame that stands at its very start has no handler. */
static const js_handler *find_handler(const js_frame *frame)
{
    const js_unit *unit = frame->code->unit;
    if (!unit || js_unhide(frame->pc) == unit->instructions)
        return NULL;
    uint32_t offset = js_frame_offset(frame), low = 0, high = unit->handler_count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (offset < unit->handlers[middle].start)
            high = middle;
        else if (offset >= unit->handlers[middle].end)
            low = middle + 1;
        else
            return &unit->handlers[middle];
    }
    return NULL;
}

/* Pops frames until one has a handler, or else returns false having popped the entry frame. */
static bool unwind(js_runtime *rt)
{
    for (;;) {
        js_frame *frame = rt->frame;
        const js_handler *handler =
            rt->roots.exception == JS_TERMINATION ? NULL : find_handler(frame);
        if (handler) {
            js_recover_memory(rt, handler->live_count);
            frame->pc = js_hide(frame->code->unit->instructions + handler->target);
            return true;
        }
        if (frame->flags & JS_FRAME_COROUTINE)
            js_coroutine_finish(rt, frame->coroutine);
        js_pop_frame(rt);
        if (frame->flags & JS_FRAME_ENTRY)
            return false;
    }
}

static JS_NOINLINE js_value run_loop(js_runtime *rt, js_value thrown)
{
    js_catcher catcher;
    catcher.outer = rt->catcher;
    rt->catcher = &catcher;
    if (JS_UNLIKELY(_setjmp(catcher.landing))) {
        if (!unwind(rt)) {
            rt->catcher = catcher.outer;
            js_throw(rt, rt->roots.exception);
        }
    } else if (thrown) {
        js_throw(rt, thrown);
    }
    js_value result = js_interpret(rt, JS_FROM_ENTRY, JS_HOLE);
    while (JS_UNLIKELY(!result))
        result = js_interpret(rt, JS_AFTER_HOT_LOOP, js_run_hot_loop(rt));
    rt->catcher = catcher.outer;
    return result;
}

/* Compiled code with no handler needs no catcher, and without one its frame is not an entry. */
js_value js_run(js_runtime *rt, js_value thrown)
{
    js_frame *frame = rt->frame;
    const js_code *code = frame->code;
    if (!code->ready || code->ready != code->machine_entry || !js_has_stack_for_compiled(rt) ||
        frame->flags & (JS_FRAME_CONSTRUCTS | JS_FRAME_STARTED))
        return run_loop(rt, thrown);
    frame->flags &= ~(uint32_t)JS_FRAME_ENTRY;
    js_value result = rt->enter_compiled(rt, frame, code->ready);
    rt->frame = js_unhide(frame->caller);
    return result;
}
