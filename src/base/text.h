/* A line built in the caller's buffer, and cut when that is full. */
#ifndef TN_BASE_TEXT_H
#define TN_BASE_TEXT_H

#include "base/check.h"

typedef struct tn_text {
    char *at;    /* at the terminating zero */
    size_t room; /* that zero included */
} tn_text;

TN_PRINTF(2) void tn_text_add(tn_text *text, const char *format, ...);

#endif
