#include "runtime/coroutine.h"

#include "runtime/errors.h"
#include "runtime/stack.h"

const js_class_spec js_coroutine_class = {.type = {.name = "coroutine",
                                                   .slot_names = "frame, promise",
                                                   .size = sizeof(js_coroutine),
                                                   .refs = JS_COROUTINE_REFS},
                                          .is_object = true};

static void adopt_frame(js_runtime *rt, js_coroutine *coroutine)
{
    js_frame *frame = rt->frame;
    frame->coroutine = coroutine;
    frame->flags |= JS_FRAME_COROUTINE;
    if (!frame->code->unit->keeps_arguments)
        frame->argument_count = 0;
}

js_coroutine *js_begin_coroutine(js_runtime *rt)
{
    if (!(rt->frame->flags & JS_FRAME_COROUTINE))
        adopt_frame(rt, js_new_cell(rt, JS_CLASS_COROUTINE));
    return rt->frame->coroutine;
}

js_coroutine *js_begin_generator(js_runtime *rt)
{
    js_builtin kind =
        rt->frame->code->unit->flags & JS_FUNCTION_ASYNC ? JS_ASYNC_GENERATOR : JS_GENERATOR;
    adopt_frame(rt, js_new_instance(rt, js_shape_for_new(rt, js_cell(rt->frame->callee), kind)));
    return rt->frame->coroutine;
}

static size_t frame_words(const js_frame *frame)
{
    return frame->code->frame_bytes / sizeof(js_value);
}

void js_prepare_suspension(js_runtime *rt)
{
    const js_frame *frame = rt->frame;
    js_coroutine *coroutine = frame->coroutine;
    if (coroutine->frame)
        return;
    size_t words = frame_words(frame);
    js_value *saved = js_new_values(rt, words + frame->argument_count);
    js_store_values(rt, saved, saved + words, js_kept_arguments(rt->frame), frame->argument_count);
    js_store_cell(rt, coroutine, &coroutine->frame, saved);
}

void js_suspend(js_runtime *rt, js_coroutine_state state)
{
    js_prepare_suspension(rt);
    const js_frame *frame = rt->frame;
    js_coroutine *coroutine = frame->coroutine;
    js_store_values(rt, coroutine->frame, coroutine->frame, (const js_value *)frame,
                    frame_words(frame));
    coroutine->state = state;
}

static js_frame *restore_frame(js_runtime *rt, const js_coroutine *coroutine)
{
    const js_frame *saved = (const js_frame *)coroutine->frame;
    size_t words = frame_words(saved), count = saved->argument_count;
    js_value *top = js_stack_top(rt);
    js_require_room(rt, (uintptr_t)top + (words + 2 * count) * sizeof(js_value));

    js_frame *frame = (js_frame *)(top + count);
    for (size_t i = 0; i < count; i++)
        top[i] = coroutine->frame[words + i];
    memcpy(frame, saved, words * sizeof(js_value));
    frame->caller = js_hide(rt->frame);
    frame->flags = JS_FRAME_MARK | JS_FRAME_ENTRY | JS_FRAME_COROUTINE;
    return rt->frame = frame;
}

js_value js_resume(js_runtime *rt, js_coroutine *coroutine, js_resumption how, js_value value)
{
    js_coroutine_state state = coroutine->state;
    JS_ASSERT(state != JS_COROUTINE_RUNNING && state != JS_COROUTINE_DONE);
    js_check_stack(rt);
    js_frame *frame = restore_frame(rt, coroutine);
    coroutine->state = JS_COROUTINE_RUNNING;

    js_value thrown = JS_HOLE;
    if (state == JS_COROUTINE_AWAITING && how == JS_RESUME_THROW) {
        thrown = value;
    } else if (state != JS_COROUTINE_STARTING) {
        js_value *written = &frame->registers[((const uint16_t *)js_unhide(frame->pc))[-1]];
        written[0] = value;
        if (state != JS_COROUTINE_AWAITING)
            written[1] = js_int((int32_t)how);
    }

    js_value result = rt->library->run(rt, thrown);
    if (coroutine->state == JS_COROUTINE_RUNNING)
        js_coroutine_finish(rt, coroutine);
    return result;
}

void js_coroutine_finish(js_runtime *rt, js_coroutine *coroutine)
{
    coroutine->state = JS_COROUTINE_DONE;
    js_store_cell(rt, coroutine, &coroutine->frame, NULL);
}

js_realm *js_coroutine_realm(const js_coroutine *coroutine)
{
    return ((const js_frame *)coroutine->frame)->code->routine.realm;
}

js_coroutine *js_start_module(js_runtime *rt, js_code *code, js_scope **scope)
{
    js_value closure = js_cell(js_new_closure(rt, &code->routine, NULL));
    js_coroutine *coroutine = js_as_cell(js_call(rt, closure, JS_UNDEFINED, 0, NULL));

    /* The scope is the operand of module_start, where the frame has stopped. */
    const js_frame *saved = (const js_frame *)coroutine->frame;
    js_value operand = saved->registers[((const uint16_t *)js_unhide(saved->pc))[-1]];
    *scope = js_is_cell(operand) ? js_as_cell(operand) : NULL;
    return coroutine;
}
