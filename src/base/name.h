/* The names that programs give to budgets, heaps and zones. */
#ifndef TN_BASE_NAME_H
#define TN_BASE_NAME_H

#include "base/bits.h"

#include <string.h>

typedef struct tn_name {
    char text[32];
} tn_name;

/* Cuts `text`, which may be NULL, between two UTF-8 characters. */
static inline tn_name tn_name_make(const char *text, const char *fallback)
{
    tn_name name = {{0}};
    text = text ? text : fallback;
    size_t length = tn_min(strlen(text), sizeof name.text - 1);
    while (length && (text[length] & 0xc0) == 0x80)
        length--;
    memcpy(name.text, text, length);
    return name;
}

#endif
