#include "regexp/compiler.h"

#include "regexp/program.h"
#include "regexp/tree.h"

void js_regexp_fail(js_regexp_compiler *compiler, js_regexp_status status, const char *message)
{
    compiler->status = status;
    compiler->message = message;
    longjmp(compiler->escape, 1);
}

/* In a whole pattern. A property names hundreds in a few letters, so length alone is no bound. */
enum { MAX_MEMBERS = 1 << 22 };

void js_regexp_count_members(js_regexp_compiler *compiler, uint32_t count)
{
    compiler->member_count += count;
    if (compiler->member_count > MAX_MEMBERS)
        js_regexp_fail(compiler, JS_REGEXP_SYNTAX_ERROR, "pattern is too large");
}

static void *require(js_regexp_compiler *compiler, void *block)
{
    if (!block)
        js_regexp_fail(compiler, JS_REGEXP_OUT_OF_MEMORY, "out of memory");
    return block;
}

void *js_regexp_allocate(js_regexp_compiler *compiler, size_t count, size_t size)
{
    return require(compiler, tn_zone_calloc(compiler->zone, count, size));
}

void *js_regexp_reserve(js_regexp_compiler *compiler, void *items, uint32_t *capacity,
                        size_t needed, size_t size)
{
    if (needed <= *capacity)
        return items;
    if (needed * size > JS_REGEXP_MAX_SECTION_BYTES)
        js_regexp_fail(compiler, JS_REGEXP_SYNTAX_ERROR, "pattern is too large");
    size_t grown = JS_MIN(2 * needed + 2, JS_REGEXP_MAX_SECTION_BYTES / size);
    items =
        require(compiler, tn_zone_realloc(compiler->zone, items, *capacity * size, grown * size));
    *capacity = (uint32_t)grown;
    return items;
}

bool js_regexp_parse_flags(js_chars text, unsigned *flags)
{
    static const char letters[] = {
#define X(name, letter, property) letter,
        JS_REGEXP_FLAGS(X)
#undef X
    };
    *flags = 0;
    for (uint32_t i = 0; i < text.length; i++) {
        uint16_t unit = js_chars_at(text, i);
        const char *letter = unit < 0x80 ? memchr(letters, unit, sizeof letters) : NULL;
        if (!letter || *flags >> (letter - letters) & 1)
            return false;
        *flags |= 1u << (letter - letters);
    }
    return (*flags & JS_REGEXP_EITHER_UNICODE) != JS_REGEXP_EITHER_UNICODE;
}

static void run_steps(js_regexp_compiler *compiler, js_chars pattern,
                      const js_regexp_program **program)
{
    if (setjmp(compiler->escape))
        return;
    js_regexp_tree tree;
    js_regexp_parse(compiler, pattern, &tree);
    if (!program)
        return;
    js_regexp_analyze(compiler, &tree);
    *program = js_regexp_emit(compiler, &tree);
}

js_regexp_status js_regexp_compile(tn_zone *zone, uintptr_t stack_limit, js_chars pattern,
                                   unsigned flags, const js_regexp_program **program,
                                   const char **message)
{
    if (flags & JS_REGEXP_UNICODE_SETS)
        flags |= JS_REGEXP_UNICODE;
    js_regexp_compiler compiler = {
        .zone = zone, .stack_limit = stack_limit, .flags = flags, .is_validating = !program};
    run_steps(&compiler, pattern, program);
    *message = compiler.message;
    return compiler.status;
}

js_regexp_status js_regexp_validate(tn_zone *zone, uintptr_t stack_limit, js_chars pattern,
                                    unsigned flags, const char **message)
{
    tn_mark mark = tn_zone_mark(zone);
    js_regexp_status status = js_regexp_compile(zone, stack_limit, pattern, flags, NULL, message);
    tn_zone_rewind(zone, mark);
    return status;
}

js_chars js_regexp_group_name(const js_regexp_program *program, uint32_t index, uint32_t *capture)
{
    JS_ASSERT(index < program->name_count);
    const js_regexp_image *image = (const js_regexp_image *)program;
    const js_regexp_stored_name *names = js_regexp_data_at(image, image->names);
    *capture = names[index].capture;
    return (js_chars){.data = js_regexp_data_at(image, names[index].text),
                      .length = names[index].length,
                      .is_wide = true};
}
