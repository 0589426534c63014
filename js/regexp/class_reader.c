/* The grammar of classes under the flag `v`. */
#include "regexp/classes.h"
#include "text/unicode.h"

static bool accept_pair(js_regexp_reader *reader, uint32_t first, uint32_t second)
{
    return js_regexp_peek(reader, 1) == second && js_regexp_accept(reader, first) &&
           js_regexp_accept(reader, second);
}

static bool is_at_operator(const js_regexp_reader *reader)
{
    uint32_t unit = js_regexp_peek(reader, 0);
    return (unit == '-' || unit == '&') && js_regexp_peek(reader, 1) == unit;
}

static uint32_t read_character(js_regexp_reader *reader)
{
    uint32_t unit = js_regexp_peek(reader, 0), next = js_regexp_peek(reader, 1);
    if (unit == JS_REGEXP_NO_UNIT)
        js_regexp_reject(reader, "unterminated character class");
    if (js_regexp_is_one_of(unit, "()[]{}/-|"))
        js_regexp_reject(reader, "one of ( ) [ ] { } / - | lacks its backslash in a class");
    if (unit == next && js_regexp_is_one_of(unit, "&!#$%*+,.:;<=>?@^`~"))
        js_regexp_reject(reader, "doubled punctuation is reserved in a class");
    if (js_regexp_accept(reader, '\\') && !js_regexp_is_one_of(next, "&-!#%,:;<=>@`~"))
        return js_regexp_read_character_escape(reader, true);
    return js_regexp_read_character(reader);
}

/* ---- Strings ---- */

/* After "\q". */
static void read_strings(js_regexp_reader *reader, js_regexp_class *class)
{
    if (!js_regexp_accept(reader, '{'))
        js_regexp_reject(reader, "invalid escape");
    uint32_t *codes = NULL, capacity = 0;
    do {
        uint32_t length = 0;
        while (!js_regexp_is_one_of(js_regexp_peek(reader, 0), "|}")) {
            codes =
                js_regexp_reserve(reader->compiler, codes, &capacity, length + 1, sizeof *codes);
            codes[length++] = read_character(reader);
        }
        js_regexp_class_add_string(reader->compiler, class, codes, length);
    } while (js_regexp_read_character(reader) == '|');
    js_regexp_set_close_over_case(reader->compiler, &class->characters);
}

typedef struct {
    js_regexp_compiler *compiler;
    js_regexp_class *class;
} collector;

static void collect(void *context, const uint32_t *codes, uint32_t length)
{
    collector *into = context;
    js_regexp_class_add_string(into->compiler, into->class, codes, length);
}

bool js_regexp_read_string_property(js_regexp_reader *reader, js_regexp_class *class)
{
    js_regexp_reader ahead = *reader;
    if (!accept_pair(&ahead, 'p', '{') && !accept_pair(&ahead, 'P', '{'))
        return false;
    js_chars name = js_regexp_read_property_word(&ahead);
    js_regexp_compiler *compiler = reader->compiler;
    collector into = {compiler, class};
    if (!js_regexp_accept(&ahead, '}') ||
        !js_unicode_visit_sequences(name, compiler->is_validating ? NULL : collect, &into))
        return false;
    if (js_regexp_peek(reader, 0) == 'P')
        js_regexp_reject(reader, "a property of strings cannot be negated");
    js_regexp_set_close_over_case(compiler, &class->characters);
    class->may_have_strings = true;
    *reader = ahead;
    return true;
}

/* ---- Operands ---- */

/* Returns false, having read nothing, if a single character comes next. */
static bool read_compound(js_regexp_reader *reader, js_regexp_class *class)
{
    if (js_regexp_accept(reader, '[')) {
        *class = js_regexp_read_nested_class(reader);
        return true;
    }
    if (accept_pair(reader, '\\', 'q')) {
        read_strings(reader, class);
        return true;
    }
    if (!js_regexp_accept(reader, '\\'))
        return false;
    if (js_regexp_read_string_property(reader, class) ||
        js_regexp_read_class_escape(reader, &class->characters))
        return true;
    reader->at--;
    return false;
}

/* Returns whether it was a range, which only a union may hold. */
static bool read_operand(js_regexp_reader *reader, js_regexp_class *class)
{
    *class = (js_regexp_class){0};
    if (read_compound(reader, class))
        return false;
    uint32_t first = read_character(reader);
    bool is_range = !is_at_operator(reader) && js_regexp_accept(reader, '-');
    uint32_t last = is_range ? read_character(reader) : first;
    if (first > last)
        js_regexp_reject(reader, "range out of order in character class");
    js_regexp_set_add(reader->compiler, &class->characters, first, last);
    js_regexp_set_close_over_case(reader->compiler, &class->characters);
    return is_range;
}

/* ---- Operations ---- */

static _Noreturn void reject_mixture(const js_regexp_reader *reader)
{
    js_regexp_reject(reader, js_regexp_peek(reader, 0) == JS_REGEXP_NO_UNIT
                                 ? "unterminated character class"
                                 : "an operand of -- or && needs brackets of its own");
}

/* After the first operand, through ']'. */
static void read_union(js_regexp_reader *reader, js_regexp_class *class)
{
    while (!js_regexp_accept(reader, ']')) {
        if (is_at_operator(reader))
            reject_mixture(reader);
        js_regexp_class operand;
        read_operand(reader, &operand);
        js_regexp_class_unite(reader->compiler, class, &operand);
    }
}

/* At the first operator, through ']'. */
static void read_operations(js_regexp_reader *reader, js_regexp_class *class)
{
    uint32_t sign = js_regexp_peek(reader, 0);
    while (!js_regexp_accept(reader, ']')) {
        js_regexp_class operand;
        if (!accept_pair(reader, sign, sign) || js_regexp_peek(reader, 0) == sign ||
            read_operand(reader, &operand))
            reject_mixture(reader);
        if (sign == '&')
            js_regexp_class_intersect(reader->compiler, class, &operand);
        else
            js_regexp_class_subtract(reader->compiler, class, &operand);
    }
}

js_regexp_class js_regexp_read_nested_class(js_regexp_reader *reader)
{
    js_regexp_check_depth(reader->compiler);
    bool is_negated = js_regexp_accept(reader, '^');
    js_regexp_class class = {0};
    if (js_regexp_peek(reader, 0) != ']' && !read_operand(reader, &class) && is_at_operator(reader))
        read_operations(reader, &class);
    else
        read_union(reader, &class);
    if (is_negated && class.may_have_strings)
        js_regexp_reject(reader, "a class that may hold strings cannot be negated");
    if (is_negated)
        js_regexp_set_invert(reader->compiler, &class.characters);
    return class;
}
