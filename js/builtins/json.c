/* The JSON object, and revivers. */
#include "builtins/json.h"
#include "builtins/library.h"

static js_value revive(js_runtime *rt, js_value reviver, js_object *holder, js_key key);

static void revive_in_place(js_runtime *rt, js_value reviver, js_object *holder, js_key key)
{
    js_descriptor revived = js_data_descriptor(revive(rt, reviver, holder, key), JS_ORDINARY);
    if (revived.value == JS_UNDEFINED)
        js_delete(rt, holder, key);
    else
        js_define_own(rt, holder, key, &revived);
}

/* InternalizeJSONProperty. */
static js_value revive(js_runtime *rt, js_value reviver, js_object *holder, js_key key)
{
    js_check_stack(rt);
    js_value value = js_get(rt, holder, key);
    if (js_is_array(rt, value)) {
        int64_t length = js_length_of(rt, js_as_object(value));
        for (int64_t i = 0; i < length; i++)
            revive_in_place(rt, reviver, js_as_object(value), js_key_of_integer(rt, i));
    } else if (js_is_object(value)) {
        js_list names = js_enumerable_own_keys(rt, js_as_object(value));
        for (uint32_t i = 0; i < names.count; i++)
            revive_in_place(rt, reviver, js_as_object(value), js_to_key(rt, names.items[i]));
    }
    js_value arguments[] = {js_key_to_value(rt, key), value};
    return js_call(rt, reviver, js_cell(holder), 2, arguments);
}

static js_value parse(js_runtime *rt, js_frame *call)
{
    js_value value = js_json_parse(rt, js_to_string(rt, js_argument(call, 0)));
    if (!js_is_callable(js_argument(call, 1)))
        return value;
    js_object *root = js_new_object(rt, 1);
    js_key key = js_key_of_ascii(rt, "");
    js_create(rt, root, key, value);
    return revive(rt, js_argument(call, 1), root, key);
}

static js_value stringify(js_runtime *rt, js_frame *call)
{
    return js_json_stringify(rt, js_argument(call, 0), js_argument(call, 1), js_argument(call, 2));
}

static const js_member members[] = {
    JS_METHOD("parse", parse, 2), JS_METHOD("stringify", stringify, 3), JS_TAG("JSON"), {0}};

const js_builtin_spec js_json_builtin = {.name = "JSON", .is_global = true, .members = members};
