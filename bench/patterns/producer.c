/* One thread allocates and another frees. Blocks cross in batches, so that the queue costs little
 * beside the allocator. */
#include "support/block.h"
#include "support/thread.h"

#include <semaphore.h>

enum { BATCH_BLOCKS = 1024, QUEUE_BATCHES = 16, BATCHES = 2500 };

static uint64_t *queue[QUEUE_BATCHES][BATCH_BLOCKS];
static sem_t empty_batches;
static sem_t full_batches;

static void *produce(void *unused)
{
    uint64_t random = 1;
    for (size_t batch = 0; batch < BATCHES; batch++) {
        sem_wait(&empty_batches);
        for (size_t i = 0; i < BATCH_BLOCKS; i++)
            queue[batch % QUEUE_BATCHES][i] =
                block_create(random_between(&random, 16, 256), batch + i);
        sem_post(&full_batches);
    }
    return unused;
}

static uint64_t consume(void)
{
    uint64_t checksum = 0;
    for (size_t batch = 0; batch < BATCHES; batch++) {
        sem_wait(&full_batches);
        for (size_t i = 0; i < BATCH_BLOCKS; i++)
            checksum += block_destroy(queue[batch % QUEUE_BATCHES][i]);
        sem_post(&empty_batches);
    }
    return checksum;
}

int main(void)
{
    sem_init(&empty_batches, 0, QUEUE_BATCHES);
    sem_init(&full_batches, 0, 0);
    pthread_t producer = start_thread(produce, NULL);
    print_checksum(consume());
    pthread_join(producer, NULL);
    return 0;
}
