/* The calls that the loop does not make itself. */
#include "interp/fast_calls.h"
#include "runtime/link.h"

enum { MOST_LOCAL_ARGUMENTS = 16 };

void js_note_target(js_runtime *rt, js_value *site, js_value target)
{
    js_store(rt, rt->frame->code, site, *site ? JS_MANY_TARGETS : target);
}

static js_value run_unless_interpreted(js_runtime *rt, js_frame *frame)
{
    return frame->code->unit ? JS_HOLE : js_run_native(rt, frame);
}

static js_value begin_apply(js_runtime *rt, js_value callee, js_value this_value,
                            js_value array_like, uint32_t flags)
{
    js_list list = {0};
    if (!js_is_nullish(array_like))
        list = js_list_of_array_like(rt, array_like);
    return js_begin_call(rt, callee, this_value, list.count, list.items, flags);
}

js_value js_begin_call(js_runtime *rt, js_value callee, js_value this_value, uint32_t count,
                       const js_value *arguments, uint32_t flags)
{
    if (JS_UNLIKELY(!js_is_callable(callee)))
        js_throw_subject_is_not(rt, callee, "a function");

    /* Seeing through these three keeps a recursion by way of them off the C stack. */
    const js_native_function *native = js_as_cell(callee);
    if (js_class_of(native) == JS_CLASS_NATIVE && native->role) {
        bool is_aimed = count && js_has_class(this_value, JS_CLASS_FUNCTION);
        if (native->role == JS_ROLE_CALL && is_aimed)
            return js_begin_call(rt, this_value, arguments[0], count - 1, arguments + 1, flags);
        if (native->role == JS_ROLE_APPLY && is_aimed && count == 2 &&
            native->routine->realm == js_current_realm(rt))
            return begin_apply(rt, this_value, arguments[0], arguments[1], flags);
        if (native->role == JS_ROLE_BOUND && js_has_class(native->data[0], JS_CLASS_FUNCTION) &&
            tn_size_of(native) == sizeof *native + 2 * sizeof(js_value))
            return js_begin_call(rt, native->data[0], native->data[1], count, arguments, flags);
    }
    return run_unless_interpreted(
        rt, js_push_frame(rt, js_as_object(callee), this_value, count, arguments, flags));
}

js_value js_begin_construct(js_runtime *rt, js_value callee, js_value new_target, uint32_t count,
                            const js_value *arguments)
{
    if (JS_UNLIKELY(!js_is_constructor(callee)))
        js_throw_subject_is_not(rt, callee, "a constructor");
    return run_unless_interpreted(
        rt, js_push_constructor(rt, js_as_object(callee), new_target, count, arguments, 0));
}

js_value js_begin_listed(js_runtime *rt, js_value callee, js_value receiver, const uint16_t *list,
                         bool constructs)
{
    js_value local[MOST_LOCAL_ARGUMENTS], *arguments = local;
    if (JS_UNLIKELY(*list > MOST_LOCAL_ARGUMENTS)) {
        arguments = js_new_values(rt, *list);
        tn_will_change(rt->mutator, arguments);
    }
    js_copy_arguments(arguments, rt->frame, list + 1, *list);
    return constructs ? js_begin_construct(rt, callee, receiver, *list, arguments)
                      : js_begin_call(rt, callee, receiver, *list, arguments, 0);
}

/* For anything but a native with a role. */
static js_value target_of(js_runtime *rt, js_value callee)
{
    if (js_has_class(callee, JS_CLASS_FUNCTION))
        return js_cell(js_code_of(rt, js_as_cell(callee)));
    return js_has_class(callee, JS_CLASS_NATIVE) ? js_cell(((js_function *)callee)->routine)
                                                 : JS_MANY_TARGETS;
}

void js_note_constructor(js_runtime *rt, js_value *site, js_value callee, js_value new_target)
{
    js_value target = target_of(rt, callee), known = *site;
    if (known && js_has_class(known, JS_CLASS_SHAPE))
        known = js_cell(((js_routine *)((js_shape *)known)->key)->current);
    const js_shape *root = callee == new_target && js_has_class(callee, JS_CLASS_FUNCTION)
                               ? ((js_function *)callee)->instance_shape
                               : NULL;
    if (root && *site == js_cell(root))
        return;
    if (known && known != target && known != JS_FIRST_INSTANCE)
        target = JS_MANY_TARGETS;
    else if (root && (!known || known == JS_FIRST_INSTANCE))
        target = js_cell(root);
    else if (!known && callee == new_target && js_has_class(callee, JS_CLASS_FUNCTION))
        target = JS_FIRST_INSTANCE;
    js_store(rt, rt->frame->code, site, target);
}

static void note_doubles(uint16_t *pc, const js_frame *caller, const uint16_t *list)
{
    for (size_t i = 1; i <= *list; i++)
        if (!js_is_int(caller->registers[list[i]]))
            js_note_seen(pc,
                         js_is_number(caller->registers[list[i]]) ? JS_SEEN_DOUBLE : JS_SEEN_OTHER);
}

js_value js_call_other(js_runtime *rt, uint16_t *pc, js_value callee, js_value receiver,
                       const uint16_t *list)
{
    js_value *site = &rt->frame->code->pool[js_wide_operand(pc + 1)];
    if (JS_UNLIKELY(!js_has_class(callee, JS_CLASS_NATIVE))) {
        js_observe_target(rt, site, js_as_cell(target_of(rt, callee)));
        return js_begin_listed(rt, callee, receiver, list, false);
    }

    js_frame *caller = rt->frame;
    const js_native_function *native = js_as_cell(callee);
    js_role role = native->role;
    js_observe_target(rt, site, role > JS_ROLE_BOUND ? (const void *)native : native->routine);
    if (role > JS_ROLE_APPLY) {
        if (role >= JS_ROLE_CHAR_CODE_AT)
            note_doubles(pc, caller, list);
        js_value result = js_play_role(rt, role, receiver, caller, list);
        if (result)
            return result;
    } else if (role == JS_ROLE_CALL && *list && js_has_class(receiver, JS_CLASS_NATIVE)) {
        js_frame *frame =
            js_push_listed(rt, caller, caller->code, (js_code *)((js_function *)receiver)->routine,
                           receiver, caller->registers[list[1]], list + 2, *list - 1u, 0);
        return js_run_native(rt, frame);
    } else if (role) {
        return js_begin_listed(rt, callee, receiver, list, false);
    }
    return js_run_native(rt, js_push_listed(rt, caller, caller->code, (js_code *)native->routine,
                                            callee, receiver, list + 1, *list, 0));
}

js_value js_begin_eval(js_runtime *rt, js_value text, js_scope *scope, js_value pool_word)
{
    if (!js_is_string(text))
        return text;
    const js_pool_entry *entry = js_unhide(pool_word);
    js_function *closure = js_compile_direct_eval(rt, js_as_string(text), scope, entry->enclosing);
    js_push_frame(rt, &closure->object, js_cell(js_current_realm(rt)->global), 0, NULL, 0);
    return JS_HOLE;
}

js_value js_derived_result(js_runtime *rt, js_value value, js_value this_value)
{
    if (js_is_object(value))
        return value;
    if (JS_LIKELY(value == JS_UNDEFINED && this_value)) {
        js_count_trial(js_as_object(this_value)->shape);
        return this_value;
    }

    /* The error is the caller's realm's. */
    js_frame *frame = rt->frame, *caller = js_unhide(frame->caller);
    frame->pc = js_hide(frame->code->unit->instructions);
    js_push_realm(rt, caller->code->routine.realm);
    if (value != JS_UNDEFINED)
        js_throw_type_error(rt, "A derived constructor may return only an object or undefined");
    js_throw_error(rt, JS_REFERENCE_ERROR,
                   "A derived constructor must call super() before it returns");
}
