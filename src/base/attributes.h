/* Compiler attributes, by the names that the sources use. */
#ifndef TN_BASE_ATTRIBUTES_H
#define TN_BASE_ATTRIBUTES_H

#include <tenure/base.h>

#define TN_INLINE static inline __attribute__((always_inline))
#define TN_NOINLINE __attribute__((noinline))
#define TN_COLD __attribute__((cold, noinline))

/* For what every process runs as it starts or exits. The linker puts these together, beside the
 * constructors, so that they cost one page fault. */
#define TN_STARTUP __attribute__((section(".text.startup")))

/* On a variable's declaration: reach it directly, not through the global offset table. */
#define TN_HIDDEN __attribute__((visibility("hidden")))

/* Any other TLS model may allocate on first use. */
#define TN_THREAD_LOCAL _Thread_local __attribute__((tls_model("initial-exec")))

/* For code that reads memory which is not its own, such as another function's frame. */
#define TN_UNSANITIZED __attribute__((no_sanitize("address", "thread", "undefined")))

#if defined(__SANITIZE_THREAD__)
#define TN_UNDER_TSAN 1
#elif defined(__has_feature)
#if __has_feature(thread_sanitizer)
#define TN_UNDER_TSAN 1
#endif
#endif
#ifndef TN_UNDER_TSAN
#define TN_UNDER_TSAN 0
#endif

/* Accesses to words that other threads may read or write meanwhile, with no order implied. */
#define TN_PEEK(place) __atomic_load_n(&(place), __ATOMIC_RELAXED)
#define TN_POKE(place, value) __atomic_store_n(&(place), value, __ATOMIC_RELAXED)

#endif
