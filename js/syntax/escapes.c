/* Decoding escapes: in words, strings and templates. */
#include "syntax/parser.h"
#include "text/numbers.h"
#include "text/unicode.h"

/* What an escape may give besides a code point. */
enum { NO_CHARACTER = JS_END_OF_SOURCE + 1, MALFORMED };

/* Text that is being decoded in the tree's zone. */
typedef struct builder {
    uint16_t *units;
    uint32_t length;
    uint32_t all_bits;
} builder;

static builder start_text(js_parser *p, uint32_t capacity)
{
    return (builder){.units = js_parser_allocate(p, p->zone, capacity * sizeof(uint16_t))};
}

static void put(builder *text, uint32_t code)
{
    text->all_bits |= code;
    text->length += (uint32_t)js_utf16_encode_one(code, text->units + text->length);
}

static js_chars finish_text(js_parser *p, const builder *text)
{
    js_chars chars = {
        .wide = text->units, .length = text->length, .is_wide = text->all_bits > 0xff};
    if (!chars.is_wide)
        for (uint32_t i = 0; i < text->length; js_check_halt_at(p, i++))
            ((uint8_t *)text->units)[i] = (uint8_t)text->units[i];
    return chars;
}

/* Each of the readers starts at `*at`, and advances it. */

static uint32_t read_hex(const js_parser *p, uint32_t *at, unsigned count)
{
    uint32_t code = 0;
    while (count--) {
        unsigned digit = js_digit_value(js_source_at(p, (*at)++));
        if (digit >= 16)
            return MALFORMED;
        code = code * 16 + digit;
    }
    return code;
}

/* After the `u`. */
static uint32_t read_unicode_escape(js_parser *p, uint32_t *at)
{
    if (js_source_at(p, *at) != '{')
        return read_hex(p, at, 4);
    ++*at;
    uint32_t code = 0;
    do {
        js_check_halt(p);
        code = code * 16 + read_hex(p, at, 1);
        if (code > JS_MAX_CODE_POINT)
            return MALFORMED;
    } while (js_source_at(p, *at) != '}');
    ++*at;
    return code;
}

/* After its first digit, which is `first`. */
static uint32_t read_legacy_escape(js_parser *p, uint32_t *at, uint32_t first, bool is_template)
{
    if (first == '0' && js_source_at(p, *at) - '0' >= 10)
        return 0;
    if (is_template)
        return MALFORMED;
    if (p->is_strict)
        js_syntax_error(p, *at - 2, "Octal escapes, \\8 and \\9 are not allowed in strict mode");
    p->last_legacy_escape = *at - 2;
    if (first >= '8')
        return first;
    uint32_t code = first - '0';
    for (int left = first < '4' ? 2 : 1; left && js_source_at(p, *at) - '0' < 8; left--)
        code = code * 8 + js_source_at(p, (*at)++) - '0';
    return code;
}

/* CR and CRLF read as LF. */
static uint32_t read_normalized(js_parser *p, uint32_t *at)
{
    js_check_halt(p);
    uint32_t unit = js_source_at(p, (*at)++);
    if (unit != '\r')
        return unit;
    *at += js_source_at(p, *at) == '\n';
    return '\n';
}

/* After the backslash. */
static uint32_t read_escape(js_parser *p, uint32_t *at, bool is_template)
{
    static const char letters[] = "btnvfr"; /* for the codes from '\b' on */
    uint32_t unit = read_normalized(p, at);
    if (unit == 'u')
        return read_unicode_escape(p, at);
    if (unit == 'x')
        return read_hex(p, at, 2);
    if (unit - '0' < 10)
        return read_legacy_escape(p, at, unit, is_template);
    if (js_is_line_terminator(unit))
        return NO_CHARACTER;
    const char *letter = unit < 0x80 ? memchr(letters, (int)unit, sizeof letters - 1) : NULL;
    return letter ? '\b' + (uint32_t)(letter - letters) : unit;
}

_Noreturn static void fail_escape(js_parser *p, uint32_t backslash)
{
    uint32_t letter = js_source_at(p, backslash + 1);
    if (letter == 'u')
        js_syntax_error(
            p, backslash,
            "\\u needs four hexadecimal digits, or a code point up to 10FFFF in braces");
    if (letter == 'x')
        js_syntax_error(p, backslash, "\\x needs two hexadecimal digits");
    js_syntax_error(p, backslash, "Octal escapes, \\8 and \\9 are not allowed in a template");
}

/* The current token, from its second unit to `end`. */
static js_chars cook(js_parser *p, uint32_t end, bool is_tagged)
{
    uint32_t at = p->token.start + 1;
    if (JS_LIKELY(!p->token.is_irregular))
        return js_chars_slice(p->source, at, end);
    builder text = start_text(p, end - at);
    while (at < end) {
        uint32_t start = at, code = read_normalized(p, &at);
        if (code == '\\')
            code = read_escape(p, &at, p->token.kind == JS_TOKEN_TEMPLATE);
        if (code == MALFORMED && is_tagged)
            return (js_chars){0};
        if (code == MALFORMED)
            fail_escape(p, start);
        if (code != NO_CHARACTER)
            put(&text, code);
    }
    return finish_text(p, &text);
}

js_chars js_string_value(js_parser *p)
{
    return cook(p, p->token.end - 1, false);
}

static uint32_t template_text_end(const js_parser *p)
{
    return p->token.end - (js_template_is_last(p) ? 1 : 2);
}

js_chars js_template_cooked(js_parser *p, bool is_tagged)
{
    return cook(p, template_text_end(p), is_tagged);
}

js_chars js_template_raw(js_parser *p)
{
    uint32_t at = p->token.start + 1, end = template_text_end(p);
    if (!p->token.is_irregular)
        return js_chars_slice(p->source, at, end);
    builder text = start_text(p, end - at);
    while (at < end)
        put(&text, read_normalized(p, &at));
    return finish_text(p, &text);
}

/* ---- Words ---- */

static uint32_t read_word_character(js_parser *p, uint32_t *at)
{
    js_check_halt(p);
    uint32_t start = *at, code = js_chars_code_point_at(p->source, start);
    *at += code > 0xffff ? 2 : 1;
    if (code != '\\')
        return code;
    if (js_source_at(p, (*at)++) != 'u')
        js_syntax_error(p, start, "A backslash outside a string must begin a \\u escape");
    code = read_unicode_escape(p, at);
    if (code == MALFORMED)
        fail_escape(p, start);
    return code;
}

/* Returns the end of the word at `start`. */
static uint32_t skip_word(js_parser *p, uint32_t start, bool *has_escapes)
{
    uint32_t end = start;
    while (end < p->source.length) {
        uint32_t next = end, code = read_word_character(p, &next);
        bool is_escape = js_chars_at(p->source, end) == '\\';
        if (!(end == start ? js_is_identifier_start(code) : js_is_identifier_part(code))) {
            if (is_escape)
                js_syntax_error(p, end, "U+%04X may not stand here in an identifier", code);
            break;
        }
        *has_escapes |= is_escape;
        end = next;
    }
    return end;
}

void js_lex_unusual_word(js_parser *p)
{
    uint32_t start = p->token.start, first = js_chars_code_point_at(p->source, start);
    bool is_private = first == '#', has_escapes = false;
    uint32_t end = skip_word(p, start + is_private, &has_escapes);
    if (end == start + is_private) {
        if (first > ' ' && first < 0x7f)
            js_syntax_error(p, start, "Unexpected character '%c'", (int)first);
        js_syntax_error(p, start, "Unexpected character U+%04X", first);
    }
    js_chars text = js_chars_slice(p->source, start, end);
    if (has_escapes) {
        builder decoded = start_text(p, end - start);
        for (uint32_t at = start; at < end;)
            put(&decoded, read_word_character(p, &at));
        text = finish_text(p, &decoded);
    }
    js_name *name = js_intern_name(p, text, has_escapes);
    p->token.name = name;
    p->token.end = end;
    if (is_private)
        p->token.kind = JS_TOKEN_PRIVATE_NAME;
    else if (!has_escapes)
        p->token.kind = name->token;
    else if (js_token_is_identifier(name->token))
        p->token.kind = JS_TOKEN_IDENTIFIER;
    else
        p->token.kind = JS_TOKEN_ESCAPED_KEYWORD;
}
