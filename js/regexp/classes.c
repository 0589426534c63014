#include "regexp/classes.h"

#include "text/unicode.h"

#include <stdlib.h>

static void append_string(js_regexp_compiler *compiler, js_regexp_class *class,
                          js_regexp_string string)
{
    js_regexp_count_members(compiler, 1 + string.length);
    class->strings = js_regexp_reserve(compiler, class->strings, &class->string_capacity,
                                       class->string_count + 1, sizeof string);
    class->strings[class->string_count++] = string;
}

void js_regexp_class_add_string(js_regexp_compiler *compiler, js_regexp_class *class,
                                const uint32_t *codes, uint32_t length)
{
    if (length == 1) {
        js_regexp_set_add(compiler, &class->characters, *codes, *codes);
        return;
    }
    class->may_have_strings = true;
    if (compiler->is_validating)
        return;
    uint32_t *copy = js_regexp_allocate(compiler, length, sizeof *copy);
    for (uint32_t i = 0; i < length; i++)
        copy[i] = compiler->flags & JS_REGEXP_IGNORE_CASE ? js_unicode_fold(codes[i]) : codes[i];
    append_string(compiler, class, (js_regexp_string){copy, length});
}

int js_regexp_compare_strings(const js_regexp_string *a, const js_regexp_string *b, uint32_t start)
{
    for (uint32_t i = start; i < a->length && i < b->length; i++)
        if (a->codes[i] != b->codes[i])
            return (int)a->codes[i] - (int)b->codes[i];
    return (int)a->length - (int)b->length;
}

static int compare_whole(const void *a, const void *b)
{
    return js_regexp_compare_strings(a, b, 0);
}

void js_regexp_class_tidy(js_regexp_class *class)
{
    js_regexp_set_tidy(&class->characters);
    if (!class->string_count)
        return;
    qsort(class->strings, class->string_count, sizeof *class->strings, compare_whole);
    uint32_t kept = 1;
    for (uint32_t i = 1; i < class->string_count; i++)
        if (compare_whole(&class->strings[kept - 1], &class->strings[i]))
            class->strings[kept++] = class->strings[i];
    class->string_count = kept;
}

void js_regexp_class_unite(js_regexp_compiler *compiler, js_regexp_class *class,
                           js_regexp_class *operand)
{
    js_regexp_set_add_all(compiler, &class->characters, &operand->characters);
    for (uint32_t i = 0; i < operand->string_count; i++)
        append_string(compiler, class, operand->strings[i]);
    class->may_have_strings |= operand->may_have_strings;
}

/* Keeps the members that `operand` has too, or else those that it lacks. */
static void filter(js_regexp_compiler *compiler, js_regexp_class *class, js_regexp_class *operand,
                   bool keeps_shared)
{
    if (keeps_shared)
        js_regexp_set_invert(compiler, &operand->characters);
    js_regexp_set_invert(compiler, &class->characters);
    js_regexp_set_add_all(compiler, &class->characters, &operand->characters);
    js_regexp_set_invert(compiler, &class->characters);

    js_regexp_class_tidy(operand);
    uint32_t count = class->string_count;
    class->string_count = 0; /* each that is kept overwrites one that has been read */
    for (uint32_t i = 0; i < count; i++) {
        js_regexp_string string = class->strings[i];
        bool is_shared =
            operand->string_count &&
            bsearch(&string, operand->strings, operand->string_count, sizeof string, compare_whole);
        if (is_shared == keeps_shared)
            append_string(compiler, class, string);
    }
}

void js_regexp_class_intersect(js_regexp_compiler *compiler, js_regexp_class *class,
                               js_regexp_class *operand)
{
    filter(compiler, class, operand, true);
    class->may_have_strings &= operand->may_have_strings;
}

void js_regexp_class_subtract(js_regexp_compiler *compiler, js_regexp_class *class,
                              js_regexp_class *operand)
{
    filter(compiler, class, operand, false);
}
