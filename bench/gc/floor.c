/* Does nothing but read the clock, so that every stall is the machine's. With an argument, it also
 * touches fresh pages at a steady rate, as a heap that grows must. */
#include "gc/stall.h"

#include <stdlib.h>

enum { DURATION_NS = 2000000000, FRESH_BYTES = 512 << 20, PAGE_BYTES = 4096 };

int main(int argc, char **argv)
{
    (void)argv;
    static struct stall stall;
    volatile char *fresh = argc > 1 ? malloc(FRESH_BYTES) : NULL;
    if (argc > 1 && !fresh)
        return 1;
    stall_start(&stall);
    uint64_t end_ns = stall.last_ns + DURATION_NS;
    for (size_t offset = 0; stall.last_ns < end_ns; stall_lap(&stall)) {
        uint64_t elapsed_ns = DURATION_NS - (end_ns - stall.last_ns);
        if (fresh && offset <= elapsed_ns * FRESH_BYTES / DURATION_NS) {
            fresh[offset] = 1;
            offset += PAGE_BYTES;
        }
    }
    stall_print(&stall, 1);
    free((void *)fresh);
    return 0;
}
