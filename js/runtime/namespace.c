/* A module's namespace: an exotic object whose properties are the live bindings of its exports. */
#include <stdlib.h>

#include "runtime/module.h"
#include "runtime/runtime.h"

typedef struct namespace_object {
    js_object object;
    js_module *module;
    js_object *bindings; /* by name; NULL until it is first used, so making one never recurses */
} namespace_object;

static js_object *bindings_of(js_runtime *rt, js_object *object)
{
    namespace_object *self = (namespace_object *)object;
    if (JS_LIKELY(self->bindings))
        return self->bindings;
    js_object *bindings = js_new_object_with(rt, NULL);
    js_list names = js_exported_names(rt, self->module);
    for (uint32_t i = 0; i < names.count; i++) {
        js_binding *binding = js_resolve_export(rt, self->module, names.items[i]);
        if (binding)
            js_create(rt, bindings, names.items[i], js_cell(binding));
    }
    js_store_cell(rt, self, &self->bindings, bindings);
    return bindings;
}

js_scope *js_namespace_scope(js_runtime *rt, js_module *module)
{
    if (!module->namespace) {
        js_shape *shape = js_root_shape(rt, JS_CLASS_NAMESPACE, NULL, 0, 0);
        namespace_object *made = js_new_instance(rt, shape);
        js_store_cell(rt, made, &made->module, module);
        js_scope *scope = js_new_cell_with_tail(rt, JS_CLASS_SCOPE, 1);
        js_store(rt, scope, &scope->slots[0], js_cell(made));
        js_store_cell(rt, module, &module->namespace, scope);
    }
    return module->namespace;
}

static bool has(js_runtime *rt, js_object *object, js_key key)
{
    return key == JS_KEY(rt, symbol_toStringTag) || js_has_own(rt, bindings_of(rt, object), key);
}

static bool get_own(js_runtime *rt, js_object *object, js_key key, js_descriptor *found)
{
    if (key == JS_KEY(rt, symbol_toStringTag)) {
        *found = js_data_descriptor(js_cell(js_string_of_ascii(rt, "Module")), 0);
        return true;
    }
    js_value entry = js_get(rt, bindings_of(rt, object), key);
    if (entry == JS_UNDEFINED)
        return false;
    const js_binding *binding = js_as_cell(entry);
    js_value value = binding->scope->slots[js_as_int(binding->slot)];
    if (!value)
        js_throw_error(rt, JS_REFERENCE_ERROR, "The export %s is not yet initialized",
                       js_describe_key(rt, key));
    *found = js_data_descriptor(value, JS_WRITABLE | JS_ENUMERABLE);
    return true;
}

static js_value get(js_runtime *rt, js_object *object, js_key key, js_value receiver)
{
    (void)receiver;
    js_descriptor found;
    return get_own(rt, object, key, &found) ? found.value : JS_UNDEFINED;
}

/* An export says that it is writable, but only its own module can change it. */
static bool define_own(js_runtime *rt, js_object *object, js_key key, const js_descriptor *wanted)
{
    js_descriptor current;
    return get_own(rt, object, key, &current) && !js_is_accessor_descriptor(wanted) &&
           wanted->attributes == (current.attributes & wanted->given) &&
           (!wanted->value || js_same_value(rt, wanted->value, current.value));
}

static bool set(js_runtime *rt, js_object *object, js_key key, js_value value, js_value receiver)
{
    (void)rt, (void)object, (void)key, (void)value, (void)receiver;
    return false;
}

static bool delete_own(js_runtime *rt, js_object *object, js_key key)
{
    return !has(rt, object, key);
}

/* Both are flat, so this does not allocate. */
static int by_code_units(const void *a, const void *b, void *rt)
{
    return js_string_compare(rt, js_as_string(*(const js_value *)a),
                             js_as_string(*(const js_value *)b));
}

static js_list own_keys(js_runtime *rt, js_object *object)
{
    js_list keys = js_own_keys(rt, bindings_of(rt, object));
    for (uint32_t i = 0; i < keys.count; i++)
        js_store(rt, keys.items, &keys.items[i], js_key_to_value(rt, keys.items[i]));
    if (keys.count) {
        tn_will_change(rt->mutator, keys.items);
        qsort_r(keys.items, keys.count, sizeof *keys.items, by_code_units, rt);
    }
    for (uint32_t i = 0; i < keys.count; i++)
        js_store(rt, keys.items, &keys.items[i], js_to_key(rt, keys.items[i]));
    js_list_add(rt, &keys, JS_KEY(rt, symbol_toStringTag));
    return keys;
}

static bool set_prototype(js_runtime *rt, js_object *object, js_object *prototype)
{
    (void)rt, (void)object;
    return !prototype;
}

static bool is_extensible(js_runtime *rt, js_object *object)
{
    (void)rt, (void)object;
    return false;
}

static bool prevent_extensions(js_runtime *rt, js_object *object)
{
    return !is_extensible(rt, object);
}

static const js_exotic methods = {.has_names = true,
                                  .set_prototype = set_prototype,
                                  .is_extensible = is_extensible,
                                  .prevent_extensions = prevent_extensions,
                                  .get_own = get_own,
                                  .define_own = define_own,
                                  .has = has,
                                  .get = get,
                                  .set = set,
                                  .delete_own = delete_own,
                                  .own_keys = own_keys};

const js_class_spec js_namespace_class = {
    .type = {.name = "Module",
             .slot_names = "module, bindings",
             .size = sizeof(namespace_object),
             .refs = TN_REF(namespace_object, module) | TN_REF(namespace_object, bindings)},
    .is_object = true,
    .exotic = &methods};
