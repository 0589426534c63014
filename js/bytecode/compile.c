/* js_compile: parse, compile each function that has a tree (compiler.h), improve and encode its
 * draft (draft.h), and pack them all. Only that last step allocates outside the zones, so a failure
 * anywhere else is a longjmp with nothing to undo. */
#include <inttypes.h>
#include <stdlib.h>

#include "bytecode/compiler.h"

#ifdef NDEBUG
enum { VERIFIES = false };
#else
enum { VERIFIES = true };
#endif

static js_program *parse(const js_compilation *compilation, js_compile_error *error)
{
    js_parse_options options = {
        .goal = compilation->goal,
        .source = compilation->source,
        .enclosing = compilation->enclosing,
        .parameters_end = compilation->parameters_end,
        .zone = compilation->zone,
        .name_zone = compilation->name_zone,
        .stack_limit = compilation->stack_limit,
        .halt = compilation->halt,
        .print = compilation->print,
        .print_to = compilation->print_to,
    };
    if (compilation->goal == JS_GOAL_FUNCTION) {
        options.enclosing = compilation->function->enclosing;
        options.summaries = compilation->outer->summaries;
        options.summary = compilation->function->summary;
    }
    return js_parse(&options, error);
}

static const js_unit *inner_unit(const js_pool_entry *entry)
{
    return entry->kind == JS_POOL_FUNCTION ? entry->function->unit : NULL;
}

static void verify(js_job *job, const js_unit *unit)
{
    uint32_t offset;
    const char *fault = js_verify_unit(job, unit, &offset);
    if (fault) {
        js_unit_print(unit, stderr);
        fprintf(stderr, "bad bytecode at @%" PRIu32 ": %s\n", offset, fault);
        abort();
    }
    for (uint32_t i = 0; i < unit->entry_count; i++)
        if (inner_unit(&unit->entries[i]))
            verify(job, inner_unit(&unit->entries[i]));
}

static void print(const js_unit *unit, FILE *to)
{
    js_unit_print(unit, to);
    for (uint32_t i = 0; i < unit->entry_count; i++) {
        if (inner_unit(&unit->entries[i])) {
            fputc('\n', to);
            js_print_entry(&unit->entries[i], to);
            fputc('\n', to);
            print(inner_unit(&unit->entries[i]), to);
        }
    }
}

js_unit *js_compile(const js_compilation *compilation, js_compile_error *error)
{
    js_program *program = parse(compilation, error);
    if (!program)
        return NULL;
    js_job job = {.compilation = compilation, .error = error, .program = program};
    js_unit *volatile unit = NULL;
    if (setjmp(job.on_failure)) {
        js_unit_free(unit);
        return NULL;
    }
    unit = js_pack_unit(js_compile_function(&job, program->function));
    if (!unit)
        js_job_fail(&job, JS_FAULT_MEMORY, 0, "Out of memory");
    if (VERIFIES)
        verify(&job, unit);
    if (compilation->print & JS_PRINT_BYTECODE)
        print(unit, compilation->print_to);
    return unit;
}
