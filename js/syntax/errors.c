/* Reporting an error, which ends the parse. */
#include "syntax/parser.h"
#include "text/utf8.h"

enum { MAX_QUOTED_UNITS = 32, QUOTE_SIZE = 3 * MAX_QUOTED_UNITS + sizeof "..." };

_Noreturn static void escape(js_parser *p, js_compile_fault fault, uint32_t position)
{
    p->error->fault = fault;
    p->error->position = position;
    longjmp(p->escape, 1);
}

/* The start of `text`, up to any control character. */
static const char *quote(js_chars text, char buffer[QUOTE_SIZE])
{
    uint32_t length = 0;
    while (length < JS_MIN(text.length, MAX_QUOTED_UNITS) && js_chars_at(text, length) >= ' ')
        length++;
    size_t size = js_utf8_encode(js_chars_slice(text, 0, length), buffer);
    snprintf(buffer + size, QUOTE_SIZE - size, "%s", length < text.length ? "..." : "");
    return buffer;
}

void js_syntax_error(js_parser *p, uint32_t position, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(p->error->message, sizeof p->error->message, format, arguments);
    va_end(arguments);
    escape(p, JS_FAULT_SYNTAX, position);
}

void js_syntax_error_about(js_parser *p, uint32_t position, const char *format, js_chars text)
{
    char buffer[QUOTE_SIZE];
    const char *gap = strstr(format, "%s");
    js_syntax_error(p, position, "%.*s%s%s", (int)(gap - format), format, quote(text, buffer),
                    gap + 2);
}

/* Whether the previous token was `word`, and was taken for a variable. */
static bool follows_name(js_parser *p, js_token_kind word)
{
    const js_node *use = js_intern_name(p, js_chars_of_ascii(js_token_text(word)), false)->uses;
    return use && use->end == p->previous_end && !(use->flags & JS_NODE_IS_BINDING);
}

void js_fail_expecting(js_parser *p, const char *wanted)
{
    const js_token *token = &p->token;
    uint32_t word_start = p->previous_end - (uint32_t)strlen("await");
    if (follows_name(p, JS_TOKEN_AWAIT))
        js_fail_await(p, word_start);
    if (follows_name(p, JS_TOKEN_YIELD))
        js_syntax_error(p, word_start, "'yield' is only valid in a generator");
    if (token->kind == JS_TOKEN_END) {
        p->error->is_incomplete = true;
        js_syntax_error(p, token->start, "Expected %s but found the end of the input", wanted);
    }
    if (token->kind == JS_TOKEN_ESCAPED_KEYWORD)
        js_syntax_error_about(p, token->start, "The keyword '%s' may not contain escapes",
                              token->name->text);
    char buffer[QUOTE_SIZE];
    const char *found = quote(js_token_chars(p), buffer);
    if (token->kind == JS_TOKEN_STRING)
        js_syntax_error(p, token->start, "Expected %s but found the string %s", wanted, found);
    js_syntax_error(p, token->start, "Expected %s but found '%s'", wanted, found);
}

void js_fail_expecting_token(js_parser *p, js_token_kind kind)
{
    char wanted[32];
    snprintf(wanted, sizeof wanted, "'%s'", js_token_text(kind));
    js_fail_expecting(p, wanted);
}

void js_fail_unterminated(js_parser *p, uint32_t position, const char *what)
{
    p->error->is_incomplete = true;
    js_syntax_error(p, position, "Unterminated %s", what);
}

void js_fail_await(js_parser *p, uint32_t position)
{
    js_syntax_error(p, position,
                    "'await' is only valid in an async function or at a module's top level");
}

void js_fail_limit(js_parser *p, uint32_t position, const char *message)
{
    snprintf(p->error->message, sizeof p->error->message, "%s", message);
    escape(p, JS_FAULT_LIMIT, position);
}

void js_fail_memory(js_parser *p)
{
    snprintf(p->error->message, sizeof p->error->message, "Out of memory");
    escape(p, JS_FAULT_MEMORY, p->token.start);
}

void js_fail_halted(js_parser *p)
{
    escape(p, JS_FAULT_HALTED, p->token.start);
}
