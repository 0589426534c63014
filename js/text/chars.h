/* A borrowed run of a string's code units. */
#ifndef JS_TEXT_CHARS_H
#define JS_TEXT_CHARS_H

#include "platform/base.h"

typedef struct js_chars {
    union {
        const void *data;
        const uint8_t *narrow; /* Latin-1 */
        const uint16_t *wide;  /* UTF-16, perhaps with lone surrogates, perhaps all below 256 */
    };
    uint32_t length;
    bool is_wide;
} js_chars;

JS_INLINE uint16_t js_chars_at(js_chars chars, uint32_t index)
{
    return chars.is_wide ? chars.wide[index] : chars.narrow[index];
}

JS_INLINE js_chars js_chars_slice(js_chars chars, uint32_t start, uint32_t end)
{
    chars.narrow += (size_t)start << chars.is_wide;
    chars.length = end - start;
    return chars;
}

JS_INLINE js_chars js_chars_of_ascii(const char *text)
{
    return (js_chars){.data = text, .length = (uint32_t)strlen(text)};
}

JS_INLINE bool js_is_lead_surrogate(uint32_t unit)
{
    return unit - 0xd800 < 0x400;
}

JS_INLINE bool js_is_trail_surrogate(uint32_t unit)
{
    return unit - 0xdc00 < 0x400;
}

JS_INLINE uint32_t js_join_surrogates(uint32_t lead, uint32_t trail)
{
    return 0x10000 + ((lead - 0xd800) << 10) + (trail - 0xdc00);
}

/* A lone surrogate stands for itself. The result takes two units if it is above 0xffff. */
JS_INLINE uint32_t js_chars_code_point_at(js_chars chars, uint32_t index)
{
    uint32_t unit = js_chars_at(chars, index);
    if (js_is_lead_surrogate(unit) && index + 1 < chars.length &&
        js_is_trail_surrogate(chars.wide[index + 1]))
        return js_join_surrogates(unit, chars.wide[index + 1]);
    return unit;
}

/* Writes one unit or two, and returns how many. */
JS_INLINE size_t js_utf16_encode_one(uint32_t code, uint16_t *out)
{
    if (code <= 0xffff) {
        out[0] = (uint16_t)code;
        return 1;
    }
    out[0] = (uint16_t)(0xd800 + ((code - 0x10000) >> 10));
    out[1] = (uint16_t)(0xdc00 + (code & 0x3ff));
    return 2;
}

JS_INLINE void js_store_unit(void *units, bool is_wide, size_t index, uint32_t unit)
{
    if (is_wide)
        ((uint16_t *)units)[index] = (uint16_t)unit;
    else
        ((uint8_t *)units)[index] = (uint8_t)unit;
}

/* The widths may differ. */
static inline bool js_chars_equal(js_chars a, js_chars b)
{
    if (a.length != b.length)
        return false;
    if (a.is_wide == b.is_wide)
        return !memcmp(a.data, b.data, (size_t)a.length << a.is_wide);
    for (uint32_t i = 0; i < a.length; i++)
        if (js_chars_at(a, i) != js_chars_at(b, i))
            return false;
    return true;
}

/* The rotation lets a seed's high bits decide which texts collide. */
static inline uint32_t js_mix_unit(uint32_t hash, uint32_t unit)
{
    return ((hash << 11 | hash >> 21) ^ unit) * 0x9e3779b1;
}

/* Continues `hash` over `chars`. Equal runs hash alike, whatever their widths. */
static inline uint32_t js_chars_mix(uint32_t hash, js_chars chars)
{
    if (chars.is_wide)
        for (uint32_t i = 0; i < chars.length; i++)
            hash = js_mix_unit(hash, chars.wide[i]);
    else
        for (uint32_t i = 0; i < chars.length; i++)
            hash = js_mix_unit(hash, chars.narrow[i]);
    return hash;
}

static inline uint32_t js_finish_hash(uint32_t hash)
{
    return (hash ^ hash >> 15) * 0x9e3779b1;
}

/* For the compiler's tables. It reads only the ends of a huge text, and so need not poll. */
static inline uint32_t js_chars_hash(js_chars chars)
{
    enum { END_LENGTH = 1 << 18 };
    uint32_t hash = chars.length * 0x01000193;
    if (JS_UNLIKELY(chars.length > 2 * END_LENGTH)) {
        hash = js_chars_mix(hash, js_chars_slice(chars, chars.length - END_LENGTH, chars.length));
        chars.length = END_LENGTH;
    }
    return js_finish_hash(js_chars_mix(hash, chars));
}

#endif
