/* Dates to text. */
#include "text/dates.h"

#include "platform/time_zone.h"
#include "text/numbers.h"

#include <stdlib.h>

const char js_month_names[12][4] = {"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                                    "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};

static const char weekday_names[7][4] = {"Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"};

/* The letters of write_part stand for parts of the date, and anything else for itself. */
static const char patterns[][24] = {
    [JS_DATE_STYLE_ISO] = "i-o-dTh:m:s.fZ",
    [JS_DATE_STYLE_UTC] = "w, d b y h:m:s GMT",
    [JS_DATE_STYLE_DATE] = "w b d y",
    [JS_DATE_STYLE_TIME] = "h:m:s GMTz (n)",
    [JS_DATE_STYLE_FULL] = "w b d y h:m:s GMTz (n)",
    [JS_DATE_STYLE_LOCALE_DATE] = "O/D/y",
    [JS_DATE_STYLE_LOCALE_TIME] = "H:m:s pM",
    [JS_DATE_STYLE_LOCALE_FULL] = "O/D/y, H:m:s pM",
};

typedef struct shown_date {
    int64_t time;
    int32_t offset_ms;
    int32_t fields[JS_DATE_FIELD_COUNT];
} shown_date;

/* Each writer returns the end of what it wrote. */

static char *write_number(char *at, int32_t value, size_t min_digits)
{
    char digits[JS_NUMBER_BUFFER_SIZE];
    size_t count = js_format_integer(abs(value), digits);
    if (value < 0)
        *at++ = '-';
    for (; min_digits > count; min_digits--)
        *at++ = '0';
    return mempcpy(at, digits, count);
}

static char *write_signed(char *at, bool is_negative, int32_t value, size_t min_digits)
{
    *at = is_negative ? '-' : '+';
    return write_number(at + 1, abs(value), min_digits);
}

static char *write_part(char *at, char letter, const shown_date *date)
{
    const int32_t *fields = date->fields;
    int32_t year = fields[JS_DATE_YEAR], offset = date->offset_ms / JS_MS_PER_MINUTE;
    switch (letter) {
    case 'i':
        if (year < 0 || year > 9999)
            return write_signed(at, year < 0, year, 6);
        JS_FALLTHROUGH;
    case 'y':
        return write_number(at, year, 4);
    case 'b':
        return stpcpy(at, js_month_names[fields[JS_DATE_MONTH]]);
    case 'o':
    case 'O':
        return write_number(at, fields[JS_DATE_MONTH] + 1, letter == 'o' ? 2 : 1);
    case 'd':
    case 'D':
        return write_number(at, fields[JS_DATE_DAY], letter == 'd' ? 2 : 1);
    case 'w':
        return stpcpy(at, weekday_names[fields[JS_DATE_WEEKDAY]]);
    case 'h':
        return write_number(at, fields[JS_DATE_HOUR], 2);
    case 'H':
        return write_number(at, (fields[JS_DATE_HOUR] + 11) % 12 + 1, 1);
    case 'p':
        return stpcpy(at, fields[JS_DATE_HOUR] < 12 ? "A" : "P");
    case 'm':
        return write_number(at, fields[JS_DATE_MINUTE], 2);
    case 's':
        return write_number(at, fields[JS_DATE_SECOND], 2);
    case 'f':
        return write_number(at, fields[JS_DATE_MILLISECOND], 3);
    case 'z':
        return write_signed(at, date->offset_ms < 0, offset / 60 * 100 + offset % 60, 4);
    case 'n':
        js_time_zone_name(date->time, at);
        return at + strlen(at);
    default:
        *at = letter;
        return at + 1;
    }
}

size_t js_format_date(int64_t time, int32_t offset_ms, js_date_style style,
                      char buffer[JS_DATE_BUFFER_SIZE])
{
    shown_date date = {.time = time, .offset_ms = offset_ms};
    js_date_split(time + offset_ms, date.fields);
    char *at = buffer;
    for (const char *letter = patterns[style]; *letter; letter++)
        at = write_part(at, *letter, &date);
    *at = 0;
    return (size_t)(at - buffer);
}
