/* Making a realm: Object, Function, and a global object whose other built-ins wait until needed. */
#include "runtime/errors.h"
#include "runtime/globals.h"
#include "runtime/link.h"
#include "runtime/storage.h"

const js_class_spec js_realm_class = {.type = {.name = "realm", .tail = TN_TAIL_VALUES}};

static js_value return_undefined(js_runtime *rt, js_frame *call)
{
    (void)rt;
    (void)call;
    return JS_UNDEFINED;
}

static void set_lazy_shape(js_runtime *rt, js_realm_slot slot, js_class class, js_object *prototype)
{
    js_set_realm_slot(rt, slot, js_cell(js_root_shape(rt, class, prototype, 0, JS_SHAPE_LAZY)));
}

static void make_foundations(js_runtime *rt, js_realm *realm)
{
    js_object *objects = js_new_table(rt, NULL, JS_SHAPE_FIXED_PROTOTYPE);
    js_store_cell(rt, realm, &realm->builtins[JS_OBJECT].prototype, objects);

    set_lazy_shape(rt, JS_REALM_NATIVE_SHAPE, JS_CLASS_NATIVE, objects);
    js_object *functions = js_as_object(js_new_native_closure(rt, return_undefined, 0, 0, NULL));
    js_store_cell(rt, realm, &realm->builtins[JS_FUNCTION].prototype, functions);
    set_lazy_shape(rt, JS_REALM_NATIVE_SHAPE, JS_CLASS_NATIVE, functions);
    set_lazy_shape(rt, JS_REALM_FUNCTION_SHAPE, JS_CLASS_FUNCTION, functions);

    js_make_builtin(rt, realm, JS_OBJECT);
    js_make_builtin(rt, realm, JS_FUNCTION);
}

static void add_lazy_global(js_runtime *rt, js_object *global, js_builtin builtin)
{
    js_key key = js_key_of_ascii(rt, rt->library->builtins[builtin]->name);
    js_add_own(rt, global, key, JS_HOLE, JS_HIDDEN);
    js_box *box = js_as_cell(js_dictionary_find(global->dictionary, key)->value);
    box->builtin = builtin;
    js_store_cell(rt, box, &box->realm, js_current_realm(rt));
}

static void make_global(js_runtime *rt, js_realm *realm)
{
    js_object *global = js_new_table(rt, realm->builtins[JS_OBJECT].prototype, JS_SHAPE_GLOBAL);
    js_store_cell(rt, global, &global->dictionary, js_new_dictionary(rt, JS_BUILTIN_COUNT));
    js_store_cell(rt, realm, &realm->global, global);
    js_store_cell(rt, realm, &realm->lexicals, js_new_table(rt, NULL, JS_SHAPE_GLOBAL));

    js_add_own(rt, global, js_key_of_ascii(rt, "globalThis"), js_cell(global), JS_HIDDEN);
    js_add_own(rt, global, JS_KEY(rt, undefined), JS_UNDEFINED, 0);
    js_add_own(rt, global, js_key_of_ascii(rt, "NaN"), JS_NAN, 0);
    js_add_own(rt, global, js_key_of_ascii(rt, "Infinity"), js_double(INFINITY), 0);
    for (js_builtin builtin = 0; builtin < JS_BUILTIN_COUNT; builtin++)
        if (rt->library->builtins[builtin]->is_global)
            add_lazy_global(rt, global, builtin);

    const js_dictionary *functions = js_builtin_of(rt, JS_GLOBAL_FUNCTIONS)->prototype->dictionary;
    for (uint32_t i = 0; i < functions->used; i++)
        js_add_own(rt, global, functions->entries[i].key, functions->entries[i].value, JS_HIDDEN);
}

js_realm *js_new_realm(js_runtime *rt)
{
    js_realm *realm = js_new_pinned_cell(rt, JS_CLASS_REALM, sizeof *realm / sizeof(js_value));
    js_store_cell(rt, realm, &realm->native_code, js_new_native_code(rt, realm));
    js_push_realm(rt, realm);
    make_foundations(rt, realm);
    make_global(rt, realm);
    js_object *error = js_new_error(rt, JS_RANGE_ERROR, js_string_of_ascii(rt, "Out of memory"));
    js_set_realm_slot(rt, JS_REALM_OUT_OF_MEMORY, js_cell(error));
    js_pop_frame(rt);
    return realm;
}
