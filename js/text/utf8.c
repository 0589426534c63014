#include "text/utf8.h"

size_t js_ascii_prefix_length(const void *bytes, size_t size)
{
    const uint8_t *start = bytes;
    size_t length = 0;
    for (uint64_t words[2]; size - length >= sizeof words; length += sizeof words) {
        memcpy(words, start + length, sizeof words);
        if ((words[0] | words[1]) & 0x8080808080808080)
            break;
    }
    while (length < size && start[length] < 0x80)
        length++;
    return length;
}

uint32_t js_utf8_decode_one(const uint8_t **at, const uint8_t *end)
{
    uint32_t lead = *(*at)++;
    if (lead < 0x80)
        return lead;
    if (lead < 0xc2 || lead > 0xf4)
        return JS_UTF8_INVALID;

    /* The second byte's range rules out overlong forms, surrogates and what is past Unicode. */
    uint8_t low = lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80;
    uint8_t high = lead == 0xed ? 0x9f : lead == 0xf4 ? 0x8f : 0xbf;
    unsigned remaining = lead < 0xe0 ? 1 : lead < 0xf0 ? 2 : 3;
    uint32_t code = lead & 0x3fu >> remaining;
    for (; remaining; remaining--, low = 0x80, high = 0xbf) {
        if (*at == end || **at < low || **at > high)
            return JS_UTF8_INVALID;
        code = code << 6 | (*(*at)++ & 0x3fu);
    }
    return code;
}

js_utf8_measure js_utf8_measure_decoded(const char *bytes, size_t size)
{
    js_utf8_measure measure = {0};
    for (const uint8_t *at = (const uint8_t *)bytes, *end = at + size; at < end;) {
        if (*at < 0x80) {
            size_t run = js_ascii_prefix_length(at, (size_t)(end - at));
            measure.length += run;
            at += run;
            continue;
        }
        uint32_t code = js_utf8_decode_one(&at, end);
        measure.is_wide |= code > 0xff;
        measure.length += code > 0xffff && code != JS_UTF8_INVALID ? 2 : 1;
    }
    return measure;
}

void js_utf8_decode(const char *bytes, size_t size, void *out, bool is_wide)
{
    size_t length = 0;
    for (const uint8_t *at = (const uint8_t *)bytes, *end = at + size; at < end;) {
        if (*at < 0x80) {
            size_t run = js_ascii_prefix_length(at, (size_t)(end - at));
            if (is_wide)
                for (size_t i = 0; i < run; i++)
                    ((uint16_t *)out)[length + i] = at[i];
            else
                memcpy((uint8_t *)out + length, at, run);
            length += run;
            at += run;
            continue;
        }
        uint32_t code = js_utf8_decode_one(&at, end);
        if (code == JS_UTF8_INVALID)
            code = JS_REPLACEMENT_CHARACTER;
        if (is_wide)
            length += js_utf16_encode_one(code, (uint16_t *)out + length);
        else
            ((uint8_t *)out)[length++] = (uint8_t)code;
    }
}

JS_INLINE size_t encoded_size(uint32_t code)
{
    return code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
}

size_t js_utf8_encode_one(uint32_t code, char *out)
{
    if (code < 0x80) {
        *out = (char)code;
        return 1;
    }
    if (js_is_lead_surrogate(code) || js_is_trail_surrogate(code))
        code = JS_REPLACEMENT_CHARACTER;
    size_t size = encoded_size(code);
    for (size_t i = size - 1; i; i--, code >>= 6)
        out[i] = (char)(0x80 | (code & 0x3f));
    out[0] = (char)((0xf00u >> size | code) & 0xff);
    return size;
}

static uint32_t narrow_ascii_prefix_length(js_chars chars)
{
    return chars.is_wide ? 0 : (uint32_t)js_ascii_prefix_length(chars.data, chars.length);
}

size_t js_utf8_measure_encoded(js_chars chars)
{
    uint32_t index = narrow_ascii_prefix_length(chars);
    size_t size = index;
    for (; index < chars.length; index++) {
        uint32_t code = js_chars_code_point_at(chars, index);
        index += code > 0xffff;
        size += encoded_size(code);
    }
    return size;
}

size_t js_utf8_encode(js_chars chars, char *out)
{
    uint32_t index = narrow_ascii_prefix_length(chars);
    size_t size = index;
    if (size)
        memcpy(out, chars.data, size);
    for (; index < chars.length; index++) {
        uint32_t code = js_chars_code_point_at(chars, index);
        index += code > 0xffff;
        size += js_utf8_encode_one(code, out + size);
    }
    return size;
}
