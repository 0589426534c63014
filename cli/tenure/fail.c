#include "fail.h"

#include <stdlib.h>
#include <unistd.h>

void fail(int status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    tn_write_line(STDERR_FILENO, "tenure: ", format, arguments);
    va_end(arguments);
    exit(status);
}
