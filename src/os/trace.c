/* The unwinder is the compiler's, linked in privately. libc's backtrace would load the shared one
 * from inside malloc, and that one calls malloc under its own lock. */
#include "os/trace.h"

#include "base/text.h"
#include "os/modules.h"

#include <errno.h>
#include <unwind.h>

typedef struct capture {
    uintptr_t *frames;
    size_t count, capacity;
    uintptr_t caller; /* 0 once it has been passed */
} capture;

static _Unwind_Reason_Code add_frame(struct _Unwind_Context *context, void *argument)
{
    capture *trace = argument;
    uintptr_t address = _Unwind_GetIP(context);
    if (address && address == trace->caller) /* the outermost frame's is 0 */
        trace->count = trace->caller = 0;
    if (!address || trace->count == trace->capacity)
        return _URC_END_OF_STACK;
    trace->frames[trace->count++] = address;
    return _URC_NO_REASON;
}

size_t tn_os_trace_capture(uintptr_t *frames, size_t capacity, const void *caller)
{
    capture trace = {.frames = frames, .capacity = capacity, .caller = (uintptr_t)caller};
#ifndef __GLIBC__
    /* musl-gcc links no index of the tables unless asked, and the unwinder would abort. */
    if (!tn_os_function_of((uintptr_t)__builtin_return_address(0)))
        return 0;
#endif
    _Unwind_Backtrace(add_frame, &trace);
    return trace.count;
}

uintptr_t tn_os_function_of(uintptr_t frame)
{
    return (uintptr_t)_Unwind_FindEnclosingFunction((void *)frame);
}

typedef struct call {
    uintptr_t address;
    char function[201];
} call;

static void match_function(void *context, const char *name, uintptr_t start, size_t size)
{
    call *wanted = context;
    if (wanted->address - start < size && !*wanted->function)
        tn_text_add(&(tn_text){wanted->function, sizeof wanted->function}, "%s", name);
}

void tn_os_trace_print(int fd, const uintptr_t *frames, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        call wanted = {.address = frames[i] - 1}; /* the return address may be the next line's */
        tn_module module;
        if (!tn_os_find_module(wanted.address, &module)) {
            tn_print(fd, "    #%zu %#zx", i, (size_t)wanted.address);
            continue;
        }
        tn_os_visit_functions(&module, match_function, &wanted);
        tn_print(fd, "    #%zu %s (%.200s+%#zx)", i, *wanted.function ? wanted.function : "?",
                 *module.path ? module.path : program_invocation_name,
                 (size_t)(wanted.address - module.base));
    }
}
