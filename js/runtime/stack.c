#include "runtime/stack.h"

#include "runtime/errors.h"

enum { CLEARED_AT_ONCE = 128 }; /* words */
enum { WIPED_C_STACK_BYTES = 16 << 10 };

static void set_valid_end(js_runtime *rt, js_value *end)
{
    rt->stack.valid_end = end;

    /* Both sequentially consistent, as are js_interrupt's two stores in the other order: either the
     * load sees the interrupt, or its store of 0 comes after this one. */
    atomic_store(&rt->frame_limit, (uintptr_t)end);
    if (atomic_load(&rt->interrupt))
        atomic_store(&rt->frame_limit, 0);
}

void js_interrupt(js_runtime *rt)
{
    atomic_store(&rt->interrupt, 1);
    atomic_store(&rt->frame_limit, 0);
}

static void extend(js_runtime *rt, uintptr_t end)
{
    if (end > (uintptr_t)rt->stack.end)
        js_throw_stack_overflow(rt);
    js_value *old = rt->stack.valid_end, *wanted = JS_MAX((js_value *)end, old);
    wanted += JS_MIN(CLEARED_AT_ONCE, rt->stack.end - wanted);
    memset(old, 0, (size_t)(wanted - old) * sizeof *old);
    set_valid_end(rt, wanted);
}

void js_make_room(js_runtime *rt, uintptr_t end)
{
    js_poll(rt);
    extend(rt, end);
}

void js_trace_stack(js_runtime *rt, tn_tracer *tracer)
{
    js_value *top = JS_MIN(js_stack_top(rt), rt->stack.valid_end);
    for (js_value *word = rt->stack.base; word < top; word++)
        if (*word && js_is_cell(*word))
            tn_trace_value(tracer, word);
    set_valid_end(rt, top);
}

/* AddressSanitizer would leave unwiped borders around the array, or move it off the stack. */
JS_NOINLINE __attribute__((no_sanitize("address"))) void js_wipe_c_stack(void)
{
    char unused[WIPED_C_STACK_BYTES];
    explicit_bzero(unused, sizeof unused);
}

void js_recover_memory(js_runtime *rt, uint32_t live_count)
{
    js_frame *frame = rt->frame;
    if (!frame || rt->roots.exception != js_current_realm(rt)->slots[JS_REALM_OUT_OF_MEMORY])
        return;
    js_value *top = JS_MIN(js_stack_top(rt), rt->stack.valid_end);
    for (js_value *word = frame->registers + live_count; live_count && word < top; word++)
        *word = JS_UNDEFINED;
    set_valid_end(rt, top);
    js_wipe_c_stack();
}

void js_push_realm(js_runtime *rt, js_realm *realm)
{
    js_frame *frame = (js_frame *)js_stack_top(rt);
    uintptr_t end = (uintptr_t)frame + realm->native_code->frame_bytes;
    if (end > (uintptr_t)rt->stack.valid_end)
        extend(rt, end);
    *frame = (js_frame){.caller = js_hide(rt->frame),
                        .count_and_flags = js_count_and_flags(0, 0),
                        .code = realm->native_code};
    frame->registers[0] = JS_UNDEFINED;
    rt->frame = frame;
}

js_frame *js_push_frame(js_runtime *rt, js_object *callee, js_value this_value, uint32_t count,
                        const js_value *arguments, uint32_t flags)
{
    js_code *code = (js_code *)((js_function *)callee)->routine;
    uint32_t kept_count = 0;
    if (JS_UNLIKELY(!code->routine.entry) && js_class_of(callee) == JS_CLASS_FUNCTION) {
        code = js_code_of(rt, (js_function *)callee);
        kept_count = code->unit->keeps_arguments ? count : 0;
    }
    js_value *top = js_stack_top(rt);
    js_require_room(rt, (uintptr_t)top + code->frame_bytes +
                            ((size_t)kept_count + count) * sizeof(js_value));

    for (uint32_t i = 0; i < kept_count; i++)
        top[i] = arguments[i];
    js_frame *frame = (js_frame *)(top + kept_count);
    frame->caller = js_hide(rt->frame);
    frame->count_and_flags = js_count_and_flags(count, flags);
    frame->code = code;
    frame->callee = callee;
    frame->registers[0] = this_value;
    if (code->unit) {
        frame->pc = js_hide(code->unit->instructions);
        count = JS_MIN(count, code->parameter_count);
    }
    for (uint32_t i = 0; i < count; i++)
        frame->registers[1 + i] = arguments[i];
    for (uint32_t i = 1 + count; i < code->set_count; i++)
        frame->registers[i] = JS_UNDEFINED;
    return rt->frame = frame;
}

js_frame *js_push_constructor(js_runtime *rt, js_object *callee, js_value new_target,
                              uint32_t count, const js_value *arguments, uint32_t flags)
{
    js_value made = JS_UNDEFINED;
    if (js_class_of(callee) == JS_CLASS_FUNCTION &&
        !(js_function_flags_of((js_function *)callee) & JS_FUNCTION_DERIVED))
        made = js_cell(js_new_instance(rt, js_instance_shape(rt, js_as_object(new_target))));
    js_frame *frame =
        js_push_frame(rt, callee, made, count, arguments, flags | JS_FRAME_CONSTRUCTS);
    frame->new_target = new_target;
    return frame;
}
