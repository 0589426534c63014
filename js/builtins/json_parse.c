/* JSON.parse. The members of an array or object wait in a list until its end, so that it can be
 * made at its final size. Documents repeat themselves, so recent keys and shapes are tried first.
 */
#include "builtins/json.h"
#include "text/numbers.h"

enum { RECENT_KEY_COUNT = 128, RECENT_SHAPE_COUNT = 64, END_OF_TEXT = 0x10000 };

/* On the C stack, which keeps what it points at alive. */
typedef struct parser {
    js_runtime *rt;
    js_chars text;
    uint32_t at;
    js_list waiting;
    js_string *recent_keys[RECENT_KEY_COUNT];
    js_shape *recent_shapes[RECENT_SHAPE_COUNT];
} parser;

JS_INLINE uint32_t peek(const parser *p)
{
    return p->at < p->text.length ? js_chars_at(p->text, p->at) : END_OF_TEXT;
}

static JS_COLD _Noreturn void fail(const parser *p, const char *expected)
{
    uint32_t line = 1, line_start = 0;
    for (uint32_t i = 0; i < p->at; js_poll_at(p->rt, i++)) {
        if (js_chars_at(p->text, i) == '\n') {
            line++;
            line_start = i + 1;
        }
    }
    char found[sizeof "the end"] = "the end";
    uint32_t unit = peek(p);
    if (unit > ' ' && unit < 0x7f)
        snprintf(found, sizeof found, "'%c'", (char)unit);
    else if (unit != END_OF_TEXT)
        snprintf(found, sizeof found, "U+%04X", (uint16_t)unit);
    js_throw_syntax_error(p->rt,
                          "Expected %s but found %s in JSON at position %u (line %u, column %u)",
                          expected, found, p->at, line, p->at - line_start + 1);
}

/* Returns what follows the space. */
JS_INLINE uint32_t skip_space(parser *p)
{
    for (;; js_poll_at(p->rt, p->at++)) {
        uint32_t unit = peek(p);
        if (JS_LIKELY(unit > ' ') || !(unit == ' ' || unit == '\n' || unit == '\t' || unit == '\r'))
            return unit;
    }
}

JS_INLINE bool take(parser *p, uint32_t unit)
{
    bool is_there = peek(p) == unit;
    p->at += is_there;
    return is_there;
}

JS_INLINE bool take_token(parser *p, uint32_t unit)
{
    bool is_there = skip_space(p) == unit;
    p->at += is_there;
    return is_there;
}

/* ---- Literals and numbers ---- */

static js_value parse_literal(parser *p, const char *word, js_value value)
{
    for (const char *letter = word; *letter; letter++)
        if (!take(p, (uint8_t)*letter))
            fail(p, word);
    return value;
}

/* At least one. Returns their value, modulo 2^64. */
JS_INLINE uint64_t take_digits(parser *p)
{
    if (peek(p) - '0' > 9)
        fail(p, "a digit");
    uint64_t value = 0;
    for (uint32_t digit; (digit = peek(p) - '0') <= 9; js_poll_at(p->rt, p->at++))
        value = value * 10 + digit;
    return value;
}

static js_value parse_number(parser *p)
{
    enum { EXACT_DIGITS = 15 };
    bool is_negative = take(p, '-');
    uint32_t start = p->at;
    uint64_t whole = take(p, '0') ? 0 : take_digits(p);
    uint32_t whole_end = p->at;
    if (take(p, '.'))
        take_digits(p);
    if ((peek(p) | 0x20) == 'e') {
        p->at++;
        if (!take(p, '+'))
            take(p, '-');
        take_digits(p);
    }
    double number =
        p->at == whole_end && whole_end - start <= EXACT_DIGITS
            ? (double)(int64_t)whole
            : js_unless_halted(p->rt, js_parse_decimal(js_chars_slice(p->text, start, p->at),
                                                       &p->rt->interrupt));
    return js_number(is_negative ? -number : number);
}

/* ---- Strings ---- */

/* After the backslash. */
static uint16_t parse_escape(parser *p)
{
    if (take(p, 'u')) {
        uint32_t unit = 0;
        for (int i = 0; i < 4; i++, p->at++) {
            if (js_digit_value(peek(p)) >= 16)
                fail(p, "a hexadecimal digit");
            unit = unit << 4 | js_digit_value(peek(p));
        }
        return (uint16_t)unit;
    }
    for (size_t i = 0; JS_JSON_ESCAPES[i]; i++)
        if (take(p, (uint8_t)JS_JSON_ESCAPES[i]))
            return (uint8_t)JS_JSON_ESCAPED[i];
    fail(p, "an escape");
}

JS_INLINE js_chars take_plain(parser *p)
{
    uint32_t start = p->at;
    p->at = js_json_skip_plain(p->rt, p->text, start);
    return js_chars_slice(p->text, start, p->at);
}

/* A string that is more than its first plain run. */
static JS_NOINLINE js_string *finish_string(parser *p, js_chars run)
{
    js_builder builder = {0};
    for (;; run = take_plain(p)) {
        js_poll(p->rt);
        js_builder_add_chars(p->rt, &builder, run);
        uint32_t unit = peek(p);
        if (unit < ' ' || unit == END_OF_TEXT)
            fail(p, "the rest of a string");
        p->at++;
        if (unit == '"')
            return js_builder_finish(p->rt, &builder);
        js_builder_add_unit(p->rt, &builder, unit == '\\' ? parse_escape(p) : (uint16_t)unit);
    }
}

/* These two start after the quote. */
static js_value parse_string(parser *p)
{
    js_chars run = take_plain(p);
    return js_cell(take(p, '"') ? js_new_string(p->rt, run) : finish_string(p, run));
}

static js_key parse_key(parser *p)
{
    js_chars run = take_plain(p);
    if (!run.length || !take(p, '"'))
        return js_key_of_string(p->rt, finish_string(p, run));

    uint32_t sample = run.length * 29 + js_chars_at(run, 0) * 7U +
                      js_chars_at(run, run.length / 2) * 3U + js_chars_at(run, run.length - 1);
    js_string **recent = &p->recent_keys[sample % RECENT_KEY_COUNT];
    if (*recent && js_same_chars(p->rt, js_flat_chars(*recent), run))
        return js_cell(*recent);
    js_key key = js_key_of_chars(p->rt, run);
    if (!js_key_is_index(key))
        *recent = js_as_string(key);
    return key;
}

/* ---- Arrays and objects, which start after the bracket ---- */

static js_value parse_value(parser *p);

/* They stay in place until the list next grows. */
static const js_value *take_waiting(parser *p, uint32_t count)
{
    p->waiting.count -= count;
    return p->waiting.items + p->waiting.count;
}

static js_value parse_array(parser *p)
{
    if (take_token(p, ']'))
        return js_cell(js_new_array(p->rt, 0));
    uint32_t count = 0;
    do {
        js_list_add(p->rt, &p->waiting, parse_value(p));
        count++;
    } while (take_token(p, ','));
    if (!take(p, ']'))
        fail(p, "',' or ']'");
    return js_cell(js_new_array_of(p->rt, take_waiting(p, count), count));
}

static bool has_keys(const js_shape *shape, const js_value *pairs, size_t count)
{
    if (!shape || shape->count != count)
        return false;
    for (; count; shape = shape->parent)
        if (shape->key != pairs[2 * --count])
            return false;
    return true;
}

/* `recent` is NULL or a shape of ordinary properties, which may be the right one. */
static js_object *make_object(js_runtime *rt, js_shape **recent, const js_value *pairs,
                              uint32_t count)
{
    if (has_keys(*recent, pairs, count)) {
        js_object *object = js_new_instance(rt, *recent);
        for (uint32_t i = 0; i < count; i++)
            js_init_property(rt, object, i, pairs[2 * i + 1]);
        return object;
    }
    js_object *object = js_new_object(rt, count);
    for (size_t i = 0; i < count; i++) {
        js_poll(rt);
        js_create(rt, object, pairs[2 * i], pairs[2 * i + 1]);
    }
    if (!object->shape->flags && object->shape->count == count)
        *recent = object->shape;
    return object;
}

static js_value parse_object(parser *p)
{
    if (take_token(p, '}'))
        return js_cell(js_new_object(p->rt, 0));
    uint32_t count = 0, hash = 0;
    do {
        if (!take_token(p, '"'))
            fail(p, "a key in double quotes");
        js_key key = parse_key(p);
        hash = hash * 31 + (js_key_is_index(key) ? 0 : js_name_hash(key));
        js_list_add(p->rt, &p->waiting, key);
        if (!take_token(p, ':'))
            fail(p, "':'");
        js_list_add(p->rt, &p->waiting, parse_value(p));
        count++;
    } while (take_token(p, ','));
    if (!take(p, '}'))
        fail(p, "',' or '}'");
    js_shape **recent = &p->recent_shapes[(hash >> 16) % RECENT_SHAPE_COUNT];
    return js_cell(make_object(p->rt, recent, take_waiting(p, 2 * count), count));
}

static js_value parse_value(parser *p)
{
    js_poll(p->rt);
    uint32_t unit = skip_space(p);
    switch (unit) {
    case '"':
        p->at++;
        return parse_string(p);
    case '[':
    case '{':
        js_check_stack(p->rt);
        p->at++;
        return unit == '[' ? parse_array(p) : parse_object(p);
    case 't':
        return parse_literal(p, "true", JS_TRUE);
    case 'f':
        return parse_literal(p, "false", JS_FALSE);
    case 'n':
        return parse_literal(p, "null", JS_NULL);
    default:
        if (unit != '-' && unit - '0' > 9)
            fail(p, "a value");
        return parse_number(p);
    }
}

js_value js_json_parse(js_runtime *rt, js_string *text)
{
    parser p = {.rt = rt, .text = js_string_chars(rt, text)};
    js_value value = parse_value(&p);
    if (skip_space(&p) != END_OF_TEXT)
        fail(&p, "the end");
    return value;
}
