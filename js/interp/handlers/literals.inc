/* Making objects, arrays, functions and classes. */

#define LINKED(at, link) \
    (JS_UNLIKELY(js_is_unlinked(POOL(at))) ? link(rt, &POOL(at)) : (void)0, js_as_cell(POOL(at)))

OP(new_object) FINISH_SLOWLY(3, js_cell(js_new_object(rt, pc[1])));

OP(make_object) {
    size_t count = pc[3];
    SAVE(5 + count);
    js_shape *shape = LINKED(1, js_link_keys);
    js_plain_object *made = js_allocate_object(rt, shape, shape->root->inline_capacity);
    js_copy_arguments(made->slots, frame, pc + 4, count);
    FINISH(5 + count, js_cell(made));
}

OP(define_element) {
    SAVE(4);
    js_key key = js_to_key(rt, R(2));
    if (js_key_is_index(key))
        js_create_index(rt, OBJECT(1), js_key_index(key), R(3));
    else
        js_create(rt, OBJECT(1), key, R(3));
    NEXT(4);
}

OP(define_member) DO_SLOWLY(5, js_define_member(rt, OBJECT(1), R(2), R(3), pc[4]));
OP(name_function) DO_SLOWLY(3, js_name_function(rt, OBJECT(1), js_to_key(rt, R(2)), ""));

OP(set_prototype) {
    SAVE(3);
    if (js_is_object(R(2)) || R(2) == JS_NULL)
        js_give_prototype(rt, OBJECT(1), R(2) == JS_NULL ? NULL : OBJECT(2));
    NEXT(3);
}

OP(copy_properties) DO_SLOWLY(4 + pc[3], js_copy_listed(rt, OBJECT(1), R(2), pc + 3));

OP(make_array) {
    size_t count = pc[1];
    SAVE(3 + count);
    js_shape *shape = js_builtin_in(rt, code->routine.realm, JS_ARRAY)->shape;
    js_elements *elements = rt->roots.no_elements;
    if (count) {
        elements = js_new_cell_with_tail(rt, JS_CLASS_ELEMENTS, count);
        tn_will_change(rt->mutator, elements);
        elements->capacity = (uint32_t)count;
        js_copy_arguments(elements->items, frame, pc + 2, count);
    }
    js_array *array = js_new_cell(rt, JS_CLASS_ARRAY);
    tn_will_change(rt->mutator, array);
    array->object.shape = shape;
    array->object.elements = elements;
    array->length = (uint32_t)count;
    FINISH(3 + count, js_cell(array));
}

OP(append) DO_SLOWLY(3, js_array_push(rt, js_as_cell(R(1)), R(2)));
OP(append_all) DO_SLOWLY(3, js_iteration_drain(rt, js_open_iteration(rt, R(2)), js_as_cell(R(1))));
OP(new_regexp) FINISH_SLOWLY(4, js_cell(js_new_regexp_at(rt, &POOL(1))));
OP(load_template) FINISH_SLOWLY(4, js_cell(LINKED(1, js_link_template)));

OP(new_closure) {
    SAVE(5);
    js_routine *routine = LINKED(1, js_link_function);
    FINISH(5, js_cell(js_new_closure(rt, routine, js_scope_or_null(R(3)))));
}

OP(new_outer_closure) {
    SAVE(4);
    js_routine *routine = LINKED(1, js_link_function);
    FINISH(4, js_cell(js_new_closure(rt, routine, js_outer_scope(frame, 0))));
}

OP(make_class) FINISH_SLOWLY(4, js_cell(js_make_class(rt, OBJECT(1), R(2))));
OP(new_arguments) FINISH_SLOWLY(2, js_cell(js_new_arguments(rt)));

OP(new_mapped_arguments) {
    const js_pool_entry *entry = js_unhide(POOL(2));
    js_scope *scope = js_scope_or_null(R(1));
    FINISH_SLOWLY(5, js_cell(js_new_mapped_arguments(rt, scope, entry->slots, scope ? entry->count : 0)));
}

OP(new_rest) FINISH_SLOWLY(3, js_cell(js_new_rest(rt, pc[1])));
