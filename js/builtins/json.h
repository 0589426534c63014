/* JSON's two directions. */
#ifndef JS_BUILTINS_JSON_H
#define JS_BUILTINS_JSON_H

#include "runtime/runtime.h"

/* A SyntaxError names the place. */
js_value js_json_parse(js_runtime *rt, js_string *text);

/* A string or undefined. `replacer` and `space` may be any values. */
js_value js_json_stringify(js_runtime *rt, js_value value, js_value replacer, js_value space);

/* Each character that has a short escape, and at the same place, the letter for it. */
#define JS_JSON_ESCAPED "\"\\\b\f\n\r\t/"
#define JS_JSON_ESCAPES "\"\\bfnrt/"

JS_INLINE uint32_t js_json_find_special(js_chars text, uint32_t at)
{
    const uint64_t ones = 0x0101010101010101;
    for (; !text.is_wide && at + 8 <= text.length; at += 8) {
        uint64_t bytes;
        memcpy(&bytes, text.narrow + at, sizeof bytes);
        /* A subtraction borrows at the first byte that is too small, and at none before it. */
        uint64_t borrows =
            (bytes - ones * ' ') | ((bytes ^ ones * '"') - ones) | ((bytes ^ ones * '\\') - ones);
        uint64_t found = borrows & ~bytes & ones * 0x80;
        if (found)
            return at + (uint32_t)__builtin_ctzll(found) / 8;
    }
    for (; at < text.length; at++) {
        uint16_t unit = js_chars_at(text, at);
        if (unit < ' ' || unit == '"' || unit == '\\' || (unit & 0xf800) == 0xd800)
            break;
    }
    return at;
}

/* The first place from `at` with a quote, a backslash, a control character or a surrogate; or the
 * end. */
JS_INLINE uint32_t js_json_skip_plain(js_runtime *rt, js_chars text, uint32_t at)
{
    for (;; js_poll(rt)) {
        uint32_t end = JS_MIN(text.length, at + JS_BULK_STEP);
        at = js_json_find_special(js_chars_slice(text, 0, end), at);
        if (JS_LIKELY(at < end || at == text.length))
            return at;
    }
}

#endif
