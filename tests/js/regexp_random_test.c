/* Random patterns, run by the interpreter, as machine code, and by a plain walk of their trees. */
#include "matchers.h"
#include "regexp_walk.h"
#include "support/random.h"
#include "support/test.h"

enum { MAX_LENGTH = 16, MAX_LONG_LENGTH = 300, MAX_STEPS = 20000, PATTERNS = 10000, SUBJECTS = 8 };

static rng random_source;
static tn_zone *zone;

#define PICK(choices) (choices)[rng_below(&random_source, JS_COUNT_OF(choices))]

static const char *random_alternatives(int depth);

static const char *random_term(int depth)
{
    static const char *const assertions[] = {"^", "$", "\\b", "\\B"};
    static const char *const looks[] = {"?=", "?!", "?<=", "?<!"};
    static const char *const groups[] = {"", "?:"};
    static const char *const atoms[] = {
        "a",     "a",      "b",           "ab",      "aab",     "c",
        "A",     ".",      "[ab]",        "[^a]",    "[^]",     "\\s",
        "\\W",   "\\n",    "\\1",         "\\u0161", "\\ud83d", "\\ud83d\\ude00",
        "abcab", "[^\\n]", "[a\\u0161]b", "\\p{Lu}", "\\P{Lu}", "\\2"};
    static const char *const counts[] = {"*",     "+",     "?",    "*",   "+",     "{2}",
                                         "{0,2}", "{1,3}", "{2,}", "{0}", "{5,7}", "{0,6}"};
    if (rng_one_in(&random_source, 10))
        return PICK(assertions);
    if (depth && rng_one_in(&random_source, 10))
        return tn_zone_printf(zone, "(%s%s)", PICK(looks), random_alternatives(depth - 1));
    const char *atom = PICK(atoms);
    if (depth && rng_one_in(&random_source, 2))
        atom = tn_zone_printf(zone, "(%s%s)", PICK(groups), random_alternatives(depth - 1));
    if (rng_one_in(&random_source, 2))
        return atom;
    return tn_zone_printf(zone, "%s%s%s", atom, PICK(counts),
                          rng_one_in(&random_source, 4) ? "?" : "");
}

static const char *random_alternatives(int depth)
{
    const char *text = "";
    size_t count = rng_one_in(&random_source, 3) ? rng_size(&random_source, 2, 7) : 1;
    for (size_t i = 0; i < count; i++) {
        text = tn_zone_printf(zone, "%s%s", text, i ? "|" : "");
        for (size_t terms = rng_below(&random_source, 4); terms--;)
            text = tn_zone_printf(zone, "%s%s", text, random_term(count > 3 ? depth / 2 : depth));
    }
    return text;
}

static js_chars random_subject(void)
{
    static const uint16_t units[] = {'a',  'b',   'a',    'c',    'A',   ' ',
                                     '\n', 0x161, 0xd83d, 0xde00, 0x160, 0x2028};
    size_t variety = rng_between(&random_source, 2, JS_COUNT_OF(units));
    bool is_wide = units[variety - 1] > 0xff;
    uint32_t length = (uint32_t)rng_below(
        &random_source, rng_one_in(&random_source, 8) ? MAX_LONG_LENGTH : MAX_LENGTH);
    void *data = tn_zone_alloc(zone, length << is_wide);
    for (uint32_t i = 0; i < length; i++) {
        uint16_t unit = units[rng_below(&random_source, variety)];
        if (is_wide)
            ((uint16_t *)data)[i] = unit;
        else
            ((uint8_t *)data)[i] = (uint8_t)unit;
    }
    return (js_chars){.data = data, .length = length, .is_wide = is_wide};
}

/* Returns whether there was a match to compare. */
static bool compare(const char *text, matchers *code, const js_regexp_tree *tree)
{
    const js_regexp_program *program = code->program;
    regexp_walk w = {.subject = random_subject(), .flags = program->flags, .steps_left = MAX_STEPS};
    uint32_t start = (uint32_t)rng_below(&random_source, w.subject.length / 2 + 1);
    bool is_expected = regexp_walk_from(&w, tree->root, (int32_t)start);
    if (!w.steps_left)
        return false;
    js_regexp_span captures[WALK_MAX_CAPTURES];
    static _Atomic uint32_t never;
    js_regexp_host host = {tn_heap_of(TN_KIND_PRIMARY), &never};
    for (int is_native = false; is_native <= true; is_native++) {
        memset(captures, 0x55, sizeof captures);
        js_regexp_status status =
            is_native ? matchers_run(code, w.subject, start, captures, &host)
                      : js_regexp_match(program, w.subject, start, w.flags & JS_REGEXP_STICKY,
                                        captures, &host);
        if (status != (is_expected ? JS_REGEXP_OK : JS_REGEXP_NO_MATCH) ||
            (is_expected &&
             memcmp(captures, w.captures, tree->capture_count * sizeof *captures) != 0))
            fail_msg("/%s/ with flags %#x, %s, on a %s subject", text, w.flags,
                     is_native ? "as machine code" : "interpreted",
                     w.subject.is_wide ? "wide" : "narrow");
    }
    return is_expected;
}

static void the_machine_agrees_with_a_plain_walk(void **state)
{
    (void)state;
    random_source = rng_start();
    zone = tn_zone_create(&(tn_zone_options){0});
    size_t match_count = 0;
    for (int round = 0; round < PATTERNS; round++, tn_zone_reset(zone)) {
        const char *text = random_alternatives(round % 4), *message;
        js_regexp_compiler compiler = {
            .zone = zone, .flags = (unsigned)rng_below(&random_source, 1 << JS_REGEXP_FLAG_COUNT)};
        compiler.flags &= ~(unsigned)JS_REGEXP_UNICODE_SETS;
        const js_regexp_program *program;
        if (js_regexp_compile(zone, 0, js_chars_of_ascii(text), compiler.flags, &program,
                              &message) ||
            program->capture_count > WALK_MAX_CAPTURES)
            continue;
        js_regexp_tree tree;
        js_regexp_parse(&compiler, js_chars_of_ascii(text), &tree);
        matchers code = {program, {NULL}};
        for (int i = 0; i < SUBJECTS; i++)
            match_count += compare(text, &code, &tree);
        matchers_free(&code);
    }
    assert_true(match_count > PATTERNS);
    tn_zone_destroy(zone);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_machine_agrees_with_a_plain_walk)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
