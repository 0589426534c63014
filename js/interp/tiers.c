#include "interp/tiers.h"

#include "interp/interpreter.h"
#include "runtime/compiled.h"
#include "runtime/errors.h"
#include "runtime/stack.h"

js_value js_run_hot(js_runtime *rt, uint32_t entry)
{
    js_frame *frame = rt->frame;
    js_code *code = frame->code;
    const void *instructions = NULL;
    if (entry == JS_CALL_ENTRY)
        instructions = code->ready;
    else
        js_poll(rt); /* code that starts within a loop and leaves by a throw has no back edge */
    if (JS_LIKELY(instructions))
        code->call_budget = 0;
    else if (rt->find_compiled)
        instructions = rt->find_compiled(rt, entry);
    else
        code->call_budget = code->loop_budget = INT32_MAX;

    if (!instructions || !js_has_stack_for_compiled(rt))
        return JS_HOLE;
    frame->flags = (frame->flags & ~(uint32_t)JS_FRAME_INVALIDATED) | JS_FRAME_HOSTED;
    return rt->enter_compiled(rt, frame, instructions);
}

js_value js_run_hot_loop(js_runtime *rt)
{
    js_frame *frame = rt->frame;
    const uint16_t *head = js_unhide(frame->pc);
    js_wipe_c_stack();
    js_value result = js_run_hot(rt, (uint32_t)(head - frame->code->unit->instructions) + 1);
    if (result)
        rt->frame = frame;
    return result;
}

js_value js_finish_frame(js_runtime *rt)
{
    rt->frame->flags |= JS_FRAME_ENTRY;
    return js_run(rt, JS_HOLE);
}

const uint16_t *js_step(js_runtime *rt, const uint16_t *pc)
{
    js_frame *frame = rt->frame;
    frame->pc = js_hide(pc);
    do
        js_interpret(rt, JS_ONE_STEP, JS_HOLE);
    while (js_unhide(frame->pc) == pc);

    const uint16_t *next = js_unhide(frame->pc);
    if (rt->frame != frame) {
        bool has_result = !(rt->frame->flags & JS_FRAME_DISCARDS);
        js_value result = js_finish_frame(rt);
        if (has_result)
            frame->registers[next[-1]] = result;
    }
    return next;
}

uint8_t *js_notes_of(js_runtime *rt, js_code *code)
{
    if (JS_UNLIKELY(!code->notes))
        js_store_cell(rt, code, &code->notes, js_new_bytes(rt, code->unit->instruction_units));
    return code->notes;
}
