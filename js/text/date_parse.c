/* Text to dates. The standard's format is tried first. Failing that, the text is read as a loose
 * sequence of words, a time of day, a zone, and up to three numbers whose meaning is settled last.
 */
#include "text/dates.h"

#include "text/unicode.h"

#include <math.h>

enum {
    MAX_NUMBER = 99999999,
    /* Other engines agree on it for a date without a year. */
    DEFAULT_YEAR = 2001,
    /* Two digits name a year in the hundred from this one. */
    FIRST_SHORT_YEAR = 1950,
};

typedef struct numeral {
    int32_t value; /* stops growing past MAX_NUMBER */
    uint32_t digit_count;
} numeral;

typedef struct date_reader {
    js_chars text;
    uint32_t at;
    int32_t fields[JS_DATE_FIELD_COUNT];
    int32_t offset_minutes;
    bool has_zone, has_offset, has_time, has_month_name;
    unsigned numeral_count;
    numeral numerals[3];
} date_reader;

static uint32_t peek(const date_reader *reader)
{
    return reader->at < reader->text.length ? js_chars_at(reader->text, reader->at) : 0;
}

static bool is_at_end(const date_reader *reader)
{
    return reader->at == reader->text.length;
}

static bool is_at_digit(const date_reader *reader)
{
    return peek(reader) - '0' < 10;
}

static bool is_at_letter(const date_reader *reader)
{
    return (peek(reader) | 0x20) - 'a' < 26;
}

static bool take(date_reader *reader, char expected)
{
    bool is_there = peek(reader) == (uint32_t)expected;
    reader->at += is_there;
    return is_there;
}

/* 1, -1, or 0 if there is no sign. */
static int take_sign(date_reader *reader)
{
    return take(reader, '+') ? 1 : -take(reader, '-');
}

static numeral take_numeral(date_reader *reader)
{
    numeral number = {0};
    for (; is_at_digit(reader); reader->at++, number.digit_count++)
        if (number.value <= MAX_NUMBER)
            number.value = number.value * 10 + (int32_t)peek(reader) - '0';
    return number;
}

static bool take_digits(date_reader *reader, uint32_t min_count, uint32_t max_count, int32_t *value)
{
    numeral number = take_numeral(reader);
    *value = number.value;
    return number.digit_count >= min_count && number.digit_count <= max_count;
}

/* Minutes, and perhaps seconds with a fraction. */
static bool take_rest_of_time(date_reader *reader, uint32_t min_digits)
{
    int32_t *fields = reader->fields;
    reader->has_time = true;
    if (!take_digits(reader, min_digits, 2, &fields[JS_DATE_MINUTE]))
        return false;
    if (!take(reader, ':'))
        return true;
    if (!take_digits(reader, min_digits, 2, &fields[JS_DATE_SECOND]))
        return false;
    if (!take(reader, '.') && !take(reader, ':'))
        return true;
    bool has_fraction = is_at_digit(reader);
    for (int32_t weight = 100; is_at_digit(reader); reader->at++, weight /= 10)
        fields[JS_DATE_MILLISECOND] += weight * ((int32_t)peek(reader) - '0');
    return has_fraction;
}

/* After its sign: hours, with minutes either joined to them or after a colon. */
static bool take_offset(date_reader *reader, int sign)
{
    numeral number = take_numeral(reader);
    int32_t hours = number.value, minutes = 0;
    if (number.digit_count > 2) {
        hours = number.value / 100;
        minutes = number.value % 100;
    } else if (take(reader, ':') && !take_digits(reader, 2, 2, &minutes)) {
        return false;
    }
    if (!number.digit_count || hours >= 24 || minutes >= 60)
        return false;
    reader->has_zone = reader->has_offset = true;
    reader->offset_minutes = sign * (hours * 60 + minutes);
    return true;
}

/* The standard's format */

static bool take_iso_date(date_reader *reader)
{
    int32_t *fields = reader->fields;
    int sign = take_sign(reader);
    uint32_t year_digits = sign ? 6 : 4;
    if (!take_digits(reader, year_digits, year_digits, &fields[JS_DATE_YEAR]))
        return false;
    if (sign < 0 && !fields[JS_DATE_YEAR])
        return false;
    fields[JS_DATE_YEAR] *= sign < 0 ? -1 : 1;
    fields[JS_DATE_MONTH] = fields[JS_DATE_DAY] = 1;
    for (int field = JS_DATE_MONTH; field <= JS_DATE_DAY && take(reader, '-'); field++)
        if (!take_digits(reader, 2, 2, &fields[field]))
            return false;
    fields[JS_DATE_MONTH]--;
    return true;
}

static bool read_iso(date_reader *reader)
{
    if (!take_iso_date(reader))
        return false;
    reader->has_zone = is_at_end(reader);
    if (take(reader, 'T') || take(reader, 't')) {
        if (!take_digits(reader, 2, 2, &reader->fields[JS_DATE_HOUR]) || !take(reader, ':') ||
            !take_rest_of_time(reader, 2))
            return false;
        int sign = take_sign(reader);
        if (sign)
            return take_offset(reader, sign) && is_at_end(reader);
    }
    reader->has_zone |= take(reader, 'Z') || take(reader, 'z');
    return is_at_end(reader);
}

/* Looser forms */

static void skip_comment(date_reader *reader)
{
    for (uint32_t depth = 1; depth && !is_at_end(reader); reader->at++)
        depth = depth + (peek(reader) == '(') - (peek(reader) == ')');
}

static bool starts_with(js_chars word, const char *name)
{
    for (uint32_t i = 0; name[i]; i++)
        if (i == word.length || (js_chars_at(word, i) | 0x20) != (name[i] | 0x20))
            return false;
    return true;
}

static bool is_word(js_chars word, const char *name)
{
    return word.length == strlen(name) && starts_with(word, name);
}

static bool apply_month(date_reader *reader, js_chars word)
{
    for (int32_t month = 0; month < 12; month++) {
        if (starts_with(word, js_month_names[month])) {
            reader->fields[JS_DATE_MONTH] = month;
            return reader->has_month_name = true;
        }
    }
    return false;
}

static bool apply_zone(date_reader *reader, js_chars word)
{
    static const struct {
        char name[4];
        int8_t hours;
    } zones[] = {{"Z", 0},    {"UT", 0},   {"UTC", 0},  {"GMT", 0},  {"EDT", -4}, {"EST", -5},
                 {"CDT", -5}, {"CST", -6}, {"MDT", -6}, {"MST", -7}, {"PDT", -7}, {"PST", -8}};
    for (size_t i = 0; i < JS_COUNT_OF(zones); i++) {
        if (is_word(word, zones[i].name)) {
            if (!reader->has_offset)
                reader->offset_minutes = zones[i].hours * 60;
            return reader->has_zone = true;
        }
    }
    return false;
}

static bool apply_half_of_day(date_reader *reader, js_chars word)
{
    int32_t *hour = &reader->fields[JS_DATE_HOUR];
    bool is_afternoon = is_word(word, "PM");
    if (!reader->has_time || *hour > 12 || !(is_afternoon || is_word(word, "AM")))
        return false;
    *hour = *hour % 12 + (is_afternoon ? 12 : 0);
    return true;
}

/* Unknown words, such as the weekday, may come before the first number. */
static bool take_word(date_reader *reader)
{
    uint32_t start = reader->at;
    while (is_at_letter(reader))
        reader->at++;
    js_chars word = js_chars_slice(reader->text, start, reader->at);
    return apply_month(reader, word) || apply_zone(reader, word) ||
           apply_half_of_day(reader, word) ||
           (!reader->numeral_count && !reader->has_time && !is_at_digit(reader));
}

static bool add_numeral(date_reader *reader, numeral number)
{
    if (reader->numeral_count == JS_COUNT_OF(reader->numerals))
        return false;
    reader->numerals[reader->numeral_count++] = number;
    return true;
}

static bool take_number_or_time(date_reader *reader)
{
    numeral number = take_numeral(reader);
    if (!take(reader, ':'))
        return add_numeral(reader, number);
    reader->fields[JS_DATE_HOUR] = number.value;
    return !reader->has_time && take_rest_of_time(reader, 1);
}

/* A sign starts an offset or a year before year zero, or else parts two fields. */
static bool take_signed(date_reader *reader)
{
    uint32_t previous = reader->at ? js_chars_at(reader->text, reader->at - 1) : ' ';
    int sign = take_sign(reader);
    if (!is_at_digit(reader))
        return true;
    if ((reader->has_time || reader->has_zone) && !reader->has_offset)
        return take_offset(reader, sign);
    if (sign < 0 && previous == ' ') {
        numeral year = take_numeral(reader);
        bool is_year = year.digit_count >= 4;
        year.value *= is_year ? -1 : 1;
        return year.value && add_numeral(reader, year);
    }
    return true;
}

static bool take_token(date_reader *reader)
{
    uint32_t next = peek(reader);
    if (is_at_digit(reader))
        return take_number_or_time(reader);
    if (is_at_letter(reader))
        return take_word(reader);
    if (next == '+' || next == '-')
        return take_signed(reader);
    reader->at++;
    if (next == '(')
        skip_comment(reader);
    return next < 0x80 || js_is_space_or_line_terminator(next) || !reader->numeral_count;
}

/* The order is year, month, day if the first number cannot be a day, and else month, day, year. A
 * month with a name may stand anywhere. */
static bool assign_numerals(date_reader *reader)
{
    const numeral *next = reader->numerals, *end = next + reader->numeral_count;
    if (next == end)
        return false;
    int32_t *fields = reader->fields;
    const numeral *year = NULL;
    if (next->value < 1 || next->value > 31 || next->digit_count > 2)
        year = next++;
    if (!reader->has_month_name && next < end)
        fields[JS_DATE_MONTH] = next++->value - 1;
    fields[JS_DATE_DAY] = next < end ? next++->value : 1;
    if (!year && next < end)
        year = next++;

    fields[JS_DATE_YEAR] = year ? year->value : DEFAULT_YEAR;
    if (year && year->digit_count <= 2)
        fields[JS_DATE_YEAR] =
            FIRST_SHORT_YEAR + (year->value + 100 - FIRST_SHORT_YEAR % 100) % 100;
    return next == end;
}

static bool read_loose(date_reader *reader)
{
    while (!is_at_end(reader))
        if (!take_token(reader))
            return false;
    return assign_numerals(reader);
}

static bool are_in_range(const int32_t *fields)
{
    bool is_on_the_hour =
        !fields[JS_DATE_MINUTE] && !fields[JS_DATE_SECOND] && !fields[JS_DATE_MILLISECOND];
    return fields[JS_DATE_MONTH] >= 0 && fields[JS_DATE_MONTH] < 12 && fields[JS_DATE_DAY] >= 1 &&
           fields[JS_DATE_DAY] <= 31 && fields[JS_DATE_HOUR] < 24 + is_on_the_hour &&
           fields[JS_DATE_MINUTE] < 60 && fields[JS_DATE_SECOND] < 60;
}

double js_parse_date(js_chars text, bool *is_local)
{
    date_reader reader = {.text = text};
    bool is_read = read_iso(&reader);
    if (!is_read) {
        reader = (date_reader){.text = text};
        is_read = read_loose(&reader);
    }
    *is_local = !reader.has_zone;
    if (!is_read || !are_in_range(reader.fields))
        return NAN;
    double fields[JS_DATE_FIELD_COUNT];
    for (int field = 0; field < JS_DATE_FIELD_COUNT; field++)
        fields[field] = reader.fields[field];
    return js_date_join(fields) - reader.offset_minutes * (double)JS_MS_PER_MINUTE;
}
