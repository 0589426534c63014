/* Shows who serves malloc in this process: prints the file that defines each core function, and as
 * a figure the share of some test blocks that glibc's own heap supplied. */
#include "support/workload.h"

#include <dlfcn.h>
#include <gnu/lib-names.h>
#include <malloc.h>
#include <string.h>

enum { BLOCKS = 1000, BLOCK_BYTES = 1000 };

static void *find(void *library, const char *name)
{
    void *symbol = dlsym(library, name);
    if (!symbol)
        errx(EXIT_FAILURE, "%s", dlerror());
    return symbol;
}

static void print_definer(const char *name)
{
    Dl_info info;
    if (!dladdr(find(RTLD_DEFAULT, name), &info))
        errx(EXIT_FAILURE, "%s is in no loaded file", name);
    puts(info.dli_fname);
}

static double glibc_share(void)
{
    struct mallinfo2 (*glibc_mallinfo)(void);
    void *symbol = find(dlopen(LIBC_SO, RTLD_NOW), "mallinfo2");
    memcpy(&glibc_mallinfo, &symbol, sizeof symbol);

    void *blocks[BLOCKS];
    size_t before = glibc_mallinfo().uordblks;
    for (size_t i = 0; i < BLOCKS; i++)
        blocks[i] = must(malloc(BLOCK_BYTES));
    size_t after = glibc_mallinfo().uordblks;
    for (size_t i = 0; i < BLOCKS; i++)
        free(blocks[i]);
    return (double)(after - before) / (BLOCKS * BLOCK_BYTES);
}

int main(void)
{
    print_definer("malloc");
    print_definer("calloc");
    print_definer("realloc");
    print_definer("free");
    print_figure("glibc_share", glibc_share());
    return 0;
}
