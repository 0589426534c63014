/* Messages and checks. Each message is one line on standard error, and allocates nothing. */
#ifndef TN_BASE_CHECK_H
#define TN_BASE_CHECK_H

#include "base/attributes.h"

#include <stdarg.h>

#define TN_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

/* Writes the formatted text and a newline to `fd` at one stroke. Preserves errno. */
TN_PRINTF(2) void tn_print(int fd, const char *format, ...);

TN_COLD TN_PRINTF(1) void tn_message(const char *format, ...);
__attribute__((format(printf, 1, 0))) void tn_vmessage(const char *format, va_list arguments);
TN_COLD TN_PRINTF(1) _Noreturn void tn_fatal(const char *format, ...);

/* TN_CHECK always runs; TN_ASSERT runs in debug builds. */
#define TN_CHECK(condition) \
    (TN_LIKELY(condition) ? (void)0 : tn_fatal("%s:%d: failed: %s", __FILE__, __LINE__, #condition))

#ifdef NDEBUG
#define TN_ASSERT(condition) ((void)sizeof(!(condition)))
#else
#define TN_ASSERT(condition) TN_CHECK(condition)
#endif

/* Sets errno and returns NULL. */
TN_COLD void *tn_fail(int error);

#endif
