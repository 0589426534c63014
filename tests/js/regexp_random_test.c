/* Random patterns, run by the interpreter, as machine code, and by a plain walk of their trees in
 * the specification's manner. The walk knows nothing of filters, runs or searches, so it checks
 * them all. */
#include "matchers.h"
#include "regexp/tree.h"
#include "support/random.h"
#include "support/test.h"
#include "text/unicode.h"

enum {
    MAX_LENGTH = 16,
    MAX_LONG_LENGTH = 300,
    MAX_CAPTURES = 32,
    MAX_STEPS = 20000,
    PATTERNS = 10000,
    SUBJECTS = 8
};

/* ---- The walk ---- */

typedef struct {
    js_chars subject;
    unsigned flags;
    uint32_t steps;
    js_regexp_span captures[MAX_CAPTURES];
} walk;

/* What is left to do when a child of `parent` has matched. */
typedef struct continuation {
    const js_regexp_node *parent, *child;
    int32_t start;
    uint32_t count;
    const struct continuation *outer;
} continuation;

/* Each returns where the whole match ends, or -1 with the captures as they were. */
static int32_t enter(walk *w, const js_regexp_node *node, int32_t at, const continuation *then);
static int32_t resume(walk *w, int32_t at, const continuation *then);

static uint32_t unit_at(const walk *w, int32_t at)
{
    return (uint32_t)at < w->subject.length ? js_chars_at(w->subject, (uint32_t)at) : UINT32_MAX;
}

static bool splits_pair(const walk *w, int32_t at)
{
    return w->flags & JS_REGEXP_UNICODE && js_is_lead_surrogate(unit_at(w, at - 1)) &&
           js_is_trail_surrogate(unit_at(w, at));
}

static int32_t consume(walk *w, const js_regexp_node *node, int32_t at, const continuation *then)
{
    int32_t step = node->is_backward ? -1 : 1, to = at + step;
    to += splits_pair(w, to) ? step : 0;
    uint32_t code = unit_at(w, JS_MIN(at, to));
    if (to != at + step)
        code = js_join_surrogates(code, unit_at(w, JS_MIN(at, to) + 1));
    js_regexp_range storage;
    js_regexp_set set = js_regexp_members(node, &storage);
    for (uint32_t i = 0; i < set.count; i++)
        if (set.ranges[i].first <= code && code <= set.ranges[i].last)
            return resume(w, to, then);
    return -1;
}

/* For the characters that the subjects have, the two kinds of folding agree. */
static int32_t refer(walk *w, const js_regexp_node *node, int32_t at, const continuation *then)
{
    js_regexp_span span = w->captures[node->capture];
    int32_t length = span.end - span.start, from = node->is_backward ? at - length : at;
    for (int32_t i = 0; i < length; i++) {
        uint32_t a = unit_at(w, span.start + i), b = unit_at(w, from + i);
        if (a != b && (b == UINT32_MAX || !(w->flags & JS_REGEXP_IGNORE_CASE) ||
                       js_unicode_fold(a) != js_unicode_fold(b)))
            return -1;
    }
    at = node->is_backward ? from : at + length;
    return splits_pair(w, at) ? -1 : resume(w, at, then);
}

static bool holds(const walk *w, const js_regexp_node *node, int32_t at)
{
    uint32_t before = unit_at(w, at - 1), after = unit_at(w, at);
    if (node->kind == JS_REGEXP_NODE_BOUNDARY)
        return (((before | 0x20) - 'a' < 26) != ((after | 0x20) - 'a' < 26)) != node->is_negated;
    uint32_t unit = node->kind == JS_REGEXP_NODE_START ? before : after;
    return unit == UINT32_MAX || (w->flags & JS_REGEXP_MULTILINE && js_is_line_terminator(unit));
}

static int32_t restore_on_failure(walk *w, const walk *before, int32_t end)
{
    if (end < 0)
        memcpy(w->captures, before->captures, sizeof w->captures);
    return end;
}

static int32_t iterate(walk *w, const js_regexp_node *node, uint32_t count, int32_t at,
                       const continuation *then)
{
    bool may_leave = count >= node->min;
    int32_t end = may_leave && node->is_lazy ? resume(w, at, then) : -1;
    if (end < 0 && count < node->max) {
        walk before = *w;
        for (uint32_t i = node->capture; i < node->capture_end; i++)
            w->captures[i] = (js_regexp_span){-1, -1};
        continuation next = {node, node->child, at, count, then};
        end = restore_on_failure(w, &before, enter(w, node->child, at, &next));
    }
    return end < 0 && may_leave && !node->is_lazy ? resume(w, at, then) : end;
}

static int32_t look(walk *w, const js_regexp_node *node, int32_t at, const continuation *then)
{
    walk before = *w;
    bool is_found = enter(w, node->child, at, NULL) >= 0;
    return restore_on_failure(w, &before, is_found != node->is_negated ? resume(w, at, then) : -1);
}

static int32_t enter(walk *w, const js_regexp_node *node, int32_t at, const continuation *then)
{
    if (++w->steps > MAX_STEPS)
        return -1;
    int32_t end = -1;
    switch (node->kind) {
    case JS_REGEXP_NODE_CHARACTER:
    case JS_REGEXP_NODE_SET:
        return consume(w, node, at, then);
    case JS_REGEXP_NODE_BACKREFERENCE:
        return refer(w, node, at, then);
    case JS_REGEXP_NODE_SEQUENCE:
    case JS_REGEXP_NODE_CAPTURE:
        return node->child
                   ? enter(w, node->child, at, &(continuation){node, node->child, at, 0, then})
                   : resume(w, at, then);
    case JS_REGEXP_NODE_ALTERNATION:
        for (node = node->child; node && end < 0; node = node->next)
            end = enter(w, node, at, then);
        return end;
    case JS_REGEXP_NODE_REPEAT:
        return iterate(w, node, 0, at, then);
    case JS_REGEXP_NODE_LOOK:
        return look(w, node, at, then);
    default:
        return holds(w, node, at) ? resume(w, at, then) : -1;
    }
}

static int32_t resume(walk *w, int32_t at, const continuation *then)
{
    if (!then)
        return at;
    const js_regexp_node *parent = then->parent, *next = then->child->next;
    if (parent->kind == JS_REGEXP_NODE_SEQUENCE)
        return next ? enter(w, next, at, &(continuation){parent, next, at, 0, then->outer})
                    : resume(w, at, then->outer);
    if (parent->kind == JS_REGEXP_NODE_REPEAT)
        return at == then->start && then->count >= parent->min
                   ? -1
                   : iterate(w, parent, then->count + 1, at, then->outer);
    walk before = *w;
    w->captures[parent->capture] =
        (js_regexp_span){JS_MIN(then->start, at), JS_MAX(then->start, at)};
    return restore_on_failure(w, &before, resume(w, at, then->outer));
}

static bool walk_from(walk *w, const js_regexp_node *root, int32_t start)
{
    memset(w->captures, -1, sizeof w->captures);
    for (start -= splits_pair(w, start); start <= (int32_t)w->subject.length; start++) {
        int32_t end = splits_pair(w, start) ? -1 : enter(w, root, start, NULL);
        w->captures[0] = (js_regexp_span){start, end};
        if (end >= 0 || w->flags & JS_REGEXP_STICKY)
            return end >= 0;
    }
    return false;
}

/* ---- Random cases ---- */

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
    walk w = {.subject = random_subject(), .flags = program->flags};
    uint32_t start = (uint32_t)rng_below(&random_source, w.subject.length / 2 + 1);
    bool is_expected = walk_from(&w, tree->root, (int32_t)start);
    if (w.steps > MAX_STEPS)
        return false;
    js_regexp_span captures[MAX_CAPTURES];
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
            program->capture_count > MAX_CAPTURES)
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
