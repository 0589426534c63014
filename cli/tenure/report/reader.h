/* Reads a file of trace events, one event at a time, however it is laid out. */
#ifndef CLI_TENURE_REPORT_READER_H
#define CLI_TENURE_REPORT_READER_H

#include <jansson.h>
#include <stdbool.h>

typedef struct {
    FILE *file;
    const char *path;
    bool is_wrapped; /* in {"traceEvents": ...} */

    /* Of the last byte that was taken. */
    int last_byte;
    size_t line, column;

    size_t value_bytes; /* taken by the value that is being parsed */
    size_t value_count, event_count;

    /* What the user must be told, once all is read. */
    bool is_truncated, has_trailing_text;
    size_t damaged_count;
    char first_damage[JSON_ERROR_TEXT_LENGTH + 32];
} trace_reader;

/* Both exit if the file cannot be read, or turns out to be no trace. */
void reader_start(trace_reader *reader, FILE *file, const char *path);

/* Returns a new reference to an object whose "name" and "ph" are strings, or NULL at the end. */
json_t *reader_next(trace_reader *reader);

#endif
