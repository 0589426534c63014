/* Strings in a zone. */
#include <tenure/zone.h>

#include <stdio.h>
#include <string.h>

char *tn_zone_strndup(tn_zone *zone, const char *text, size_t length)
{
    length = strnlen(text, length);
    char *copy = tn_zone_alloc(zone, length + 1);
    if (!copy)
        return NULL;
    copy[length] = '\0';
    return memcpy(copy, text, length);
}

char *tn_zone_strdup(tn_zone *zone, const char *text)
{
    return tn_zone_strndup(zone, text, strlen(text));
}

/* Formats straight into the free end of the chunk, and a second time only if that is too short. */
char *tn_zone_vprintf(tn_zone *zone, const char *format, va_list arguments)
{
    size_t room = (size_t)(zone->impl_limit - zone->impl_cursor);
    va_list first;
    va_copy(first, arguments);
    int length = vsnprintf(room ? zone->impl_cursor : NULL, room, format, first);
    va_end(first);
    if (length < 0)
        return NULL;
    size_t size = (size_t)length + 1;
    char *text = tn_zone_alloc(zone, size);
    if (text && size > room)
        (void)vsnprintf(text, size, format, arguments);
    return text;
}

char *tn_zone_printf(tn_zone *zone, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = tn_zone_vprintf(zone, format, arguments);
    va_end(arguments);
    return text;
}
