/* What the debug heap needs to know of the process whose malloc it is. */
#include "heap/debug.h"

#include <dlfcn.h>
#include <sys/stat.h>

/* NOLINTNEXTLINE(bugprone-reserved-identifier): present only under AddressSanitizer */
__attribute__((weak)) void __asan_init(void);

/* In a program that links both, the sanitizer's malloc comes before the drop-in's and its alias. */
static bool is_behind_sanitizer(void)
{
    return __asan_init && dlsym(RTLD_DEFAULT, "malloc") != dlsym(RTLD_DEFAULT, "__libc_malloc");
}

static void *find_next(const char *name)
{
    void *function = dlsym(is_behind_sanitizer() ? RTLD_DEFAULT : RTLD_NEXT, name);
    if (!function)
        tn_fatal("TENURE_DEBUG_HEAP=system: the system has no %s", name);
    return function;
}

static void find_system(tn_system_allocator *system)
{
    system->malloc = __extension__(void *(*)(size_t)) find_next("malloc");
    system->calloc = __extension__(void *(*)(size_t, size_t)) find_next("calloc");
    system->posix_memalign =
        __extension__(int (*)(void **, size_t, size_t)) find_next("posix_memalign");
    system->free = __extension__(void (*)(void *)) find_next("free");
}

static void call_if_present(const char *name)
{
    void (*function)(void) = __extension__(void (*)(void)) dlsym(RTLD_DEFAULT, name);
    if (function)
        function();
}

/* These calls exist for leak checkers, and pull the runtimes from under any other thread. The
 * kernel gives the folder two links, and one more for each thread. */
static void free_runtime_blocks(void)
{
    struct stat threads;
    if (stat("/proc/self/task", &threads) != 0 || threads.st_nlink != 3)
        return;
    call_if_present("_ZN9__gnu_cxx9__freeresEv");
    call_if_present("__libc_freeres");
}

__attribute__((constructor(101))) static void offer_hooks(void)
{
    static const tn_drop_in hooks = {find_system, free_runtime_blocks};
    tn_debug_drop_in = &hooks;
}
