/* The calendar, and dates to and from text. */
#include "support/random.h"
#include "support/test.h"
#include "text/dates.h"

#include <math.h>
#include <time.h>

#define MAX_TIME INT64_C(8640000000000000)

static int64_t random_time(rng *random)
{
    int64_t magnitude = (int64_t)rng_size(random, 1, MAX_TIME);
    return rng_one_in(random, 2) ? magnitude : -magnitude;
}

static void check_fields(int64_t seconds)
{
    struct tm civil;
    gmtime_r(&(time_t){seconds}, &civil);
    int32_t fields[JS_DATE_FIELD_COUNT];
    int32_t expected[] = {civil.tm_year + 1900, civil.tm_mon, civil.tm_mday, civil.tm_hour,
                          civil.tm_min,         civil.tm_sec, 999,           civil.tm_wday};
    js_date_split(seconds * 1000 + 999, fields);
    assert_memory_equal(fields, expected, sizeof fields);

    double numbers[JS_DATE_FIELD_COUNT];
    for (int field = 0; field < JS_DATE_FIELD_COUNT; field++)
        numbers[field] = fields[field];
    assert_int_equal((int64_t)js_date_join(numbers), seconds * 1000 + 999);
}

static void the_calendar_agrees_with_libc(void **state)
{
    (void)state;
    for (int64_t day = 0; day <= 146097; day++) /* a whole cycle of leap years */
        check_fields(day * 86400);
    rng random = rng_start();
    for (int round = 0; round < 20000; round++)
        check_fields(random_time(&random) / 1000);
}

/* ISO text, with a question mark in place of the Z if the time is local. */
static const char *reading_of(const char *text)
{
    static char buffer[JS_DATE_BUFFER_SIZE];
    bool is_local;
    double time = js_parse_date(js_chars_of_ascii(text), &is_local);
    if (isnan(time))
        return "NaN";
    size_t length = js_format_date((int64_t)time, 0, JS_DATE_STYLE_ISO, buffer);
    buffer[length - 1] = is_local ? '?' : 'Z';
    return buffer;
}

static void common_forms_parse(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"2020", "2020-01-01T00:00:00.000Z"},
        {"2020-03-02", "2020-03-02T00:00:00.000Z"},
        {"2020-03-02T24:00", "2020-03-03T00:00:00.000?"},
        {"2020-03-02T03:04:05.1-01:30", "2020-03-02T04:34:05.100Z"},
        {"-000001-03T03:04:05.123987Z", "-000001-03-01T03:04:05.123Z"},
        {"2020-03-02 03:04:05+01", "2020-03-02T02:04:05.000Z"},
        {"2020/3/2", "2020-03-02T00:00:00.000?"},
        {"3/2/49, 12:04 AM", "2049-03-02T00:04:00.000?"},
        {"3-2-50 1:04pm", "1950-03-02T13:04:00.000?"},
        {"March 2020", "2020-03-01T00:00:00.000?"},
        {"Monday, 02-Mar-20 03:04:05 PST", "2020-03-02T11:04:05.000Z"},
        {"Mon Mar  2 03:04:05 +0200 2020 (a (b) c)", "2020-03-02T01:04:05.000Z"},
    };
    for (size_t i = 0; i < JS_COUNT_OF(cases); i++)
        assert_string_equal(reading_of(cases[i][0]), cases[i][1]);
}

static void other_text_is_refused(void **state)
{
    (void)state;
    static const char *const cases[] = {
        "",
        "Invalid Date",
        "2020-13-01",
        "2020-01-32",
        "2020-01-02T",
        "2020-01-02T03",
        "2020-01-02T24:01",
        "2020-01-02T03:04+24:00",
        "-000000-01-01",
        "13/2/2020",
        "1 2 3 4",
        "03:04",
        "Jan 2 2020 CET",
        "Jan 2 2020 13:04 PM",
        "Jan 2 2020 1:02 3:04",
        "99999999999999999999",
    };
    for (size_t i = 0; i < JS_COUNT_OF(cases); i++)
        assert_string_equal(reading_of(cases[i]), "NaN");
}

static void what_is_written_reads_back(void **state)
{
    (void)state;
    static const js_date_style styles[] = {JS_DATE_STYLE_ISO, JS_DATE_STYLE_UTC,
                                           JS_DATE_STYLE_FULL};
    rng random = rng_start();
    for (int round = 0; round < 20000; round++) {
        int64_t time = random_time(&random) / 1000 * 1000;
        int32_t offset_ms = ((int32_t)rng_below(&random, 1500) - 750) * JS_MS_PER_MINUTE;
        char text[JS_DATE_BUFFER_SIZE];
        js_date_style style = styles[round % 3];
        js_format_date(time, js_date_style_is_local(style) ? offset_ms : 0, style, text);
        bool is_local;
        if (js_parse_date(js_chars_of_ascii(text), &is_local) != (double)time || is_local)
            fail_msg("%s", text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_calendar_agrees_with_libc),
        cmocka_unit_test(common_forms_parse),
        cmocka_unit_test(other_text_is_refused),
        cmocka_unit_test(what_is_written_reads_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
