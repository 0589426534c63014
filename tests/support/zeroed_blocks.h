/* Two rounds of zeroed blocks. The second reuses the first's memory, which must not be taken for
 * zero. */
#ifndef TESTS_SUPPORT_ZEROED_BLOCKS_H
#define TESTS_SUPPORT_ZEROED_BLOCKS_H

#include <errno.h>
#include <tenure/heap.h>

#include "support/pattern.h"
#include "support/require.h"

/* `take` may refuse. `checked` says how much of a block to look at. */
static inline void use_zeroed_blocks(const size_t *sizes, size_t count, void *(*take)(size_t size),
                                     size_t (*checked)(size_t size))
{
    void *blocks[8];
    REQUIRE(count <= COUNT_OF(blocks));
    for (int round = 0; round < 2; round++) {
        for (size_t i = 0; i < count; i++) {
            if (!(blocks[i] = take(sizes[i])))
                continue;
            REQUIRE(pattern_is_zero(blocks[i], checked(sizes[i])));
            pattern_fill(blocks[i], checked(sizes[i]), i);
        }
        for (size_t i = 0; i < count; i++) {
            REQUIRE(!blocks[i] || pattern_holds(blocks[i], checked(sizes[i]), i));
            errno = EDOM;
            tn_free(blocks[i]);
            REQUIRE(errno == EDOM);
        }
        tn_trim();
    }
}

#endif
