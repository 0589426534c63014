/* Symbol. */
#include "builtins/primitive.h"

static js_value construct(js_runtime *rt, js_frame *call)
{
    if (js_new_target(call) != JS_UNDEFINED)
        js_throw_type_error(rt, "Symbol is not a constructor: call it without new");
    js_value description = js_argument(call, 0);
    if (description != JS_UNDEFINED)
        description = js_cell(js_to_string(rt, description));
    return js_cell(js_new_symbol(rt, description));
}

static js_value symbol_for(js_runtime *rt, js_frame *call)
{
    js_string *description = js_to_string(rt, js_argument(call, 0));
    js_key key = js_key_of_string(rt, description);
    if (!rt->roots.symbol_registry)
        rt->roots.symbol_registry = js_new_object_with(rt, NULL);
    js_value known = js_get(rt, rt->roots.symbol_registry, key);
    if (known != JS_UNDEFINED)
        return known;

    js_symbol *symbol = js_new_symbol(rt, js_key_to_value(rt, key));
    symbol->flags |= JS_SYMBOL_REGISTERED;
    js_create(rt, rt->roots.symbol_registry, key, js_cell(symbol));
    return js_cell(symbol);
}

static js_value key_for(js_runtime *rt, js_frame *call)
{
    js_value value = js_argument(call, 0);
    if (!js_is_symbol(value))
        js_throw_type_error(rt, "%s is not a symbol", js_describe_first(rt, value));
    const js_symbol *symbol = js_as_cell(value);
    return symbol->flags & JS_SYMBOL_REGISTERED ? symbol->description : JS_UNDEFINED;
}

static bool is_symbol(js_value value)
{
    return js_is_symbol(value);
}

static js_value value_of(js_runtime *rt, js_frame *call)
{
    return js_this_primitive(rt, call, is_symbol, "a symbol");
}

static js_value get_description(js_runtime *rt, js_frame *call)
{
    return ((js_symbol *)value_of(rt, call))->description;
}

js_string *js_symbol_text(js_runtime *rt, const js_symbol *symbol)
{
    js_builder text = {0};
    js_builder_add_ascii(rt, &text, "Symbol(");
    if (symbol->description != JS_UNDEFINED)
        js_builder_add_string(rt, &text, js_as_string(symbol->description));
    js_builder_add_unit(rt, &text, ')');
    return js_builder_finish(rt, &text);
}

static js_value to_string(js_runtime *rt, js_frame *call)
{
    return js_cell(js_symbol_text(rt, js_as_cell(value_of(rt, call))));
}

static void finish(js_runtime *rt, js_builtin_objects *made)
{
#define X(name) #name,
    static const char names[][sizeof "isConcatSpreadable"] = {JS_WELL_KNOWN_SYMBOLS(X)};
#undef X
    for (size_t i = 0; i < JS_COUNT_OF(names); i++) {
        js_key key = js_key_of_ascii(rt, names[i]);
        js_define(rt, made->constructor, key, rt->roots.keys[JS_FIRST_SYMBOL_KEY + i], 0);
    }
}

static const js_member statics[] = {
    JS_METHOD("for", symbol_for, 1), JS_METHOD("keyFor", key_for, 1), {0}};

static const js_member members[] = {JS_GETTER("description", get_description),
                                    JS_METHOD("toString", to_string, 0),
                                    JS_METHOD("valueOf", value_of, 0),
                                    JS_METHOD("@@toPrimitive", value_of, 1, .cleared = JS_WRITABLE),
                                    JS_TAG("Symbol"),
                                    {0}};

const js_builtin_spec js_symbol_builtin = {.name = "Symbol",
                                           .is_global = true,
                                           .instance_class = JS_CLASS_WRAPPER,
                                           .construct = construct,
                                           .statics = statics,
                                           .members = members,
                                           .finish = finish};
