/* Short-lived trees of many sizes beside one that lives. Usage: trees-MANAGER [LIMIT_MIB] */
#include "gc/stall.h"
#include "gc/tree.h"

enum { KEPT_DEPTH = 20, MIN_DEPTH = 4, MAX_DEPTH = 18, WORK_BITS = 22 };

int main(int argc, char **argv)
{
    memory_start_from(argc, argv);
    struct node *kept = tree_create(KEPT_DEPTH, 1);

    uint64_t checksum = 0;
    struct stall stall = stall_start();
    for (int depth = MIN_DEPTH; depth <= MAX_DEPTH; depth += 2) {
        for (uint64_t left = (uint64_t)1 << (WORK_BITS - depth); left; left--) {
            checksum += tree_consume(tree_create(depth, left));
            stall_lap(&stall);
        }
    }
    stall_print(&stall);
    print_checksum(checksum + tree_consume(kept));
    return 0;
}
