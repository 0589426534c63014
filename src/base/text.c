#include "base/text.h"

#include <stdio.h>
#include <string.h>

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

void tn_text_cut(char *to, size_t size, const char *text)
{
    size_t length = strnlen(text, size - 1);
    while (length && (text[length] & 0xc0) == 0x80)
        length--;
    *(char *)mempcpy(to, text, length) = '\0';
}

char *tn_decimal(char buffer[static TN_DECIMAL_BYTES], uint64_t number)
{
    char *digit = buffer + TN_DECIMAL_BYTES - 1;
    *digit = '\0';
    do
        *--digit = (char)('0' + number % 10);
    while (number /= 10);
    return digit;
}
