/* What every header shares.
 *
 * - What X_create makes, X_destroy frees; it accepts NULL. A call takes its subject first.
 * - A zero field in an options struct means the default, and NULL options mean all defaults.
 *   Initialize such a struct by field names: a later release may add fields at its end.
 * - Whatever holds memory has the options `name`, `budget` and, unless it holds code, `pool`. The
 *   name is for reports and messages, and its first 31 bytes are copied.
 * - A call that fails returns NULL, false or 0 and sets errno: to ENOMEM when memory runs out, and
 *   to EINVAL for a bad argument. Wrap an allocator in TN_MUST to end the process instead.
 * - X_read returns figures, X_print writes to a file descriptor, and X_write to a path.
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

static inline void *tn_impl_must(void *block, const char *call, const char *file, int line)
{
    if (TN_UNLIKELY(!block))
        tn_impl_out_of_memory(call, file, line);
    return block;
}

/* The form of any allocator that cannot fail: `TN_MUST(tn_malloc(64))` is the block, or else the
 * process ends with a message that names the call and its place. */
#define TN_MUST(call) ((__typeof__(call))tn_impl_must((call), #call, __FILE__, __LINE__))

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
