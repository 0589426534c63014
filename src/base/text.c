#include "base/text.h"

#include "base/bits.h"

#include <stdio.h>

void tn_text_add(tn_text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int wanted = vsnprintf(text->at, text->room, format, arguments);
    va_end(arguments);
    size_t length = tn_min(wanted < 0 ? 0 : (size_t)wanted, tn_excess(text->room, 1));
    if (length) {
        text->at += length;
        text->room -= length;
    }
}
