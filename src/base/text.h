/* A line built in the caller's buffer, and cut when that is full. */
#ifndef TN_BASE_TEXT_H
#define TN_BASE_TEXT_H

#include "base/bits.h"
#include "base/check.h"

typedef struct tn_text {
    char *at;    /* at the terminating zero */
    size_t room; /* that zero included */
} tn_text;

TN_PRINTF(2) void tn_text_add(tn_text *text, const char *format, ...);

/* Copies `text` to `to`, cut between two UTF-8 characters to fit in `size` bytes with its zero. */
void tn_text_cut(char *to, size_t size, const char *text);

/* Writes `number` at the end of `buffer`, far faster than printf, and returns its first digit. */
#define TN_DECIMAL_BYTES 21
char *tn_decimal(char buffer[static TN_DECIMAL_BYTES], uint64_t number);

#endif
