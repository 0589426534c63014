/* Changes to a script that mostly leave it valid, as changes to its bytes seldom do. */
#include "fuzz.h"

#include <ctype.h>
#include <string.h>
#include <tenure/js.h>

#include "support/random.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other,
                                 size_t other_size, uint8_t *out, size_t max_size, unsigned seed);

/* In these, @ is what stood there before, and # the name of a built-in's property. */
/* clang-format off */
static const char *const values[] = {
    "0", "-0", "-1", "1", "2", "0.5", "NaN", "-Infinity", "255", "65536", "1e6", "2147483647",
    "-2147483648", "4294967295", "4294967296", "9007199254740991", "1e21", "5e-324", "0n", "-1n",
    "(2n ** 64n)", "null", "undefined", "true", "this", "arguments", "''", "'\\ud800'", "'\\u0100'",
    "'#'", "'ab'.repeat(99)", "[]", "[@, , 1.5]", "({})", "({ #: @ })", "({ __proto__: @ })",
    "({ ...@ })", "[...@]", "({ get #() { return @; } })", "({ valueOf() { gc(); return @; } })",
    "({ length: @ })", "Symbol.iterator", "Symbol.species", "Symbol.toPrimitive", "/(a)|b/gy",
    "new Proxy(@, {})", "new Proxy({}, @)", "Object.freeze(@)", "Object(@)", "new Array(@)",
    "new Uint8Array(@)", "new Float64Array(@)", "new Map(@)", "new Set(@)", "new Date(@)",
    "(() => @)", "(function* () { yield @; })()", "(async () => await @)()", "(class extends @ {})",
    "(@ | 0)", "(@ >>> 0)", "(-@)", "(@ + @)", "`${@}`", "(@).#", "(@)?.#(@)", "(@).#()", "(@)[@]",
    "(@).#(1, -1)", "[].#.call(@, @)", "''.#.call(@, @)", "Object.#(@)", "Reflect.#(@, @)",
    "Math.#(@)", "((@).# = @)", "(print(@), @)", "(gc(), @)", "eval('@')", "(delete (@).#)"};
static const char *const statements[] = {
    "", "@\n@", "try { @\n} catch (e) { print(e); }", "try { @\n} finally { gc(); }",
    "for (let n = 0; n < 12; n++) { @\n}", "for (let n = 0; n < 12; n++) try { @\n} catch {}",
    "for (const n of [1, 2, 3, 4, 5, 6, 0.5, 'a', {}]) (function () { @\n})(n);",
    "(async () => { await 0; @\n})();", "[...(function* () { yield; @\n})()];", "with ({}) { @\n}",
    "(function () { 'use strict'; @\n})();", "new (class { static { @\n} });",
    "Object.prototype.# = 1; @", "Array.prototype[1] = 1; @", "delete Array.prototype.#; @"};
static const char *const operators[] = {
    "+", "-", "*", "/", "%", "**", "&", "|", "^", "<<", ">>", ">>>", "<", "<=", ">", "==", "!==",
    "&&", "||", "??", ",", "=", "+=", "||=", "in", "instanceof"};
/* clang-format on */

typedef struct piece {
    const char *start;
    size_t length;
} piece;

static rng random_source;

#define PICK(choices) (choices)[rng_below(&random_source, COUNT_OF(choices))]

/* Every name that the built-ins have, with spaces between. */
static piece builtin_names(void)
{
    static const char script[] =
        "const seen = new Set(), names = new Set();"
        "(function visit(object) {"
        "    if (Object(object) !== object || seen.has(object)) return;"
        "    seen.add(object);"
        "    visit(Object.getPrototypeOf(object));"
        "    for (const name of Object.getOwnPropertyNames(object))"
        "        names.add(name), visit(Object.getOwnPropertyDescriptor(object, name).value);"
        "})(globalThis);"
        "[...names].join(' ')";
    static piece names;
    if (!names.start) {
        tn_js *js = TN_MUST(tn_js_create(&(tn_js_options){.jit = "off"}));
        const char *text = tn_js_to_text(js, tn_js_eval(js, script, NULL), &names.length);
        REQUIRE(text && (names.start = strdup(text)));
        tn_js_destroy(js);
    }
    return names;
}

/* ---- Picking a piece of a text. Each returns an empty one if it finds none. ---- */

static bool is_in_word(char letter)
{
    return isalnum((unsigned char)letter) || letter == '_' || letter == '$';
}

static bool is_in_operator(char letter)
{
    return letter && strchr("+-*/%&|^<>=!", letter);
}

static bool is_in_line(char letter)
{
    return letter != '\n';
}

static piece pick_run(piece text, bool (*belongs)(char))
{
    const char *end = text.start + text.length;
    const char *first = text.start + rng_below(&random_source, text.length + 1);
    while (first < end && !belongs(*first))
        first++;
    const char *last = first;
    while (first > text.start && belongs(first[-1]))
        first--;
    while (last < end && belongs(*last))
        last++;
    return (piece){first, (size_t)(last - first)};
}

/* Goes on from `from` to the first of `stops` outside any brackets, or to a bracket that closes. */
static piece balanced(piece text, const char *from, const char *stops)
{
    const char *at = from;
    for (int depth = 0; at < text.start + text.length && *at; at++) {
        depth += !!strchr("([{", *at) - !!strchr(")]}", *at);
        if (depth < 0 || (depth == 0 && strchr(stops, *at)))
            break;
    }
    return (piece){from, (size_t)(at - from)};
}

static piece pick_statement(piece text)
{
    return balanced(text, pick_run(text, is_in_line).start, "\n");
}

static bool precedes_expression(char letter)
{
    return letter && strchr("([,=", letter);
}

static piece pick_expression(piece text)
{
    piece before = pick_run(text, precedes_expression);
    const char *from = before.start + before.length;
    return balanced(text, from + (from < text.start + text.length && *from == '>'), ",;\n");
}

static bool is_dot(char letter)
{
    return letter == '.';
}

static piece pick_property(piece text)
{
    piece dot = pick_run(text, is_dot), name = {dot.start + dot.length, 0};
    while (name.start + name.length < text.start + text.length &&
           is_in_word(name.start[name.length]))
        name.length++;
    return name;
}

/* ---- Changing it ---- */

/* Writes `text` to `out`, with `form` in place of `old` and `inner` for each @ in that. Returns the
 * size, or 0 if it would be over `max_size`. */
static size_t rewrite(piece text, piece old, const char *form, piece inner, uint8_t *out,
                      size_t max_size)
{
    char *result;
    size_t size;
    FILE *stream = TN_MUST(open_memstream(&result, &size));
    size_t before = (size_t)(old.start - text.start);
    (void)fwrite(text.start, 1, before, stream);
    for (; *form; form++) {
        piece part = *form == '@'   ? inner
                     : *form == '#' ? pick_run(builtin_names(), is_in_word)
                                    : (piece){form, 1};
        (void)fwrite(part.start, 1, part.length, stream);
    }
    (void)fwrite(old.start + old.length, 1, text.length - before - old.length, stream);
    REQUIRE(fclose(stream) == 0);
    size = size <= max_size ? size : 0;
    memcpy(out, result, size);
    free(result);
    return size;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed)
{
    random_source = (rng){seed};
    piece text = {(const char *)data, size}, old, inner;
    const char *form = "@";
    size_t choice = rng_below(&random_source, 20);
    if (choice < 7) {
        old = inner = pick_expression(text);
        form = PICK(values);
    } else if (choice < 9) {
        old = pick_expression(text);
        inner = pick_expression(text);
    } else if (choice < 12) {
        old = inner = pick_statement(text);
        form = PICK(statements);
    } else if (choice < 14) {
        old = pick_property(text);
        inner = rng_one_in(&random_source, 2) ? pick_property(text)
                                              : pick_run(builtin_names(), is_in_word);
    } else if (choice < 15) {
        old = pick_run(text, is_in_word);
        inner = pick_run(text, is_in_word);
    } else if (choice < 16) {
        old = inner = pick_run(text, is_in_operator);
        form = PICK(operators);
    } else {
        return LLVMFuzzerMutate(data, size, max_size);
    }
    size_t new_size = rewrite(text, old, form, inner, data, max_size);
    return new_size ? new_size : LLVMFuzzerMutate(data, size, max_size);
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other,
                                 size_t other_size, uint8_t *out, size_t max_size, unsigned seed)
{
    random_source = (rng){seed};
    piece text = {(const char *)data, size}, donor = {(const char *)other, other_size};
    if (rng_one_in(&random_source, 2)) {
        piece old = pick_expression(text);
        return rewrite(text, old, "@", pick_expression(donor), out, max_size);
    }
    piece place = {pick_statement(text).start, 0};
    return rewrite(text, place, "try { @\n} catch {}\n", pick_statement(donor), out, max_size);
}
