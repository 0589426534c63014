#include "fail.h"

#include <stdlib.h>

void fail(int status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    tn_vmessage(format, arguments);
    va_end(arguments);
    exit(status);
}
