/* Iteration, coroutines and modules. */

#define ITERATION(at) ((js_iteration *)&R(at))

/* A for-in loop is a js_enumeration and the number of its next key. */
OP(keys_open) {
    SAVE(3);
    js_value enumeration = js_cell(js_new_enumeration(rt, R(1)));
    *ITERATION(2) = (js_iteration){enumeration, js_int(0)};
    NEXT(3);
}

OP(keys_step) {
    js_value *state = &R(1);
    const js_enumeration *enumeration = js_as_cell(state[0]);
    if (state[1] == enumeration->count)
        JUMP(2);
    uint32_t index = js_as_index(state[1]++);
    if (JS_LIKELY(enumeration->object->shape == enumeration->shape))
        FINISH(5, enumeration->keys[index]);
    SAVE(5);
    SEEN(OTHER);
    js_value key = js_enumeration_at(rt, enumeration, index);
    if (key)
        FINISH(5, key);
    DISPATCH();
}

#define OPEN(opener)                                \
    {                                               \
        SAVE(3);                                    \
        js_iteration opened = opener(rt, R(1));     \
        if (!js_is_int(opened.next))                \
            SEEN(OTHER);                            \
        *ITERATION(2) = opened;                     \
        NEXT(3);                                    \
    }

OP(iterator_open) OPEN(js_open_iteration)
OP(get_iterator) OPEN(js_get_iterator)
OP(get_async_iterator) OPEN(js_get_async_iterator)

OP(iterator_step) {
    js_iteration *iteration = ITERATION(1);
    js_value value = js_is_int(iteration->next) && js_is_cell(iteration->iterator)
                         ? js_dense_at(js_as_object(iteration->iterator), js_as_index(iteration->next))
                         : JS_HOLE;
    if (JS_LIKELY(value)) {
        iteration->next++;
        FINISH(5, value);
    }
    SAVE(5);
    if (!js_is_int(iteration->next))
        SEEN(OTHER);
    value = js_iteration_step(rt, iteration);
    if (value)
        FINISH(5, value);
    JUMP(2);
}

OP(iterator_skip) DO_SLOWLY(2, js_iteration_skip(rt, ITERATION(1)));
OP(iterator_close) DO_SLOWLY(2, js_iteration_close(rt, *ITERATION(1)));
OP(iterator_close_quietly) DO_SLOWLY(2, js_iteration_close_quietly(rt, *ITERATION(1)));

/* ---- Coroutines. js_resume writes the last operand of the instruction that suspended. ---- */

#define SUSPEND(state, value)                 \
    do {                                      \
        result = (value);                     \
        js_suspend(rt, JS_COROUTINE_##state); \
        goto leave;                           \
    } while (0)

OP(generator_start) {
    SAVE(1);
    SUSPEND(STARTING, js_cell(js_begin_generator(rt)));
}

OP(module_start) {
    SAVE(2);
    SUSPEND(STARTING, js_cell(js_begin_coroutine(rt)));
}

OP(yield) {
    SAVE(3);
    SUSPEND(YIELDED, R(1));
}

OP(yield_result) {
    SAVE(3);
    SUSPEND(YIELDED_RESULT, R(1));
}

OP(async_start) {
    SAVE(1);
    js_coroutine *coroutine = js_begin_coroutine(rt);
    js_store_cell(rt, coroutine, &coroutine->promise, js_new_promise(rt));
    NEXT(1);
}

OP(await) {
    SAVE(3);
    js_prepare_suspension(rt);
    js_await(rt, frame->coroutine, R(1));
    SUSPEND(AWAITING, js_cell_or(frame->coroutine->promise, JS_UNDEFINED));
}

OP(async_resolve) {
    SAVE(2);
    js_resolve_promise(rt, frame->coroutine->promise, R(1));
    result = js_cell(frame->coroutine->promise);
    goto leave;
}

OP(async_reject) {
    SAVE(2);
    js_reject_promise(rt, frame->coroutine->promise, R(1));
    result = js_cell(frame->coroutine->promise);
    goto leave;
}

OP(import_module) FINISH_SLOWLY(3, js_cell(js_import(rt, code->source, R(1))));
OP(load_import_meta) FINISH_SLOWLY(2, js_cell(js_import_meta(rt, code->source)));
