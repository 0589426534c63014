/* A ring of lists in which the oldest dies first: half of all objects live long, and then die.
 * Usage: cache-MANAGER [LIMIT_MIB] */
#include "gc/stall.h"
#include "gc/tree.h"

enum { LISTS = 1000000, LIST_NODES = 16, OPERATIONS = 2000000 };

static struct node *list_create(uint64_t value)
{
    struct node *list = NULL;
    for (uint64_t i = 0; i < LIST_NODES; i++)
        list = node_create(NULL, list, value + i);
    return list;
}

/* Returns the sum of the values in `list`, and releases it. */
static uint64_t list_consume(struct node *list)
{
    uint64_t sum = 0;
    while (list) {
        struct node *next = list->right;
        sum += list->value;
        release(list);
        list = next;
    }
    return sum;
}

int main(int argc, char **argv)
{
    memory_start_from(argc, argv);
    void **ring = new_refs(LISTS);
    for (size_t i = 0; i < LISTS; i++)
        store(ring, &ring[i], list_create(i));

    uint64_t checksum = 0;
    struct stall stall = stall_start();
    for (uint64_t i = 0; i < OPERATIONS; i++) {
        size_t oldest = i % LISTS;
        checksum += list_consume(ring[oldest]);
        checksum += list_consume(list_create(i));
        store(ring, &ring[oldest], list_create(LISTS + i));
        stall_lap(&stall);
    }
    stall_print(&stall);
    print_checksum(checksum);
    return 0;
}
