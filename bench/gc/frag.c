/* Leaves a tenth of many small arrays scattered over 1 GB, and goes on with arrays too big for the
 * holes. */
#include "gc/driver.h"
#include "support/status.h"

enum { SMALL_ARRAYS = 1400000, KEEP_ONE_IN = 10, RING_ARRAYS = 1024, OPERATIONS = 170000 };

struct census {
    uint64_t checksum;
    uint64_t words;
};

/* Word 0 is the length. */
static uint64_t *array_create(size_t count, uint64_t value)
{
    uint64_t *array = new_words(count);
    array[0] = count;
    for (size_t i = 1; i < count; i++)
        array[i] = value;
    return array;
}

static void replace(void **table, size_t index, uint64_t *array)
{
    release(table[index]);
    store(table, &table[index], array);
}

static void census_add(struct census *census, void **table, size_t count)
{
    census->words += count;
    for (size_t i = 0; i < count; i++) {
        const uint64_t *array = table[i];
        if (array) {
            census->words += array[0];
            census->checksum += array[0] * array[array[0] - 1];
        }
    }
}

static uint64_t work(struct stall *stall)
{
    uint64_t random = 1;
    void **small = new_refs(SMALL_ARRAYS);
    for (size_t i = 0; i < SMALL_ARRAYS; i++)
        replace(small, i, array_create(random_scaled(&random, 1, 9), i));
    for (size_t i = 0; i < SMALL_ARRAYS; i++) {
        if (random_below(&random, KEEP_ONE_IN) != 0)
            replace(small, i, NULL);
    }

    void **ring = new_refs(RING_ARRAYS);
    operations_begin(stall);
    for (size_t i = 0; i < OPERATIONS; i++) {
        replace(ring, i % RING_ARRAYS, array_create(random_between(&random, 512, 1023), i));
        operation_end(stall);
    }
    operations_finish(stall);

    double running_mib = resident_mib();
    memory_shrink();
    double shrunk_mib = resident_mib();
    struct census live = {0, 0};
    census_add(&live, small, SMALL_ARRAYS);
    census_add(&live, ring, RING_ARRAYS);
    double live_mib = (double)(live.words * sizeof(uint64_t)) / (1 << 20);
    print_figure("running_per_live", running_mib / live_mib);
    print_figure("shrunk_per_live", shrunk_mib / live_mib);
    return live.checksum + live.words;
}
