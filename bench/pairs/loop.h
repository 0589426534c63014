/* A short-lived block of 32 bytes, as a function takes and gives one. Usage: pairs-CONTENDER
 *
 * Each contender defines these, and then includes this file:
 *
 *   void prepare(void)
 *   uint64_t borrow(uint64_t value)    takes a block, returns use(block, value) and gives it back
 */
#ifndef BENCH_PAIRS_LOOP_H
#define BENCH_PAIRS_LOOP_H

#include "pairs/use.h"

enum { PAIRS = 30000000 };

/* The barrier stands for the program between two pairs: no allocator's state stays in a register.
 */
static __attribute__((noinline)) uint64_t run(uint64_t count)
{
    uint64_t checksum = 0;
    for (; count; count--) {
        checksum += borrow(count);
        __asm__ volatile("" : : : "memory");
    }
    return checksum;
}

int main(void)
{
    prepare();
    uint64_t checksum = run(PAIRS / 100);
    uint64_t start = now_ns();
    checksum += run(PAIRS);
    print_figure("pair_ns", (double)(now_ns() - start) / PAIRS);
    print_checksum(checksum);
    return 0;
}

#endif
