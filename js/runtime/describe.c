/* Values as error messages show them. */
#include "runtime/convert.h"
#include "runtime/errors.h"

enum { LONGEST_QUOTATION = 80 };

const char *js_quote(js_runtime *rt, const char *before, js_chars text, const char *after)
{
    js_builder builder = {0};
    js_builder_add_ascii(rt, &builder, before);
    uint32_t at = 0;
    while (at < JS_MIN(text.length, LONGEST_QUOTATION)) {
        uint32_t code = js_chars_code_point_at(text, at);
        at += code > 0xffff ? 2 : 1;
        if (code)
            js_builder_add_code_point(rt, &builder, code);
        else
            js_builder_add_ascii(rt, &builder, "\\0");
    }
    js_builder_add_ascii(rt, &builder, at < text.length ? "..." : "");
    js_builder_add_ascii(rt, &builder, after);
    return js_string_to_utf8(rt, js_builder_finish(rt, &builder), NULL);
}

static const char *quote(js_runtime *rt, const char *before, js_string *text, const char *after)
{
    return js_quote(rt, before, js_string_chars(rt, text), after);
}

static const char *describe_symbol(js_runtime *rt, const js_symbol *symbol)
{
    if (symbol->description == JS_UNDEFINED)
        return "Symbol()";
    js_string *text = js_as_string(symbol->description);
    return symbol->flags & JS_SYMBOL_PRIVATE ? quote(rt, "", text, "")
                                             : quote(rt, "Symbol(", text, ")");
}

static const char *describe_object(js_runtime *rt, js_object *object, bool is_first)
{
    if (js_class_of(object) == JS_CLASS_ARRAY)
        return is_first ? "An array" : "an array";
    if (!js_is_callable(js_cell(object)))
        return is_first ? "An object" : "an object";
    if (object == js_current_realm(rt)->builtins[JS_FUNCTION].prototype)
        return "Function.prototype";
    js_string *name = js_function_name(rt, object);
    if (!name->length)
        return is_first ? "A function" : "a function";
    return quote(rt, is_first ? "Function " : "function ", name, "");
}

const char *js_describe(js_runtime *rt, js_value value)
{
    if (js_is_string(value))
        return quote(rt, "\"", js_as_string(value), "\"");
    if (js_is_symbol(value))
        return describe_symbol(rt, js_as_cell(value));
    if (js_is_object(value))
        return describe_object(rt, js_as_object(value), false);
    return quote(rt, "", js_to_string(rt, value), js_is_bigint(value) ? "n" : "");
}

const char *js_describe_first(js_runtime *rt, js_value value)
{
    return js_is_object(value) ? describe_object(rt, js_as_object(value), true)
                               : js_describe(rt, value);
}

const char *js_describe_key(js_runtime *rt, js_key key)
{
    js_value name = js_key_to_value(rt, key);
    return js_is_symbol(name) ? js_describe(rt, name) : quote(rt, "", js_as_string(name), "");
}
