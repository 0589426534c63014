/* The names that programs give to budgets, heaps and zones. */
#ifndef TN_BASE_NAME_H
#define TN_BASE_NAME_H

#include "base/text.h"

#include <string.h>

typedef struct tn_name {
    char text[32];
} tn_name;

/* `text` may be NULL. */
static inline tn_name tn_name_make(const char *text, const char *fallback)
{
    tn_name name = {{0}};
    tn_text_cut(name.text, sizeof name.text, text ? text : fallback);
    return name;
}

#endif
