/* Short-lived trees of many sizes beside one that lives. */
#include "gc/driver.h"
#include "gc/tree.h"

enum { KEPT_DEPTH = 20, MIN_DEPTH = 4, MAX_DEPTH = 18, WORK_BITS = 22 };

static uint64_t work(struct stall *stall)
{
    struct node *kept = tree_create(KEPT_DEPTH, 1);

    uint64_t checksum = 0;
    operations_begin(stall);
    for (int depth = MIN_DEPTH; depth <= MAX_DEPTH; depth += 2) {
        for (uint64_t left = (uint64_t)1 << (WORK_BITS - depth); left; left--) {
            checksum += tree_consume(tree_create(depth, left));
            operation_end(stall);
        }
    }
    operations_finish(stall);
    return checksum + tree_consume(kept);
}
