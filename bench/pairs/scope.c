/* A scratch scope. */
#include "pairs/use.h"

#include <tenure/scratch.h>

static void prepare(void)
{
}

static inline uint64_t borrow(uint64_t value)
{
    TN_SCRATCH(scratch);
    return use(must(tn_zone_alloc(scratch, BLOCK_BYTES)), value);
}

#include "pairs/loop.h"
