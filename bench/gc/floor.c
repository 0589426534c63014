/* Does nothing but read the clock, so that every stall is the machine's. */
#include "gc/stall.h"

enum { DURATION_NS = 2000000000 };

int main(void)
{
    static struct stall stall;
    stall_start(&stall);
    for (uint64_t end_ns = stall.last_ns + DURATION_NS; stall.last_ns < end_ns;)
        stall_lap(&stall);
    stall_print(&stall, 1);
    return 0;
}
