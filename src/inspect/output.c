#include "inspect/output.h"

#include "base/write.h"
#include "os/memory.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define MAPPED_BYTES (128 * TN_KIB)
#define FORMATTED_BYTES 512

struct tn_output {
    tn_destination *destination;
    tn_file file;
    int error;
    size_t length;
    char path[PATH_MAX];
    char buffer[];
};

#define BUFFER_BYTES (MAPPED_BYTES - sizeof(tn_output))

tn_output *tn_output_open(tn_destination *destination)
{
    tn_output *out = tn_os_map(MAPPED_BYTES, 1);
    if (!out) {
        tn_destination_complain(destination, "its file", ENOMEM);
        return tn_fail(ENOMEM);
    }
    out->destination = destination;
    out->file = tn_destination_open(destination, false, out->path);
    if (out->file.fd >= 0)
        return out;
    tn_output_fail(out, errno);
    tn_output_close(out);
    return NULL;
}

void tn_output_fail(tn_output *out, int error)
{
    if (!out->error)
        tn_destination_complain(out->destination, out->path, out->error = error);
}

bool tn_output_has_failed(const tn_output *out)
{
    return out->error;
}

bool tn_output_flush(tn_output *out)
{
    if (!out->error && out->length) {
        if (!tn_file_is_intact(&out->file))
            out->file = tn_destination_open(out->destination, true, out->path);
        int error = out->file.fd < 0 ? errno : tn_write_all(out->file.fd, out->buffer, out->length);
        if (error)
            tn_output_fail(out, error);
    }
    out->length = 0;
    if (out->error)
        errno = out->error;
    return !out->error;
}

void tn_output_abandon(tn_output *out)
{
    if (tn_file_is_intact(&out->file))
        close(out->file.fd);
    tn_os_unmap(out, MAPPED_BYTES);
}

bool tn_output_close(tn_output *out)
{
    if (!out)
        return false;
    tn_output_flush(out);
    /* A network's file system may tell of a failed write only now. */
    if (tn_file_is_intact(&out->file) && close(out->file.fd) != 0 && errno != EINTR)
        tn_output_fail(out, errno);
    int error = out->error;
    tn_os_unmap(out, MAPPED_BYTES);
    if (error)
        errno = error;
    return !error;
}

/* ---- Contents ---- */

static char *reserve(tn_output *out, size_t size)
{
    if (TN_UNLIKELY(size > BUFFER_BYTES - out->length))
        tn_output_flush(out);
    return out->buffer + out->length;
}

void tn_put_bytes(tn_output *out, const void *bytes, size_t size)
{
    for (size_t done = 0, step; done < size; done += step) {
        step = tn_min(size - done, BUFFER_BYTES);
        memcpy(reserve(out, step), (const char *)bytes + done, step);
        out->length += step;
    }
}

void tn_put(tn_output *out, const char *text)
{
    tn_put_bytes(out, text, strlen(text));
}

void tn_put_number(tn_output *out, uint64_t number)
{
    char buffer[TN_DECIMAL_BYTES], *at = reserve(out, sizeof buffer);
    for (const char *digit = tn_decimal(buffer, number); *digit; digit++)
        *at++ = *digit;
    out->length = (size_t)(at - out->buffer);
}

void tn_put_format(tn_output *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(reserve(out, FORMATTED_BYTES), FORMATTED_BYTES, format, arguments);
    va_end(arguments);
    out->length += tn_min(length < 0 ? 0 : (size_t)length, FORMATTED_BYTES - 1);
}

void tn_put_grouped(tn_output *out, uint64_t number, int width)
{
    char buffer[TN_DECIMAL_BYTES], grouped[2 * TN_DECIMAL_BYTES], *at = grouped;
    for (const char *digit = tn_decimal(buffer, number); *digit;) {
        *at++ = *digit++;
        if (*digit && strlen(digit) % 3 == 0)
            *at++ = ',';
    }
    *at = '\0';
    tn_put_format(out, "%*s", width, grouped);
}

enum { REPLACEMENT = 0xfffd };

/* libc's decoders follow the locale. A byte that starts no valid character reads as REPLACEMENT. */
static uint32_t take_character(const char **text)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)(*text)++;
    if (*bytes < 0x80)
        return *bytes;
    unsigned length = (unsigned)__builtin_clz(~((uint32_t)*bytes << 24));
    if (length < 2 || length > 4)
        return REPLACEMENT;
    uint32_t code = *bytes & 0x7fU >> length;
    for (unsigned i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return REPLACEMENT;
        code = code << 6 | (bytes[i] & 0x3f);
    }
    if (code < least[length] || code > 0x10ffff || (code >= 0xd800 && code < 0xe000))
        return REPLACEMENT;
    *text += length - 1;
    return code;
}

void tn_put_name(tn_output *out, const char *name)
{
    while (*name) {
        const char *start = name;
        uint32_t code = take_character(&name);
        if (code < ' ' || (code >= 0x7f && code < 0xa0) || code == REPLACEMENT)
            tn_put(out, "?");
        else
            tn_put_bytes(out, start, (size_t)(name - start));
    }
}

void tn_put_json(tn_output *out, const char *name)
{
    tn_put(out, "\"");
    while (*name) {
        uint32_t code = take_character(&name);
        if (code > 0xffff) {
            tn_put_format(out, "\\u%04x\\u%04x", 0xd7c0 + (code >> 10), 0xdc00 + (code & 0x3ff));
        } else if (code < ' ' || code >= 0x7f || code == '"' || code == '\\') {
            tn_put_format(out, "\\u%04x", code);
        } else {
            *reserve(out, 1) = (char)code;
            out->length++;
        }
    }
    tn_put(out, "\"");
}
