/* A library opened with RTLD_DEEPBIND allocates from glibc itself, and its blocks can arrive here.
 * glibc makes its own checks on them, so a wild pointer still stops the program. */
#include "preload/export.h"

#include <dlfcn.h>
#include <errno.h>

/* RTLD_NEXT will not do: it could find a third allocator that the program links. */
static void *find(void **known, const char *name, const void *block)
{
    void *function = TN_PEEK(*known);
    if (function)
        return function;
    int saved_errno = errno;
#ifdef __GLIBC__
    void *libc = dlopen("libc.so.6", RTLD_LAZY | RTLD_NOLOAD);
#else
    void *libc = NULL; /* musl has no such flag, and its free would crash with no message */
#endif
    function = libc ? dlsym(libc, name) : NULL;
    if (!function)
        tn_misuse_foreign(block);
    errno = saved_errno;
    TN_POKE(*known, function);
    return function;
}

static void libc_free(void *block)
{
    static void *known;
    (__extension__(void (*)(void *)) find(&known, "free", block))(block);
}

static void *libc_realloc(void *block, size_t size)
{
    static void *known;
    return (__extension__(void *(*)(void *, size_t)) find(&known, "realloc", block))(block, size);
}

static size_t libc_usable_size(const void *block)
{
    static void *known;
    return (__extension__(size_t(*)(const void *))
                find(&known, "malloc_usable_size", block))(block);
}

const tn_foreign tn_libc_allocator = {libc_free, libc_realloc, libc_usable_size};
