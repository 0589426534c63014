#include "base/check.h"

#include "base/bits.h"
#include "base/write.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

__attribute__((format(printf, 3, 0))) static void write_line(int fd, const char *prefix,
                                                             const char *format, va_list arguments)
{
    int saved_errno = errno;
    char line[512];
    size_t length = (size_t)(stpcpy(line, prefix) - line);
    int wanted = vsnprintf(line + length, sizeof line - length, format, arguments);
    length = tn_min(length + (size_t)(wanted < 0 ? 0 : wanted), sizeof line - 1);
    for (size_t i = 0; i < length; i++) /* names and values from outside stay on the line */
        if ((unsigned char)line[i] < ' ')
            line[i] = '?';
    line[length++] = '\n';
    tn_write_all(fd, line, length);
    errno = saved_errno;
}

void tn_print(int fd, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_line(fd, "", format, arguments);
    va_end(arguments);
}

void tn_vmessage(const char *format, va_list arguments)
{
    write_line(STDERR_FILENO, "tenure: ", format, arguments);
}

void tn_message(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    tn_vmessage(format, arguments);
    va_end(arguments);
}

void tn_fatal(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    tn_vmessage(format, arguments);
    va_end(arguments);
    abort();
}

void *tn_fail(int error)
{
    errno = error;
    return NULL;
}

void tn_impl_out_of_memory(const char *call, const char *file, int line)
{
    tn_fatal("%s: %s at %s:%d", errno == EINVAL ? "invalid argument" : "out of memory", call, file,
             line);
}
