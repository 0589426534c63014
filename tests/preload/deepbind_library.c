/* Loaded with RTLD_DEEPBIND, so that these calls reach glibc's allocator. */
#include <malloc.h>

void *deepbind_allocate(size_t size);
size_t deepbind_bytes_in_use(void);

void *deepbind_allocate(size_t size)
{
    return malloc(size);
}

size_t deepbind_bytes_in_use(void)
{
    struct mallinfo2 info = mallinfo2();
    return info.uordblks + info.hblkhd;
}
