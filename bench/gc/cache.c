/* A ring of lists in which the oldest dies first: half of all objects live long, and then die. */
#include "gc/driver.h"
#include "gc/list.h"

#ifndef SCALE
#define SCALE 1
#endif

enum { LISTS = 1000000 * SCALE, OPERATIONS = 2 * LISTS };

static uint64_t work(struct stall *stall)
{
    void **ring = new_refs(LISTS);
    for (size_t i = 0; i < LISTS; i++)
        store(ring, &ring[i], list_create(i));

    uint64_t checksum = 0;
    operations_begin(stall);
    for (uint64_t i = 0; i < OPERATIONS; i++) {
        size_t oldest = i % LISTS;
        checksum += list_consume(ring[oldest]);
        checksum += list_consume(list_create(i));
        store(ring, &ring[oldest], list_create(LISTS + i));
        operation_end(stall);
    }
    operations_finish(stall);
    return checksum;
}
