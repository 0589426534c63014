/* The tokens of numbers, templates and regular expressions. */
#include "syntax/parser.h"
#include "text/numbers.h"
#include "text/unicode.h"

enum { MAX_EXACT_DIGITS = 15 };

static bool is_digit_at(const js_parser *p, uint32_t at, unsigned radix)
{
    return js_digit_value(js_source_at(p, at)) < radix;
}

/* Passes one digit or more, with separators between them. */
static uint32_t skip_digits(js_parser *p, uint32_t at, unsigned radix)
{
    if (!is_digit_at(p, at, radix))
        js_syntax_error(p, at, "A digit is missing from this number");
    for (;;) {
        while (is_digit_at(p, at, radix))
            js_check_halt_at(p, at++);
        js_check_halt(p);
        if (js_source_at(p, at) != '_')
            return at;
        if (!is_digit_at(p, ++at, radix))
            js_syntax_error(p, at - 1, "A numeric separator must stand between two digits");
    }
}

static uint32_t skip_fraction_and_exponent(js_parser *p, uint32_t at)
{
    if (js_source_at(p, at) == '.' && is_digit_at(p, ++at, 10))
        at = skip_digits(p, at, 10);
    if ((js_source_at(p, at) | 0x20) != 'e')
        return at;
    uint32_t sign = js_source_at(p, ++at);
    return skip_digits(p, at + (sign == '+' || sign == '-'), 10);
}

/* Each of these sets the token's value or makes it a BigInt, and returns its end. */

static uint32_t lex_bigint_suffix(js_parser *p, uint32_t at)
{
    p->token.kind = JS_TOKEN_BIGINT;
    return at + 1;
}

static uint32_t lex_prefixed(js_parser *p, uint32_t start, unsigned radix)
{
    uint32_t end = skip_digits(p, start + 2, radix);
    if (js_source_at(p, end) == 'n')
        return lex_bigint_suffix(p, end);
    p->token.number = js_parse_radix(js_chars_slice(p->source, start + 2, end), radix, p->halt);
    return end;
}

static uint32_t lex_fraction(js_parser *p, uint32_t start, uint32_t integer_end)
{
    uint32_t end = skip_fraction_and_exponent(p, integer_end);
    p->token.number = js_parse_decimal(js_chars_slice(p->source, start, end), p->halt);
    return end;
}

static uint32_t lex_legacy(js_parser *p, uint32_t start)
{
    p->token.is_irregular = true;
    uint32_t end = start;
    bool is_octal = true;
    for (; is_digit_at(p, end, 10); js_check_halt_at(p, end++))
        is_octal &= is_digit_at(p, end, 8);
    if (!is_octal)
        return lex_fraction(p, start, end);
    p->token.number = js_parse_radix(js_chars_slice(p->source, start, end), 8, p->halt);
    return end;
}

static uint32_t lex_decimal(js_parser *p, uint32_t start)
{
    uint32_t end = start, unit;
    uint64_t value = 0;
    for (; (unit = js_source_at(p, end)) - '0' < 10; js_check_halt_at(p, end++))
        value = value * 10 + (unit - '0');
    bool goes_on = unit == '.' || unit == '_' || unit == 'n' || (unit | 0x20) == 'e';
    if (JS_LIKELY(!goes_on && end - start <= MAX_EXACT_DIGITS)) {
        p->token.number = (double)(int64_t)value;
        return end;
    }
    if (unit == '_' && js_source_at(p, start) != '0')
        end = skip_digits(p, start, 10);
    if (js_source_at(p, end) == 'n')
        return lex_bigint_suffix(p, end);
    return lex_fraction(p, start, end);
}

void js_lex_number(js_parser *p)
{
    uint32_t start = p->token.start, end;
    p->token.kind = JS_TOKEN_NUMBER;
    p->token.is_irregular = false;
    uint32_t second = js_source_at(p, start) == '0' ? js_source_at(p, start + 1) : 0;
    if (js_radix_of_letter(second))
        end = lex_prefixed(p, start, js_radix_of_letter(second));
    else if (second - '0' < 10)
        end = lex_legacy(p, start);
    else
        end = lex_decimal(p, start);
    js_check_halt(p); /* or its value means nothing */
    p->token.end = end;

    uint32_t next = end < p->source.length ? js_chars_code_point_at(p->source, end) : 0;
    if (JS_UNLIKELY(js_is_identifier_start(next) || next - '0' < 10 || next == '\\'))
        js_syntax_error_about(p, end, "'%s' may not follow this number directly",
                              js_chars_slice(p->source, end, end + 1 + (next > 0xffff)));
}

js_chars js_bigint_digits(js_parser *p)
{
    uint8_t *digits = js_parser_allocate(p, p->zone, p->token.end - p->token.start);
    uint32_t length = 0;
    for (uint32_t at = p->token.start; at < p->token.end - 1; js_check_halt_at(p, at++))
        if (js_chars_at(p->source, at) != '_')
            digits[length++] = (uint8_t)js_chars_at(p->source, at);
    return (js_chars){.narrow = digits, .length = length};
}

void js_lex_template(js_parser *p)
{
    uint32_t at = p->token.start + 1;
    p->token.is_irregular = false;
    for (uint32_t unit; (unit = js_source_at(p, at++)) != '`';) {
        js_check_halt(p);
        if (unit == '$' && js_source_at(p, at) == '{') {
            at++;
            break;
        }
        if (unit == JS_END_OF_SOURCE)
            js_fail_unterminated(p, p->token.start, "template");
        p->token.is_irregular |= unit == '\\' || unit == '\r';
        at += unit == '\\';
    }
    p->token.kind = JS_TOKEN_TEMPLATE;
    p->token.end = at;
}

uint32_t js_lex_regexp(js_parser *p)
{
    uint32_t at = p->token.start + 1;
    bool is_in_class = false;
    for (uint32_t unit; (unit = js_source_at(p, at++)) != '/' || is_in_class;) {
        js_check_halt(p);
        if (unit == '[' || unit == ']')
            is_in_class = unit == '[';
        else if (unit == '\\')
            unit = js_source_at(p, at++);
        if (unit == JS_END_OF_SOURCE || js_is_line_terminator(unit))
            js_syntax_error(p, p->token.start, "Unterminated regular expression");
    }
    uint32_t flags_start = at;
    while (js_is_identifier_part(js_source_at(p, at)))
        js_check_halt_at(p, at++);
    p->token.kind = JS_TOKEN_REGEXP;
    p->token.end = at;
    return flags_start;
}
