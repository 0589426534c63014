/* What a compilation leaves behind, and how it meets its limits. */
#include "bytecode_fixture.h"

#include <stdlib.h>
#include <tenure/inspect.h>

/* `count` copies of `piece`, each with its index in place of a `#`, between `start` and `end`. */
static char *repeat(const char *start, const char *piece, unsigned count, const char *end)
{
    char *text;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    fputs(start, stream);
    for (unsigned i = 0; i < count; i++) {
        for (const char *at = piece; *at; at++) {
            if (*at == '#')
                fprintf(stream, "%u", i);
            else
                fputc(*at, stream);
        }
    }
    fputs(end, stream);
    fclose(stream);
    return text;
}

static const char busy_statement[] = "class C# { x = '\\u0100'; m() { return [`${this.x}`]; } }\n";

static void the_zones_return_to_where_they_were(void **state)
{
    fixture *f = *state;
    char *source = repeat("", busy_statement, 500, "");
    tn_usage before = tn_usage_read(f->budget);
    js_unit *unit = compile_script(f, source);
    tn_usage after = tn_usage_read(f->budget);
    assert_non_null(unit);
    assert_true(after.zone.peak_bytes > before.zone.peak_bytes + unit->size_bytes);
    assert_int_equal(after.zone.bytes, before.zone.bytes);
    assert_int_equal(after.allocations - before.allocations, 1);
    js_unit_free(unit);
    assert_int_equal(tn_usage_read(f->budget).frees - before.frees, 1);
    free(source);
}

static void inner_functions_are_compiled_on_demand(void **state)
{
    fixture *f = *state;
    char *source = repeat("function outer(a) { return function inner() {", "a.b(#);", 1000, "}}");
    const js_unit *script = compile_script(f, source);
    assert_null(first_function(script)->unit);
    const js_unit *outer = compile_first_function(f, script);
    assert_null(first_function(outer)->unit);
    assert_true(script->size_bytes + outer->size_bytes < 2000);
    assert_true(compile_first_function(f, outer)->instruction_units > 10000);
    free(source);
}

static void a_function_that_is_called_at_once_comes_with_its_parent(void **state)
{
    const js_unit *script = compile_script(*state, "(function () { return 1; })();");
    assert_non_null(first_function(script)->unit);
}

static void a_call_knows_its_place_and_its_callee(void **state)
{
    const js_unit *unit = compile_script(*state, "first(); shape.area(1)");
    uint32_t at = 0;
    while (unit->instructions[at] != JS_OP_call_method)
        at += js_instruction_size(unit->instructions + at);
    js_position position = js_unit_position(unit, at + 1);
    assert_int_equal(position.caret, strlen("first(); shape."));
    assert_int_equal(position.subject_start, strlen("first(); "));
    assert_int_equal(position.subject_end, strlen("first(); shape.area"));
}

static void long_code_needs_few_registers_and_little_stack(void **state)
{
    static const char *const shapes[][3] = {
        {"[", "#,", "]"},      {"({", "k#: #,", "})"},
        {"f(", "#,", ")"},     {"f`", "${#}", "`"},
        {"`", "${a}#", "`"},   {"a", " + a", ""},
        {"''", " + '#'", ""},  {"a", " || a", ""},
        {"a", ".b(#)[a]", ""}, {"a", "?.b", ""},
        {"", "a ? # : ", "0"}, {"", "if (a) #; else ", ";"},
        {"[", "a,", "] = a"},  {"switch (a) {", "case #00:", "}"},
    };
    for (size_t i = 0; i < JS_COUNT_OF(shapes); i++) {
        char *source = repeat(shapes[i][0], shapes[i][1], 70000, shapes[i][2]);
        js_unit *unit = compile_script(*state, source);
        assert_non_null(unit);
        assert_in_range(unit->register_count, 1, 100);
        js_unit_free(unit);
        free(source);
    }
}

static void too_many_variables_are_refused(void **state)
{
    fixture *f = *state;
    char *source = repeat("{", "let v# = 0;", 70000, "}");
    assert_null(compile_script(f, source));
    assert_int_equal(f->error.fault, JS_FAULT_LIMIT);
    assert_non_null(strstr(f->error.message, "variables"));
    free(source);
}

/* Whichever of the parser and the compiler needs more stack, some depth reaches its limit. */
static void deep_nesting_is_refused(void **state)
{
    static const char *const shapes[][2] = {
        {"[", "]"},
        {"!", ""},
        {"a = ", ""},
        {"f(", ")"},
        {"({a:", "})"},
        {"for (b of c)", ""},
        {"try {", "} finally {}"},
        {"(() => ", ")()"},
        {"(class { x = ", "})"},
    };
    fixture *f = *state;
    for (size_t i = 0; i < JS_COUNT_OF(shapes); i++) {
        bool is_refused = false;
        for (unsigned depth = 50; !is_refused; depth += depth / 4) {
            char *opening = repeat("", shapes[i][0], depth, "a");
            char *source = repeat(opening, shapes[i][1], depth, "");
            js_unit *unit = compile_script(f, source);
            is_refused = !unit;
            assert_true(unit || (depth > 50 && f->error.fault == JS_FAULT_LIMIT));
            js_unit_free(unit);
            free(source);
            free(opening);
        }
    }
}

static void running_out_of_memory_leaves_nothing_behind(void **state)
{
    fixture *f = *state;
    char *source = repeat("", busy_statement, 100, "");
    for (size_t limit_bytes = 1;; limit_bytes += 16384) {
        tn_budget_set_limit(f->budget, limit_bytes);
        if (compile_script(f, source)) {
            assert_true(limit_bytes > 1);
            break;
        }
        assert_int_equal(f->error.fault, JS_FAULT_MEMORY);
        tn_usage usage = tn_usage_read(f->budget);
        assert_int_equal(usage.allocations, usage.frees);
    }
    free(source);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(the_zones_return_to_where_they_were),
        FIXTURE_TEST(inner_functions_are_compiled_on_demand),
        FIXTURE_TEST(a_function_that_is_called_at_once_comes_with_its_parent),
        FIXTURE_TEST(a_call_knows_its_place_and_its_callee),
        FIXTURE_TEST(long_code_needs_few_registers_and_little_stack),
        FIXTURE_TEST(too_many_variables_are_refused),
        FIXTURE_TEST(deep_nesting_is_refused),
        FIXTURE_TEST(running_out_of_memory_leaves_nothing_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
