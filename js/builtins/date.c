/* Date. The calendar and the text forms are in text/dates.h. */
#include "builtins/date.h"

#include "platform/clock.h"

#define MAX_TIME 8.64e15

/* The variant of a getter or a setter is a js_date_field, and perhaps these. */
enum {
    FIELD_MASK = 0xf,
    IN_UTC = 1 << 4,
    SHORT_YEAR = 1 << 5, /* as getYear and setYear count it */
};

const js_class_spec js_date_class = {.type = {.name = "Date", .size = sizeof(js_date)},
                                     .is_object = true};

/* TimeClip. Adding zero turns -0 into 0. */
static double clip(double time)
{
    return fabs(time) <= MAX_TIME ? trunc(time) + 0.0 : NAN;
}

static int32_t offset_at(js_runtime *rt, double time)
{
    return js_time_zone_offset_ms(&rt->time_zone, (int64_t)time);
}

/* The time value for what clocks show, here or in UTC. */
static double time_shown_as(js_runtime *rt, double shown, bool is_local)
{
    if (!is_local || !(fabs(shown) <= MAX_TIME + JS_MS_PER_DAY))
        return clip(shown);
    return clip((double)js_time_zone_to_utc(&rt->time_zone, (int64_t)shown));
}

/* MakeFullYear. */
static double full_year(double year)
{
    return year > -1 && year < 100 ? 1900 + trunc(year) : year;
}

static js_value format(js_runtime *rt, double time, js_date_style style)
{
    if (isnan(time) && style == JS_DATE_STYLE_ISO)
        js_throw_range_error(rt, "An invalid Date has no ISO form");
    if (isnan(time))
        return js_cell(js_string_of_ascii(rt, "Invalid Date"));
    char text[JS_DATE_BUFFER_SIZE];
    js_format_date((int64_t)time, js_date_style_is_local(style) ? offset_at(rt, time) : 0, style,
                   text);
    return js_cell(js_string_of_ascii(rt, text));
}

/* ---- The constructor ---- */

static double time_of_text(js_runtime *rt, js_value text)
{
    bool is_local;
    js_string *string = js_to_string(rt, text);
    if (string->length > JS_BULK_STEP) /* no date is, and parsing hears no interrupt */
        return NAN;
    double shown = js_parse_date(js_string_chars(rt, string), &is_local);
    return time_shown_as(rt, shown, is_local);
}

static double time_of_fields(js_runtime *rt, const js_frame *call, bool is_local)
{
    double fields[JS_DATE_FIELD_COUNT] = {[JS_DATE_YEAR] = NAN, [JS_DATE_DAY] = 1};
    for (uint32_t field = 0; field < call->argument_count && field <= JS_DATE_MILLISECOND; field++)
        fields[field] = js_to_number(rt, js_argument(call, field));
    fields[JS_DATE_YEAR] = full_year(fields[JS_DATE_YEAR]);
    return time_shown_as(rt, js_date_join(fields), is_local);
}

static double time_of_value(js_runtime *rt, js_value value)
{
    if (js_has_class(value, JS_CLASS_DATE))
        return ((js_date *)js_as_cell(value))->time;
    value = js_to_primitive(rt, value, JS_HINT_DEFAULT);
    return js_is_string(value) ? time_of_text(rt, value) : clip(js_to_number(rt, value));
}

static js_value construct(js_runtime *rt, js_frame *call)
{
    if (!(call->flags & JS_FRAME_CONSTRUCTS))
        return format(rt, (double)js_clock_wall_ms(), JS_DATE_STYLE_FULL);
    double time = call->argument_count == 0   ? (double)js_clock_wall_ms()
                  : call->argument_count == 1 ? time_of_value(rt, js_argument(call, 0))
                                              : time_of_fields(rt, call, true);
    js_date *date = js_construct_builtin(rt, call, JS_DATE);
    date->time = time;
    return js_cell(date);
}

static js_value now(js_runtime *rt, js_frame *call)
{
    (void)rt, (void)call;
    return js_integer(js_clock_wall_ms());
}

static js_value parse(js_runtime *rt, js_frame *call)
{
    return js_number(time_of_text(rt, js_argument(call, 0)));
}

static js_value utc(js_runtime *rt, js_frame *call)
{
    return js_number(time_of_fields(rt, call, false));
}

/* ---- Getters ---- */

static js_date *this_date(js_runtime *rt, const js_frame *call)
{
    return js_this_of_class(rt, call, JS_CLASS_DATE, "a Date");
}

/* Returns the fields of a valid date, which may or may not be in `buffer`. */
static const int32_t *fields_of(js_runtime *rt, js_date *date, int32_t variant, int32_t *buffer)
{
    if (variant & IN_UTC) {
        js_date_split((int64_t)date->time, buffer);
        return buffer;
    }
    if (!date->has_local_fields)
        js_date_split((int64_t)date->time + offset_at(rt, date->time), date->local_fields);
    date->has_local_fields = true;
    return date->local_fields;
}

static js_value get_time(js_runtime *rt, js_frame *call)
{
    return js_number(this_date(rt, call)->time);
}

static js_value get_field(js_runtime *rt, js_frame *call)
{
    js_date *date = this_date(rt, call);
    if (isnan(date->time))
        return JS_NAN;
    int32_t variant = js_callee(call)->variant, buffer[JS_DATE_FIELD_COUNT];
    int32_t value = fields_of(rt, date, variant, buffer)[variant & FIELD_MASK];
    return js_int(variant & SHORT_YEAR ? value - 1900 : value);
}

static js_value get_timezone_offset(js_runtime *rt, js_frame *call)
{
    double time = this_date(rt, call)->time;
    return isnan(time) ? JS_NAN : js_number(-offset_at(rt, time) / (double)JS_MS_PER_MINUTE);
}

/* ---- Setters ---- */

static js_value change_time(js_date *date, double time)
{
    date->time = time;
    date->has_local_fields = false;
    return js_number(time);
}

static js_value set_time(js_runtime *rt, js_frame *call)
{
    js_date *date = this_date(rt, call);
    return change_time(date, clip(js_to_number(rt, js_argument(call, 0))));
}

/* A setter takes as many fields as its length says. The others keep the values that they had before
 * the arguments were converted. */
static js_value set_fields(js_runtime *rt, js_frame *call)
{
    js_date *date = this_date(rt, call);
    int32_t variant = js_callee(call)->variant, buffer[JS_DATE_FIELD_COUNT];
    double fields[JS_DATE_FIELD_COUNT] = {[JS_DATE_DAY] = 1};
    bool is_valid = !isnan(date->time);
    if (is_valid) {
        const int32_t *old = fields_of(rt, date, variant, buffer);
        for (int field = 0; field < JS_DATE_FIELD_COUNT; field++)
            fields[field] = old[field];
    }

    uint32_t first = variant & FIELD_MASK;
    uint32_t count = JS_MAX(1, JS_MIN(call->argument_count, js_callee(call)->length));
    for (uint32_t i = 0; i < count; i++)
        fields[first + i] = js_to_number(rt, js_argument(call, i));
    if (!is_valid && first != JS_DATE_YEAR)
        return JS_NAN;
    if (variant & SHORT_YEAR)
        fields[JS_DATE_YEAR] = full_year(fields[JS_DATE_YEAR]);
    return change_time(date, time_shown_as(rt, js_date_join(fields), !(variant & IN_UTC)));
}

/* ---- Conversions ---- */

/* The variant is a js_date_style. */
static js_value to_text(js_runtime *rt, js_frame *call)
{
    return format(rt, this_date(rt, call)->time, (js_date_style)js_callee(call)->variant);
}

static js_value to_json(js_runtime *rt, js_frame *call)
{
    js_value self = js_cell(js_to_object(rt, js_this(call)));
    js_value time = js_to_primitive(rt, self, JS_HINT_NUMBER);
    if (js_is_number(time) && !isfinite(js_as_number(time)))
        return JS_NULL;
    return js_invoke(rt, self, js_key_of_ascii(rt, "toISOString"), 0, NULL);
}

static js_value to_primitive(js_runtime *rt, js_frame *call)
{
    js_object *self = js_this_object(rt, call);
    js_value hint = js_argument(call, 0);
    js_key name = js_is_string(hint) ? js_to_key(rt, hint) : JS_HOLE;
    if (name != JS_KEY(rt, number) && name != JS_KEY(rt, string) && name != JS_KEY(rt, default))
        js_throw_type_error(rt, "A hint must be \"number\", \"string\" or \"default\", not %s",
                            js_describe(rt, hint));
    return js_ordinary_to_primitive(rt, self,
                                    name == JS_KEY(rt, number) ? JS_HINT_NUMBER : JS_HINT_STRING);
}

static const js_member statics[] = {
    JS_METHOD("now", now, 0),
    JS_METHOD("parse", parse, 1),
    JS_METHOD("UTC", utc, 7),
    {0},
};

#define FIELD_METHODS(name, field, length)                                 \
    JS_METHOD("get" name, get_field, 0, .variant = field),                 \
        JS_METHOD("getUTC" name, get_field, 0, .variant = field | IN_UTC), \
        JS_METHOD("set" name, set_fields, length, .variant = field),       \
        JS_METHOD("setUTC" name, set_fields, length, .variant = field | IN_UTC)

static const js_member members[] = {
    FIELD_METHODS("FullYear", JS_DATE_YEAR, 3),
    FIELD_METHODS("Month", JS_DATE_MONTH, 2),
    FIELD_METHODS("Date", JS_DATE_DAY, 1),
    FIELD_METHODS("Hours", JS_DATE_HOUR, 4),
    FIELD_METHODS("Minutes", JS_DATE_MINUTE, 3),
    FIELD_METHODS("Seconds", JS_DATE_SECOND, 2),
    FIELD_METHODS("Milliseconds", JS_DATE_MILLISECOND, 1),
    JS_METHOD("getDay", get_field, 0, .variant = JS_DATE_WEEKDAY),
    JS_METHOD("getUTCDay", get_field, 0, .variant = JS_DATE_WEEKDAY | IN_UTC),
    JS_METHOD("getYear", get_field, 0, .variant = JS_DATE_YEAR | SHORT_YEAR),
    JS_METHOD("setYear", set_fields, 1, .variant = JS_DATE_YEAR | SHORT_YEAR),
    JS_METHOD("getTime", get_time, 0),
    JS_METHOD("setTime", set_time, 1),
    JS_METHOD("getTimezoneOffset", get_timezone_offset, 0),
    JS_METHOD("toString", to_text, 0, .variant = JS_DATE_STYLE_FULL),
    JS_METHOD("toDateString", to_text, 0, .variant = JS_DATE_STYLE_DATE),
    JS_METHOD("toTimeString", to_text, 0, .variant = JS_DATE_STYLE_TIME),
    JS_METHOD("toISOString", to_text, 0, .variant = JS_DATE_STYLE_ISO),
    JS_METHOD("toUTCString", to_text, 0, .variant = JS_DATE_STYLE_UTC),
    JS_ALIAS("toGMTString", "toUTCString"),
    JS_METHOD("toLocaleString", to_text, 0, .variant = JS_DATE_STYLE_LOCALE_FULL),
    JS_METHOD("toLocaleDateString", to_text, 0, .variant = JS_DATE_STYLE_LOCALE_DATE),
    JS_METHOD("toLocaleTimeString", to_text, 0, .variant = JS_DATE_STYLE_LOCALE_TIME),
    JS_METHOD("toJSON", to_json, 1),
    JS_METHOD("valueOf", get_time, 0),
    JS_METHOD("@@toPrimitive", to_primitive, 1, .cleared = JS_WRITABLE),
    {0},
};

const js_builtin_spec js_date_builtin = {
    .name = "Date",
    .is_global = true,
    .instance_class = JS_CLASS_DATE,
    .construct = construct,
    .length = 7,
    .statics = statics,
    .members = members,
};
