/* A compiler with a budget of its own, for the tests of bytecode/. */
#ifndef TESTS_JS_BYTECODE_FIXTURE_H
#define TESTS_JS_BYTECODE_FIXTURE_H

#include "bytecode/unit.h"
#include "support/test.h"

enum { FIXTURE_STACK_BYTES = 200 * 1024 };

typedef struct fixture {
    tn_budget *budget;
    js_compilation compilation;
    js_compile_error error;
} fixture;

static inline int fixture_set_up(void **state)
{
    static fixture f;
    f.budget = tn_budget_create(NULL);
    tn_zone_options zone_options = {.keep_bytes = TN_ZERO, .budget = f.budget};
    f.compilation = (js_compilation){
        .zone = tn_zone_create(&zone_options),
        .name_zone = tn_zone_create(&zone_options),
        .heap = tn_heap_create(&(tn_heap_options){.budget = f.budget}),
    };
    *state = &f;
    return 0;
}

static inline int fixture_tear_down(void **state)
{
    fixture *f = *state;
    tn_zone_destroy(f->compilation.zone);
    tn_zone_destroy(f->compilation.name_zone);
    tn_heap_destroy(f->compilation.heap);
    tn_budget_destroy(f->budget);
    return 0;
}

#define FIXTURE_TEST(test) cmocka_unit_test_setup_teardown(test, fixture_set_up, fixture_tear_down)

static inline js_unit *fixture_run(fixture *f, js_compilation compilation)
{
    compilation.stack_limit = (uintptr_t)__builtin_frame_address(0) - FIXTURE_STACK_BYTES;
    js_unit *unit = js_compile(&compilation, &f->error);
    tn_zone_reset(compilation.zone);
    tn_zone_reset(compilation.name_zone);
    return unit;
}

static inline js_unit *compile_script(fixture *f, const char *source)
{
    f->compilation.source = js_chars_of_ascii(source);
    return fixture_run(f, f->compilation);
}

static inline const js_function_info *first_function(const js_unit *unit)
{
    const js_pool_entry *entry = unit->entries;
    while (entry->kind != JS_POOL_FUNCTION)
        assert_true(++entry < unit->entries + unit->entry_count);
    return entry->function;
}

/* As its first call would. */
static inline js_unit *compile_first_function(fixture *f, const js_unit *outer)
{
    js_compilation compilation = f->compilation;
    compilation.goal = JS_GOAL_FUNCTION;
    compilation.outer = outer;
    compilation.function = first_function(outer);
    return fixture_run(f, compilation);
}

#endif
