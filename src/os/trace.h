/* Capturing and printing call stacks, beneath malloc: nothing here allocates. */
#ifndef TN_OS_TRACE_H
#define TN_OS_TRACE_H

#include <stddef.h>
#include <stdint.h>

/* Stores up to `capacity` return addresses of the calling thread, innermost first, and returns how
 * many. The first is `caller`, a return address on this stack, or else the innermost of all. */
size_t tn_os_trace_capture(uintptr_t *frames, size_t capacity, const void *caller);

/* Where the function that a return address lies in starts, by its unwinding table; or 0. */
uintptr_t tn_os_function_of(uintptr_t frame);

/* Writes a line for each: its function, if the module's file names it, and its place in that file
 * as addr2line takes it. */
void tn_os_trace_print(int fd, const uintptr_t *frames, size_t count);

#endif
