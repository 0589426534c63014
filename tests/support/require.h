/* Checks for where cmocka's do not reach: other threads, forked children and plain programs. */
#ifndef TESTS_SUPPORT_REQUIRE_H
#define TESTS_SUPPORT_REQUIRE_H

#include <stdio.h>
#include <stdlib.h>

#define KIB ((size_t)1 << 10)
#define MIB ((size_t)1 << 20)
#define GIB ((size_t)1 << 30)

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Ends the process, naming `condition` and its place, unless it holds. */
#define REQUIRE(condition) ((condition) ? (void)0 : require_failed(#condition, __FILE__, __LINE__))

__attribute__((noreturn)) static inline void require_failed(const char *condition, const char *file,
                                                            int line)
{
    (void)fprintf(stderr, "%s:%d: required: %s\n", file, line, condition);
    abort();
}

#endif
