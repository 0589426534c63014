#include "workload.h"

#include <string.h>
#include <tenure/tenure.h>

size_t heap_held_bytes(void)
{
    return tn_usage_read(NULL).heap.bytes;
}

void warm_up(size_t size)
{
    void *blocks[300];
    size_t count = size <= SMALL_MAX ? COUNT_OF(blocks) : 4;
    size_t rounds = size > SMALL_MAX && size <= MEDIUM_MAX ? 200 : 1;
    for (size_t round = 0; round < rounds; round++) {
        for (size_t i = 0; i < count; i++)
            blocks[i] = TN_MUST(tn_malloc(size));
        for (size_t i = 0; i < count; i++)
            tn_free(blocks[i]);
    }
}

void warm_up_all(void)
{
    for (size_t size = 16; size <= MEDIUM_MAX; size += size < SMALL_MAX ? 16 : size / 4)
        warm_up(size);
}

chain *chain_build(rng *random, size_t total_bytes, size_t low, size_t high)
{
    chain *blocks = NULL;
    for (size_t bytes = 0; bytes < total_bytes;) {
        size_t size = rng_between(random, low, high);
        chain *block = TN_MUST(tn_malloc(size));
        memset(block, 0xc5, size);
        block->next = blocks;
        blocks = block;
        bytes += size;
    }
    return blocks;
}

chain *chain_split(chain *blocks)
{
    chain *taken = NULL;
    for (chain *kept = blocks; kept && kept->next; kept = kept->next) {
        chain *block = kept->next;
        kept->next = block->next;
        block->next = taken;
        taken = block;
    }
    return taken;
}

void *chain_free(void *blocks)
{
    for (chain *block = blocks, *next; block; block = next) {
        next = block->next;
        tn_free(block);
    }
    return NULL;
}
