/* Errors, which unwind by longjmp: neither zones nor the collector need a destructor to run. */
#ifndef SCHEME_FAILURE_H
#define SCHEME_FAILURE_H

#include <setjmp.h>
#include <stdint.h>

struct failure {
    jmp_buf exit;
    uintptr_t stack_floor; /* recursion stops here */
    unsigned line;         /* of the work in hand, and so of an error */
    char message[200];
};

/* Starts at line 1, with room to recurse from the caller's frame. The caller sets `exit`. */
void failure_init(struct failure *failure);

__attribute__((noreturn, format(printf, 2, 3))) void fail(struct failure *failure,
                                                          const char *format, ...);

/* Returns `block`, the result of any allocator, unless it is NULL. */
static inline void *check_memory(struct failure *failure, void *block)
{
    if (!block)
        fail(failure, "out of memory");
    return block;
}

/* Every function that recurses calls this. */
static inline void check_stack(struct failure *failure, const char *activity)
{
    if ((uintptr_t)__builtin_frame_address(0) < failure->stack_floor)
        fail(failure, "%s is too deep", activity);
}

#endif
