/* Stores new objects all over a large old hash table, so that each store is one more to remember.
 * A key evicts the one that has its slot. */
#include "gc/driver.h"
#include "gc/tree.h"

enum { SLOT_BITS = 22, SLOTS = 1 << SLOT_BITS, OPERATIONS = 3000000 };

static size_t slot_of(uint64_t key)
{
    return key * 0x9e3779b97f4a7c15U >> (64 - SLOT_BITS);
}

static uint64_t work(struct stall *stall)
{
    void **table = new_refs(SLOTS);
    for (size_t i = 0; i < SLOTS; i++)
        store(table, &table[i], node_create(NULL, NULL, i));

    uint64_t random = 1;
    uint64_t checksum = 0;
    operations_begin(stall);
    for (uint64_t i = 0; i < OPERATIONS; i++) {
        uint64_t key = random_below(&random, 1 << 30);
        void **slot = &table[slot_of(key)];
        checksum += tree_consume(*slot);
        store(table, slot, node_create(NULL, NULL, key));
        operation_end(stall);
    }
    operations_finish(stall);
    return checksum;
}
