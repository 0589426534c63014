/* The common cases of calls. A `list` is an operand of the form v: a count, and then registers. */
#ifndef JS_INTERP_FAST_CALLS_H
#define JS_INTERP_FAST_CALLS_H

#include "interp/fast_paths.h"
#include "runtime/stack.h"

/* Its code, if it is a function that the loop can simply enter; or NULL. */
JS_INLINE js_code *js_enterable(js_value callee)
{
    if (JS_UNLIKELY(!js_has_class(callee, JS_CLASS_FUNCTION)))
        return NULL;
    js_routine *routine = ((js_function *)callee)->routine;
    return JS_LIKELY(routine->entry) ? (js_code *)routine : NULL;
}

JS_INLINE void js_observe_target(js_runtime *rt, js_value *site, const void *target)
{
    if (JS_UNLIKELY(*site != js_cell(target)) && JS_UNLIKELY(*site != JS_MANY_TARGETS))
        js_note_target(rt, site, js_cell(target));
}

/* Whether a site of `new` has nothing to learn from `callee`. */
JS_INLINE bool js_suits_new(js_value site, js_value callee)
{
    const js_function *function = js_as_cell(callee);
    return site == JS_MANY_TARGETS ||
           (js_is_callable(callee) && (site == js_cell(function->routine) ||
                                       (site && js_class_of(function) == JS_CLASS_FUNCTION &&
                                        site == js_cell(function->instance_shape))));
}

JS_INLINE void js_copy_arguments(js_value *to, const js_frame *caller, const uint16_t *registers,
                                 size_t count)
{
    if (!count)
        return;
    to[0] = caller->registers[registers[0]];
    if (count == 1)
        return;
    to[1] = caller->registers[registers[1]];
    for (size_t i = 2; i < count; i++)
        to[i] = caller->registers[registers[i]];
}

/* Pushes a frame after `caller`, with all but its `pc` and the registers past its arguments. */
JS_INLINE js_frame *js_push_listed(js_runtime *rt, js_frame *caller, const js_code *caller_code,
                                   js_code *code, js_value callee, js_value this_value,
                                   const uint16_t *registers, size_t count, uint32_t flags)
{
    js_frame *frame = (js_frame *)((uintptr_t)caller + caller_code->frame_bytes);
    js_require_room(rt, (uintptr_t)frame + code->frame_bytes + count * sizeof(js_value));
    frame->caller = js_hide(caller);
    frame->count_and_flags = js_count_and_flags((uint32_t)count, flags);
    frame->code = code;
    frame->callee = js_as_object(callee);
    frame->registers[0] = this_value;
    js_copy_arguments(frame->registers + 1, caller, registers, count);
    return rt->frame = frame;
}

/* Whole groups are written, so that most calls take no branch: the stack has slack for that. */
JS_INLINE void js_clear_registers(js_frame *frame, const js_code *code, size_t count)
{
    js_value *at = frame->registers + 1 + JS_MIN(count, code->parameter_count);
    const js_value *end = frame->registers + code->set_count;
    do {
        for (int i = 0; i < JS_STACK_SLACK; i++)
            at[i] = JS_UNDEFINED;
        at += JS_STACK_SLACK;
    } while (JS_UNLIKELY(at < end));
}

JS_INLINE js_value js_push_at_once(js_runtime *rt, js_value receiver, js_value value)
{
    js_array *array = js_as_cell(receiver);
    if (!js_has_class(receiver, JS_CLASS_ARRAY) || !js_has_plain_elements(rt, &array->object) ||
        array->length > array->object.elements->capacity)
        return JS_HOLE;
    js_array_push(rt, array, value);
    return js_int((int32_t)array->length);
}

JS_INLINE js_value js_math_at_once(js_role role, js_value a, js_value b)
{
    if (role == JS_ROLE_MATH_FLOOR && js_is_number(a)) {
        double number = js_as_number(a);
        return number > 0 && number < INT32_MAX ? js_int((int32_t)number) : JS_HOLE;
    }
    if (role == JS_ROLE_MATH_SQRT && js_is_number(a))
        return js_number(sqrt(js_as_number(a)));
    if (role == JS_ROLE_MATH_ABS && js_is_number(a))
        return js_number(fabs(js_as_number(a)));
    if (!js_is_int(a & b))
        return JS_HOLE;
    if (role == JS_ROLE_MATH_IMUL)
        return js_int((int32_t)((uint32_t)a * (uint32_t)b));
    return (js_as_int(a) < js_as_int(b)) == (role == JS_ROLE_MATH_MIN) ? a : b;
}

/* The work of a native with a role, without a frame; or the hole if it has to be called. */
JS_INLINE js_value js_play_role(js_runtime *rt, js_role role, js_value receiver,
                                const js_frame *caller, const uint16_t *list)
{
    if (list[0] - 1u > 1)
        return JS_HOLE;
    js_value first = caller->registers[list[1]];
    if (role >= JS_ROLE_MATH_FLOOR)
        return js_math_at_once(role, first, list[0] == 2 ? caller->registers[list[2]] : JS_HOLE);
    if (role == JS_ROLE_ARRAY_PUSH)
        return list[0] == 1 ? js_push_at_once(rt, receiver, first) : JS_HOLE;
    if (!js_is_int(first) || !js_is_string(receiver))
        return JS_HOLE;
    if (role == JS_ROLE_CHAR_CODE_AT) {
        int32_t unit = js_unit_at_once(js_as_string(receiver), js_as_index(first));
        return unit < 0 ? JS_HOLE : js_int(unit);
    }
    return role == JS_ROLE_CHAR_AT
               ? js_character_at_once(rt, js_as_string(receiver), js_as_index(first))
               : JS_HOLE;
}

#endif
