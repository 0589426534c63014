/* The stack of frames.
 *
 * A call sets only the registers that are read before they are written; the others keep whatever an
 * earlier frame left. That is safe to trace, because every word before `valid_end` has been traced
 * by the last collection, or cleared or written since. Each collection lowers `valid_end` to the
 * top of the stack, and a call that needs more clears it first.
 */
#ifndef JS_RUNTIME_STACK_H
#define JS_RUNTIME_STACK_H

#include "runtime/function.h"

/* The words after stack.end, which a call may fill with undefined. */
enum { JS_STACK_SLACK = 4 };

/* Past all that the innermost frame may use. */
JS_INLINE js_value *js_stack_top(const js_runtime *rt)
{
    js_frame *frame = rt->frame;
    if (JS_UNLIKELY(!frame))
        return rt->stack.base;
    return (js_value *)((uintptr_t)frame + frame->code->frame_bytes) + frame->argument_count;
}

/* Throws if the stack ends before `end`, or an interrupt has come. */
JS_COLD void js_make_room(js_runtime *rt, uintptr_t end);

JS_INLINE bool js_has_room(js_runtime *rt, uintptr_t end)
{
    return JS_LIKELY(end <= atomic_load_explicit(&rt->frame_limit, memory_order_relaxed));
}

/* Nothing may allocate from here until the new frame is rt->frame. */
JS_INLINE void js_require_room(js_runtime *rt, uintptr_t end)
{
    if (!js_has_room(rt, end))
        js_make_room(rt, end);
}

JS_INLINE uint64_t js_count_and_flags(uint32_t argument_count, uint32_t flags)
{
    return (uint64_t)(flags | JS_FRAME_MARK) << 32 | argument_count;
}

/* The arguments of a frame whose code has `keeps_arguments`. */
JS_INLINE js_value *js_kept_arguments(js_frame *frame)
{
    return (js_value *)frame - frame->argument_count;
}

/* Pushes a frame for anything callable, at its start, having compiled it if need be. */
js_frame *js_push_frame(js_runtime *rt, js_object *callee, js_value this_value, uint32_t count,
                        const js_value *arguments, uint32_t flags);

/* The same for `new`, with its new object. `callee` is a constructor. */
js_frame *js_push_constructor(js_runtime *rt, js_object *callee, js_value new_target,
                              uint32_t count, const js_value *arguments, uint32_t flags);

/* Calls the native whose frame is the innermost, and pops that. */
JS_INLINE js_value js_run_native(js_runtime *rt, js_frame *frame)
{
    js_value result = js_callee(frame)->call(rt, frame);
    JS_ASSERT(result != JS_HOLE && rt->frame == frame);
    rt->frame = js_unhide(frame->caller);
    return result;
}

/* Zeroes what earlier calls have left beneath the caller. */
void js_wipe_c_stack(void);

/* For a catcher. If the exception is the lack of memory, wipes what the abandoned work left on both
 * stacks, and the innermost frame's registers past `live_count` unless that is 0. One stale word
 * could keep all that the script is about to let go of. */
void js_recover_memory(js_runtime *rt, uint32_t live_count);

void js_trace_stack(js_runtime *rt, tn_tracer *tracer);

#endif
