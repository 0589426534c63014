/* What the language asks of Unicode: classes of characters, properties, case and normalization.
 *
 * The answers come from the tables in text/tables/, which scripts/unicode/ generates for Unicode
 * 17. They hold no pointers, so they cost nothing until read. ASCII never reads them. Normalization
 * is utf8proc's, at that library's version of Unicode. Nothing here allocates. */
#ifndef JS_TEXT_UNICODE_H
#define JS_TEXT_UNICODE_H

#include "text/chars.h"

enum { JS_MAX_CODE_POINT = 0x10ffff };

/* Classes. Any uint32_t may be asked about. */

bool js_unicode_is_id_start(uint32_t code);
bool js_unicode_is_id_continue(uint32_t code);
bool js_unicode_is_cased(uint32_t code);
bool js_unicode_is_case_ignorable(uint32_t code);

JS_INLINE bool js_is_identifier_start(uint32_t code)
{
    if (JS_LIKELY(code < 0x80))
        return (code | 0x20) - 'a' < 26 || code == '$' || code == '_';
    return js_unicode_is_id_start(code);
}

JS_INLINE bool js_is_identifier_part(uint32_t code)
{
    if (JS_LIKELY(code < 0x80))
        return (code | 0x20) - 'a' < 26 || code - '0' < 10 || code == '$' || code == '_';
    return js_unicode_is_id_continue(code); /* which takes in the two joiners */
}

/* WhiteSpace, which leaves out the line terminators. */
JS_INLINE bool js_is_space(uint32_t code)
{
    if (JS_LIKELY(code < 0x1680))
        return code == ' ' || code == '\t' || code == '\v' || code == '\f' || code == 0xa0;
    return code == 0x1680 || code - 0x2000 <= 0xa || code == 0x202f || code == 0x205f ||
           code == 0x3000 || code == 0xfeff;
}

JS_INLINE bool js_is_line_terminator(uint32_t code)
{
    return code == '\n' || code == '\r' || code - 0x2028 < 2;
}

/* What \s matches and trimming removes. */
JS_INLINE bool js_is_space_or_line_terminator(uint32_t code)
{
    return js_is_space(code) || js_is_line_terminator(code);
}

/* Properties */

/* Receives the code points from `first` to `last`, both included. */
typedef void js_range_visitor(void *context, uint32_t first, uint32_t last);

/* Visits the ranges of \p{name=value}, or of \p{name} if `value` is empty. They come in rising
 * order, and neither overlap nor touch. Returns false, having visited nothing, if ECMAScript has no
 * such property. A NULL `visit` only checks the spelling. */
bool js_unicode_visit_property(js_chars name, js_chars value, js_range_visitor *visit,
                               void *context);

typedef void js_sequence_visitor(void *context, const uint32_t *codes, uint32_t length);

/* Visits the members of a property of strings, such as RGI_Emoji, each once and in no order.
 * Otherwise as js_unicode_visit_property. */
bool js_unicode_visit_sequences(js_chars name, js_sequence_visitor *visit, void *context);

/* Case in patterns */

/* Simple case folding: Canonicalize under the flags `i` and `u`. */
uint32_t js_unicode_fold(uint32_t code);

/* Canonicalize under the flag `i` alone. */
uint32_t js_unicode_canonicalize(uint32_t unit);

/* Visits every code point outside `first` to `last` that is equivalent to one inside, under
 * js_unicode_fold if `is_unicode` and js_unicode_canonicalize if not. Adding what is visited for
 * each range of a set closes the set. Visits come in any order, and may repeat. A single code point
 * has at most JS_MAX_CASE_EQUIVALENTS others, and visits each of them once. */
enum { JS_MAX_CASE_EQUIVALENTS = 3 };
void js_unicode_visit_case_equivalents(uint32_t first, uint32_t last, bool is_unicode,
                                       js_range_visitor *visit, void *context);

/* Case in strings */

typedef enum { JS_CASE_LOWER, JS_CASE_UPPER } js_case;

typedef struct js_case_measure {
    size_t length;   /* in code units, at most three times the original's */
    bool is_wide;    /* some unit is above 0xff */
    bool is_changed; /* the result differs from the original */
} js_case_measure;

/* Full case conversion, with final sigma and without regard to locale. `out` has room for the
 * measured length, and `is_wide` is true if the measure's is. */
js_case_measure js_unicode_measure_case(js_chars chars, js_case target);
void js_unicode_convert_case(js_chars chars, js_case target, void *out, bool is_wide);

/* Normalization */

typedef enum { JS_NFC, JS_NFD, JS_NFKC, JS_NFKD } js_normal_form;

/* The bytes of scratch memory that js_unicode_normalize needs, or 0 if a glance shows that `chars`
 * is in that form already. */
size_t js_unicode_normalize_scratch_bytes(js_chars chars, js_normal_form form, js_halt *halt);

/* Returns wide characters that lie in `scratch`, which is aligned for uint32_t and of the size
 * given above. That size is below 4 GiB. Lone surrogates pass through. */
js_chars js_unicode_normalize(js_chars chars, js_normal_form form, void *scratch,
                              size_t scratch_bytes, js_halt *halt);

#endif
