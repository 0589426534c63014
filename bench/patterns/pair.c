/* One 32-byte block, allocated and freed. Usage: pair [PAIRS]
 *
 * The loop is also what callgrind counts. It is ten instructions on x86-64, with the two jumps
 * through the PLT, which is why it leaves a NULL to fault.
 */
#include "support/workload.h"

int main(int argc, char **argv)
{
    /* Without it each free empties a page, and some allocators never take their fast path. */
    void *neighbour = must(malloc(32));
    uint64_t checksum = 0;
    for (uint64_t left = argc > 1 ? parse_count(argv[1]) : 30000000; left; left--) {
        uint64_t *block = malloc(32);
        *block = left;
        __asm__ volatile("" : : : "memory"); /* the word is really read back */
        checksum += *block;
        free(block);
    }
    free(neighbour);
    print_checksum(checksum);
    return 0;
}
