/* Reading whole files, and checking their encoding. */
#include "shell.h"

#include <err.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <utf8proc.h>

enum { FIRST_CAPACITY = 4096, MAX_FILE_BYTES = INT32_MAX };

tn_js_value throw_system_error(tn_js *js, const char *action, const char *path)
{
    int number = errno;
    const char *code = strerrorname_np(number);
    tn_js_throw_error(js, TN_JS_ERROR, "Cannot %s '%s': %s", action, path, strerror(number));
    tn_js_value text = tn_js_string(js, code ? code : "");
    return tn_js_throw(js, tn_js_define(js, tn_js_catch(js), "code", text));
}

int read_stream(FILE *stream, size_t max_size, contents *read)
{
    struct stat status;
    size_t expected = fstat(fileno(stream), &status) == 0 ? (size_t)status.st_size : 0;
    if (expected > max_size)
        return EFBIG;
    for (size_t capacity = read->size + expected + FIRST_CAPACITY; read->size <= max_size;
         capacity *= 2) {
        char *grown = realloc(read->bytes, capacity);
        if (!grown)
            return ENOMEM;
        read->bytes = grown;
        read->size += fread(grown + read->size, 1, capacity - read->size, stream);
        if (read->size < capacity)
            return ferror(stream) ? errno : 0;
    }
    return EFBIG;
}

size_t max_read_size(tn_js *js)
{
    size_t limit = shell_of(js)->options.limit_bytes;
    return limit && limit < MAX_FILE_BYTES ? limit : MAX_FILE_BYTES;
}

tn_js_value throw_read_error(tn_js *js, const char *path, int error)
{
    errno = error;
    if (error != EFBIG)
        return throw_system_error(js, "read", path ? path : "-");
    return tn_js_throw_error(js, TN_JS_RANGE_ERROR, "Cannot read '%s': it is larger than %s",
                             path ? path : "-",
                             max_read_size(js) < MAX_FILE_BYTES ? "the memory limit" : "2 GiB");
}

typedef struct file_reading {
    const char *path;
    size_t max_size;
    contents read;
    int error;
} file_reading;

static void *read_blocked(void *context)
{
    file_reading *file = context;
    FILE *stream = file->path ? fopen(file->path, "rbe") : stdin;
    file->error = stream ? read_stream(stream, file->max_size, &file->read) : errno;
    if (stream && file->path)
        fclose(stream);
    return NULL;
}

contents read_file(tn_js *js, const char *path)
{
    file_reading file = {.path = path, .max_size = max_read_size(js)};
    tn_gc_blocking(mutator_of(js), read_blocked, &file);
    if (!file.error)
        return file.read;
    free(file.read.bytes);
    throw_read_error(js, path, file.error);
    return (contents){0};
}

/* How many bytes at the start are valid UTF-8. */
static size_t valid_size(const uint8_t *bytes, size_t size)
{
    size_t at = 0;
    while (at < size) {
        uint64_t word;
        int32_t point;
        bool is_ascii = size - at >= sizeof word &&
                        (memcpy(&word, bytes + at, sizeof word), !(word & 0x8080808080808080));
        ssize_t step = is_ascii ? (ssize_t)sizeof word
                                : utf8proc_iterate(bytes + at, (ssize_t)(size - at), &point);
        if (step < 0)
            break;
        at += (size_t)step;
    }
    return at;
}

bool warn_unless_unicode(contents text, const char *name, size_t line)
{
    if (text.size >= 2 &&
        (!memcmp(text.bytes, "\xff\xfe", 2) || !memcmp(text.bytes, "\xfe\xff", 2)))
        return false;
    size_t size = valid_size((const uint8_t *)text.bytes, text.size);
    if (size == text.size)
        return false;
    for (size_t i = 0; i < size; i++)
        line += text.bytes[i] == '\n' || (text.bytes[i] == '\r' && text.bytes[i + 1] != '\n');
    fflush(stdout);
    warnx(
        "%s:%zu: warning: byte 0x%02X is not UTF-8, and is read as U+FFFD; save the text as UTF-8",
        name, line, (uint8_t)text.bytes[size]);
    return true;
}
