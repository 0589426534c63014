/* UTF-8, as the Encoding Standard has it: each maximal invalid part decodes to U+FFFD, and so does
 * a lone surrogate encode. A byte order mark is a character like any other. */
#ifndef JS_TEXT_UTF8_H
#define JS_TEXT_UTF8_H

#include "text/chars.h"

enum { JS_REPLACEMENT_CHARACTER = 0xfffd, JS_UTF8_MAX_BYTES = 4 };

#define JS_UTF8_INVALID UINT32_MAX

typedef struct js_utf8_measure {
    size_t length; /* in code units */
    bool is_wide;  /* Latin-1 does not suffice */
} js_utf8_measure;

/* How many bytes come before the first above 0x7f. */
size_t js_ascii_prefix_length(const void *bytes, size_t size);

/* `out` has room for the measured length, and `is_wide` is true if the measure's is. */
js_utf8_measure js_utf8_measure_decoded(const char *bytes, size_t size);
void js_utf8_decode(const char *bytes, size_t size, void *out, bool is_wide);

/* Reads at `*at`, which is before `end`, and advances it. Returns a code point or
 * JS_UTF8_INVALID. */
uint32_t js_utf8_decode_one(const uint8_t **at, const uint8_t *end);

/* Both return a count of bytes. No null byte is written or counted. */
size_t js_utf8_measure_encoded(js_chars chars);
size_t js_utf8_encode(js_chars chars, char *out);

/* Writes up to JS_UTF8_MAX_BYTES, and returns how many. */
size_t js_utf8_encode_one(uint32_t code, char *out);

#endif
