/* Filters: what may stand at a position of the subject, told by one look.
 *
 * A position shows a symbol: its Latin-1 unit, JS_REGEXP_WIDE for any other unit, or JS_REGEXP_END.
 * A filter is a set of symbols. It may admit too much, and never too little. */
#ifndef JS_REGEXP_FILTER_H
#define JS_REGEXP_FILTER_H

#include "platform/base.h"

enum { JS_REGEXP_WIDE = 256, JS_REGEXP_END, JS_REGEXP_SYMBOL_COUNT };
enum { JS_REGEXP_FILTER_WORDS = JS_REGEXP_SYMBOL_COUNT / 64 + 1 };

typedef struct js_regexp_filter {
    uint64_t words[JS_REGEXP_FILTER_WORDS];
} js_regexp_filter;

static inline js_regexp_filter js_regexp_filter_all(void)
{
    return (js_regexp_filter){
        {UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX, (1u << JS_REGEXP_SYMBOL_COUNT % 64) - 1}};
}

static inline void js_regexp_filter_add(js_regexp_filter *filter, uint32_t symbol)
{
    filter->words[symbol / 64] |= (uint64_t)1 << symbol % 64;
}

static inline bool js_regexp_filter_has(const js_regexp_filter *filter, uint32_t symbol)
{
    return filter->words[symbol / 64] >> symbol % 64 & 1;
}

static inline js_regexp_filter js_regexp_filter_union(js_regexp_filter a, js_regexp_filter b)
{
    for (int i = 0; i < JS_REGEXP_FILTER_WORDS; i++)
        a.words[i] |= b.words[i];
    return a;
}

static inline js_regexp_filter js_regexp_filter_common(js_regexp_filter a, js_regexp_filter b)
{
    for (int i = 0; i < JS_REGEXP_FILTER_WORDS; i++)
        a.words[i] &= b.words[i];
    return a;
}

static inline bool js_regexp_filters_overlap(js_regexp_filter a, js_regexp_filter b)
{
    uint64_t common = 0;
    for (int i = 0; i < JS_REGEXP_FILTER_WORDS; i++)
        common |= a.words[i] & b.words[i];
    return common != 0;
}

/* Removes the lowest symbol into `*symbol`, or returns false if there is none. */
static inline bool js_regexp_filter_take(js_regexp_filter *filter, uint32_t *symbol)
{
    for (uint32_t i = 0; i < JS_REGEXP_FILTER_WORDS; i++) {
        uint64_t word = filter->words[i];
        if (word) {
            *symbol = i * 64 + (uint32_t)__builtin_ctzll(word);
            filter->words[i] = word & (word - 1);
            return true;
        }
    }
    return false;
}

#endif
