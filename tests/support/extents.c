#include "support/extents.h"

#include <stdint.h>
#include <stdlib.h>

static int by_address(const void *left, const void *right)
{
    uintptr_t a = (uintptr_t)((const block_extent *)left)->start;
    uintptr_t b = (uintptr_t)((const block_extent *)right)->start;
    return (a > b) - (a < b);
}

bool extents_are_disjoint(block_extent *extents, size_t count)
{
    qsort(extents, count, sizeof *extents, by_address);
    uintptr_t end = 0;
    for (size_t i = 0; i < count; i++) {
        if (extents[i].size == 0)
            continue;
        if ((uintptr_t)extents[i].start < end)
            return false;
        end = (uintptr_t)extents[i].start + extents[i].size;
    }
    return true;
}
