/* The arguments of console.log, and the specifiers in its first. */
#include "api/inspect.h"
#include "builtins/library.h"
#include "text/numbers.h"

enum { DETAILED_DEPTH = 4 };

bool js_has_own_wording(js_runtime *rt, js_value value)
{
    js_value method =
        js_is_object(value) ? js_peek(rt, js_as_object(value), JS_KEY(rt, toString)) : JS_HOLE;
    return method && js_has_class(method, JS_CLASS_FUNCTION);
}

static js_string *plain_text(js_runtime *rt, js_value value, int depth)
{
    return js_is_string(value) ? js_as_string(value) : js_inspect(rt, value, depth);
}

static js_value as_number(js_runtime *rt, uint16_t letter, js_value value)
{
    if (js_is_symbol(value))
        return JS_NAN;
    if (js_is_bigint(value) && letter != 'f')
        return value;
    if (letter == 'd')
        return js_number(js_to_number(rt, value));
    js_chars text = js_string_chars(rt, js_to_string(rt, value));
    return js_number(letter == 'i' ? js_parse_int(text, 0, &rt->interrupt)
                                   : js_parse_float(text, &rt->interrupt));
}

static js_string *convert(js_runtime *rt, uint16_t letter, js_value value)
{
    switch (letter) {
    case 's':
        return js_has_own_wording(rt, value) ? js_to_string(rt, value) : plain_text(rt, value, 0);
    case 'j':
        return js_to_string(rt, js_invoke(rt, js_cell(js_builtin_of(rt, JS_JSON)->prototype),
                                          js_key_of_ascii(rt, "stringify"), 1, &value));
    case 'o':
        return js_inspect(rt, value, DETAILED_DEPTH);
    case 'O':
        return js_inspect(rt, value, JS_INSPECT_DEPTH);
    case 'c': /* a style */
        return rt->roots.empty_string;
    default:
        return js_inspect(rt, as_number(rt, letter, value), 0);
    }
}

/* Returns how many of the values it has used, the first of which is the format. */
static size_t substitute(js_runtime *rt, js_builder *out, const js_value *values, size_t count)
{
    js_chars format = js_string_chars(rt, js_as_string(values[0]));
    size_t used = 1;
    for (uint32_t i = 0; i < format.length; i++) {
        uint16_t unit = js_chars_at(format, i);
        uint16_t letter = unit == '%' && i + 1 < format.length ? js_chars_at(format, i + 1) : 0;
        bool converts = js_is_among(letter, "sdifjoOc") && used < count;
        if (converts)
            js_builder_add_string(rt, out, convert(rt, letter, values[used++]));
        else
            js_builder_add_unit(rt, out, unit);
        i += converts || letter == '%';
    }
    return used;
}

js_string *js_format_values(js_runtime *rt, const js_value *values, size_t count)
{
    if (count == 1)
        return plain_text(rt, values[0], JS_INSPECT_DEPTH);
    js_builder out = {0};
    size_t used = count && js_is_string(values[0]) ? substitute(rt, &out, values, count) : 0;
    for (; used < count; used++) {
        js_builder_add_ascii(rt, &out, used ? " " : "");
        js_builder_add_string(rt, &out, plain_text(rt, values[used], JS_INSPECT_DEPTH));
    }
    return js_builder_finish(rt, &out);
}
