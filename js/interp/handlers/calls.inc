/* Calls, returns and throws. */

/* Enters `target`, an interpreted function's code, with the arguments that `registers` name. */
#define ENTER(target, callee, receiver, registers, count, flags)                                    \
    do {                                                                                            \
        frame = js_push_listed(rt, frame, code, target, callee, receiver, registers, count, flags); \
        code = (target);                                                                            \
        js_clear_registers(frame, code, count);                                                     \
        pc = (uint16_t *)code->routine.entry;                                                       \
    } while (0)

#define CALL(this_value, list_at)                                                             \
    {                                                                                         \
        js_value callee = R(3), receiver = (this_value);                                      \
        const uint16_t *list = pc + (list_at);                                                \
        size_t count = *list;                                                                 \
        SAVE((list_at) + 2 + count);                                                          \
        js_code *target = js_enterable(callee);                                               \
        if (JS_LIKELY(target)) {                                                              \
            js_observe_target(rt, &POOL(1), target);                                          \
            ENTER(target, callee, receiver, list + 1, count, 0);                              \
            BEGIN();                                                                          \
        }                                                                                     \
        result = js_call_other(rt, pc, callee, receiver, list);                               \
        if (JS_UNLIKELY(!result))                                                             \
            goto enter;                                                                       \
        FINISH((list_at) + 2 + pc[list_at], result);                                          \
    }

OP(call) CALL(JS_UNDEFINED, 4)
OP(call_method) CALL(R(4), 5)

OP(construct) {
    js_value callee = R(3), new_target = R(4), made = JS_UNDEFINED;
    size_t count = pc[5];
    js_code *target = js_enterable(callee);
    SAVE(7 + count);
    if (JS_UNLIKELY(!js_suits_new(POOL(1), callee)))
        js_note_constructor(rt, &POOL(1), callee, new_target);
    if (JS_UNLIKELY(!target || !(target->routine.flags & JS_FUNCTION_CONSTRUCTOR)))
        FINISH_CALLING(7 + count, js_begin_listed(rt, callee, new_target, pc + 5, true));

    if (JS_LIKELY(!(target->routine.flags & JS_FUNCTION_DERIVED))) {
        js_shape *root = js_instance_shape(rt, js_as_object(new_target));
        made = js_cell(js_allocate_object(rt, root, root->inline_capacity));
    }
    ENTER(target, callee, made, pc + 6, count, JS_FRAME_CONSTRUCTS);
    frame->new_target = new_target;
    BEGIN();
}

#define SPREAD(at) ((js_array *)R(at))->length, js_items(OBJECT(at))
#define FORWARDED() frame->argument_count, js_kept_arguments(frame)

OP(call_spread) FINISH_CALLING(5, js_begin_call(rt, R(1), R(2), SPREAD(3), 0));
OP(construct_spread) FINISH_CALLING(5, js_begin_construct(rt, R(1), R(2), SPREAD(3)));
OP(apply_arguments) BRANCH(6, !js_has_role(R(2), JS_ROLE_APPLY) || !js_is_callable(R(1)));
OP(call_forwarding) FINISH_CALLING(4, js_begin_call(rt, R(1), R(2), FORWARDED(), 0));
OP(construct_forwarding) FINISH_CALLING(4, js_begin_construct(rt, R(1), R(2), FORWARDED()));

OP(jump_unless_eval) {
    BRANCH(4, !js_has_role(R(1), JS_ROLE_EVAL) ||
                  ((js_native_function *)R(1))->routine->realm != code->routine.realm);
}

OP(direct_eval) FINISH_CALLING(6, js_begin_eval(rt, R(1), js_scope_or_null(R(2)), POOL(3)));

OP(require_new) {
    if (JS_LIKELY(frame->flags & JS_FRAME_CONSTRUCTS))
        NEXT(1);
    SAVE(1);
    js_throw_class_called(rt);
}

/* ---- Returning ---- */

#define RESUME_CALLER()                 \
    do {                                \
        frame = js_unhide(frame->caller); \
        rt->frame = frame;              \
        code = frame->code;             \
        pc = js_unhide(frame->pc);      \
    } while (0)

#define RETURN(value)                                                                           \
    do {                                                                                        \
        result = (value);                                                                       \
        if (JS_UNLIKELY(frame->flags & (JS_FRAME_CONSTRUCTS | JS_FRAME_ENTRY | JS_FRAME_DISCARDS))) \
            goto return_carefully;                                                              \
        RESUME_CALLER();                                                                        \
        frame->registers[pc[-1]] = result;                                                      \
        DISPATCH();                                                                             \
    } while (0)

OP(return_value) RETURN(R(1));
OP(return_undefined) RETURN(JS_UNDEFINED);

/* ---- Compiled code ---- */

hot_call:
    frame->pc = js_hide(pc);
    result = js_run_hot(rt, JS_CALL_ENTRY);
    goto ran_hot;
hot_place:
    frame->pc = js_hide(pc);
    result = js_run_hot(rt, (uint32_t)(pc - code->unit->instructions) + 1);
ran_hot:
    if (!result)
        goto resume;
    RETURN(result);

OP(return_derived) {
    result = js_derived_result(rt, R(1), R(2));
    goto leave;
}

return_carefully:
    if (frame->flags & JS_FRAME_CONSTRUCTS && !(code->routine.flags & JS_FUNCTION_DERIVED)) {
        js_count_trial(js_as_object(frame->registers[0])->shape);
        if (!js_is_object(result))
            result = frame->registers[0];
    }
leave:
    if (frame->flags & JS_FRAME_ENTRY) {
        rt->frame = js_unhide(frame->caller);
        return result;
    }
    if (JS_UNLIKELY(frame->flags & JS_FRAME_DISCARDS)) {
        RESUME_CALLER();
        DISPATCH();
    }
    RESUME_CALLER();
    frame->registers[pc[-1]] = result;
    DISPATCH();

/* ---- Throwing ---- */

OP(throw_value) {
    SAVE(2);
    js_throw_from_script(rt, R(1));
}

OP(throw_error) {
    SAVE(4);
    js_throw_compiled_error(rt, pc[1], POOL(2));
}

OP(catch_value) FINISH(2, js_take_exception(rt));
OP(require_object) DO_SLOWLY(2, js_require_result(rt, R(1)));

OP(require_coercible) {
    if (JS_LIKELY(!js_is_nullish(R(1))))
        NEXT(2);
    SAVE(2);
    js_throw_type_error(rt, "Cannot destructure '%s' as it is %s", js_subject(rt, R(1)),
                        js_describe(rt, R(1)));
}
