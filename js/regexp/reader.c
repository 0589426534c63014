#include "regexp/reader.h"

#include "text/numbers.h"
#include "text/unicode.h"

static uint32_t read_code_point(js_regexp_reader *reader)
{
    uint32_t code = js_chars_code_point_at(reader->pattern, reader->at);
    reader->at += 1u + (code > UINT16_MAX);
    return code;
}

uint32_t js_regexp_read_character(js_regexp_reader *reader)
{
    return reader->is_unicode ? read_code_point(reader)
                              : js_chars_at(reader->pattern, reader->at++);
}

bool js_regexp_read_decimal(js_regexp_reader *reader, uint64_t *value)
{
    uint32_t start = reader->at;
    *value = 0;
    for (uint32_t digit; (digit = js_regexp_peek(reader, 0) - '0') < 10; reader->at++)
        *value = *value < UINT64_MAX / 10 ? *value * 10 + digit : UINT64_MAX;
    return reader->at > start;
}

/* ---- Escapes ---- */

/* Reads nothing unless it can read them all. */
static bool read_hex_digits(js_regexp_reader *reader, uint32_t count, uint32_t *value)
{
    *value = 0;
    for (uint32_t i = 0; i < count; i++) {
        unsigned digit = js_digit_value(js_regexp_peek(reader, i));
        if (digit >= 16)
            return false;
        *value = *value * 16 + digit;
    }
    reader->at += count;
    return true;
}

/* After "\u", where braces and pairs of surrogates are understood. */
static uint32_t read_code_point_escape(js_regexp_reader *reader)
{
    uint32_t code, more;
    if (js_regexp_accept(reader, '{')) {
        bool has_digit = read_hex_digits(reader, 1, &code);
        while (code <= JS_MAX_CODE_POINT && read_hex_digits(reader, 1, &more))
            code = code * 16 + more;
        if (!has_digit || code > JS_MAX_CODE_POINT || !js_regexp_accept(reader, '}'))
            js_regexp_reject(reader, "invalid Unicode escape");
        return code;
    }
    if (!read_hex_digits(reader, 4, &code))
        js_regexp_reject(reader, "invalid Unicode escape");
    uint32_t after_lead = reader->at;
    if (js_is_lead_surrogate(code) && js_regexp_accept(reader, '\\') &&
        js_regexp_accept(reader, 'u') && read_hex_digits(reader, 4, &more) &&
        js_is_trail_surrogate(more))
        return js_join_surrogates(code, more);
    reader->at = after_lead;
    return code;
}

static uint32_t read_octal_escape(js_regexp_reader *reader, uint32_t value)
{
    if (reader->is_unicode && (value || js_regexp_peek(reader, 0) - '0' < 10))
        js_regexp_reject(reader, "invalid decimal escape");
    for (int more = value < 4 ? 2 : 1; more && js_regexp_peek(reader, 0) - '0' < 8; more--)
        value = value * 8 + js_regexp_read_character(reader) - '0';
    return value;
}

static uint32_t read_control_escape(js_regexp_reader *reader, bool is_in_class)
{
    uint32_t unit = js_regexp_peek(reader, 0);
    bool is_legacy = is_in_class && !reader->is_unicode && (unit - '0' < 10 || unit == '_');
    if ((unit | 0x20) - 'a' < 26 || is_legacy)
        return js_regexp_read_character(reader) % 32;
    if (reader->is_unicode)
        js_regexp_reject(reader, "invalid control escape");
    reader->at--; /* the backslash stands for itself, and so will the 'c' */
    return '\\';
}

static bool may_escape_itself(const js_regexp_reader *reader, uint32_t code, bool is_in_class)
{
    if (!reader->is_unicode)
        return code != 'k' || !reader->has_named_references;
    return js_regexp_is_one_of(code, "^$\\.*+?()[]{}|/") || (is_in_class && code == '-');
}

uint32_t js_regexp_read_character_escape(js_regexp_reader *reader, bool is_in_class)
{
    static const char controls[] = "btnvfr"; /* in the order of their codes */
    if (js_regexp_peek(reader, 0) == JS_REGEXP_NO_UNIT)
        js_regexp_reject(reader, "\\ at end of pattern");
    uint32_t code = js_regexp_read_character(reader), value;
    if (js_regexp_is_one_of(code, controls))
        return '\b' + (uint32_t)(strchr(controls, (int)code) - controls);
    if (code == 'c')
        return read_control_escape(reader, is_in_class);
    if (code - '0' < 8)
        return read_octal_escape(reader, code - '0');
    if (code == 'u' && reader->is_unicode)
        return read_code_point_escape(reader);
    if ((code == 'u' || code == 'x') && read_hex_digits(reader, code == 'u' ? 4 : 2, &value))
        return value;
    if (!may_escape_itself(reader, code, is_in_class))
        js_regexp_reject(reader, "invalid escape");
    return code;
}

js_chars js_regexp_read_property_word(js_regexp_reader *reader)
{
    uint32_t start = reader->at;
    while (js_regexp_peek(reader, 0) < 0x80 && js_is_identifier_part(js_regexp_peek(reader, 0)))
        reader->at++;
    if (reader->at == start)
        js_regexp_reject(reader, "invalid property name");
    return js_chars_slice(reader->pattern, start, reader->at);
}

static void read_property(js_regexp_reader *reader, bool is_negated, js_regexp_set *set)
{
    if (!js_regexp_accept(reader, '{'))
        js_regexp_reject(reader, "invalid property name");
    js_chars name = js_regexp_read_property_word(reader);
    js_chars value = js_regexp_accept(reader, '=') ? js_regexp_read_property_word(reader)
                                                   : js_chars_of_ascii("");
    if (!js_regexp_accept(reader, '}') ||
        !js_regexp_set_of_property(reader->compiler, name, value, set))
        js_regexp_reject(reader, "invalid property name");
    /* Case is folded in after the complement under `u`, and before it under `v`. */
    bool folds_first = reader->compiler->flags & JS_REGEXP_UNICODE_SETS;
    if (is_negated && !folds_first)
        js_regexp_set_invert(reader->compiler, set);
    js_regexp_set_close_over_case(reader->compiler, set);
    if (is_negated && folds_first)
        js_regexp_set_invert(reader->compiler, set);
}

bool js_regexp_read_class_escape(js_regexp_reader *reader, js_regexp_set *set)
{
    uint32_t letter = js_regexp_peek(reader, 0);
    if (!js_regexp_is_one_of(letter, reader->is_unicode ? "dDsSwWpP" : "dDsSwW"))
        return false;
    reader->at++;
    if ((letter | 0x20) == 'p')
        read_property(reader, letter == 'P', set);
    else
        *set = js_regexp_set_of_class(reader->compiler, letter);
    return true;
}

/* ---- Classes ---- */

/* Returns a character, or adds an escape's members to `escapes` and returns JS_REGEXP_NO_UNIT. */
static uint32_t read_class_atom(js_regexp_reader *reader, js_regexp_set *escapes)
{
    if (js_regexp_peek(reader, 0) == JS_REGEXP_NO_UNIT)
        js_regexp_reject(reader, "unterminated character class");
    if (!js_regexp_accept(reader, '\\'))
        return js_regexp_read_character(reader);
    js_regexp_set set;
    if (!js_regexp_read_class_escape(reader, &set))
        return js_regexp_read_character_escape(reader, true);
    js_regexp_set_add_all(reader->compiler, escapes, &set);
    return JS_REGEXP_NO_UNIT;
}

static void add_atom(js_regexp_reader *reader, js_regexp_set *set, uint32_t atom)
{
    if (atom != JS_REGEXP_NO_UNIT)
        js_regexp_set_add(reader->compiler, set, atom, atom);
}

static void read_class_range(js_regexp_reader *reader, js_regexp_set *set, js_regexp_set *escapes)
{
    uint32_t first = read_class_atom(reader, escapes);
    if (js_regexp_peek(reader, 1) == ']' || !js_regexp_accept(reader, '-')) {
        add_atom(reader, set, first);
        return;
    }
    uint32_t last = read_class_atom(reader, escapes);
    if (first == JS_REGEXP_NO_UNIT || last == JS_REGEXP_NO_UNIT) {
        if (reader->is_unicode)
            js_regexp_reject(reader, "a class escape cannot bound a range");
        add_atom(reader, set, first);
        add_atom(reader, set, '-');
        add_atom(reader, set, last);
    } else if (first > last) {
        js_regexp_reject(reader, "range out of order in character class");
    } else {
        js_regexp_set_add(reader->compiler, set, first, last);
    }
}

js_regexp_set js_regexp_read_class(js_regexp_reader *reader)
{
    bool is_negated = js_regexp_accept(reader, '^');
    js_regexp_set set = {0}, escapes = {0};
    while (!js_regexp_accept(reader, ']'))
        read_class_range(reader, &set, &escapes);
    js_regexp_set_close_over_case(reader->compiler, &set);
    js_regexp_set_add_all(reader->compiler, &set, &escapes);
    js_regexp_set_tidy(&set);
    if (is_negated)
        js_regexp_set_invert(reader->compiler, &set);
    return set;
}

/* ---- Names ---- */

static uint32_t read_name_character(js_regexp_reader *reader)
{
    if (js_regexp_accept(reader, '\\'))
        return js_regexp_accept(reader, 'u') ? read_code_point_escape(reader) : JS_REGEXP_NO_UNIT;
    return reader->at < reader->pattern.length ? read_code_point(reader) : JS_REGEXP_NO_UNIT;
}

js_chars js_regexp_read_group_name(js_regexp_reader *reader)
{
    uint16_t *units = NULL;
    uint32_t length = 0, capacity = 0;
    do {
        uint32_t code = read_name_character(reader);
        if (!(length ? js_is_identifier_part(code) : js_is_identifier_start(code)))
            js_regexp_reject(reader, "invalid capture group name");
        units = js_regexp_reserve(reader->compiler, units, &capacity, length + 2, sizeof *units);
        length += (uint32_t)js_utf16_encode_one(code, units + length);
    } while (!js_regexp_accept(reader, '>'));
    return (js_chars){.wide = units, .length = length, .is_wide = true};
}
