/* The pattern engine by example: syntax, meaning, and its limits. Each test runs twice: with the
 * interpreter, and with machine code. */
#include "matchers.h"
#include "support/test.h"
#include "text_chars.h"

#include <pthread.h>
#include <unistd.h>

static tn_zone *zone;
static _Atomic uint32_t interrupt;
static const char *message;
static bool is_native;

static int set_up(void **state)
{
    (void)state;
    zone = tn_zone_create(&(tn_zone_options){0});
    return !zone;
}

static int tear_down(void **state)
{
    (void)state;
    tn_zone_destroy(zone);
    return 0;
}

static unsigned flags_of(const char *letters)
{
    unsigned flags;
    assert_true(js_regexp_parse_flags(js_chars_of_ascii(letters), &flags));
    return flags;
}

static const js_regexp_program *compile(js_chars pattern, const char *flags)
{
    const js_regexp_program *program;
    if (js_regexp_compile(zone, 0, pattern, flags_of(flags), &program, &message))
        fail_msg("%s", message);
    return program;
}

static js_regexp_status match_for(const js_regexp_host *host, const js_regexp_program *program,
                                  js_chars subject, js_regexp_span *captures)
{
    if (!is_native)
        return js_regexp_match(program, subject, 0, false, captures, host);
    matchers code = {program, {NULL}};
    js_regexp_status status = matchers_run(&code, subject, 0, captures, host);
    matchers_free(&code);
    return js_is_halted(host->interrupt) ? JS_REGEXP_INTERRUPTED : status;
}

static js_regexp_status match(const js_regexp_program *program, js_chars subject,
                              js_regexp_span *captures)
{
    js_regexp_host host = {tn_heap_of(TN_KIND_PRIMARY), &interrupt};
    return match_for(&host, program, subject, captures);
}

/* Each capture as "start-end" or "_", with spaces between. */
static const char *describe_match(js_chars pattern, const char *flags, js_chars subject)
{
    const js_regexp_program *program = compile(pattern, flags);
    js_regexp_span captures[8];
    if (match(program, subject, captures) == JS_REGEXP_NO_MATCH)
        return "none";
    const char *text = "";
    for (uint32_t i = 0; i < program->capture_count; i++)
        text = captures[i].end < 0
                   ? tn_zone_printf(zone, "%s _", text)
                   : tn_zone_printf(zone, "%s %d-%d", text, captures[i].start, captures[i].end);
    return text + 1;
}

#define assert_finds(pattern, flags, subject, expected) \
    assert_string_equal(describe_match(WIDE(pattern), flags, WIDE(subject)), expected)

static js_chars repeat(const char *piece, uint32_t count, const char *last)
{
    size_t length = strlen(piece);
    char *text = tn_zone_alloc(zone, count * length + strlen(last) + 1), *end = text;
    while (count--)
        end = mempcpy(end, piece, length);
    memcpy(end, last, strlen(last) + 1);
    return js_chars_of_ascii(text);
}

static void flags_are_known_and_not_repeated(void **state)
{
    (void)state;
    unsigned flags;
    assert_int_equal(flags_of("yg"), JS_REGEXP_GLOBAL | JS_REGEXP_STICKY);
    assert_false(js_regexp_parse_flags(WIDE("gig"), &flags));
    assert_false(js_regexp_parse_flags(WIDE("G"), &flags));
    assert_false(js_regexp_parse_flags(WIDE("\u0167"), &flags));
}

static void errors_name_their_cause(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"a**", "", "nothing to repeat"},
        {"{1}", "", "nothing to repeat"},
        {"(?<=a)*", "", "nothing to repeat"},
        {"(?=a)*", "u", "nothing to repeat"},
        {"(a", "", "unterminated group"},
        {"a)", "", "unmatched ')'"},
        {"(?a)", "", "invalid group"},
        {"[a-", "", "unterminated character class"},
        {"[b-a]", "", "range out of order in character class"},
        {"[\\d-a]", "u", "a class escape cannot bound a range"},
        {"a{5000000001,5000000000}", "", "numbers out of order in quantifier"},
        {"a{", "u", "lone bracket or brace"},
        {"a\\", "", "\\ at end of pattern"},
        {"\\a", "u", "invalid escape"},
        {"\\c1", "u", "invalid control escape"},
        {"\\1", "u", "invalid decimal escape"},
        {"\\u{110000}", "u", "invalid Unicode escape"},
        {"\\p{Nonsense}", "u", "invalid property name"},
        {"(?<1>)", "", "invalid capture group name"},
        {"(?<a>)(?<\\u0061>)", "", "duplicate capture group name"},
        {"\\k(?<a>)", "", "invalid named reference"},
        {"\\k<b>(?<a>)", "", "no capture group has the name referred to"},
    };
    for (size_t i = 0; i < JS_COUNT_OF(cases); i++) {
        assert_int_equal(js_regexp_validate(zone, 0, js_chars_of_ascii(cases[i][0]),
                                            flags_of(cases[i][1]), &message),
                         JS_REGEXP_SYNTAX_ERROR);
        assert_string_equal(message, cases[i][2]);
    }
}

static void annex_b_takes_stray_syntax_as_text(void **state)
{
    (void)state;
    assert_finds("a{,1}]", "", "a{,1}]", "0-6");
    assert_finds("\\c1[\\c1]", "", "\\c1\x11", "0-4");
    assert_finds("\\101\\8\\400", "", "A8 0", "0-4");
    assert_finds("\\k<a>\\u{2}\\p{L}", "", "k<a>uup{L}", "0-10");
    assert_finds("[\\d-a]+", "", "b1-a", "1-4");
}

static void captures_follow_iterations_and_direction(void **state)
{
    (void)state;
    assert_finds("(?:(a)|(b))+", "", "ab", "0-2 _ 1-2");
    assert_finds("(a*)*", "", "b", "0-0 _");
    assert_finds("(a*)+", "", "b", "0-0 0-0");
    assert_finds("(?!(a)b)(.)", "", "ac", "0-1 _ 0-1");
    assert_finds("(?<=(\\d+)(\\d+))$", "", "1053", "4-4 0-1 1-4");
    assert_finds("(?<=\\1(a))b", "", "ab aab", "5-6 4-5");
    assert_finds("\\k<x>(?<x>a)\\k<x>", "i", "aA", "0-2 0-1");
}

static void the_flag_u_goes_by_code_points(void **state)
{
    (void)state;
    assert_finds("^.$", "", "\U0001f600", "none");
    assert_finds("^.{2}$", "u", "\U0001f600a", "0-3");
    assert_finds("\\ude00", "u", "\U0001f600", "none");
    assert_finds("(.+)(.)", "u", "a\U0001f600", "0-3 0-1 1-3");
    assert_finds("(?<=(.))a", "u", "\U0001f600a", "2-3 0-2");
    assert_finds("\\p{Script=Greek}+", "u", "a\u03b1\u03b2", "1-3");
}

static void case_is_folded_as_the_flags_say(void **state)
{
    (void)state;
    assert_finds("k", "i", "\u212a", "none");
    assert_finds("k\\b", "iu", "\u212a", "0-1");
    assert_finds("[^\\W]", "iu", "\u017f", "0-1");
    assert_finds("\\xff", "i", "\u0178", "0-1");
    assert_finds("(.)\\1", "iu", "\U00010400\U00010428", "0-4 0-2");
}

static void names_come_in_the_order_of_their_groups(void **state)
{
    (void)state;
    const js_regexp_program *program = compile(WIDE("(?<z>(a)(?<\\u{1d4d0}>b))"), "");
    uint32_t capture;
    assert_int_equal(program->name_count, 2);
    assert_chars_equal(js_regexp_group_name(program, 0, &capture), WIDE("z"));
    assert_int_equal(capture, 1);
    assert_chars_equal(js_regexp_group_name(program, 1, &capture), WIDE("\U0001d4d0"));
    assert_int_equal(capture, 3);
}

static void counts_do_not_lengthen_a_program(void **state)
{
    (void)state;
    assert_in_range(compile(WIDE("((?:ab){1000000}c){1000000}"), "")->size_bytes, 1, 2048);
    js_regexp_span span;
    assert_int_equal(match(compile(WIDE("(?:ab){100000}"), ""), repeat("ab", 100001, ""), &span),
                     JS_REGEXP_OK);
    assert_int_equal(span.end, 200000);
}

static void a_leading_run_is_not_retried_from_within(void **state)
{
    (void)state;
    js_regexp_span span;
    assert_int_equal(match(compile(WIDE("\\s+$"), ""), repeat(" ", 4000000, "x "), &span),
                     JS_REGEXP_OK);
    assert_int_equal(span.start, 4000001);
}

static void many_captures_fit_and_too_many_are_refused(void **state)
{
    (void)state;
    enum { GROUPS = JS_REGEXP_MAX_CAPTURES - 1 };
    js_regexp_span *captures = TN_ZONE_NEW_ARRAY(zone, js_regexp_span, GROUPS + 1);
    const js_regexp_program *program = compile(repeat("(a)", GROUPS, ""), "");
    if (is_native) {
        size_t size;
        assert_null(js_regexp_translate(zone, program, false, &size));
        return;
    }
    assert_int_equal(match(program, repeat("a", GROUPS, ""), captures), JS_REGEXP_OK);
    assert_int_equal(captures[GROUPS].start, GROUPS - 1);
    assert_int_equal(js_regexp_validate(zone, 0, repeat("(a)", GROUPS, "()"), 0, &message),
                     JS_REGEXP_SYNTAX_ERROR);
}

static void deep_nesting_stops_at_the_stack_limit(void **state)
{
    (void)state;
    uintptr_t limit = (uintptr_t)__builtin_frame_address(0) - 64 * 1024;
    assert_int_equal(js_regexp_validate(zone, limit, repeat("(?:", 100000, ""), 0, &message),
                     JS_REGEXP_TOO_DEEP);
}

static void a_budget_bounds_compiling_and_backtracking(void **state)
{
    (void)state;
    tn_budget *budget = tn_budget_create(&(tn_budget_options){.limit_bytes = 1 << 20});
    tn_zone *small = tn_zone_create(&(tn_zone_options){.budget = budget});
    const js_regexp_program *program;
    assert_int_equal(js_regexp_compile(small, 0, repeat("a*", 100000, ""), 0, &program, &message),
                     JS_REGEXP_OUT_OF_MEMORY);
    tn_zone_destroy(small);

    js_regexp_host host = {tn_heap_create(&(tn_heap_options){.budget = budget}), &interrupt};
    js_chars subject = repeat("a", 1000000, "");
    js_regexp_span span;
    assert_int_equal(match_for(&host, compile(WIDE("(?:a|ab)*"), ""), subject, &span),
                     JS_REGEXP_OUT_OF_MEMORY);
    /* The next character decides this one, so it needs no stack. */
    assert_int_equal(match_for(&host, compile(WIDE("(?:a|bc)*$"), ""), subject, &span),
                     JS_REGEXP_OK);
    tn_heap_destroy(host.heap);
    tn_budget_destroy(budget);
}

static void *interrupt_soon(void *unused)
{
    usleep(5000);
    interrupt = 1;
    return unused;
}

static void an_interrupt_stops_a_match_that_would_never_end(void **state)
{
    (void)state;
    static const char *const patterns[] = {"(a+)+b", "(?:(?=a*$)a)*b", "a*a*a*a*b"};
    for (size_t i = 0; i < JS_COUNT_OF(patterns); i++) {
        const js_regexp_program *program = compile(js_chars_of_ascii(patterns[i]), "");
        js_chars subject = repeat("a", 1000000, "");
        pthread_t thread;
        assert_int_equal(pthread_create(&thread, NULL, interrupt_soon, NULL), 0);
        js_regexp_span captures[2];
        assert_int_equal(match(program, subject, captures), JS_REGEXP_INTERRUPTED);
        pthread_join(thread, NULL);
        interrupt = 0;
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flags_are_known_and_not_repeated),
        cmocka_unit_test(errors_name_their_cause),
        cmocka_unit_test(annex_b_takes_stray_syntax_as_text),
        cmocka_unit_test(captures_follow_iterations_and_direction),
        cmocka_unit_test(the_flag_u_goes_by_code_points),
        cmocka_unit_test(case_is_folded_as_the_flags_say),
        cmocka_unit_test(names_come_in_the_order_of_their_groups),
        cmocka_unit_test(counts_do_not_lengthen_a_program),
        cmocka_unit_test(a_leading_run_is_not_retried_from_within),
        cmocka_unit_test(many_captures_fit_and_too_many_are_refused),
        cmocka_unit_test(deep_nesting_stops_at_the_stack_limit),
        cmocka_unit_test(a_budget_bounds_compiling_and_backtracking),
        cmocka_unit_test(an_interrupt_stops_a_match_that_would_never_end),
    };
    int failures = cmocka_run_group_tests_name("interpreted", tests, set_up, tear_down);
    is_native = true;
    return failures + cmocka_run_group_tests_name("native", tests, set_up, tear_down);
}
