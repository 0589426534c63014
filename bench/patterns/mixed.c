/* 1,024 live blocks of mixed sizes; each step frees a random one and allocates another. */
#include "support/block.h"

enum { LIVE = 1024, STEPS = 10000000 };

static uint64_t *create_any(uint64_t *random, uint64_t stamp)
{
    return block_create(random_scaled(random, 3, 10), stamp);
}

int main(void)
{
    static uint64_t *blocks[LIVE];
    uint64_t random = 1;
    uint64_t checksum = 0;
    for (size_t i = 0; i < LIVE; i++)
        blocks[i] = create_any(&random, i);
    for (uint64_t step = 0; step < STEPS; step++) {
        uint64_t **slot = &blocks[random_below(&random, LIVE)];
        checksum += block_destroy(*slot);
        *slot = create_any(&random, step);
    }
    print_checksum(checksum);
    return 0;
}
