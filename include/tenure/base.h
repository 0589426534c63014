/* What every header shares.
 *
 * - What X_create makes, X_destroy frees; it accepts NULL. A call takes its subject first.
 * - A zero field in an options struct means the default, and NULL options mean all defaults.
 *   Initialize such a struct by field names: a later release may add fields at its end.
 * - Heaps of every kind, scratch areas, code spaces and runtimes have the options `name`, `budget`
 *   and, except for code, `pool`. The name is for reports and messages; 31 bytes of it are copied.
 * - A call that fails returns NULL, false or 0. errno is then ENOMEM if memory ran out, and EINVAL
 *   for a bad argument. Wrap the call in TN_MUST to end the process instead. The calls on a
 *   JavaScript runtime leave an exception in place of errno.
 * - Names with `impl` in them serve the inline functions. Programs do not use them.
 */
#ifndef TENURE_BASE_H
#define TENURE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define TN_VERSION "1.0.0"
#define TN_VERSION_MAJOR 1 /* the number in the shared libraries' names */
#define TN_VERSION_MINOR 0
#define TN_VERSION_PATCH 0

#ifdef __cplusplus
#define TN_API extern "C" __attribute__((visibility("default")))
#else
#define TN_API extern __attribute__((visibility("default")))
#endif

#define TN_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define TN_UNLIKELY(condition) __builtin_expect(!!(condition), 0)

/* The library's constructor calls this, to read the TENURE_* variables and install the fork
 * handlers. Allocation works before it has run. */
TN_API void tn_impl_init(void);

/* Overrides a TENURE_* variable, as in `tn_set_option("TENURE_CAGES", "required")`. Returns false
 * with EINVAL and a line on standard error for an unknown name, a bad value, or a variable that is
 * read only at start-up. Any thread. */
TN_API bool tn_set_option(const char *variable, const char *value);

/* ---- Failure ---- */

TN_API __attribute__((noreturn, cold)) void tn_impl_out_of_memory(const char *call,
                                                                  const char *file, int line);

/* The form of any call that cannot fail: `TN_MUST(tn_malloc(64))` is the block. If the result is
 * NULL, false or 0, the process ends with a message that names the call and its place. */
#define TN_MUST(call) TN_IMPL_MUST(call, #call, TN_IMPL_JOIN(tn_impl_result_, __COUNTER__))

#ifdef __cplusplus
extern "C++" template <class T>
inline T tn_impl_must(T result, const char *call, const char *file, int line)
{
    if (TN_UNLIKELY(!result))
        tn_impl_out_of_memory(call, file, line);
    return result;
}
#define TN_IMPL_MUST(call, text, result) tn_impl_must((call), text, __FILE__, __LINE__)
#else
#define TN_IMPL_MUST(call, text, result)                     \
    __extension__({                                          \
        __auto_type result = (call);                         \
        if (TN_UNLIKELY(!result))                            \
            tn_impl_out_of_memory(text, __FILE__, __LINE__); \
        result;                                              \
    })
#endif

/* ---- Debug checks ---- */

TN_API void tn_impl_debug_start(void);

/* Compiling any one file with -DTN_DEBUG turns the debug checks on for the whole process, in the
 * zones and scratch areas that are first used after that file has loaded. */
#ifdef TN_DEBUG
__attribute__((constructor(101))) static void tn_impl_debug_constructor(void)
{
    tn_impl_debug_start();
}
#endif

#define TN_IMPL_TEXT(token) #token
#define TN_IMPL_LINE_TEXT(line) TN_IMPL_TEXT(line)
#define TN_IMPL_HERE __FILE__ ":" TN_IMPL_LINE_TEXT(__LINE__)
#define TN_IMPL_PASTE(left, right) left##right
#define TN_IMPL_JOIN(left, right) TN_IMPL_PASTE(left, right)

/* ---- Any allocator ---- */

/* A zone, a scratch area, a heap or the program's own allocator, for code that works on all.
 * See tn_zone_allocator and tn_heap_allocator. */
typedef struct tn_allocator {
    /* Does the work of tn_resize. */
    void *(*resize)(void *context, void *block, size_t old_size, size_t new_size, size_t alignment);
    void *context;
} tn_allocator;

/* Returns `new_size` bytes that start with those of `block`, or NULL with `block` untouched. A NULL
 * block, of old size 0, allocates; a new size of 0 frees and returns NULL. `alignment` is a power
 * of two, and the same throughout a block's life. */
__attribute__((warn_unused_result)) static inline void *
tn_resize(tn_allocator allocator, void *block, size_t old_size, size_t new_size, size_t alignment)
{
    return allocator.resize(allocator.context, block, old_size, new_size, alignment);
}

/* Returns `size` bytes, or NULL. A size of 0 gives NULL. */
__attribute__((warn_unused_result)) static inline void *tn_allocate(tn_allocator allocator,
                                                                    size_t size, size_t alignment)
{
    return allocator.resize(allocator.context, NULL, 0, size, alignment);
}

/* Frees `block`, which may be NULL. A zone takes back only its last block. */
static inline void tn_release(tn_allocator allocator, void *block, size_t size, size_t alignment)
{
    allocator.resize(allocator.context, block, size, 0, alignment);
}

/* ---- Options structs ---- */

/* An explicit zero, for the size options that say so, since 0 asks for the default. */
#define TN_ZERO SIZE_MAX

#endif
