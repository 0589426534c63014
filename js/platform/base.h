/* What every file of the engine takes from the compiler. */
#ifndef JS_PLATFORM_BASE_H
#define JS_PLATFORM_BASE_H

#include <assert.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define JS_ASSERT(condition) assert(condition)
#define JS_UNREACHABLE() (assert(false), __builtin_unreachable())

#define JS_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define JS_UNLIKELY(condition) __builtin_expect(!!(condition), 0)

#define JS_INLINE static inline __attribute__((always_inline))
#define JS_NOINLINE __attribute__((noinline))
#define JS_COLD __attribute__((cold))
#define JS_FALLTHROUGH __attribute__((fallthrough))
#define JS_PRINTF(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

#define JS_COUNT_OF(array) (sizeof(array) / sizeof(__typeof__(*(array))))

/* Both evaluate an argument twice. */
#define JS_MIN(a, b) ((a) < (b) ? (a) : (b))
#define JS_MAX(a, b) ((a) > (b) ? (a) : (b))

/* Whether the C stack, which grows down, has passed `limit`. */
JS_INLINE bool js_stack_is_past(uintptr_t limit)
{
    return (uintptr_t)__builtin_frame_address(0) < limit;
}

/* Long work that knows no runtime takes one of these, or NULL. Once it is not zero, the work may
 * end early with a result that means nothing, so the caller looks at it afterwards. */
typedef const _Atomic uint32_t js_halt;

JS_INLINE bool js_is_halted(js_halt *halt)
{
    return halt && JS_UNLIKELY(atomic_load_explicit(halt, memory_order_relaxed));
}

/* The same, for the turn of a tight loop that `count` numbers. Most turns do not look. */
JS_INLINE bool js_is_halted_at(js_halt *halt, size_t count)
{
    return JS_UNLIKELY((uint16_t)count == UINT16_MAX) && js_is_halted(halt);
}

#endif
