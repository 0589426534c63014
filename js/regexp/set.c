#include "regexp/set.h"

#include "text/unicode.h"

#include <stdlib.h>

void js_regexp_set_add(js_regexp_compiler *compiler, js_regexp_set *set, uint32_t first,
                       uint32_t last)
{
    if (compiler->is_validating)
        return;
    js_regexp_count_members(compiler, 1);
    set->ranges = js_regexp_reserve(compiler, set->ranges, &set->capacity, set->count + 1,
                                    sizeof *set->ranges);
    set->ranges[set->count++] = (js_regexp_range){first, last};
}

void js_regexp_set_add_all(js_regexp_compiler *compiler, js_regexp_set *set,
                           const js_regexp_set *other)
{
    for (uint32_t i = 0; i < other->count; i++)
        js_regexp_set_add(compiler, set, other->ranges[i].first, other->ranges[i].last);
}

static int compare_ranges(const void *a, const void *b)
{
    return (int)((const js_regexp_range *)a)->first - (int)((const js_regexp_range *)b)->first;
}

static bool is_sorted(const js_regexp_set *set)
{
    for (uint32_t i = 1; i < set->count; i++)
        if (set->ranges[i].first < set->ranges[i - 1].first)
            return false;
    return true;
}

void js_regexp_set_tidy(js_regexp_set *set)
{
    if (set->count < 2)
        return;
    if (!is_sorted(set))
        qsort(set->ranges, set->count, sizeof *set->ranges, compare_ranges);
    js_regexp_range *kept = set->ranges;
    for (uint32_t i = 1; i < set->count; i++) {
        js_regexp_range range = set->ranges[i];
        if (range.first > kept->last + 1)
            *++kept = range;
        else
            kept->last = JS_MAX(kept->last, range.last);
    }
    set->count = (uint32_t)(kept - set->ranges) + 1;
}

void js_regexp_set_invert(js_regexp_compiler *compiler, js_regexp_set *set)
{
    js_regexp_set_tidy(set);
    uint32_t highest = compiler->flags & JS_REGEXP_UNICODE ? JS_MAX_CODE_POINT : UINT16_MAX;
    uint32_t count = set->count, next = 0;
    set->count = 0; /* each gap overwrites a range that has been read */
    for (uint32_t i = 0; i < count; i++) {
        js_regexp_range range = set->ranges[i];
        if (range.first > next)
            js_regexp_set_add(compiler, set, next, range.first - 1);
        next = range.last + 1;
    }
    if (next <= highest)
        js_regexp_set_add(compiler, set, next, highest);
}

typedef struct {
    js_regexp_compiler *compiler;
    js_regexp_set *set;
} collector;

static void collect(void *context, uint32_t first, uint32_t last)
{
    collector *into = context;
    js_regexp_set_add(into->compiler, into->set, first, last);
}

void js_regexp_set_close_over_case(js_regexp_compiler *compiler, js_regexp_set *set)
{
    js_regexp_set_tidy(set);
    if (!(compiler->flags & JS_REGEXP_IGNORE_CASE))
        return;
    collector into = {compiler, set};
    for (uint32_t i = 0, count = set->count; i < count; i++)
        js_unicode_visit_case_equivalents(set->ranges[i].first, set->ranges[i].last,
                                          compiler->flags & JS_REGEXP_UNICODE, collect, &into);
    js_regexp_set_tidy(set);
}

/* Pairs of bounds, ending in 0. */
static const uint16_t *bounds_of_class(uint32_t letter)
{
    static const uint16_t digits[] = {'0', '9', 0};
    static const uint16_t word[] = {'0', '9', 'A', 'Z', '_', '_', 'a', 'z', 0};
    static const uint16_t terminators[] = {'\n', '\n', '\r', '\r', 0x2028, 0x2029, 0};
    static const uint16_t spaces[] = {'\t',   '\r',   ' ',    ' ',    0xa0,   0xa0,   0x1680,
                                      0x1680, 0x2000, 0x200a, 0x2028, 0x2029, 0x202f, 0x202f,
                                      0x205f, 0x205f, 0x3000, 0x3000, 0xfeff, 0xfeff, 0};
    switch (letter | 0x20) {
    case 'd':
        return digits;
    case 's':
        return spaces;
    case 'w':
        return word;
    default:
        return terminators;
    }
}

js_regexp_set js_regexp_set_of_class(js_regexp_compiler *compiler, uint32_t letter)
{
    js_regexp_set set = {0};
    if (letter != '.' || !(compiler->flags & JS_REGEXP_DOT_ALL))
        for (const uint16_t *bounds = bounds_of_class(letter); *bounds; bounds += 2)
            js_regexp_set_add(compiler, &set, bounds[0], bounds[1]);
    if ((letter | 0x20) == 'w' && compiler->flags & JS_REGEXP_UNICODE)
        js_regexp_set_close_over_case(compiler, &set);
    if (letter < 'a')
        js_regexp_set_invert(compiler, &set);
    return set;
}

bool js_regexp_set_of_property(js_regexp_compiler *compiler, js_chars name, js_chars value,
                               js_regexp_set *set)
{
    *set = (js_regexp_set){0};
    collector into = {compiler, set};
    return js_unicode_visit_property(name, value, compiler->is_validating ? NULL : collect, &into);
}
