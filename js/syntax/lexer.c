/* The tokenizer's common paths, which are compiled once for each width of source.
 *
 * A slash is always read as an operator, and a closing brace as itself. Where the parser wants a
 * regular expression or the rest of a template, it has the token read again.
 */
#include "syntax/parser.h"
#include "text/unicode.h"

/* What an ASCII character starts: a token that it is the whole of, or one of these. */
enum {
    OTHER = JS_TOKEN_END,
    SPACE = JS_TOKEN_COUNT,
    NEWLINE,
    QUOTE,
    OPERATOR,
    DIGIT, /* this and the next continue a word */
    LETTER
};

/* How much source is read between polls. These stand for the parser's too, so they are close. */
enum { HORIZON_UNITS = 1024 };

/* clang-format off */
static const uint8_t classes[256] = {
    ['a' ... 'z'] = LETTER, ['A' ... 'Z'] = LETTER, ['$'] = LETTER, ['_'] = LETTER,
    ['0' ... '9'] = DIGIT,
    [' '] = SPACE, ['\t'] = SPACE, ['\n'] = NEWLINE, ['\r'] = NEWLINE,
    ['"'] = QUOTE, ['\''] = QUOTE,
    ['('] = JS_TOKEN_OPEN_PAREN, [')'] = JS_TOKEN_CLOSE_PAREN,
    ['['] = JS_TOKEN_OPEN_BRACKET, [']'] = JS_TOKEN_CLOSE_BRACKET,
    ['{'] = JS_TOKEN_OPEN_BRACE, ['}'] = JS_TOKEN_CLOSE_BRACE,
    [','] = JS_TOKEN_COMMA, [';'] = JS_TOKEN_SEMICOLON, [':'] = JS_TOKEN_COLON,
    ['~'] = JS_TOKEN_BIT_NOT,
    ['.'] = OPERATOR, ['?'] = OPERATOR, ['='] = OPERATOR, ['!'] = OPERATOR, ['<'] = OPERATOR,
    ['>'] = OPERATOR, ['+'] = OPERATOR, ['-'] = OPERATOR, ['*'] = OPERATOR, ['/'] = OPERATOR,
    ['%'] = OPERATOR, ['&'] = OPERATOR, ['|'] = OPERATOR, ['^'] = OPERATOR};
/* clang-format on */

JS_INLINE unsigned class_of(uint32_t unit)
{
    return unit < sizeof classes ? classes[unit] : OTHER;
}

JS_INLINE uint32_t unit_at(js_chars source, uint32_t at)
{
    return at < source.length ? js_chars_at(source, at) : JS_END_OF_SOURCE;
}

static JS_COLD JS_NOINLINE void pass_horizon(js_parser *p, uint32_t at)
{
    js_check_halt(p);
    p->horizon = at + HORIZON_UNITS < p->source.length ? at + HORIZON_UNITS : p->source.length;
}

/* For a loop whose length the source decides. One comparison serves for both the end of the source
 * and the poll. */
JS_INLINE uint32_t scan_at(js_parser *p, js_chars source, uint32_t at)
{
    if (JS_UNLIKELY(at >= p->horizon)) {
        if (at >= source.length)
            return JS_END_OF_SOURCE;
        pass_horizon(p, at);
    }
    return js_chars_at(source, at);
}

JS_INLINE void set_token(js_parser *p, js_token_kind kind, uint32_t end)
{
    p->token.kind = kind;
    p->token.end = end;
}

/* ---- Comments ---- */

static bool source_has(const js_parser *p, uint32_t at, const char *text)
{
    for (; *text; text++)
        if (js_source_at(p, at++) != (uint32_t)*text)
            return false;
    return true;
}

JS_INLINE uint32_t skip_line(js_parser *p, js_chars source, uint32_t at)
{
    uint32_t unit;
    while ((unit = scan_at(p, source, at)) != JS_END_OF_SOURCE && !js_is_line_terminator(unit))
        at++;
    return at;
}

JS_INLINE uint32_t skip_block_comment(js_parser *p, js_chars source, uint32_t start)
{
    for (uint32_t at = start + 2, unit; (unit = scan_at(p, source, at)) != JS_END_OF_SOURCE; at++) {
        if (unit == '*' && unit_at(source, at + 1) == '/')
            return at + 2;
        if (js_is_line_terminator(unit))
            p->token.follows_newline = true;
    }
    js_fail_unterminated(p, start, "comment");
}

/* Annex B.1.1, at a `<` or a `-`. */
static bool is_html_comment(const js_parser *p, uint32_t at)
{
    bool starts_line = p->token.follows_newline || p->previous_end == 0;
    return !p->is_module &&
           (source_has(p, at, "<!--") || (starts_line && source_has(p, at, "-->")));
}

/* ---- Operators ---- */

/* An operator that ends at `end`, unless `=` follows. */
JS_INLINE void lex_assignable(js_parser *p, js_chars source, js_token_kind kind, uint32_t end)
{
    if (unit_at(source, end) == '=')
        set_token(p, kind - JS_TOKEN_ADD + JS_TOKEN_ADD_ASSIGN, end + 1);
    else
        set_token(p, kind, end);
}

/* One whose character may be doubled. */
JS_INLINE void lex_doubling(js_parser *p, js_chars source, uint32_t at, js_token_kind single,
                            js_token_kind doubled)
{
    bool is_doubled = unit_at(source, at + 1) == js_chars_at(source, at);
    if (is_doubled && (doubled == JS_TOKEN_INCREMENT || doubled == JS_TOKEN_DECREMENT))
        set_token(p, doubled, at + 2);
    else
        lex_assignable(p, source, is_doubled ? doubled : single, at + 1 + is_doubled);
}

/* One whose character may be followed by one `=`, or two. */
JS_INLINE void lex_equality(js_parser *p, js_chars source, uint32_t at, js_token_kind alone,
                            js_token_kind loose, js_token_kind strict)
{
    if (unit_at(source, at + 1) != '=')
        set_token(p, alone, at + 1);
    else if (unit_at(source, at + 2) != '=')
        set_token(p, loose, at + 2);
    else
        set_token(p, strict, at + 3);
}

JS_INLINE void lex_angle(js_parser *p, js_chars source, uint32_t at, js_token_kind relation,
                         js_token_kind shift)
{
    uint32_t second = unit_at(source, at + 1);
    if (second == '=')
        set_token(p, relation + 1, at + 2);
    else if (second != js_chars_at(source, at))
        set_token(p, relation, at + 1);
    else if (second == '>' && unit_at(source, at + 2) == '>')
        lex_assignable(p, source, JS_TOKEN_SHIFT_UNSIGNED, at + 3);
    else
        lex_assignable(p, source, shift, at + 2);
}

JS_INLINE void lex_dot(js_parser *p, js_chars source, uint32_t at)
{
    uint32_t second = unit_at(source, at + 1);
    if (JS_UNLIKELY(second - '0' < 10))
        js_lex_number(p);
    else if (second == '.' && unit_at(source, at + 2) == '.')
        set_token(p, JS_TOKEN_ELLIPSIS, at + 3);
    else
        set_token(p, JS_TOKEN_DOT, at + 1);
}

JS_INLINE void lex_question(js_parser *p, js_chars source, uint32_t at)
{
    uint32_t second = unit_at(source, at + 1);
    if (second == '?')
        lex_assignable(p, source, JS_TOKEN_COALESCE, at + 2);
    else if (second == '.' && unit_at(source, at + 2) - '0' >= 10)
        set_token(p, JS_TOKEN_OPTIONAL, at + 2);
    else
        set_token(p, JS_TOKEN_QUESTION, at + 1);
}

/* Returns 0, or the end of a comment that is there instead. */
JS_INLINE uint32_t lex_operator(js_parser *p, js_chars source, uint32_t at)
{
    uint32_t second = unit_at(source, at + 1);
    switch (js_chars_at(source, at)) {
    case '.':
        lex_dot(p, source, at);
        break;
    case '=':
        if (second == '>')
            set_token(p, JS_TOKEN_ARROW, at + 2);
        else
            lex_equality(p, source, at, JS_TOKEN_ASSIGN, JS_TOKEN_EQUAL, JS_TOKEN_SAME);
        break;
    case '!':
        lex_equality(p, source, at, JS_TOKEN_NOT, JS_TOKEN_NOT_EQUAL, JS_TOKEN_NOT_SAME);
        break;
    case '?':
        lex_question(p, source, at);
        break;
    case '<':
        if (second == '!' && is_html_comment(p, at))
            return skip_line(p, source, at);
        lex_angle(p, source, at, JS_TOKEN_LESS, JS_TOKEN_SHIFT_LEFT);
        break;
    case '>':
        lex_angle(p, source, at, JS_TOKEN_GREATER, JS_TOKEN_SHIFT_RIGHT);
        break;
    case '+':
        lex_doubling(p, source, at, JS_TOKEN_ADD, JS_TOKEN_INCREMENT);
        break;
    case '-':
        if (second == '-' && is_html_comment(p, at))
            return skip_line(p, source, at);
        lex_doubling(p, source, at, JS_TOKEN_SUBTRACT, JS_TOKEN_DECREMENT);
        break;
    case '*':
        lex_doubling(p, source, at, JS_TOKEN_MULTIPLY, JS_TOKEN_POWER);
        break;
    case '&':
        lex_doubling(p, source, at, JS_TOKEN_BIT_AND, JS_TOKEN_AND);
        break;
    case '|':
        lex_doubling(p, source, at, JS_TOKEN_BIT_OR, JS_TOKEN_OR);
        break;
    case '/':
        if (second == '/')
            return skip_line(p, source, at + 2);
        if (second == '*')
            return skip_block_comment(p, source, at);
        lex_assignable(p, source, JS_TOKEN_DIVIDE, at + 1);
        break;
    case '%':
        lex_assignable(p, source, JS_TOKEN_REMAINDER, at + 1);
        break;
    default:
        lex_assignable(p, source, JS_TOKEN_BIT_XOR, at + 1);
    }
    return 0;
}

/* ---- Words and strings ---- */

JS_INLINE void lex_word(js_parser *p, js_chars source, uint32_t start)
{
    uint32_t at = start + 1, unit;
    while (class_of(unit = scan_at(p, source, at)) >= DIGIT)
        at++;
    if (JS_UNLIKELY(unit == '\\' || unit >= 0x80)) {
        js_lex_unusual_word(p);
        return;
    }
    js_name *name = js_intern_name(p, js_chars_slice(source, start, at), false);
    p->token.name = name;
    set_token(p, name->token, at);
}

/* Escapes are checked when the value is taken. */
JS_INLINE void lex_string(js_parser *p, js_chars source, uint32_t start)
{
    uint32_t quote = js_chars_at(source, start), at = start + 1;
    p->token.is_irregular = false;
    for (uint32_t unit; (unit = scan_at(p, source, at++)) != quote;) {
        if (unit == '\\') {
            p->token.is_irregular = true;
            at += unit_at(source, at) == '\r' && unit_at(source, at + 1) == '\n' ? 2 : 1;
        } else if (JS_UNLIKELY(unit == '\n' || unit == '\r' || unit == JS_END_OF_SOURCE)) {
            if (unit == JS_END_OF_SOURCE && js_is_line_terminator(unit_at(source, at - 2)))
                js_fail_unterminated(p, start, "string"); /* after a line continuation */
            js_syntax_error(p, start, "Unterminated string");
        }
    }
    set_token(p, JS_TOKEN_STRING, at);
}

/* Returns 0, or the end of a space or a comment that is there instead. */
static uint32_t lex_other(js_parser *p, uint32_t at)
{
    uint32_t unit = js_source_at(p, at);
    if (js_is_space_or_line_terminator(unit)) {
        p->token.follows_newline |= js_is_line_terminator(unit);
        return at + 1;
    }
    if (at == 0 && source_has(p, at, "#!"))
        return skip_line(p, p->source, at);
    if (unit == JS_END_OF_SOURCE)
        set_token(p, JS_TOKEN_END, at);
    else if (unit == '`')
        js_lex_template(p);
    else
        js_lex_unusual_word(p);
    return 0;
}

JS_INLINE void lex(js_parser *p, uint32_t at, bool is_wide)
{
    js_chars source = {.data = p->source.data, .length = p->source.length, .is_wide = is_wide};
    p->previous_end = at;
    p->token.follows_newline = false;
    do {
        unsigned class;
        while ((class = class_of(scan_at(p, source, at))) == SPACE)
            at++;
        p->token.start = at;
        if (class == LETTER) {
            lex_word(p, source, at);
            return;
        }
        if (class - 1 < JS_TOKEN_COUNT - 1) {
            set_token(p, class, at + 1);
            return;
        }
        switch (class) {
        case NEWLINE:
            p->token.follows_newline = true;
            at++;
            break;
        case OPERATOR:
            at = lex_operator(p, source, at);
            break;
        case DIGIT:
            js_lex_number(p);
            return;
        case QUOTE:
            lex_string(p, source, at);
            return;
        default:
            at = lex_other(p, at);
        }
    } while (at);
}

static JS_NOINLINE void lex_narrow(js_parser *p, uint32_t at)
{
    lex(p, at, false);
}

static JS_NOINLINE void lex_wide(js_parser *p, uint32_t at)
{
    lex(p, at, true);
}

JS_INLINE void lex_onward(js_parser *p, uint32_t position)
{
    if (p->source.is_wide)
        lex_wide(p, position);
    else
        lex_narrow(p, position);
}

void js_lex_from(js_parser *p, uint32_t position)
{
    p->horizon = 0;
    lex_onward(p, position);
}

void js_lex(js_parser *p)
{
    if (JS_UNLIKELY(p->tokens_to))
        js_print_token(p);
    lex_onward(p, p->token.end);
}

js_token js_lex_peek(js_parser *p)
{
    js_token current = p->token;
    uint32_t previous_end = p->previous_end;
    lex_onward(p, current.end);
    js_token next = p->token;
    p->token = current;
    p->previous_end = previous_end;
    p->horizon = 0;
    return next;
}
