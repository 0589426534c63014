/* jansson parses each value. This file only steps over the brackets and commas around the events,
 * since the whole array would take memory in proportion, and a killed process never closes it. */
#include "reader.h"

#include "../fail.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>

enum {
    MAX_VALUE_MIB = 16,
    MAX_VALUES_BEFORE_AN_EVENT = 1000,
};

static _Noreturn void refuse(const trace_reader *reader, const char *cause)
{
    fail(STATUS_FAILED, QUOTED " is not a trace: %s", reader->path, cause);
}

static int peek(trace_reader *reader)
{
    return ungetc(getc_unlocked(reader->file), reader->file);
}

static int take(trace_reader *reader)
{
    int byte = getc_unlocked(reader->file);
    if (byte == EOF && ferror(reader->file))
        fail(STATUS_FAILED, "cannot read " QUOTED ": %s", reader->path, strerror(errno));
    if (reader->last_byte == '\n') {
        reader->line++;
        reader->column = 0;
    }
    reader->column++;
    return reader->last_byte = byte;
}

static void put_back(trace_reader *reader)
{
    ungetc(reader->last_byte, reader->file);
    reader->last_byte = 0;
    reader->column--;
}

/* Returns the next byte that is neither space nor `separator`, and leaves it unread. */
static int skip(trace_reader *reader, char separator)
{
    int byte;
    do
        byte = take(reader);
    while (isspace(byte) || byte == separator);
    put_back(reader);
    return byte;
}

/* A byte at a time, so that jansson takes nothing of the next value. */
static size_t supply(void *buffer, size_t capacity, void *context)
{
    (void)capacity;
    trace_reader *reader = context;
    if (++reader->value_bytes > (size_t)MAX_VALUE_MIB << 20)
        fail(STATUS_FAILED, QUOTED " is not a trace: line %zu has a value of more than %d MiB",
             reader->path, reader->line, MAX_VALUE_MIB);
    int byte = take(reader);
    *(char *)buffer = (char)byte;
    return byte != EOF;
}

static json_t *parse_value(trace_reader *reader, json_error_t *error)
{
    size_t flags = JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK | JSON_DECODE_INT_AS_REAL;
    reader->value_bytes = 0;
    json_t *value = json_load_callback(supply, reader, flags | JSON_ALLOW_NUL, error);
    if (value && !json_is_object(value) && !json_is_array(value) && !json_is_string(value))
        put_back(reader); /* only the byte after a number or a word shows its end */
    return value;
}

static json_t *parse_member_part(trace_reader *reader)
{
    json_error_t error;
    json_t *value = parse_value(reader, &error);
    if (!value)
        fail(STATUS_FAILED, QUOTED " is not a trace: line %zu: %s", reader->path, reader->line,
             error.text);
    return value;
}

static void find_wrapped_events(trace_reader *reader)
{
    take(reader);
    while (skip(reader, ',') == '"') {
        json_t *key = parse_member_part(reader);
        bool is_snapshot = !strcmp(json_string_value(key), "snapshot");
        reader->is_wrapped = !strcmp(json_string_value(key), "traceEvents");
        json_decref(key);
        int first = skip(reader, ':');
        if (reader->is_wrapped && first == '[')
            return;
        json_t *value = parse_member_part(reader);
        is_snapshot = is_snapshot && json_object_get(value, "meta");
        json_decref(value);
        if (is_snapshot)
            refuse(reader, "it is a heap snapshot, which Chrome's DevTools can open");
    }
    refuse(reader, "it is a JSON object with no \"traceEvents\" array");
}

void reader_start(trace_reader *reader, FILE *file, const char *path)
{
    *reader = (trace_reader){.file = file, .path = path, .line = 1};
    for (const char *mark = "\xEF\xBB\xBF"; *mark && peek(reader) == (unsigned char)*mark; mark++)
        take(reader);

    int first = skip(reader, ' ');
    if (first == EOF)
        refuse(reader, "it is empty");
    if (first == '{')
        find_wrapped_events(reader);
    else if (first != '[')
        refuse(reader, isprint(first) ? "it does not start with a JSON array of events"
                                      : "it is binary, compressed, or text that is not UTF-8");
    take(reader);
}

/* Moves to the next line that opens an object, indented no further than `column`. */
static void find_next_event(trace_reader *reader, size_t column)
{
    do {
        while (reader->last_byte != '\n')
            if (take(reader) == EOF)
                return;
    } while (skip(reader, ' ') != '{' || reader->column > column);
}

/* An editor adds a line break to a file that was cut within a line. */
static bool has_ended(trace_reader *reader)
{
    if (reader->last_byte == '\r' && peek(reader) == '\n')
        take(reader);
    return reader->last_byte == EOF || (reader->last_byte == '\n' && peek(reader) == EOF);
}

/* Returns NULL for one that is cut short or damaged. */
static json_t *parse_element(trace_reader *reader)
{
    size_t line = reader->line, column = reader->column;
    json_error_t error;
    json_t *value = parse_value(reader, &error);
    if (value || has_ended(reader))
        return value;
    if (reader->damaged_count++ == 0)
        snprintf(reader->first_damage, sizeof reader->first_damage, "line %zu: %s", line,
                 error.text);
    find_next_event(reader, column);
    return NULL;
}

static bool is_event(const json_t *value)
{
    return json_is_string(json_object_get(value, "name")) &&
           json_is_string(json_object_get(value, "ph"));
}

json_t *reader_next(trace_reader *reader)
{
    while (reader->event_count || reader->value_count < MAX_VALUES_BEFORE_AN_EVENT) {
        int first = skip(reader, ',');
        if (first == EOF || first == ']') {
            reader->is_truncated = take(reader) == EOF;
            reader->has_trailing_text = !reader->is_wrapped && skip(reader, ' ') != EOF;
            break;
        }
        reader->value_count++;
        json_t *value = parse_element(reader);
        if (is_event(value)) {
            reader->event_count++;
            return value;
        }
        json_decref(value);
    }
    if (reader->event_count)
        return NULL;
    if (reader->damaged_count)
        refuse(reader, reader->first_damage);
    refuse(reader, reader->is_truncated ? "it ends before its first event"
                                        : "it is a JSON array with no trace events");
}
