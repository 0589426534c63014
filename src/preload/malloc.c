/* The C library's allocation calls, with glibc's behaviour at every edge. */
#include "preload/export.h"

#include "base/check.h"
#include "os/memory.h"

#include <errno.h>
#include <malloc.h>
#include <stdlib.h>

TN_EXPORT void *malloc(size_t size)
{
    return tn_primary_alloc(size);
}

TN_EXPORT void free(void *block)
{
    tn_heap_free(block, &tn_libc_allocator);
}

TN_EXPORT void *calloc(size_t count, size_t size)
{
    return tn_primary_calloc(count, size);
}

TN_EXPORT void *realloc(void *block, size_t size)
{
    if (!block)
        return tn_primary_alloc(size);
    if (TN_LIKELY(size))
        return tn_heap_realloc(block, size, &tn_libc_allocator);
    tn_heap_free(block, &tn_libc_allocator);
    return NULL;
}

TN_EXPORT void *reallocarray(void *block, size_t count, size_t size)
{
    return __builtin_mul_overflow(count, size, &size) ? tn_fail(ENOMEM) : realloc(block, size);
}

TN_EXPORT size_t malloc_usable_size(void *block)
{
    return tn_heap_usable_size(block, &tn_libc_allocator);
}

/* Rounds the alignment up to a power of two. */
TN_EXPORT void *memalign(size_t alignment, size_t size)
{
    if (alignment > SIZE_MAX / 2 + 1)
        return tn_fail(EINVAL);
    return tn_primary_alloc_aligned((size_t)2 << tn_log2(tn_excess(alignment, 1) | 1), size);
}

TN_EXPORT int posix_memalign(void **result, size_t alignment, size_t size)
{
    if (!tn_is_power_of_two(alignment) || alignment < sizeof(void *))
        return EINVAL;
    void *block = tn_primary_alloc_aligned(alignment, size);
    if (!block)
        return ENOMEM;
    *result = block;
    return 0;
}

TN_EXPORT void *valloc(size_t size)
{
    return tn_primary_alloc_aligned(tn_os_page_size(), size);
}

TN_EXPORT void *pvalloc(size_t size)
{
    size_t rounded = tn_round_up(size, tn_os_page_size());
    return rounded < size ? tn_fail(ENOMEM) : tn_primary_alloc_aligned(tn_os_page_size(), rounded);
}

/* The sized forms of free ignore their sizes. */
TN_ALIAS(aligned_alloc, memalign);
TN_ALIAS(cfree, free);
TN_ALIAS(free_sized, free);
TN_ALIAS(free_aligned_sized, free);
TN_ALIAS(__libc_malloc, malloc);
TN_ALIAS(__libc_free, free);
TN_ALIAS(__libc_calloc, calloc);
TN_ALIAS(__libc_realloc, realloc);
TN_ALIAS(__libc_reallocarray, reallocarray);
TN_ALIAS(__libc_memalign, memalign);
TN_ALIAS(__libc_valloc, valloc);
TN_ALIAS(__libc_pvalloc, pvalloc);
