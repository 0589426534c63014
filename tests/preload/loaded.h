/* Proof that a plain program is running on the drop-in, and a way to ask it for its figures. */
#ifndef TESTS_PRELOAD_LOADED_H
#define TESTS_PRELOAD_LOADED_H

#include <dlfcn.h>
#include <string.h>
#include <tenure/inspect.h>

#include "support/require.h"

/* musl lacks two of the drop-in's calls, and runs nothing before a program's constructors. */
#ifdef __GLIBC__
#define EARLIEST_SECTION ".preinit_array"
#else
#define EARLIEST_SECTION ".init_array"
__attribute__((weak)) void *pvalloc(size_t size);
__attribute__((weak)) int malloc_trim(size_t pad);
#endif

/* Sets the function pointer `function` to `symbol` of `library`, which must have it. */
#define LOAD_FUNCTION(function, library, symbol)                       \
    do {                                                               \
        void *address = dlsym(library, symbol);                        \
        REQUIRE(address);                                              \
        memcpy((void *)&(function), (void *)&address, sizeof address); \
    } while (0)

static inline bool drop_in_supplies(const char *symbol)
{
    Dl_info where;
    return dladdr(dlsym(RTLD_DEFAULT, symbol), &where) &&
           strstr(where.dli_fname, "libtenure-malloc.so");
}

/* The loader only warns of a library that it cannot preload, and glibc would pass most tests. */
static inline void require_drop_in(void)
{
    REQUIRE(drop_in_supplies("malloc"));
}

static inline tn_usage library_usage(void *library)
{
    void (*read_usage)(const tn_budget *, tn_usage *, size_t);
    LOAD_FUNCTION(read_usage, library, "tn_impl_usage_read");
    tn_usage usage;
    read_usage(NULL, &usage, sizeof usage);
    return usage;
}

static inline size_t drop_in_held_bytes(void)
{
    return library_usage(RTLD_DEFAULT).heap.bytes;
}

#endif
