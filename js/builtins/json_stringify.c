/* JSON.stringify. */
#include "builtins/json.h"
#include "builtins/map_table.h"
#include "builtins/properties.h"
#include "text/numbers.h"

enum { SHALLOW_DEPTH = 32, MAX_GAP = 10 };

typedef struct writer {
    js_runtime *rt;
    js_builder text;
    js_value replacer; /* a function, or the hole */
    js_list allowed;   /* the only keys to write, if `has_allowed` */
    bool has_allowed;
    js_chars gap;

    /* The objects that are being written. The outermost are searched one by one. */
    uint32_t depth;
    js_object *shallow[SHALLOW_DEPTH];
    js_map *deep;
} writer;

JS_INLINE void write_unit(writer *w, uint16_t unit)
{
    js_builder_add_unit(w->rt, &w->text, unit);
}

static void write_line_break(writer *w)
{
    write_unit(w, '\n');
    for (uint32_t i = 0; i < w->depth; i++)
        js_builder_add_chars(w->rt, &w->text, w->gap);
}

/* ---- Primitives ---- */

/* Returns the place after it. */
static uint32_t write_special(writer *w, js_chars chars, uint32_t at)
{
    uint32_t code = js_chars_code_point_at(chars, at);
    js_poll(w->rt);
    if (code > 0xffff) {
        js_builder_add_code_point(w->rt, &w->text, code);
        return at + 2;
    }
    write_unit(w, '\\');
    for (size_t i = 0; JS_JSON_ESCAPED[i]; i++) {
        if (code == (uint8_t)JS_JSON_ESCAPED[i]) {
            write_unit(w, (uint8_t)JS_JSON_ESCAPES[i]);
            return at + 1;
        }
    }
    write_unit(w, 'u');
    for (int shift = 12; shift >= 0; shift -= 4)
        write_unit(w, (uint8_t)js_digit_character(code >> shift & 15));
    return at + 1;
}

static void write_string(writer *w, js_string *string)
{
    js_chars chars = js_string_chars(w->rt, string);
    write_unit(w, '"');
    for (uint32_t start = 0, end;; start = write_special(w, chars, end)) {
        end = js_json_skip_plain(w->rt, chars, start);
        js_builder_add_chars(w->rt, &w->text, js_chars_slice(chars, start, end));
        if (end == chars.length)
            break;
    }
    write_unit(w, '"');
}

static JS_NOINLINE void write_number(writer *w, js_value number)
{
    char digits[JS_NUMBER_BUFFER_SIZE];
    size_t length = js_is_int(number) ? js_format_integer(js_as_int(number), digits)
                                      : js_format_number(js_as_double(number), digits);
    js_builder_add_chars(w->rt, &w->text, (js_chars){.data = digits, .length = (uint32_t)length});
}

/* ---- What stands for a value ---- */

static js_value unwrap(js_runtime *rt, js_value value)
{
    if (js_has_class(value, JS_CLASS_STRING_WRAPPER))
        return js_cell(js_to_string(rt, value));
    if (!js_has_class(value, JS_CLASS_WRAPPER))
        return value;
    js_value wrapped = ((js_wrapper *)value)->value;
    if (js_is_number(wrapped))
        return js_number(js_to_number(rt, value));
    return js_is_symbol(wrapped) ? value : wrapped;
}

static JS_NOINLINE js_value consult_script(writer *w, js_object *holder, js_key key, js_value value)
{
    js_runtime *rt = w->rt;
    if (js_is_object(value) || js_is_bigint(value)) {
        js_value method = js_get_from(rt, value, JS_KEY(rt, toJSON));
        if (js_is_callable(method))
            value = js_call(rt, method, value, 1, (js_value[]){js_key_to_value(rt, key)});
    }
    if (w->replacer)
        value = js_call(rt, w->replacer, js_cell(holder), 2,
                        (js_value[]){js_key_to_value(rt, key), value});
    value = unwrap(rt, value);
    return js_is_symbol(value) || js_is_callable(value) ? JS_UNDEFINED : value;
}

/* Undefined if the property is to be left out. */
JS_INLINE js_value substitute(writer *w, js_object *holder, js_key key, js_value value)
{
    if (!w->replacer && (!js_is_cell(value) || js_is_string(value)))
        return value;
    return consult_script(w, holder, key, value);
}

/* ---- Arrays and objects ---- */

static void write_value(writer *w, js_key key, js_value value);

static void enter(writer *w, js_key key, js_object *object, uint16_t bracket)
{
    js_check_stack(w->rt);
    bool is_cycle = false;
    for (uint32_t i = 0; i < w->depth && i < SHALLOW_DEPTH; i++)
        is_cycle |= w->shallow[i] == object;
    if (w->depth < SHALLOW_DEPTH) {
        w->shallow[w->depth] = object;
    } else {
        if (!w->deep)
            w->deep = js_new_builtin(w->rt, JS_SET);
        is_cycle |= !js_set_add(w->rt, w->deep, js_cell(object));
    }
    if (is_cycle)
        js_throw_type_error(w->rt, "Cannot write a circular structure as JSON: '%s' closes a cycle",
                            js_describe_key(w->rt, key));
    w->depth++;
    write_unit(w, bracket);
}

static void leave(writer *w, const js_object *object, bool is_empty, uint16_t bracket)
{
    if (--w->depth >= SHALLOW_DEPTH)
        js_map_delete(w->rt, w->deep, js_cell(object));
    if (w->gap.length && !is_empty)
        write_line_break(w);
    write_unit(w, bracket);
}

JS_INLINE void start_member(writer *w, bool is_first)
{
    if (!is_first)
        write_unit(w, ',');
    if (w->gap.length)
        write_line_break(w);
}

static void write_array(writer *w, js_key own_key, js_object *array)
{
    js_runtime *rt = w->rt;
    enter(w, own_key, array, '[');
    int64_t length = js_length_of(rt, array);
    if (length > JS_MAX_STRING_LENGTH / 2)
        js_throw_range_error(rt, "The array is too long for its JSON to fit in a string");
    for (uint32_t i = 0; i < length; i++) {
        js_poll(rt);
        js_key key = js_index_key(i);
        js_value value = js_dense_at(array, i);
        value = substitute(w, array, key, value ? value : js_get(rt, array, key));
        start_member(w, !i);
        write_value(w, key, value);
    }
    leave(w, array, !length, ']');
}

static void write_object(writer *w, js_key own_key, js_object *object)
{
    js_runtime *rt = w->rt;
    enter(w, own_key, object, '{');
    js_list names = w->allowed;
    const js_shape *record_shape = NULL;
    if (!w->has_allowed) {
        names.items = js_record_keys(rt, object);
        if (names.items) {
            record_shape = object->shape;
            names.count = record_shape->count;
        } else {
            names = js_enumerable_own_keys(rt, object);
        }
    }

    bool is_empty = true;
    for (uint32_t i = 0; i < names.count; i++) {
        js_poll(rt);
        js_key key = js_to_key(rt, names.items[i]);
        js_value value = js_record_value(object, record_shape, i);
        value = substitute(w, object, key, value ? value : js_get(rt, object, key));
        if (value == JS_UNDEFINED)
            continue;
        start_member(w, is_empty);
        is_empty = false;
        write_string(w, js_as_string(names.items[i]));
        write_unit(w, ':');
        if (w->gap.length)
            write_unit(w, ' ');
        write_value(w, key, value);
    }
    leave(w, object, is_empty, '}');
}

/* `value` came from `substitute`. Undefined is written as null. */
static void write_value(writer *w, js_key key, js_value value)
{
    if (js_is_string(value))
        write_string(w, js_as_string(value));
    else if (js_is_number(value) && isfinite(js_as_number(value)))
        write_number(w, value);
    else if (js_is_boolean(value))
        js_builder_add_ascii(w->rt, &w->text, value == JS_TRUE ? "true" : "false");
    else if (!js_is_cell(value))
        js_builder_add_ascii(w->rt, &w->text, "null");
    else if (js_is_bigint(value))
        js_throw_type_error(w->rt, "Cannot write a BigInt as JSON");
    else if (js_is_array(w->rt, value))
        write_array(w, key, js_as_object(value));
    else
        write_object(w, key, js_as_object(value));
}

/* ---- Options ---- */

static bool is_number_or_its_wrapper(js_value value)
{
    return js_is_number(js_has_class(value, JS_CLASS_WRAPPER) ? ((js_wrapper *)value)->value
                                                              : value);
}

static bool is_string_or_its_wrapper(js_value value)
{
    return js_is_string(value) || js_has_class(value, JS_CLASS_STRING_WRAPPER);
}

static js_list read_allowed(js_runtime *rt, js_object *array)
{
    js_list names = {0};
    js_map *seen = js_new_builtin(rt, JS_SET);
    int64_t length = js_length_of(rt, array);
    for (int64_t i = 0; i < length; i++) {
        js_poll(rt);
        js_value item = js_get_index(rt, array, i);
        if (!is_string_or_its_wrapper(item) && !is_number_or_its_wrapper(item))
            continue;
        js_value name = js_key_to_value(rt, js_key_of_string(rt, js_to_string(rt, item)));
        if (js_set_add(rt, seen, name))
            js_list_add(rt, &names, name);
    }
    return names;
}

static js_chars read_gap(js_runtime *rt, js_value space)
{
    static const char spaces[MAX_GAP + 1] = "          ";
    js_chars gap = {.data = spaces};
    if (is_number_or_its_wrapper(space))
        gap.length = (uint32_t)js_to_clamped(rt, space, 0, MAX_GAP);
    else if (is_string_or_its_wrapper(space))
        gap = js_string_chars(rt, js_to_string(rt, space));
    return js_chars_slice(gap, 0, JS_MIN(gap.length, MAX_GAP));
}

js_value js_json_stringify(js_runtime *rt, js_value value, js_value replacer, js_value space)
{
    writer w = {.rt = rt};
    js_key key = js_key_of_ascii(rt, "");
    js_object *holder = NULL;
    if (js_is_callable(replacer)) {
        w.replacer = replacer;
        holder = js_new_object(rt, 1);
        js_create(rt, holder, key, value);
    } else if (js_is_array(rt, replacer)) {
        w.has_allowed = true;
        w.allowed = read_allowed(rt, js_as_object(replacer));
    }
    w.gap = read_gap(rt, space);

    value = substitute(&w, holder, key, value);
    if (value == JS_UNDEFINED)
        return value;
    write_value(&w, key, value);
    return js_cell(js_builder_finish(rt, &w.text));
}
