/* The proleptic Gregorian calendar, and dates to and from text. A time counts milliseconds since
 * 1970 began, without leap seconds. */
#ifndef JS_TEXT_DATES_H
#define JS_TEXT_DATES_H

#include "text/chars.h"

enum {
    JS_MS_PER_SECOND = 1000,
    JS_MS_PER_MINUTE = 60 * JS_MS_PER_SECOND,
    JS_MS_PER_HOUR = 60 * JS_MS_PER_MINUTE,
    JS_MS_PER_DAY = 24 * JS_MS_PER_HOUR,
};

/* In the order of the Date constructor's arguments. Months count from 0, and days from 1. */
enum {
    JS_DATE_YEAR,
    JS_DATE_MONTH,
    JS_DATE_DAY,
    JS_DATE_HOUR,
    JS_DATE_MINUTE,
    JS_DATE_SECOND,
    JS_DATE_MILLISECOND,
    JS_DATE_WEEKDAY, /* 0 is Sunday; follows from the others */
    JS_DATE_FIELD_COUNT,
};

/* `time` is within a few days of the range of a Date. */
void js_date_split(int64_t time, int32_t fields[JS_DATE_FIELD_COUNT]);

/* MakeDate of MakeDay and MakeTime. Fields may have any value, and the weekday is not read. */
double js_date_join(const double fields[JS_DATE_FIELD_COUNT]);

/* Three letters each. */
extern const char js_month_names[12][4];

/* Reads the standard's format, all that js_format_date writes, and the looser forms of mail, HTTP
 * and American usage. Returns NaN for anything else. If `*is_local`, the text named no zone and the
 * result is what clocks show. It may lie outside the range of a Date. */
double js_parse_date(js_chars text, bool *is_local);

typedef enum {
    JS_DATE_STYLE_ISO,         /* 2020-01-02T15:04:05.678Z */
    JS_DATE_STYLE_UTC,         /* Thu, 02 Jan 2020 15:04:05 GMT */
    JS_DATE_STYLE_DATE,        /* Thu Jan 02 2020 */
    JS_DATE_STYLE_TIME,        /* 15:04:05 GMT+0100 (CET) */
    JS_DATE_STYLE_FULL,        /* the two before */
    JS_DATE_STYLE_LOCALE_DATE, /* 1/2/2020 */
    JS_DATE_STYLE_LOCALE_TIME, /* 3:04:05 PM */
    JS_DATE_STYLE_LOCALE_FULL, /* the two before, with a comma */
} js_date_style;

JS_INLINE bool js_date_style_is_local(js_date_style style)
{
    return style != JS_DATE_STYLE_ISO && style != JS_DATE_STYLE_UTC;
}

enum { JS_DATE_BUFFER_SIZE = 96 };

/* Writes the text and a null byte, and returns its length. `time` is in the range of a Date.
 * `offset_ms` is the local zone's at that time, or 0 if the style is not local. */
size_t js_format_date(int64_t time, int32_t offset_ms, js_date_style style,
                      char buffer[JS_DATE_BUFFER_SIZE]);

#endif
