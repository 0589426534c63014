/* Reading a subject: members of sets, runs of them, and likely starts. Everything is inlined into
 * a caller that knows the subject's width, so that only one width's code remains. */
#ifndef JS_REGEXP_SUBJECT_H
#define JS_REGEXP_SUBJECT_H

#include "regexp/program.h"
#include "text/unicode.h"

#define JS_REGEXP_NOWHERE SIZE_MAX

/* A scan goes this far between looks at `halt`. */
enum { JS_REGEXP_SCAN_STEP = 1 << 16 };

typedef struct js_regexp_subject {
    const void *units;
    size_t length;
    bool is_wide;
    js_halt *halt;
} js_regexp_subject;

JS_INLINE uint32_t js_regexp_unit_at(js_regexp_subject subject, size_t at)
{
    return subject.is_wide ? ((const uint16_t *)subject.units)[at]
                           : ((const uint8_t *)subject.units)[at];
}

/* `at` is below the length. */
JS_INLINE size_t js_regexp_symbol_within(js_regexp_subject subject, size_t at)
{
    uint32_t unit = js_regexp_unit_at(subject, at);
    return JS_MIN(unit, JS_REGEXP_WIDE);
}

JS_INLINE size_t js_regexp_symbol_at(js_regexp_subject subject, size_t at)
{
    return JS_LIKELY(at < subject.length) ? js_regexp_symbol_within(subject, at) : JS_REGEXP_END;
}

JS_INLINE bool js_regexp_splits_pair(js_regexp_subject subject, size_t at)
{
    return subject.is_wide && at < subject.length &&
           js_is_trail_surrogate(js_regexp_unit_at(subject, at)) && at &&
           js_is_lead_surrogate(js_regexp_unit_at(subject, at - 1));
}

JS_INLINE bool js_regexp_starts_line(js_regexp_subject subject, size_t at)
{
    return !at || js_is_line_terminator(js_regexp_unit_at(subject, at - 1));
}

/* ---- Sets ---- */

JS_INLINE bool js_regexp_wide_set_has(const js_regexp_wide_set *set, uint32_t code)
{
    const js_regexp_range *range = set->ranges;
    if (!set->count)
        return false;
    for (uint32_t count = set->count; count > 1; count -= count / 2)
        if (range[count / 2].first <= code)
            range += count / 2;
    return range->first <= code && code <= range->last;
}

/* The units taken by the member of `set` that starts at `at`, which is below the length; or 0. */
JS_INLINE size_t js_regexp_member_at(const js_regexp_image *image, const js_regexp_instruction *set,
                                     js_regexp_subject subject, size_t at)
{
    uint32_t code = js_regexp_unit_at(subject, at);
    if (JS_LIKELY(code < JS_REGEXP_WIDE))
        return js_regexp_passes(image, set->test, code);
    bool is_pair = set->is_by_code_point && js_regexp_splits_pair(subject, at + 1);
    if (is_pair)
        code = js_join_surrogates(code, js_regexp_unit_at(subject, at + 1));
    return js_regexp_wide_set_has(js_regexp_data_at(image, set->wide), code) ? 1u + is_pair : 0;
}

/* The first position from `at` whose symbol passes `test` or, if not `passing`, fails it; or
 * `limit`, which is at most the length. */
JS_INLINE size_t js_regexp_find_symbol(const js_regexp_image *image, js_regexp_test test,
                                       bool passing, js_regexp_subject subject, size_t at,
                                       size_t limit)
{
    while (at < limit &&
           js_regexp_passes(image, test, js_regexp_symbol_within(subject, at)) != passing)
        at++;
    return at;
}

JS_INLINE size_t js_regexp_scan_run(const js_regexp_image *image, const js_regexp_instruction *set,
                                    js_regexp_subject subject, size_t at, size_t limit)
{
    if (subject.is_wide) {
        while (at < limit && js_regexp_member_at(image, set, subject, at))
            at++;
        return at;
    }
    if (JS_LIKELY(set->scan == JS_REGEXP_SCAN_TABLE))
        return js_regexp_find_symbol(image, set->test, false, subject, at, limit);
    const uint8_t *units = subject.units;
    const uint8_t *stop =
        set->scan == JS_REGEXP_SCAN_UNTIL ? memchr(units + at, set->stop, limit - at) : NULL;
    return stop ? (size_t)(stop - units) : limit;
}

/* The end of the run of members from `at`, for a set that goes by units. */
JS_INLINE size_t js_regexp_end_of_run(const js_regexp_image *image,
                                      const js_regexp_instruction *set, js_regexp_subject subject,
                                      size_t at, size_t limit)
{
    for (;;) {
        size_t stop = JS_MIN(limit, at + JS_REGEXP_SCAN_STEP);
        at = js_regexp_scan_run(image, set, subject, at, stop);
        if (JS_LIKELY(at < stop) || at == limit || js_is_halted(subject.halt))
            return at;
    }
}

/* Where the longest span of members from `at` ends, or JS_REGEXP_NOWHERE if it has too few.
 * `*shortest` is where the least that would do ends. */
JS_INLINE size_t js_regexp_end_of_span(const js_regexp_image *image,
                                       const js_regexp_instruction *span, js_regexp_subject subject,
                                       size_t at, size_t *shortest)
{
    if (!subject.is_wide || !span->is_by_code_point) {
        *shortest = at + span->min;
        at = js_regexp_end_of_run(image, span, subject, at, JS_MIN(at + span->max, subject.length));
        return at >= *shortest ? at : JS_REGEXP_NOWHERE;
    }
    uint32_t count = 0;
    *shortest = at;
    for (size_t width; count < span->max && at < subject.length &&
                       (width = js_regexp_member_at(image, span, subject, at));) {
        at += width;
        if (++count == span->min)
            *shortest = at;
        if (js_is_halted_at(subject.halt, count))
            break;
    }
    return count >= span->min ? at : JS_REGEXP_NOWHERE;
}

/* ---- Likely starts ----
 *
 * Each returns the first from `at` to `last`, or anything greater if there is none. The shortest
 * match would fit at `last`. */

/* Reads the prefix's window from its end, keeping the offsets at which what it has read could lie.
 * When none is left, no match covers that much, so the window moves past it. */
JS_INLINE size_t js_regexp_find_prefix(const js_regexp_image *image, js_regexp_subject subject,
                                       size_t at, size_t last)
{
    const uint8_t *table = js_regexp_data_at(image, image->prefix);
    size_t second_last = image->prefix_length - 2u;
    while (at <= last) {
        size_t read = at + second_last;
        uint32_t offsets = table[js_regexp_symbol_within(subject, read + 1)] >> 1 &
                           table[js_regexp_symbol_within(subject, read)];
        while (offsets) {
            if (read == at)
                return at;
            offsets = offsets >> 1 & table[js_regexp_symbol_within(subject, --read)];
        }
        at = read + 1;
    }
    return at;
}

JS_INLINE bool js_regexp_has_prefix(const js_regexp_image *image, js_regexp_subject subject,
                                    size_t at)
{
    const uint8_t *table = js_regexp_data_at(image, image->prefix);
    for (uint32_t i = 0; i < image->prefix_length; i++)
        if (!(table[js_regexp_symbol_within(subject, at + i)] >> i & 1))
            return false;
    return true;
}

/* In a wide subject the byte found may be half of some other unit, which the program will see. */
JS_INLINE size_t js_regexp_find_key(const js_regexp_image *image, js_regexp_subject subject,
                                    size_t at, size_t last)
{
    const uint8_t *keys = (const uint8_t *)subject.units + (image->key_offset << subject.is_wide);
    size_t end = JS_MIN(last + 1 + image->key_slack, subject.length - image->key_offset);
    while (at <= last) {
        const uint8_t *found =
            memchr(keys + (at << subject.is_wide), image->key, (end - at) << subject.is_wide);
        if (!found)
            return JS_REGEXP_NOWHERE;
        size_t latest = (size_t)(found - keys) >> subject.is_wide;
        at = latest - JS_MIN(latest - at, image->key_slack);
        for (latest = JS_MIN(latest, last); at <= latest; at++)
            if (js_regexp_has_prefix(image, subject, at))
                return at;
    }
    return at;
}

JS_INLINE size_t js_regexp_scan_for_start(const js_regexp_image *image, js_regexp_subject subject,
                                          size_t at, size_t last)
{
    switch ((js_regexp_search)image->search) {
    case JS_REGEXP_SEARCH_UNIT:
        return js_regexp_find_key(image, subject, at, last);
    case JS_REGEXP_SEARCH_PREFIX:
        return js_regexp_find_prefix(image, subject, at, last);
    case JS_REGEXP_SEARCH_LINE_START:
        while (at <= last && !js_regexp_starts_line(subject, at))
            at++;
        return at;
    default:
        return js_regexp_find_symbol(image, image->first, true, subject, at,
                                     JS_MIN(last + 1, subject.length));
    }
}

JS_INLINE size_t js_regexp_find_start(const js_regexp_image *image, js_regexp_subject subject,
                                      size_t at, size_t last)
{
    for (;;) {
        size_t stop = JS_MIN(last, at + JS_REGEXP_SCAN_STEP);
        at = js_regexp_scan_for_start(image, subject, at, stop);
        if (JS_LIKELY(at <= stop || stop == last))
            return at;
        if (js_is_halted(subject.halt))
            return JS_REGEXP_NOWHERE;
        at = stop + 1;
    }
}

#endif
