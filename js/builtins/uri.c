#include "builtins/uri.h"

#include "text/numbers.h"
#include "text/utf8.h"

#define URI_MARKS "-_.!~*'()"
#define URI_DELIMITERS ";/?:@&=+$,#"
#define ESCAPE_MARKS "@*_+-./"

/* Appends what the text at `index` becomes, and returns the index after it. */
typedef uint32_t rewriter(js_runtime *rt, js_builder *out, js_chars text, uint32_t index,
                          const char *marks);

/* An encoder leaves letters, digits and `marks` alone, and a decoder all but percent signs. If that
 * is all there is, the result is the argument itself. */
JS_INLINE js_value rewrite(js_runtime *rt, const js_frame *call, rewriter *rewrite_one,
                           bool is_encoder, const char *marks)
{
    js_string *string = js_to_string(rt, js_argument(call, 0));
    js_chars text = js_string_chars(rt, string);
    js_builder out = {0};
    uint32_t copied = 0;
    for (uint32_t index = 0; index < text.length;) {
        js_poll(rt);
        uint32_t unit = js_chars_at(text, index);
        if (is_encoder ? js_digit_value(unit) < 36 || js_is_among(unit, marks) : unit != '%') {
            index++;
            continue;
        }
        if (copied < index)
            js_builder_add_chars(rt, &out, js_chars_slice(text, copied, index));
        copied = index = rewrite_one(rt, &out, text, index, marks);
    }
    if (!copied)
        return js_cell(string);
    js_builder_add_chars(rt, &out, js_chars_slice(text, copied, text.length));
    return js_cell(js_builder_finish(rt, &out));
}

/* %XX, or %uXXXX if it takes that. */
static void add_escape(js_runtime *rt, js_builder *out, uint32_t value)
{
    js_builder_add_unit(rt, out, '%');
    if (value > 0xff)
        js_builder_add_unit(rt, out, 'u');
    for (int shift = value > 0xff ? 12 : 4; shift >= 0; shift -= 4)
        js_builder_add_unit(rt, out, (uint8_t) "0123456789ABCDEF"[value >> shift & 0xf]);
}

/* The value of `count` hexadecimal digits at `index`, or -1. */
static int32_t read_hex(js_chars text, uint32_t index, uint32_t count)
{
    if (index + count > text.length)
        return -1;
    uint32_t value = 0;
    for (uint32_t i = 0; i < count; i++) {
        unsigned digit = js_digit_value(js_chars_at(text, index + i));
        if (digit >= 16)
            return -1;
        value = value << 4 | digit;
    }
    return (int32_t)value;
}

/* ---- URIs ---- */

static uint32_t encode_one(js_runtime *rt, js_builder *out, js_chars text, uint32_t index,
                           const char *marks)
{
    (void)marks;
    uint32_t code = js_chars_code_point_at(text, index);
    if (js_is_lead_surrogate(code) || js_is_trail_surrogate(code))
        js_throw_error(rt, JS_URI_ERROR, "Cannot encode the lone surrogate at index %u", index);
    char bytes[JS_UTF8_MAX_BYTES];
    size_t count = js_utf8_encode_one(code, bytes);
    for (size_t i = 0; i < count; i++)
        add_escape(rt, out, (uint8_t)bytes[i]);
    return index + (code > 0xffff ? 2 : 1);
}

/* The escapes of `marks` stay as they are. */
static uint32_t decode_one(js_runtime *rt, js_builder *out, js_chars text, uint32_t index,
                           const char *marks)
{
    enum { ESCAPE_LENGTH = 3 };
    uint8_t bytes[JS_UTF8_MAX_BYTES];
    size_t count = 0;
    for (uint32_t at = index; count < JS_UTF8_MAX_BYTES; at += ESCAPE_LENGTH) {
        int32_t byte = read_hex(text, at + 1, 2);
        if (byte < 0 || js_chars_at(text, at) != '%')
            break;
        bytes[count++] = (uint8_t)byte;
        if (byte < 0x80)
            break;
    }
    if (!count)
        js_throw_error(rt, JS_URI_ERROR,
                       "The %% at index %u is not followed by two hexadecimal digits", index);

    const uint8_t *next = bytes;
    uint32_t code = js_utf8_decode_one(&next, bytes + count);
    if (code == JS_UTF8_INVALID)
        js_throw_error(rt, JS_URI_ERROR, "The escapes at index %u are not valid UTF-8", index);
    uint32_t end = index + (uint32_t)(next - bytes) * ESCAPE_LENGTH;
    if (js_is_among(code, marks))
        js_builder_add_chars(rt, out, js_chars_slice(text, index, end));
    else
        js_builder_add_code_point(rt, out, code);
    return end;
}

js_value js_encode_uri(js_runtime *rt, js_frame *call)
{
    bool is_whole = js_callee(call)->variant == JS_WHOLE_URI;
    return rewrite(rt, call, encode_one, true, is_whole ? URI_MARKS URI_DELIMITERS : URI_MARKS);
}

js_value js_decode_uri(js_runtime *rt, js_frame *call)
{
    bool is_whole = js_callee(call)->variant == JS_WHOLE_URI;
    return rewrite(rt, call, decode_one, false, is_whole ? URI_DELIMITERS : "");
}

/* ---- Annex B ---- */

static uint32_t escape_one(js_runtime *rt, js_builder *out, js_chars text, uint32_t index,
                           const char *marks)
{
    (void)marks;
    add_escape(rt, out, js_chars_at(text, index));
    return index + 1;
}

static uint32_t unescape_one(js_runtime *rt, js_builder *out, js_chars text, uint32_t index,
                             const char *marks)
{
    (void)marks;
    bool is_long = index + 1 < text.length && js_chars_at(text, index + 1) == 'u';
    uint32_t start = index + (is_long ? 2 : 1), count = is_long ? 4 : 2;
    int32_t unit = read_hex(text, start, count);
    js_builder_add_unit(rt, out, unit < 0 ? '%' : (uint16_t)unit);
    return unit < 0 ? index + 1 : start + count;
}

js_value js_escape(js_runtime *rt, js_frame *call)
{
    return rewrite(rt, call, escape_one, true, ESCAPE_MARKS);
}

js_value js_unescape(js_runtime *rt, js_frame *call)
{
    return rewrite(rt, call, unescape_one, false, "");
}
