/* Between times and calendar fields.
 *
 * Within this file a year starts in March, so that a leap day is its last, and the months' lengths
 * repeat every five. Days count from March of FIRST_YEAR, so that none is negative. */
#include "text/dates.h"

#include <math.h>

enum {
    DAYS_PER_5_MONTHS = 153,
    DAYS_PER_400_YEARS = 146097,
    MARCH = 2,
    THURSDAY = 4,
    /* Far outside the range of a Date. MakeDay gives up on years further from zero. */
    MAX_YEAR = 1000000,
    FIRST_YEAR = -MAX_YEAR - 400,
    DAYS_BEFORE_1970 = -FIRST_YEAR / 400 * DAYS_PER_400_YEARS + 719468,
};

static int64_t days_before_year(int64_t year)
{
    return year * 365 + year / 4 - year / 100 + year / 400;
}

static int32_t days_before_month(int32_t month)
{
    return (month * DAYS_PER_5_MONTHS + 2) / 5;
}

void js_date_split(int64_t time, int32_t fields[JS_DATE_FIELD_COUNT])
{
    time += (int64_t)DAYS_BEFORE_1970 * JS_MS_PER_DAY;
    int64_t days = time / JS_MS_PER_DAY;
    int32_t ms = (int32_t)(time % JS_MS_PER_DAY);

    /* A year starts within two days of where years of the mean length would have it. */
    int64_t year = (days + 2) * 400 / DAYS_PER_400_YEARS;
    year -= days_before_year(year) > days;
    int32_t day_of_year = (int32_t)(days - days_before_year(year));
    int32_t month = (day_of_year * 5 + 2) / DAYS_PER_5_MONTHS;

    fields[JS_DATE_YEAR] = (int32_t)year + FIRST_YEAR + (month + MARCH) / 12;
    fields[JS_DATE_MONTH] = (month + MARCH) % 12;
    fields[JS_DATE_DAY] = day_of_year - days_before_month(month) + 1;
    fields[JS_DATE_HOUR] = ms / JS_MS_PER_HOUR;
    fields[JS_DATE_MINUTE] = ms / JS_MS_PER_MINUTE % 60;
    fields[JS_DATE_SECOND] = ms / JS_MS_PER_SECOND % 60;
    fields[JS_DATE_MILLISECOND] = ms % JS_MS_PER_SECOND;
    fields[JS_DATE_WEEKDAY] = (int32_t)((days + 7 - DAYS_BEFORE_1970 % 7 + THURSDAY) % 7);
}

/* Days from 1970 to the first of that month. */
static double first_day_of(double year, double month)
{
    double months = year * 12 + month;
    if (!(fabs(months) <= MAX_YEAR * 12))
        return NAN;
    int32_t elapsed = (int32_t)months - FIRST_YEAR * 12 - MARCH;
    int64_t days = days_before_year(elapsed / 12) + days_before_month(elapsed % 12);
    return (double)(days - DAYS_BEFORE_1970);
}

double js_date_join(const double fields[JS_DATE_FIELD_COUNT])
{
    /* The standard fixes the order of these operations, since each one rounds. */
    double day = first_day_of(trunc(fields[JS_DATE_YEAR]), trunc(fields[JS_DATE_MONTH])) +
                 trunc(fields[JS_DATE_DAY]) - 1;
    double ms = trunc(fields[JS_DATE_HOUR]) * JS_MS_PER_HOUR +
                trunc(fields[JS_DATE_MINUTE]) * JS_MS_PER_MINUTE +
                trunc(fields[JS_DATE_SECOND]) * JS_MS_PER_SECOND +
                trunc(fields[JS_DATE_MILLISECOND]);
    double time = day * JS_MS_PER_DAY + ms;
    return isfinite(time) ? time : NAN;
}
