/* Holds 7 MiB at exit, by the one allocator that ALLOCATE names, and calls nothing else of
 * Tenure's. With an argument it closes stderr at exit, as the GNU utilities do. */
#include <tenure/tenure.h>

#include "support/require.h"

#define BY_LIBC(size) malloc(size)
#define BY_HEAP(size) tn_malloc(size)
#define BY_ZONE(size) tn_zone_alloc(tn_zone_create(NULL), size)

static void *volatile held;

static void close_stderr(void)
{
    (void)fclose(stderr);
}

int main(int argc, char **argv)
{
    (void)argv;
    if (argc > 1)
        REQUIRE(atexit(close_stderr) == 0);
    held = ALLOCATE(7 * MIB);
    REQUIRE(held);
    return 0;
}
