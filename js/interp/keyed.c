/* Properties with computed keys. */
#include "interp/fast_paths.h"
#include "interp/tiers.h"
#include "runtime/arguments.h"

static JS_COLD _Noreturn void throw_nullish(js_runtime *rt, js_value base, js_value key,
                                            const char *verb)
{
    js_throw_type_error(rt, "Cannot %s properties of %s (%s '%s')", verb, js_describe(rt, base),
                        *verb == 'r' ? "reading" : "setting",
                        js_is_object(key) ? js_describe(rt, key)
                                          : js_describe_key(rt, js_to_key(rt, key)));
}

/* The base is checked before the key is converted. */
JS_INLINE js_key key_for(js_runtime *rt, js_value base, js_value key, const char *verb)
{
    if (JS_UNLIKELY(js_is_nullish(base)))
        throw_nullish(rt, base, key, verb);
    return js_to_key(rt, key);
}

static void note_access(uint16_t *pc, js_value base, js_value key)
{
    bool is_odd = !js_is_object(base) || js_as_int(key) < 0 ||
                  (js_as_object(base)->shape->flags & (JS_SHAPE_SPARSE | JS_SHAPE_EXOTIC_INDICES) &&
                   !js_has_class(base, JS_CLASS_TYPED_ARRAY));
    js_note_seen(pc, js_is_int(key)      ? (is_odd ? JS_SEEN_OTHER : JS_SEEN_HOLE)
                     : js_is_number(key) ? JS_SEEN_DOUBLE
                                         : JS_SEEN_NAME);
}

static void note_kind(js_runtime *rt, const uint16_t *pc, js_value base)
{
    if (!js_has_class(base, JS_CLASS_TYPED_ARRAY) || !rt->find_compiled)
        return;
    js_code *code = rt->frame->code;
    js_element_kind kind = ((js_typed_array *)base)->kind;
    js_notes_of(rt, code)[pc - code->unit->instructions + JS_NOTE_KINDS + kind / 8] |=
        (uint8_t)(1 << kind % 8);
}

js_value js_get_element(js_runtime *rt, uint16_t *pc, js_value base, js_value key)
{
    note_kind(rt, pc, base);
    const js_typed_array *typed = js_typed_with(base, key);
    if (typed) {
        if (js_opcode_at(pc) == JS_OP_get_element)
            js_quicken(pc, JS_OP_get_element_typed);
        return js_load_number(typed->kind, js_typed_bytes(rt, typed), js_as_index(key));
    }

    note_access(pc, base, key);
    key = key_for(rt, base, key, "read");
    if (!js_is_object(base))
        return js_get_from(rt, base, key);
    js_object *object = js_as_object(base);
    if (js_key_is_index(key)) {
        js_value value = js_dense_at(object, js_key_index(key));
        if (value || js_has_plain_elements(rt, object))
            return value ? value : JS_UNDEFINED;
        const js_value *variable = js_class_of(object) == JS_CLASS_MAPPED_ARGUMENTS
                                       ? js_mapped_variable(js_as_cell(base), js_key_index(key))
                                       : NULL;
        if (variable)
            return *variable;
    }
    return js_get(rt, object, key);
}

void js_set_element(js_runtime *rt, uint16_t *pc, js_value base, js_value key, js_value value)
{
    note_kind(rt, pc, base);
    if (js_typed_with(base, key))
        js_quicken(pc, JS_OP_set_element_typed);
    else
        note_access(pc, base, key);
    js_assign(rt, base, key_for(rt, base, key, "set"), value, js_is_strict_at(pc));
}

js_value js_to_element_key(js_runtime *rt, js_value base, js_value key)
{
    return js_key_to_value(rt, key_for(rt, base, key, "read"));
}

bool js_delete_element(js_runtime *rt, js_value base, js_value key, bool is_strict)
{
    js_object *object = js_to_object(rt, base);
    if (!is_strict)
        return js_delete(rt, object, js_to_key(rt, key));
    js_delete_or_throw(rt, object, js_to_key(rt, key));
    return true;
}

bool js_has_element(js_runtime *rt, js_value key, js_value base)
{
    if (!js_is_object(base))
        js_throw_type_error(rt, "Cannot use 'in' to search for %s in %s", js_describe(rt, key),
                            js_describe(rt, base));
    return js_has(rt, js_as_object(base), js_to_key(rt, key));
}

js_value js_get_super(js_runtime *rt, js_value base, js_value key, js_value receiver)
{
    key = key_for(rt, base, key, "read");
    return js_get_with(rt, js_as_object(base), key, receiver);
}

void js_set_super(js_runtime *rt, js_value base, js_value key, js_value receiver, js_value value,
                  bool is_strict)
{
    key = key_for(rt, base, key, "set");
    if (!js_set_with(rt, js_as_object(base), key, value, receiver) && is_strict)
        js_throw_type_error(rt, "Cannot assign to property '%s' of %s", js_describe_key(rt, key),
                            js_describe(rt, receiver));
}
