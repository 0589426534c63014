/* The instructions that common code compiles to. The script tests check what they do. */
#include "bytecode_fixture.h"

#define NAME(name, format) #name,
static const char *const opcode_names[] = {JS_OPCODES(NAME)};

static const js_unit *compile_function(void **state, const char *source)
{
    const js_unit *script = compile_script(*state, source);
    assert_non_null(script);
    const js_unit *function = compile_first_function(*state, script);
    assert_non_null(function);
    return function;
}

static const char *opcodes_of(const js_unit *unit)
{
    static char text[1000];
    size_t length = 0;
    for (uint32_t at = 0; at < unit->instruction_units;
         at += js_instruction_size(unit->instructions + at)) {
        length += (size_t)snprintf(text + length, sizeof text - length, "%s%s", at ? " " : "",
                                   opcode_names[unit->instructions[at] & 0xff]);
        assert_true(length < sizeof text);
    }
    return text;
}

#define assert_compiles_to(source, opcodes) \
    assert_string_equal(opcodes_of(compile_function(state, source)), opcodes)

static void uncaptured_variables_stay_in_registers(void **state)
{
    assert_compiles_to("function f(a, b) { var c = a + b; let d = c * a; { const e = d - b; "
                       "return e; } }",
                       "add multiply subtract return_value");
    assert_compiles_to("function f(a, b) { return [b, () => a]; }",
                       "new_first_scope init_slot new_closure make_array return_value");
}

static void an_operand_is_copied_only_if_it_is_assigned_later(void **state)
{
    assert_compiles_to("function f(a, i, j) { a[i++] = a[j++]; }",
                       "post_increment post_increment get_element set_element return_undefined");
    assert_compiles_to("function f(a) { return a + a++; }", "move post_increment add return_value");
}

static void tests_are_fused_with_their_branches(void **state)
{
    assert_compiles_to("function f(a, b) { if (a < b && 3 !== a && typeof b == 'string' && "
                       "a != null && b === 'x' && a !== undefined) return a; }",
                       "jump_unless_less jump_if_same_int jump_unless_type jump_if_nullish "
                       "jump_unless_same_string jump_if_special return_value return_undefined");
}

static void constants_are_folded_into_instructions(void **state)
{
    assert_compiles_to("function f(a) { return (2 * a & (1 << 8) - 1) | 0; }",
                       "multiply_int bit_and_int return_value");
    assert_compiles_to("function f(a) { if (false) a(); return 'a' + 'b' + 'c'; }",
                       "load_constant return_value");
}

static void a_counted_loop_does_nothing_else(void **state)
{
    assert_compiles_to("function f(a, n) { for (let i = 0; i < n; i++) if (a[i]) break; }",
                       "load_int jump_unless_less get_element jump_if_true increment loop "
                       "return_undefined");
}

static void dense_cases_share_a_table(void **state)
{
    assert_compiles_to("function f(a, b) { switch (a) { case 1: case 2: return a; case 5: "
                       "return b; } }",
                       "jump_table return_undefined return_value return_value return_undefined");
}

static void literals_are_made_at_once(void **state)
{
    assert_compiles_to("function f(a, b) { return { a, b, c: [a, b] }; }",
                       "make_array make_object return_value");
}

static void only_vars_that_may_be_read_early_are_cleared(void **state)
{
    const js_unit *unit = compile_function(
        state,
        "function f(p) { var a = 1, b, c; if (p) b = c = 2; else c = 3; return [a, b, c]; }");
    assert_int_equal(unit->cleared_count, 1);
    assert_int_equal(unit->register_count, 6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(uncaptured_variables_stay_in_registers),
        FIXTURE_TEST(an_operand_is_copied_only_if_it_is_assigned_later),
        FIXTURE_TEST(tests_are_fused_with_their_branches),
        FIXTURE_TEST(constants_are_folded_into_instructions),
        FIXTURE_TEST(a_counted_loop_does_nothing_else),
        FIXTURE_TEST(dense_cases_share_a_table),
        FIXTURE_TEST(literals_are_made_at_once),
        FIXTURE_TEST(only_vars_that_may_be_read_early_are_cleared),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
