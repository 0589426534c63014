/* TAKE and GIVE, which the build defines, beside one block that stays live. */
#include "pairs/use.h"

#include <tenure/heap.h>

#define TAKE_MALLOC() malloc(BLOCK_BYTES)
#define TAKE_PRIMARY() tn_malloc(BLOCK_BYTES)
#define TAKE_KIND() tn_heap_alloc(tn_heap_of(TN_KIND_PRIMITIVE), BLOCK_BYTES)

static void prepare(void)
{
    static void *volatile neighbour;
    neighbour = must(TAKE());
    (void)neighbour;
}

static inline uint64_t borrow(uint64_t value)
{
    uint64_t *block = must(TAKE());
    value = use(block, value);
    GIVE(block);
    return value;
}

#include "pairs/loop.h"
