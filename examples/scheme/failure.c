#include "failure.h"

#include <stdarg.h>
#include <stdio.h>
#include <sys/resource.h>

void failure_init(struct failure *failure)
{
    uintptr_t room_bytes = 4 << 20;
    struct rlimit stack;
    if (getrlimit(RLIMIT_STACK, &stack) == 0 && stack.rlim_cur / 2 < room_bytes)
        room_bytes = stack.rlim_cur / 2; /* the rest is for the callers, libc and the collector */
    failure->stack_floor = (uintptr_t)__builtin_frame_address(0) - room_bytes;
    failure->line = 1;
}

void fail(struct failure *failure, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(failure->message, sizeof failure->message, format, arguments);
    va_end(arguments);
    longjmp(failure->exit, 1);
}
