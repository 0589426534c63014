#include "api/inspect_text.h"
#include "builtins/library.h"
#include "text/unicode.h"

enum {
    LINE_WIDTH = 76,
    INDENT = 2,
    MAX_SHOWN_UNITS = 10000,

    /* A list of many short entries is set in columns. */
    MIN_GRID_ENTRIES = 7,
    MIN_COLUMNS = 3,
    MAX_COLUMNS = 12
};

void js_show_count(js_runtime *rt, js_builder *out, const char *before, uint32_t count,
                   const char *noun)
{
    char text[64];
    snprintf(text, sizeof text, "%s%u %s%s", before, count, noun, count == 1 ? "" : "s");
    js_builder_add_ascii(rt, out, text);
}

static bool includes(js_chars chars, uint16_t unit)
{
    for (uint32_t i = 0; i < chars.length; i++)
        if (js_chars_at(chars, i) == unit)
            return true;
    return false;
}

static void show_character(js_runtime *rt, js_builder *out, uint32_t code, char quote)
{
    static const char controls[] = "\b\t\n\v\f\r\\", letters[] = "btnvfr\\";
    const char *control = code && code < 0x80 ? strchr(controls, (int)code) : NULL;
    char escape[16];
    if (control || code == (uint32_t)quote)
        snprintf(escape, sizeof escape, "\\%c", control ? letters[control - controls] : quote);
    else if (code < ' ' || (code >= 0x7f && code < 0xa0))
        snprintf(escape, sizeof escape, "\\x%02X", code);
    else if (js_is_lead_surrogate(code) || js_is_trail_surrogate(code))
        snprintf(escape, sizeof escape, "\\u%04X", code);
    else
        escape[0] = 0;
    if (escape[0])
        js_builder_add_ascii(rt, out, escape);
    else
        js_builder_add_code_point(rt, out, code);
}

static void show_string(js_runtime *rt, js_builder *out, js_string *string)
{
    js_chars chars = js_string_chars(rt, string);
    chars.length = JS_MIN(chars.length, MAX_SHOWN_UNITS);
    char quote = includes(chars, '\'') && !includes(chars, '"') ? '"' : '\'';
    js_builder_add_unit(rt, out, (uint16_t)quote);
    for (uint32_t i = 0; i < chars.length; i++) {
        uint32_t code = js_chars_code_point_at(chars, i);
        show_character(rt, out, code, quote);
        i += code > UINT16_MAX;
    }
    js_builder_add_unit(rt, out, (uint16_t)quote);
    if (string->length > chars.length)
        js_show_count(rt, out, "... ", string->length - chars.length, "more character");
}

void js_show_primitive(js_runtime *rt, js_builder *out, js_value value)
{
    if (js_is_string(value)) {
        show_string(rt, out, js_as_string(value));
    } else if (js_is_symbol(value)) {
        js_builder_add_string(rt, out, js_symbol_text(rt, js_as_cell(value)));
    } else {
        js_builder_add_ascii(rt, out, value == js_double(-0.0) ? "-" : "");
        js_builder_add_string(rt, out, js_to_string(rt, value));
        js_builder_add_ascii(rt, out, js_is_bigint(value) ? "n" : "");
    }
}

static bool is_identifier(js_chars chars)
{
    for (uint32_t i = 0; i < chars.length; i++)
        if (!(i ? js_is_identifier_part : js_is_identifier_start)(js_chars_at(chars, i)))
            return false;
    return chars.length;
}

void js_show_key(js_runtime *rt, js_builder *out, js_key key)
{
    js_value name = js_key_to_value(rt, key);
    if (js_is_symbol(name)) {
        js_builder_add_unit(rt, out, '[');
        js_show_primitive(rt, out, name);
        js_builder_add_unit(rt, out, ']');
    } else if (is_identifier(js_string_chars(rt, js_as_string(name)))) {
        js_builder_add_string(rt, out, js_as_string(name));
    } else {
        show_string(rt, out, js_as_string(name));
    }
}

/* ---- Layout ---- */

typedef struct measure {
    uint64_t total_width; /* with a comma and a space after each */
    uint32_t max_width;   /* without "... 3 more items" */
    bool has_lines, are_numbers;
} measure;

static js_chars entry_at(js_runtime *rt, const js_list *entries, uint32_t index)
{
    return js_string_chars(rt, js_as_string(entries->items[index]));
}

static measure measure_entries(js_runtime *rt, const js_list *entries)
{
    measure found = {.are_numbers = true};
    for (uint32_t i = 0; i < entries->count; i++) {
        js_chars entry = entry_at(rt, entries, i);
        uint16_t first = entry.length ? js_chars_at(entry, 0) : 0;
        found.total_width += entry.length + 2;
        found.has_lines |= includes(entry, '\n');
        if (first == '.')
            continue;
        found.max_width = JS_MAX(found.max_width, entry.length);
        found.are_numbers &= first == '-' || (first >= '0' && first <= '9');
    }
    return found;
}

static void add_spaces(js_runtime *rt, js_builder *out, uint32_t count)
{
    while (count--)
        js_builder_add_unit(rt, out, ' ');
}

static void add_indented(js_runtime *rt, js_builder *out, js_chars text)
{
    for (uint32_t i = 0; i < text.length; i++) {
        js_builder_add_unit(rt, out, js_chars_at(text, i));
        if (js_chars_at(text, i) == '\n')
            add_spaces(rt, out, INDENT);
    }
}

/* Numbers line up on the right, and the rest on the left. */
static void add_rows(js_runtime *rt, js_builder *out, const js_list *entries, measure size,
                     uint32_t columns)
{
    uint32_t padding = 0;
    for (uint32_t i = 0; i < entries->count; i++) {
        js_poll(rt);
        js_chars entry = entry_at(rt, entries, i);
        bool is_aligned = columns > 1 && entry.length && js_chars_at(entry, 0) != '.';
        js_builder_add_ascii(rt, out, i ? "," : "");
        if (is_aligned && i % columns)
            add_spaces(rt, out, 1 + (size.are_numbers ? 0 : padding));
        else
            add_indented(rt, out, js_chars_of_ascii("\n"));
        padding = is_aligned ? size.max_width - entry.length : 0;
        add_spaces(rt, out, size.are_numbers ? padding : 0);
        add_indented(rt, out, entry);
    }
    js_builder_add_unit(rt, out, '\n');
}

static void add_on_one_line(js_runtime *rt, js_builder *out, const js_list *entries)
{
    for (uint32_t i = 0; i < entries->count; i++) {
        js_builder_add_unit(rt, out, ' ');
        js_builder_add_chars(rt, out, entry_at(rt, entries, i));
        js_builder_add_unit(rt, out, i + 1 < entries->count ? ',' : ' ');
    }
}

void js_lay_out(js_runtime *rt, js_builder *out, const js_list *entries, bool is_list,
                uint32_t level)
{
    measure size = measure_entries(rt, entries);
    uint32_t width = LINE_WIDTH - JS_MIN(level * INDENT, LINE_WIDTH / 2);
    uint32_t columns = JS_MIN(width / (size.max_width + 2), MAX_COLUMNS);
    bool is_grid =
        is_list && !size.has_lines && entries->count >= MIN_GRID_ENTRIES && columns >= MIN_COLUMNS;
    js_builder_add_unit(rt, out, is_list ? '[' : '{');
    if (!entries->count || (!size.has_lines && out->length + size.total_width < width))
        add_on_one_line(rt, out, entries);
    else
        add_rows(rt, out, entries, size, is_grid ? columns : 1);
    js_builder_add_unit(rt, out, is_list ? ']' : '}');
}
