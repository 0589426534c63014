/* Takes turns between a phase in which no new object survives and one in which all do. */
#include "gc/driver.h"
#include "gc/list.h"

enum { ROUNDS = 4, DYING_LISTS = 400000, KEPT_LISTS = 200000 };

static uint64_t work(struct stall *stall)
{
    void **kept = new_refs(KEPT_LISTS);
    for (size_t i = 0; i < KEPT_LISTS; i++)
        store(kept, &kept[i], list_create(i));

    uint64_t checksum = 0;
    operations_begin(stall);
    for (uint64_t round = 1; round <= ROUNDS; round++) {
        for (size_t i = 0; i < DYING_LISTS; i++) {
            checksum += list_consume(list_create(i));
            operation_end(stall);
        }
        for (size_t i = 0; i < KEPT_LISTS; i++) {
            checksum += list_consume(kept[i]);
            store(kept, &kept[i], list_create(round + i));
            operation_end(stall);
        }
    }
    operations_finish(stall);
    return checksum;
}
