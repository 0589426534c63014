/* The pool of pages under all three heaps, and the conventions that every header shares.
 *
 * - An allocator returns NULL and sets errno to ENOMEM when memory runs out. Wrap the call in
 *   TN_MUST to end the process with a message instead.
 * - A zero field in an options struct means the default, and NULL options mean all defaults.
 * - Names with `impl` in them serve the inline functions. Programs do not use them.
 */
#ifndef TENURE_POOL_H
#define TENURE_POOL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define TN_VERSION "0.1.0"

#ifdef __cplusplus
#define TN_API extern "C" __attribute__((visibility("default")))
#else
#define TN_API extern __attribute__((visibility("default")))
#endif

#define TN_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define TN_UNLIKELY(condition) __builtin_expect(!!(condition), 0)

/* An explicit zero for a size option, where 0 asks for the default. */
#define TN_ZERO SIZE_MAX

/* Reads the TENURE_* variables and installs the fork handlers. It runs by itself when the library
 * loads, and again does nothing. Allocation works before it has run. */
TN_API void tn_init(void);

/* Gives the operating system every free page: those of the pool, of the shared caches and of the
 * calling thread's caches. Returns the bytes given back. Any thread. Never collects. */
TN_API size_t tn_trim(void);

TN_API __attribute__((noreturn, cold)) void tn_impl_out_of_memory(const char *call,
                                                                  const char *file, int line);

static inline void *tn_impl_must(void *block, const char *call, const char *file, int line)
{
    if (TN_UNLIKELY(!block))
        tn_impl_out_of_memory(call, file, line);
    return block;
}

/* The form of any allocator that cannot fail: `TN_MUST(tn_malloc(64))` is the block, or else the
 * process ends with a message that names the call and its place. */
#define TN_MUST(call) ((__typeof__(call))tn_impl_must((call), #call, __FILE__, __LINE__))

#endif
