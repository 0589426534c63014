/* Case folding for patterns, and case conversion for strings. */
#include "text/unicode.h"

/* Neighbouring code points that map by two distances in turn. No mapping leaves its plane, so a
 * distance counts modulo 2^16. A table's runs rise and do not overlap; what none covers maps to
 * itself. In a table of circles, each code point maps to the next of its equivalents. */
typedef struct case_run {
    uint32_t first : 21, count : 11;
    uint16_t distances[2];
} case_run;

enum { MAX_EXPANSION = 3 };

/* A character that converts to several. Unused units are zero. */
typedef struct case_expansion {
    uint16_t code, units[MAX_EXPANSION];
} case_expansion;

#include "text/tables/cases.inc"

typedef struct case_table {
    const case_run *runs, *end;
} case_table;

#define TABLE(runs) ((case_table){runs, runs + JS_COUNT_OF(runs)})

enum {
    ASCII_CASE_BIT = 0x20,
    LONG_S = 0x17f,
    CAPITAL_SIGMA = 0x3a3,
    FINAL_SIGMA = 0x3c2,
    KELVIN_SIGN = 0x212a,
};

static uint32_t run_end(const case_run *run)
{
    return (uint32_t)run->first + run->count;
}

/* The first run that ends after `code`, or the table's end. */
static const case_run *find_run(case_table table, uint32_t code)
{
    while (table.runs < table.end) {
        const case_run *middle = table.runs + (table.end - table.runs) / 2;
        if (run_end(middle) <= code)
            table.runs = middle + 1;
        else
            table.end = middle;
    }
    return table.runs;
}

static uint32_t map_in_run(const case_run *run, uint32_t code)
{
    return (code & ~0xffffu) | (uint16_t)(code + run->distances[(code - run->first) % 2]);
}

static uint32_t map(case_table table, uint32_t code)
{
    const case_run *run = find_run(table, code);
    return run < table.end && run->first <= code ? map_in_run(run, code) : code;
}

static const case_expansion *find_expansion(uint32_t code, js_case target)
{
    bool is_upper = target == JS_CASE_UPPER;
    const case_expansion *low = is_upper ? upper_expansions : lower_expansions;
    const case_expansion *high =
        low + (is_upper ? JS_COUNT_OF(upper_expansions) : JS_COUNT_OF(lower_expansions));
    while (low < high) {
        const case_expansion *middle = low + (high - low) / 2;
        if (middle->code == code)
            return middle;
        if (middle->code < code)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

JS_INLINE uint32_t convert_ascii(uint32_t code, js_case target)
{
    uint32_t first = target == JS_CASE_UPPER ? 'a' : 'A';
    return code - first < 26 ? code ^ ASCII_CASE_BIT : code;
}

/* Patterns */

uint32_t js_unicode_fold(uint32_t code)
{
    return code < 0x80 ? convert_ascii(code, JS_CASE_LOWER) : map(TABLE(fold_runs), code);
}

uint32_t js_unicode_canonicalize(uint32_t unit)
{
    if (unit < 0x80)
        return convert_ascii(unit, JS_CASE_UPPER);
    uint32_t upper = map(TABLE(upper_runs), unit);
    if (upper == unit || upper < 0x80 || upper > 0xffff || find_expansion(unit, JS_CASE_UPPER))
        return unit;
    return upper;
}

static void visit_ascii_equivalents(uint32_t first, uint32_t last, bool is_unicode,
                                    js_range_visitor *visit, void *context)
{
    for (uint32_t code = JS_MAX(first, 'A'); code <= last; code++) {
        uint32_t lower = code | ASCII_CASE_BIT, other = code ^ ASCII_CASE_BIT;
        if (lower - 'a' >= 26)
            continue;
        if (other < first || other > last)
            visit(context, other, other);
        if (is_unicode && lower == 'k')
            visit(context, KELVIN_SIGN, KELVIN_SIGN);
        if (is_unicode && lower == 's')
            visit(context, LONG_S, LONG_S);
    }
}

void js_unicode_visit_case_equivalents(uint32_t first, uint32_t last, bool is_unicode,
                                       js_range_visitor *visit, void *context)
{
    if (last < 0x80) {
        visit_ascii_equivalents(first, last, is_unicode, visit, context);
        return;
    }
    case_table circles = is_unicode ? TABLE(fold_circle_runs) : TABLE(canonical_circle_runs);
    for (const case_run *run = find_run(circles, first); run < circles.end && run->first <= last;
         run++) {
        uint32_t end = JS_MIN(run_end(run), last + 1);
        /* Each member of the range walks its circle as far as the next member. */
        for (uint32_t code = JS_MAX((uint32_t)run->first, first); code < end; code++)
            for (uint32_t other = map_in_run(run, code); other < first || other > last;
                 other = map(circles, other))
                visit(context, other, other);
    }
}

/* Strings */

static bool cased_letter_precedes(js_chars chars, uint32_t index)
{
    while (index--) {
        if (index && js_chars_code_point_at(chars, index - 1) > 0xffff)
            index--;
        uint32_t code = js_chars_code_point_at(chars, index);
        if (!js_unicode_is_case_ignorable(code))
            return js_unicode_is_cased(code);
    }
    return false;
}

static bool cased_letter_follows(js_chars chars, uint32_t index)
{
    while (++index < chars.length) {
        uint32_t code = js_chars_code_point_at(chars, index);
        if (!js_unicode_is_case_ignorable(code))
            return js_unicode_is_cased(code);
        index += code > 0xffff;
    }
    return false;
}

/* Converts the character at `*index`, advances past it, and returns the count of units. */
static size_t convert_one(js_chars chars, uint32_t *index, js_case target,
                          uint16_t units[MAX_EXPANSION])
{
    uint32_t at = *index, code = js_chars_code_point_at(chars, at);
    *index += code > 0xffff ? 2 : 1;
    const case_expansion *expansion = find_expansion(code, target);
    if (expansion) {
        memcpy(units, expansion->units, sizeof expansion->units);
        return units[2] ? 3 : 2;
    }
    if (target == JS_CASE_UPPER)
        code = map(TABLE(upper_runs), code);
    else if (code == CAPITAL_SIGMA && cased_letter_precedes(chars, at) &&
             !cased_letter_follows(chars, at))
        code = FINAL_SIGMA;
    else
        code = map(TABLE(lower_runs), code);
    return js_utf16_encode_one(code, units);
}

js_case_measure js_unicode_measure_case(js_chars chars, js_case target)
{
    js_case_measure measure = {0};
    for (uint32_t index = 0; index < chars.length;) {
        uint32_t start = index, unit = js_chars_at(chars, index);
        if (JS_LIKELY(unit < 0x80)) {
            measure.is_changed |= convert_ascii(unit, target) != unit;
            measure.length++;
            index++;
            continue;
        }
        uint16_t units[MAX_EXPANSION];
        size_t count = convert_one(chars, &index, target, units);
        js_chars converted = {.wide = units, .length = (uint32_t)count, .is_wide = true};
        measure.is_changed =
            measure.is_changed || !js_chars_equal(converted, js_chars_slice(chars, start, index));
        for (size_t i = 0; i < count; i++)
            measure.is_wide |= units[i] > 0xff;
        measure.length += count;
    }
    return measure;
}

void js_unicode_convert_case(js_chars chars, js_case target, void *out, bool is_wide)
{
    size_t length = 0;
    for (uint32_t index = 0; index < chars.length;) {
        uint32_t unit = js_chars_at(chars, index);
        if (JS_LIKELY(unit < 0x80)) {
            js_store_unit(out, is_wide, length++, convert_ascii(unit, target));
            index++;
            continue;
        }
        uint16_t units[MAX_EXPANSION];
        size_t count = convert_one(chars, &index, target, units);
        for (size_t i = 0; i < count; i++)
            js_store_unit(out, is_wide, length++, units[i]);
    }
}
