/* The property that every allocator shares: live blocks never overlap. */
#ifndef TESTS_SUPPORT_EXTENTS_H
#define TESTS_SUPPORT_EXTENTS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct block_extent {
    char *start;
    size_t size;
} block_extent;

/* Sorts `extents` by address, and says whether no two share a byte. */
bool extents_are_disjoint(block_extent *extents, size_t count);

#endif
