/* String: its constructor, the methods that take characters and parts, and its tables. */
#include "builtins/primitive.h"
#include "builtins/string_patterns.h"
#include "builtins/strings.h"

js_string *js_coerce_this_to_string(js_runtime *rt, const js_frame *call)
{
    if (js_is_nullish(js_this(call)))
        js_throw_wrong_this(rt, "a string");
    return js_convert_to_string(rt, js_this(call));
}

/* ---- The constructor ---- */

static js_value construct(js_runtime *rt, js_frame *call)
{
    js_value value = call->argument_count ? js_argument(call, 0) : js_cell(rt->roots.empty_string);
    if (js_new_target(call) == JS_UNDEFINED && js_is_symbol(value))
        return js_cell(js_symbol_text(rt, js_as_cell(value)));
    return js_wrap_if_constructing(rt, call, JS_STRING, js_cell(js_to_string(rt, value)));
}

static js_value from_char_code(js_runtime *rt, js_frame *call)
{
    uint32_t count = call->argument_count;
    js_value *units = js_arguments(call);
    if (count == 1)
        return js_cell(js_string_of_unit(rt, (uint16_t)js_to_int32(rt, units[0])));
    uint16_t all_bits = 0;
    for (uint32_t i = 0; i < count; i++) {
        units[i] = js_int(js_to_int32(rt, units[i]));
        all_bits |= (uint16_t)js_as_int(units[i]);
    }
    bool is_wide = all_bits > 0xff;
    js_string *string = js_new_blank_string(rt, count, is_wide);
    for (uint32_t i = 0; i < count; i++)
        js_store_unit(string->data, is_wide, i, (uint32_t)js_as_int(units[i]));
    return js_cell(string);
}

static js_value from_code_point(js_runtime *rt, js_frame *call)
{
    js_builder text = {0};
    for (uint32_t i = 0; i < call->argument_count; i++) {
        double code = js_to_number(rt, js_argument(call, i));
        if (!(code >= 0 && code <= JS_MAX_CODE_POINT) || code != (uint32_t)code)
            js_throw_range_error(rt, "%s is not a valid code point",
                                 js_describe(rt, js_number(code)));
        if (call->argument_count == 1 && code <= 0xffff)
            return js_cell(js_string_of_unit(rt, (uint16_t)code));
        js_builder_add_code_point(rt, &text, (uint32_t)code);
    }
    return js_cell(js_builder_finish(rt, &text));
}

static js_value raw(js_runtime *rt, js_frame *call)
{
    js_object *cooked = js_to_object(rt, js_argument(call, 0));
    js_object *literals = js_to_object(rt, js_get(rt, cooked, JS_KEY(rt, raw)));
    int64_t count = js_length_of(rt, literals);
    js_builder text = {0};
    for (int64_t i = 0; i < count; i++) {
        js_poll(rt);
        if (i && i < call->argument_count)
            js_builder_add_string(rt, &text, js_to_string(rt, js_argument(call, (uint32_t)i)));
        js_builder_add_string(rt, &text, js_to_string(rt, js_get_index(rt, literals, i)));
    }
    return js_cell(js_builder_finish(rt, &text));
}

/* ---- Characters ---- */

/* -1 or `length` if it is outside the string. */
JS_INLINE int64_t index_argument(js_runtime *rt, const js_frame *call, const js_string *string)
{
    js_value value = js_argument(call, 0);
    return js_is_int(value) ? js_as_int(value) : js_to_clamped(rt, value, -1, string->length);
}

JS_INLINE bool has_index(const js_string *string, int64_t index)
{
    return (uint64_t)index < string->length;
}

JS_INLINE uint16_t unit_at(js_runtime *rt, js_string *string, int64_t index)
{
    return js_chars_at(js_string_chars(rt, string), (uint32_t)index);
}

static js_value char_at(js_runtime *rt, js_frame *call)
{
    js_string *self = js_this_string(rt, call);
    int64_t index = index_argument(rt, call, self);
    return js_cell(has_index(self, index) ? js_string_of_unit(rt, unit_at(rt, self, index))
                                          : rt->roots.empty_string);
}

static js_value char_code_at(js_runtime *rt, js_frame *call)
{
    js_string *self = js_this_string(rt, call);
    int64_t index = index_argument(rt, call, self);
    return has_index(self, index) ? js_int(unit_at(rt, self, index)) : JS_NAN;
}

static js_value code_point_at(js_runtime *rt, js_frame *call)
{
    js_string *self = js_this_string(rt, call);
    int64_t index = index_argument(rt, call, self);
    if (!has_index(self, index))
        return JS_UNDEFINED;
    return js_int((int32_t)js_chars_code_point_at(js_string_chars(rt, self), (uint32_t)index));
}

static js_value at(js_runtime *rt, js_frame *call)
{
    js_string *self = js_this_string(rt, call);
    int64_t index = js_to_offset(rt, js_argument(call, 0), self->length);
    return has_index(self, index) ? js_cell(js_string_of_unit(rt, unit_at(rt, self, index)))
                                  : JS_UNDEFINED;
}

/* ---- Parts ---- */

JS_INLINE uint32_t to_relative(js_runtime *rt, js_value value, uint32_t length, uint32_t fallback)
{
    if (js_is_int(value) && (uint32_t)js_as_int(value) <= length)
        return (uint32_t)js_as_int(value);
    return (uint32_t)js_to_relative(rt, value, length, fallback);
}

static js_value slice(js_runtime *rt, js_frame *call)
{
    js_string *self = js_this_string(rt, call);
    uint32_t start = to_relative(rt, js_argument(call, 0), self->length, 0);
    uint32_t end = to_relative(rt, js_argument(call, 1), self->length, self->length);
    return js_cell(js_substring(rt, self, start, JS_MAX(start, end)));
}

static js_value substring(js_runtime *rt, js_frame *call)
{
    js_string *self = js_this_string(rt, call);
    uint32_t start = js_to_position(rt, js_argument(call, 0), self->length, 0);
    uint32_t end = js_to_position(rt, js_argument(call, 1), self->length, self->length);
    return js_cell(js_substring(rt, self, JS_MIN(start, end), JS_MAX(start, end)));
}

static js_value substr(js_runtime *rt, js_frame *call)
{
    js_string *self = js_this_string(rt, call);
    uint32_t start = to_relative(rt, js_argument(call, 0), self->length, 0);
    uint32_t rest = self->length - start;
    uint32_t count = js_to_position(rt, js_argument(call, 1), rest, rest);
    return js_cell(js_substring(rt, self, start, start + count));
}

static js_value concat(js_runtime *rt, js_frame *call)
{
    js_string *result = js_this_string(rt, call);
    for (uint32_t i = 0; i < call->argument_count; i++)
        result = js_concat(rt, result, js_to_string(rt, js_argument(call, i)));
    return js_cell(result);
}

static js_value value_of(js_runtime *rt, js_frame *call)
{
    if (js_is_string(js_this(call)))
        return js_this(call);
    const js_wrapper *self = js_this_of_class(rt, call, JS_CLASS_STRING_WRAPPER, "a string");
    return self->value;
}

/* ---- Tables ---- */

static const js_member statics[] = {
    JS_METHOD("fromCharCode", from_char_code, 1, .role = JS_ROLE_FROM_CHAR_CODE),
    JS_METHOD("fromCodePoint", from_code_point, 1),
    JS_METHOD("raw", raw, 1),
    {0},
};

#define HTML_METHOD(method, tag, attribute, length) \
    JS_METHOD(#method, js_string_wrap_in_tag, length, .variant = JS_HTML_##method),

static const js_member members[] = {
    JS_METHOD("at", at, 1),
    JS_METHOD("charAt", char_at, 1, .role = JS_ROLE_CHAR_AT),
    JS_METHOD("charCodeAt", char_code_at, 1, .role = JS_ROLE_CHAR_CODE_AT),
    JS_METHOD("codePointAt", code_point_at, 1),
    JS_METHOD("concat", concat, 1),
    JS_METHOD("endsWith", js_string_has_affix, 1, .variant = JS_AT_END),
    JS_METHOD("includes", js_string_includes, 1),
    JS_METHOD("indexOf", js_string_index_of, 1),
    JS_METHOD("isWellFormed", js_string_is_well_formed, 0),
    JS_METHOD("lastIndexOf", js_string_last_index_of, 1),
    JS_METHOD("localeCompare", js_string_locale_compare, 1),
    JS_METHOD("match", js_string_match, 1),
    JS_METHOD("matchAll", js_string_match_all, 1),
    JS_METHOD("normalize", js_string_normalize, 0),
    JS_METHOD("padEnd", js_string_pad, 1, .variant = JS_AT_END),
    JS_METHOD("padStart", js_string_pad, 1, .variant = JS_AT_START),
    JS_METHOD("repeat", js_string_repeat, 1),
    JS_METHOD("replace", js_string_replace, 2),
    JS_METHOD("replaceAll", js_string_replace_all, 2),
    JS_METHOD("search", js_string_search, 1),
    JS_METHOD("slice", slice, 2),
    JS_METHOD("split", js_string_split, 2),
    JS_METHOD("startsWith", js_string_has_affix, 1, .variant = JS_AT_START),
    JS_METHOD("substr", substr, 2),
    JS_METHOD("substring", substring, 2),
    JS_METHOD("toLocaleLowerCase", js_string_convert_case, 0, .variant = JS_CASE_LOWER),
    JS_METHOD("toLocaleUpperCase", js_string_convert_case, 0, .variant = JS_CASE_UPPER),
    JS_METHOD("toLowerCase", js_string_convert_case, 0, .variant = JS_CASE_LOWER),
    JS_METHOD("toString", value_of, 0),
    JS_METHOD("toUpperCase", js_string_convert_case, 0, .variant = JS_CASE_UPPER),
    JS_METHOD("toWellFormed", js_string_to_well_formed, 0),
    JS_METHOD("trim", js_string_trim, 0, .variant = JS_AT_START | JS_AT_END),
    JS_METHOD("trimEnd", js_string_trim, 0, .variant = JS_AT_END),
    JS_METHOD("trimStart", js_string_trim, 0, .variant = JS_AT_START),
    JS_ALIAS("trimLeft", "trimStart"),
    JS_ALIAS("trimRight", "trimEnd"),
    JS_METHOD("valueOf", value_of, 0),
    JS_METHOD("@@iterator", js_string_iterate, 0),
    JS_HTML_METHODS(HTML_METHOD){0},
};

/* The prototype is a String object for the empty string. */
static void finish(js_runtime *rt, js_builtin_objects *made)
{
    js_wrapper *prototype = (js_wrapper *)made->prototype;
    js_store(rt, prototype, &prototype->value, js_cell(rt->roots.empty_string));
    js_define(rt, made->prototype, JS_KEY(rt, length), js_int(0), 0);
}

const js_builtin_spec js_string_builtin = {
    .name = "String",
    .is_global = true,
    .instance_class = JS_CLASS_STRING_WRAPPER,
    .prototype_class = JS_CLASS_STRING_WRAPPER,
    .construct = construct,
    .length = 1,
    .statics = statics,
    .members = members,
    .finish = finish,
};
