/* Function objects, and the properties that they make on first need. */
#include "runtime/convert.h"
#include "runtime/errors.h"
#include "runtime/storage.h"

const js_class_spec js_scope_class = {.type = {.name = "scope",
                                               .slot_names = "outer",
                                               .size = sizeof(js_scope),
                                               .refs = TN_REF(js_scope, parent),
                                               .tail = TN_TAIL_VALUES}};

const js_class_spec js_function_class = {.type = {.name = "Function",
                                                  .slot_names = "code, scope, instance_shape",
                                                  .size = sizeof(js_function),
                                                  .refs = TN_REF(js_function, routine) |
                                                          TN_REF(js_function, scope) |
                                                          TN_REF(js_function, instance_shape)},
                                         .is_object = true};

const js_class_spec js_native_class = {.type = {.name = "native function",
                                                .slot_names = "code, name",
                                                .size = sizeof(js_native_function),
                                                .refs = TN_REF(js_native_function, routine),
                                                .values = TN_REF(js_native_function, name),
                                                .tail = TN_TAIL_VALUES},
                                       .is_object = true};

js_native_function *js_new_native(js_runtime *rt, js_native *call, js_value name, uint8_t length,
                                  uint32_t data_count)
{
    js_realm *realm = js_current_realm(rt);
    js_native_function *function = js_new_cell_with_tail(rt, JS_CLASS_NATIVE, data_count);
    js_init_object(rt, &function->object, js_as_cell(realm->slots[JS_REALM_NATIVE_SHAPE]));
    js_store_cell(rt, function, &function->routine, realm->native_code);
    js_store(rt, function, &function->name, name);
    function->call = call;
    function->length = length;
    return function;
}

js_value js_new_native_closure(js_runtime *rt, js_native *call, uint8_t length, uint32_t data_count,
                               const js_value *data)
{
    js_native_function *function =
        js_new_native(rt, call, js_cell(rt->roots.empty_string), length, data_count);
    for (uint32_t i = 0; i < data_count; i++)
        js_store(rt, function, &function->data[i], data[i]);
    return js_cell(function);
}

js_function *js_new_closure(js_runtime *rt, js_routine *routine, js_scope *scope)
{
    js_function *function = js_new_cell(rt, JS_CLASS_FUNCTION);
    tn_will_change(rt->mutator, function);
    function->object.shape = routine->shape;
    function->object.elements = rt->roots.no_elements;
    function->routine = routine->current;
    function->scope = scope;
    return function;
}

static js_string *given_name(js_runtime *rt, const js_object *function)
{
    if (js_class_of(function) != JS_CLASS_FUNCTION)
        return js_as_string(((const js_native_function *)function)->name);
    const js_function_info *info = ((const js_function *)function)->routine->info;
    return info ? js_atom_of_chars(rt, info->name) : rt->roots.empty_string;
}

static int32_t given_length(const js_object *function)
{
    if (js_class_of(function) != JS_CLASS_FUNCTION)
        return ((const js_native_function *)function)->length;
    const js_function_info *info = ((const js_function *)function)->routine->info;
    return info ? info->length : 0;
}

/* NULL for a function that gets none, or that gets it from its class definition. */
static js_object *new_prototype(js_runtime *rt, js_function *function)
{
    unsigned flags = js_function_flags_of(function);
    js_realm *realm = function->routine->realm;
    if (flags & JS_FUNCTION_GENERATOR) {
        js_builtin kind = flags & JS_FUNCTION_ASYNC ? JS_ASYNC_GENERATOR : JS_GENERATOR;
        return js_new_object_with(rt, js_builtin_in(rt, realm, kind)->prototype);
    }
    if ((flags & (JS_FUNCTION_CONSTRUCTOR | JS_FUNCTION_CLASS)) != JS_FUNCTION_CONSTRUCTOR)
        return NULL;
    js_object *prototype = js_new_table(rt, realm->builtins[JS_OBJECT].prototype, 0);
    js_add_own(rt, prototype, JS_KEY(rt, constructor), js_cell(function), JS_HIDDEN);
    return prototype;
}

void js_make_function_properties(js_runtime *rt, js_object *function)
{
    const js_shape *lazy = function->shape;
    js_shape *shape = js_root_shape(rt, lazy->class, lazy->prototype, 0, 0);
    shape = js_shape_add(rt, shape, JS_KEY(rt, length), JS_CONFIGURABLE);
    shape = js_shape_add(rt, shape, JS_KEY(rt, name), JS_CONFIGURABLE);
    js_object *prototype =
        lazy->class == JS_CLASS_FUNCTION ? new_prototype(rt, (js_function *)function) : NULL;
    if (prototype)
        shape = js_shape_add(rt, shape, JS_KEY(rt, prototype), JS_WRITABLE);

    js_value values[] = {js_int(given_length(function)), js_cell(given_name(rt, function)),
                         js_cell(prototype)};
    js_value *overflow = js_new_values(rt, js_overflow_capacity(shape->count));
    js_store_values(rt, overflow, overflow, values, shape->count);
    js_store_cell(rt, function, &function->overflow, overflow);
    js_store_cell(rt, function, &function->shape, shape);
}

bool js_is_constructor(js_value value)
{
    if (js_has_class(value, JS_CLASS_FUNCTION))
        return js_function_flags_of(js_as_cell(value)) & JS_FUNCTION_CONSTRUCTOR;
    return js_is_callable(value) && ((js_native_function *)value)->is_constructor;
}

js_shape *js_find_instance_shape(js_runtime *rt, js_object *new_target)
{
    js_value prototype = js_get(rt, new_target, JS_KEY(rt, prototype));
    if (!js_is_object(prototype))
        return js_builtin_in(rt, js_function_realm(rt, new_target), JS_OBJECT)->shape;
    if (js_class_of(new_target) != JS_CLASS_FUNCTION)
        return js_root_shape(rt, JS_CLASS_OBJECT, js_as_object(prototype), 4, 0);

    /* A constructor's `prototype` is its own, and can never become an accessor. */
    js_shape *shape = js_new_trial_shape(rt, js_as_object(prototype));
    js_store(rt, shape, &shape->key, js_cell(((js_function *)new_target)->routine));
    js_store_cell(rt, new_target, &((js_function *)new_target)->instance_shape, shape);
    return shape;
}

js_value js_proxy_target(js_runtime *rt, const js_object *proxy)
{
    js_value target = ((const js_native_function *)proxy)->data[JS_PROXY_TARGET];
    if (target == JS_NULL)
        js_throw_type_error(rt, "Cannot use a proxy that has been revoked");
    return target;
}

js_realm *js_function_realm(js_runtime *rt, js_object *function)
{
    for (;;) {
        if (js_class_of(function) == JS_CLASS_CALLABLE_PROXY)
            function = js_as_object(js_proxy_target(rt, function));
        else if (js_has_role(js_cell(function), JS_ROLE_BOUND))
            function = js_as_object(((js_native_function *)function)->data[0]);
        else
            return ((js_function *)function)->routine->realm;
    }
}

js_string *js_function_name(js_runtime *rt, js_object *function)
{
    if (function->shape->flags & JS_SHAPE_LAZY)
        return given_name(rt, function);
    js_place place;
    return js_find_own(rt, function, JS_KEY(rt, name), &place) &&
                   !(place.attributes & JS_ACCESSOR) && js_is_string(*place.slot)
               ? js_as_string(*place.slot)
               : rt->roots.empty_string;
}

js_string *js_name_for_key(js_runtime *rt, js_key key, const char *prefix)
{
    js_value name = js_key_to_value(rt, key);
    if (!*prefix && js_is_string(name))
        return js_as_string(name);

    bool is_bracketed = js_is_symbol(name) && !js_is_private_name(key);
    if (js_is_symbol(name))
        name = ((js_symbol *)name)->description;
    js_builder builder = {0};
    js_builder_add_ascii(rt, &builder, prefix);
    if (name != JS_UNDEFINED) {
        js_builder_add_ascii(rt, &builder, is_bracketed ? "[" : "");
        js_builder_add_string(rt, &builder, js_as_string(name));
        js_builder_add_ascii(rt, &builder, is_bracketed ? "]" : "");
    }
    return js_builder_finish(rt, &builder);
}

js_string *js_function_source(js_runtime *rt, const js_function *function)
{
    const js_routine *routine = function->routine;
    if (!routine->info)
        return rt->roots.empty_string;
    return js_substring(rt, routine->outer->source->text, routine->info->start, routine->info->end);
}
