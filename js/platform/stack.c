#include "platform/stack.h"

#include <pthread.h>
#include <sys/auxv.h>
#include <sys/resource.h>
#include <unistd.h>

/* For the main thread pthread_getattr_np reads /proc/self/maps, which would show in the time that a
 * script takes to start. The kernel puts the program's name in the top page of that stack, and lets
 * it grow to its resource limit. Returns 0 unless the caller is on it. */
static uintptr_t main_stack_bottom(void)
{
    const char *name = (const char *)getauxval(AT_EXECFN);
    struct rlimit limit;
    if (!name || gettid() != getpid() || getrlimit(RLIMIT_STACK, &limit))
        return 0;
    uintptr_t page_mask = getauxval(AT_PAGESZ) - 1;
    uintptr_t top = ((uintptr_t)name + strlen(name) + 1 + page_mask) & ~page_mask;
    uintptr_t size = limit.rlim_cur & ~page_mask, here = (uintptr_t)__builtin_frame_address(0);
    return size < top && top - here < size ? top - size : 0;
}

static uintptr_t thread_stack_bottom(void)
{
    pthread_attr_t attributes;
    if (pthread_getattr_np(pthread_self(), &attributes))
        return 0;
    void *bottom;
    size_t size;
    pthread_attr_getstack(&attributes, &bottom, &size);
    pthread_attr_destroy(&attributes);
    return (uintptr_t)bottom;
}

uintptr_t js_stack_bottom(void)
{
    static _Thread_local uintptr_t bottom;
    if (!bottom)
        bottom = main_stack_bottom();
    if (!bottom)
        bottom = thread_stack_bottom();
    return bottom;
}
