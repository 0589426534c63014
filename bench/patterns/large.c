/* A few live blocks of 5 to 25 MB, replaced at random. Every page of each is written. */
#include "support/block.h"

enum { LIVE = 8, STEPS = 100, TOUCH_BYTES = 4096 };

int main(void)
{
    static uint64_t *blocks[LIVE];
    uint64_t random = 1;
    uint64_t checksum = 0;
    for (uint64_t step = 0; step < STEPS; step++) {
        uint64_t **slot = &blocks[random_below(&random, LIVE)];
        if (*slot)
            checksum += block_destroy(*slot);
        size_t size = random_between(&random, 5000000, 25000000);
        *slot = block_create(size, step);
        for (size_t offset = TOUCH_BYTES; offset < size; offset += TOUCH_BYTES)
            ((char *)*slot)[offset] = 1;
    }
    print_checksum(checksum);
    return 0;
}
