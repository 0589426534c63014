/* Reading and writing properties. A field's instruction is rewritten to suit its site. */

#define FINISH_UNLESS_HOLE(size, value) \
    do {                                \
        js_value found = (value);       \
        if (JS_LIKELY(found))           \
            FINISH(size, found);        \
    } while (0)

OP(get_length) {
    js_value base = R(1);
    if (JS_LIKELY(js_has_class(base, JS_CLASS_ARRAY))) {
        SEEN(ARRAY);
        FINISH(5, js_integer(((js_array *)base)->length));
    }
    if (js_is_string(base)) {
        SEEN(STRING);
        FINISH(5, js_int((int32_t)js_as_string(base)->length));
    }
    goto op_get_field;
}

OP(get_field) {
    if (js_fits_site(R(1), SITE(2)))
        FINISH_UNLESS_HOLE(5, js_site_read(rt, SITE(2), OBJECT(1)));
get_field_slowly:
    FINISH_CALLING(5, js_get_field(rt, pc, SITE(2), R(1)));
}

OP(get_field_inline) {
    const js_site *site = SITE(2);
    if (js_fits_site(R(1), site))
        FINISH(5, js_inline_slots(OBJECT(1))[site->index]);
    goto get_field_slowly;
}

OP(get_field_overflow) {
    const js_site *site = SITE(2);
    if (js_fits_site(R(1), site))
        FINISH(5, OBJECT(1)->overflow[site->index]);
    goto get_field_slowly;
}

OP(get_field_inherited) {
    const js_site *site = SITE(2);
    if (js_fits_site(R(1), site) && JS_LIKELY(js_stamp_holds(rt, site->stamp)))
        FINISH(5, site->target);
    goto get_field_slowly;
}

OP(get_field_of_string) {
    const js_site *site = SITE(2);
    if (JS_LIKELY(js_is_string(R(1)) && js_stamp_holds(rt, site->stamp)))
        FINISH(5, site->target);
    goto get_field_slowly;
}

OP(get_field_entry) {
    const js_site *site = SITE(2);
    const js_entry *entry = js_fits_site(R(1), site) ? js_site_entry(site, OBJECT(1)) : NULL;
    if (JS_LIKELY(entry && !(entry->link & JS_ACCESSOR)))
        FINISH(5, entry->value);
    goto get_field_slowly;
}

OP(get_field_several) {
    const js_site *site = JS_LIKELY(js_is_cell(R(1))) ? js_matching_site(SITE(2), R(1)) : NULL;
    if (JS_LIKELY(site))
        FINISH_UNLESS_HOLE(5, js_site_read(rt, site, OBJECT(1)));
    goto get_field_slowly;
}

OP(get_field_many) {
    if (JS_LIKELY(js_is_cell(R(1))))
        FINISH_UNLESS_HOLE(5, js_get_cached(rt, OBJECT(1), SITE(2)->key));
    goto get_field_slowly;
}

OP(define_field)
OP(set_field) {
    const js_site *site = SITE(2);
    SAVE(5);
    if (site->kind == JS_SITE_SEVERAL && js_is_cell(R(1)))
        site = js_matching_site(site, R(1));
    if (site && js_fits_site(R(1), site) && js_site_write(rt, site, OBJECT(1), R(4)))
        NEXT(5);
set_field_slowly:
    SAVE(5);
    if (!js_set_field(rt, pc, SITE(2), R(1), R(4)))
        goto enter;
    NEXT(5);
}

OP(set_field_inline) {
    const js_site *site = SITE(2);
    if (!js_fits_site(R(1), site))
        goto set_field_slowly;
    js_store_strong(rt, OBJECT(1), &js_inline_slots(OBJECT(1))[site->index], R(4));
    NEXT(5);
}

OP(set_field_added) {
    const js_site *site = SITE(2);
    js_object *object = OBJECT(1);
    if (!js_fits_site(js_cell(object), site) || JS_UNLIKELY(!js_stamp_holds(rt, site->stamp)))
        goto set_field_slowly;
    js_store_strong(rt, object, &js_inline_slots(object)[site->index], R(4));
    js_store_cell(rt, object, &object->shape, js_as_cell(site->target));
    NEXT(5);
}

/* ---- Elements ---- */

OP(get_element) {
    js_value base = R(1), key = R(2);
    if (JS_LIKELY(js_is_int(key))) {
        if (JS_LIKELY(js_is_object(base))) {
            FINISH_UNLESS_HOLE(4, js_dense_at(js_as_object(base), js_as_index(key)));
        } else if (js_is_string(base)) {
            SEEN(STRING);
            FINISH_UNLESS_HOLE(4, js_character_at_once(rt, js_as_string(base), js_as_index(key)));
        }
    }
    FINISH_SLOWLY(4, js_get_element(rt, pc, base, key));
}

OP(get_element_typed) {
    const js_typed_array *array = js_typed_with(R(1), R(2));
    if (JS_UNLIKELY(!array))
        goto op_get_element;
    FINISH(4, js_load_number(array->kind, js_typed_bytes(rt, array), js_as_index(R(2))));
}

OP(get_element_int) {
    if (JS_LIKELY(js_is_object(R(1))))
        FINISH_UNLESS_HOLE(5, js_dense_at(OBJECT(1), js_wide_operand(pc + 2)));
    FINISH_SLOWLY(5, js_get_element(rt, pc, R(1), js_int(INT(2))));
}

OP(set_element) {
    js_object *object = OBJECT(1);
    js_value key = R(2);
    uint32_t index = js_as_index(key);
    if (JS_UNLIKELY(!js_is_int(key) || !js_is_object(js_cell(object)) ||
                    index >= object->elements->capacity))
        goto set_element_slowly;

    js_value *item = &js_items(object)[index];
    if (JS_UNLIKELY(!*item)) {
        if (JS_UNLIKELY(object->shape->plain_epoch != rt->index_epoch))
            goto set_element_slowly;
        SEEN(HOLE);
        if (js_class_of(object) == JS_CLASS_ARRAY && index >= ((js_array *)object)->length)
            ((js_array *)object)->length = index + 1;
    }
    js_store_strong(rt, object->elements, item, R(3));
    NEXT(4);
set_element_slowly:
    DO_SLOWLY(4, js_set_element(rt, pc, R(1), R(2), R(3)));
}

OP(set_element_typed) {
    const js_typed_array *array = js_typed_with(R(1), R(2));
    if (JS_UNLIKELY(!array || !js_is_number(R(3))))
        goto op_set_element;
    js_store_number(array->kind, js_typed_bytes(rt, array), js_as_index(R(2)), R(3));
    NEXT(4);
}

OP(delete_element) FINISH_SLOWLY(4, js_boolean(js_delete_element(rt, R(1), R(2), js_is_strict_at(pc))));

/* ---- super and private names ---- */

OP(get_super) FINISH_SLOWLY(5, js_get_super(rt, R(1), R(2), R(3)));
OP(set_super) DO_SLOWLY(5, js_set_super(rt, R(1), R(2), R(3), R(4), js_is_strict_at(pc)));
OP(load_prototype) FINISH(3, js_cell_or(OBJECT(1)->shape->prototype, JS_NULL));
OP(new_private_name) FINISH_SLOWLY(4, js_new_private_name(rt, POOL(1)));

/* Their sites hold only inline slots. */

OP(get_private) {
    js_site *site = SITE(3);
    if (js_fits_site(R(1), site) && JS_LIKELY(site->key == R(2)))
        FINISH(6, js_inline_slots(OBJECT(1))[site->index]);
    FINISH_SLOWLY(6, js_get_private(rt, site, R(1), R(2)));
}

OP(set_private) {
    js_site *site = SITE(3);
    if (!js_fits_site(R(1), site) || JS_UNLIKELY(site->key != R(2)))
        DO_SLOWLY(6, js_set_private(rt, site, R(1), R(2), R(5)));
    js_store_strong(rt, OBJECT(1), &js_inline_slots(OBJECT(1))[site->index], R(5));
    NEXT(6);
}

OP(define_private) DO_SLOWLY(6, js_define_private(rt, OBJECT(1), R(2), R(5)));
OP(has_private) FINISH_SLOWLY(4, js_boolean(js_has_private(rt, R(1), R(2))));
