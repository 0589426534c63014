/* The zone workload, as C and as C++. Usage: zone-CONTENDER BLOCKS_PER_RESET
 *
 * Each contender defines these, and then includes this file:
 *
 *   arena                                      its state, which the loop reaches by pointer
 *   arena *arena_create(size_t phase_bytes)    no phase takes more than `phase_bytes`
 *   void *arena_alloc(arena *, size_t size)    8-aligned, never NULL
 *   void arena_reset(arena *)
 */
#ifndef BENCH_ZONE_LOOP_H
#define BENCH_ZONE_LOOP_H

#include "support/workload.h"

#include <string.h>

enum { TIMED_BLOCKS = 16000000, MIN_SIZE = 8, MAX_SIZE = 64, SIZE_COUNT = 1024 };

static uint8_t sizes[SIZE_COUNT];

/* Fills each block of a phase before it reads any, so that an overlap changes the checksum. */
static uint64_t check_phase(arena *zone, size_t blocks)
{
    uint8_t **filled = (uint8_t **)must(calloc(blocks, sizeof *filled));
    for (size_t i = 0; i < blocks; i++) {
        size_t size = sizes[i % SIZE_COUNT];
        filled[i] = (uint8_t *)memset(arena_alloc(zone, size), (uint8_t)i, size);
    }
    uint64_t checksum = 0;
    for (size_t i = 0; i < blocks; i++)
        checksum = checksum * 31 + filled[i][0] + filled[i][sizes[i % SIZE_COUNT] - 1];
    free(filled);
    arena_reset(zone);
    return checksum;
}

/* opaque() stands for the program between two allocations: no cursor stays in a register. */
static __attribute__((noinline)) uint64_t run_phases(arena *zone, size_t phases, size_t blocks)
{
    uint64_t checksum = 0;
    for (size_t serial = 0; phases; phases--) {
        size_t end = serial + blocks;
        uint64_t *block;
        do {
            block = (uint64_t *)arena_alloc(zone, sizes[serial % SIZE_COUNT]);
            *block = serial;
            block = (uint64_t *)opaque(block);
        } while (++serial != end);
        checksum += *block;
        arena_reset(zone);
    }
    return checksum;
}

int main(int argc, char **argv)
{
    size_t blocks = argc == 2 ? parse_count(argv[1]) : 0;
    if (blocks == 0 || blocks > TIMED_BLOCKS)
        errx(EXIT_FAILURE, "expected the number of blocks per reset, from 1 to %d", TIMED_BLOCKS);
    uint64_t random = 1;
    for (size_t i = 0; i < SIZE_COUNT; i++)
        sizes[i] = (uint8_t)random_between(&random, MIN_SIZE, MAX_SIZE);

    arena *zone = (arena *)opaque(arena_create(blocks * MAX_SIZE));
    uint64_t checksum = check_phase(zone, blocks);
    size_t phases = TIMED_BLOCKS / blocks;
    uint64_t start = now_ns();
    checksum += run_phases(zone, phases, blocks);
    print_figure("block_ns", (double)(now_ns() - start) / (double)(phases * blocks));
    print_checksum(checksum);
    return 0;
}

#endif
