#include "runtime/arguments.h"

#include "runtime/realm.h"
#include "runtime/stack.h"
#include "runtime/storage.h"

enum { LENGTH, CALLEE, ITERATOR, PROPERTY_COUNT };

static js_shape *arguments_shape(js_runtime *rt, js_realm_slot slot, js_class class,
                                 unsigned callee_attributes)
{
    js_realm *realm = js_current_realm(rt);
    if (JS_UNLIKELY(!realm->slots[slot])) {
        js_builtin_of(rt, JS_ARRAY);
        js_shape *shape = js_root_shape(rt, class, realm->builtins[JS_OBJECT].prototype,
                                        class == JS_CLASS_ARGUMENTS ? PROPERTY_COUNT : 0, 0);
        shape = js_shape_add(rt, shape, JS_KEY(rt, length), JS_HIDDEN);
        shape = js_shape_add(rt, shape, JS_KEY(rt, callee), callee_attributes);
        shape = js_shape_add(rt, shape, JS_KEY(rt, symbol_iterator), JS_HIDDEN);
        js_set_realm_slot(rt, slot, js_cell(shape));
    }
    return js_as_cell(realm->slots[slot]);
}

static void fill(js_runtime *rt, js_object *object, js_value callee)
{
    js_frame *frame = rt->frame;
    uint32_t count = frame->argument_count;
    js_init_property(rt, object, LENGTH, js_integer(count));
    js_init_property(rt, object, CALLEE, callee);
    js_init_property(rt, object, ITERATOR, js_current_realm(rt)->slots[JS_REALM_ARRAY_VALUES]);
    js_init_elements(rt, object, js_kept_arguments(frame), count);
}

static js_value forbidden_callee(js_runtime *rt)
{
    js_value *slots = js_current_realm(rt)->slots;
    if (JS_UNLIKELY(!slots[JS_REALM_FORBIDDEN_CALLEE]))
        js_set_realm_slot(rt, JS_REALM_FORBIDDEN_CALLEE,
                          js_new_accessor(rt, slots[JS_REALM_THROWER], slots[JS_REALM_THROWER]));
    return slots[JS_REALM_FORBIDDEN_CALLEE];
}

js_object *js_new_arguments(js_runtime *rt)
{
    js_value callee = forbidden_callee(rt);
    js_object *object = js_new_instance(
        rt, arguments_shape(rt, JS_REALM_ARGUMENTS_SHAPE, JS_CLASS_ARGUMENTS, JS_ACCESSOR));
    fill(rt, object, callee);
    return object;
}

js_object *js_new_mapped_arguments(js_runtime *rt, js_scope *scope, const uint16_t *slots,
                                   uint32_t slot_count)
{
    js_frame *frame = rt->frame;
    uint32_t count = JS_MIN(frame->argument_count, slot_count);
    if (!count) {
        js_object *object = js_new_instance(rt, arguments_shape(rt, JS_REALM_SLOPPY_ARGUMENTS_SHAPE,
                                                                JS_CLASS_ARGUMENTS, JS_HIDDEN));
        fill(rt, object, js_cell(frame->callee));
        return object;
    }

    js_shape *shape =
        arguments_shape(rt, JS_REALM_MAPPED_ARGUMENTS_SHAPE, JS_CLASS_MAPPED_ARGUMENTS, JS_HIDDEN);
    js_mapped_arguments *arguments =
        js_new_cell_with_tail(rt, JS_CLASS_MAPPED_ARGUMENTS, count * sizeof *slots);
    js_object *object = &arguments->object;
    js_init_object(rt, object, shape);
    fill(rt, object, js_cell(frame->callee));
    js_store_cell(rt, arguments, &arguments->scope, scope);
    arguments->count = count;
    for (uint32_t i = 0; i < count; i++) {
        arguments->slots[i] = slots[i];
        if (slots[i] != JS_NO_SLOT)
            js_store(rt, object->elements, &js_items(object)[i], JS_HOLE);
    }
    return object;
}

/* ---- The exotic methods ---- */

static js_value *variable_for(js_object *object, js_key key)
{
    return js_key_is_index(key)
               ? js_mapped_variable((js_mapped_arguments *)object, js_key_index(key))
               : NULL;
}

static void store_properties(js_runtime *rt, js_object *object)
{
    js_mapped_arguments *arguments = (js_mapped_arguments *)object;
    if (arguments->are_stored)
        return;
    js_make_sparse(rt, object);
    for (uint32_t i = 0; i < arguments->count; i++)
        if (js_mapped_variable(arguments, i) &&
            !js_dictionary_find(object->dictionary, js_index_key(i)))
            js_add_own(rt, object, js_index_key(i), JS_UNDEFINED, JS_ORDINARY);
    arguments->are_stored = true;
}

static bool get_own(js_runtime *rt, js_object *object, js_key key, js_descriptor *found)
{
    const js_value *variable = variable_for(object, key);
    if (!js_ordinary_get_own(rt, object, key, found)) {
        if (!variable)
            return false;
        *found = js_data_descriptor(JS_HOLE, JS_ORDINARY);
    }
    if (variable)
        found->value = *variable;
    return true;
}

static bool define_own(js_runtime *rt, js_object *object, js_key key, const js_descriptor *wanted)
{
    js_mapped_arguments *arguments = (js_mapped_arguments *)object;
    js_value *variable = variable_for(object, key);
    if (!variable)
        return js_ordinary_define_own(rt, object, key, wanted);

    bool unmaps =
        js_is_accessor_descriptor(wanted) || wanted->given & ~wanted->attributes & JS_WRITABLE;
    if (unmaps || wanted->given) {
        js_descriptor completed = *wanted;
        if (!wanted->value && !js_is_accessor_descriptor(wanted))
            completed.value = *variable;
        store_properties(rt, object);
        if (!js_ordinary_define_own(rt, object, key, &completed))
            return false;
    }
    if (wanted->value)
        js_store(rt, arguments->scope, variable, wanted->value);
    if (unmaps)
        arguments->slots[js_key_index(key)] = JS_NO_SLOT;
    return true;
}

static bool delete_own(js_runtime *rt, js_object *object, js_key key)
{
    if (!js_ordinary_delete(rt, object, key))
        return false;
    if (variable_for(object, key))
        ((js_mapped_arguments *)object)->slots[js_key_index(key)] = JS_NO_SLOT;
    return true;
}

static js_list own_keys(js_runtime *rt, js_object *object)
{
    store_properties(rt, object);
    js_list keys = {0};
    js_ordinary_own_keys(rt, object, &keys);
    return keys;
}

const js_class_spec js_arguments_class = {
    .type = {.name = "Arguments", .size = sizeof(js_object), .tail = TN_TAIL_VALUES},
    .is_object = true};

const js_class_spec js_mapped_arguments_class = {
    .type = {.name = "mapped Arguments",
             .slot_names = "scope",
             .size = sizeof(js_mapped_arguments),
             .refs = TN_REF(js_mapped_arguments, scope),
             .tail = TN_TAIL_BYTES},
    .is_object = true,
    .exotic = &(const js_exotic){.get_own = get_own,
                                 .define_own = define_own,
                                 .delete_own = delete_own,
                                 .own_keys = own_keys}};
