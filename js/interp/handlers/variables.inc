/* Registers, scopes, globals, and the objects of `with` and direct eval. */

OP(move) FINISH(3, R(1));
OP(load_int) FINISH(4, js_int(INT(1)));
OP(load_constant) FINISH(4, POOL(1));
OP(load_special) FINISH(3, pc[1]);
OP(load_callee) FINISH(2, js_cell(frame->callee));
OP(load_new_target) FINISH(2, js_new_target(frame));
OP(load_global) FINISH(2, js_cell(code->routine.realm->global));

OP(coerce_this) {
    js_value receiver = frame->registers[0];
    if (JS_UNLIKELY(!js_is_object(receiver))) {
        SAVE(1);
        SEEN(OTHER);
        frame->registers[0] = js_cell(js_is_nullish(receiver) ? code->routine.realm->global
                                                              : js_convert_to_object(rt, receiver));
    }
    NEXT(1);
}

/* ---- Scopes ---- */

dead_zone:
    SAVE(1);
    js_throw_dead_zone(rt);

#define FINISH_INITIALIZED(size, value) \
    do {                                \
        js_value content = (value);     \
        if (JS_UNLIKELY(!content))      \
            goto dead_zone;             \
        FINISH(size, content);          \
    } while (0)

#define SET_INITIALIZED(where)                          \
    {                                                   \
        js_scope *scope = (where);                      \
        if (JS_UNLIKELY(!scope->slots[pc[2]]))          \
            goto dead_zone;                             \
        js_store_strong(rt, scope, &scope->slots[pc[2]], R(3)); \
        NEXT(4);                                        \
    }

OP(check_initialized) {
    if (JS_UNLIKELY(!R(1)))
        goto dead_zone;
    NEXT(2);
}

OP(check_uninitialized) {
    SAVE(2);
    if (JS_UNLIKELY(R(1)))
        js_throw_error(rt, JS_REFERENCE_ERROR, "Super constructor may only be called once");
    NEXT(2);
}

OP(new_scope) FINISH_SLOWLY(4, js_cell(js_allocate_scope(rt, js_scope_or_null(R(1)), pc[2])));
OP(new_first_scope) FINISH_SLOWLY(3, js_cell(js_allocate_scope(rt, js_outer_scope(frame, 0), pc[1])));
OP(copy_scope) FINISH_SLOWLY(2, js_cell(js_copy_scope(rt, SCOPE(1))));
OP(load_outer_scope) FINISH(3, js_cell_or(js_outer_scope(frame, pc[1]), JS_UNDEFINED));
OP(get_slot) FINISH_INITIALIZED(4, SCOPE(1)->slots[pc[2]]);
OP(peek_slot) FINISH(4, SCOPE(1)->slots[pc[2]]);
OP(set_slot) SET_INITIALIZED(SCOPE(1))

OP(init_slot) {
    js_store_strong(rt, SCOPE(1), &SCOPE(1)->slots[pc[2]], R(3));
    NEXT(4);
}

OP(clear_slots) {
    js_scope *scope = SCOPE(1);
    for (js_value *slot = &scope->slots[pc[2]], *end = slot + pc[3]; slot < end; slot++)
        js_store_strong(rt, scope, slot, JS_UNDEFINED);
    NEXT(4);
}

OP(get_outer) {
    if (pc[1] < 2)
        js_quicken(pc, pc[1] ? JS_OP_get_outer_1 : JS_OP_get_outer_0);
    FINISH_INITIALIZED(4, js_outer_scope(frame, pc[1])->slots[pc[2]]);
}

OP(get_outer_0) FINISH_INITIALIZED(4, js_outer_scope(frame, 0)->slots[pc[2]]);
OP(get_outer_1) FINISH_INITIALIZED(4, js_outer_scope(frame, 1)->slots[pc[2]]);
OP(set_outer) SET_INITIALIZED(js_outer_scope(frame, pc[1]))

OP(get_import) {
    const js_binding *binding = js_as_cell(R(1));
    FINISH_INITIALIZED(3, binding->scope->slots[js_as_int(binding->slot)]);
}

/* ---- Globals. A site is a key and a box. ---- */

#define BOX(at) ((js_box *)(&POOL(at))[1])

OP(get_global) {
    if (JS_LIKELY(BOX(1)->value))
        FINISH(4, BOX(1)->value);
    FINISH_SLOWLY(4, js_get_global_at(rt, &POOL(1), false));
}

OP(get_global_or_undefined) {
    if (BOX(1)->value)
        FINISH(4, BOX(1)->value);
    FINISH_SLOWLY(4, js_get_global_at(rt, &POOL(1), true));
}

OP(set_global) {
    js_box *box = BOX(1);
    if (JS_UNLIKELY(!box->value))
        DO_SLOWLY(4, js_set_global_at(rt, &POOL(1), R(3), js_is_strict_at(pc)));
    js_store_strong(rt, box, &box->value, R(3));
    NEXT(4);
}

OP(init_global) DO_SLOWLY(4, js_init_global(rt, POOL(1), R(3)));
OP(has_global) FINISH_SLOWLY(4, js_boolean(js_has_global(rt, POOL(1))));
OP(delete_global) FINISH_SLOWLY(4, js_boolean(js_delete_global(rt, POOL(1))));
OP(declare_globals) DO_SLOWLY(1, js_declare_globals(rt, code->unit));
OP(set_hoisted_global) DO_SLOWLY(4, js_set_hoisted_global(rt, POOL(1), R(3)));

/* ---- Objects as scopes ---- */

OP(jump_if_binds) {
    SAVE(6);
    BRANCH(6, js_binds(rt, OBJECT(1), POOL(2)));
}

OP(get_binding) FINISH_SLOWLY(5, js_get_binding(rt, OBJECT(1), POOL(2)));
OP(set_binding) DO_SLOWLY(5, js_set_binding(rt, OBJECT(1), POOL(2), R(4), js_is_strict_at(pc)));

OP(new_variables) {
    SAVE(2);
    js_shape *shape = js_root_shape(rt, JS_CLASS_VARIABLES, NULL, 0, JS_SHAPE_DICTIONARY);
    FINISH(2, js_cell(js_new_instance(rt, shape)));
}

OP(declare_variable) {
    SAVE(4);
    if (!js_has_own(rt, OBJECT(1), POOL(2)))
        js_create(rt, OBJECT(1), POOL(2), JS_UNDEFINED);
    NEXT(4);
}

OP(implicit_this) FINISH(3, js_has_class(R(1), JS_CLASS_VARIABLES) ? JS_UNDEFINED : R(1));
