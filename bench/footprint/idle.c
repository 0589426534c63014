/* What is resident with 500 idle threads, each of which has filled and freed 200 blocks. */
#include "support/block.h"
#include "support/status.h"
#include "support/thread.h"

#include <semaphore.h>

enum { THREADS = 500, BLOCKS = 200 };

/* One thread works at a time, so the figure does not depend on the scheduler. */
static sem_t gone_idle;
static uint64_t random_state = 1;
static uint64_t checksum;

static void *work_then_idle(void *unused)
{
    uint64_t *blocks[BLOCKS];
    for (size_t i = 0; i < BLOCKS; i++) {
        size_t size = random_between(&random_state, 16, 1537);
        blocks[i] = block_create(size, size);
        memset(blocks[i] + 1, 1, size - sizeof *blocks[i]);
    }
    for (size_t i = 0; i < BLOCKS; i++)
        checksum += block_destroy(blocks[i]);
    sem_post(&gone_idle);
    pause();
    return unused;
}

int main(void)
{
    sem_init(&gone_idle, 0, 0);
    for (int i = 0; i < THREADS; i++) {
        start_thread(work_then_idle, NULL);
        sem_wait(&gone_idle);
    }
    print_figure("resident_mib", resident_mib());
    print_checksum(checksum);
    return 0;
}
