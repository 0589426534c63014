/* A server whose threads are short-lived. Each takes over a session's blocks from a thread that has
 * exited, replaces them at random, and exits in turn. */
#include "support/block.h"
#include "support/thread.h"

enum { SESSIONS = 4, BLOCKS = 2000, STEPS = 20000, GENERATIONS = 100 };

struct session {
    _Alignas(128) uint64_t random; /* no two sessions share a cache line */
    uint64_t checksum;
    uint64_t *blocks[BLOCKS];
};

static void *serve(void *argument)
{
    struct session *session = argument;
    for (uint64_t step = 0; step < STEPS; step++) {
        uint64_t **slot = &session->blocks[random_below(&session->random, BLOCKS)];
        if (*slot)
            session->checksum += block_destroy(*slot);
        *slot = block_create(random_between(&session->random, 8, 1000), step);
    }
    return NULL;
}

int main(void)
{
    static struct session sessions[SESSIONS];
    pthread_t threads[SESSIONS];
    for (size_t i = 0; i < SESSIONS; i++) {
        sessions[i].random = i;
        threads[i] = start_thread(serve, &sessions[i]);
    }
    uint64_t checksum = 0;
    for (int generation = 1; generation <= GENERATIONS; generation++) {
        for (size_t i = 0; i < SESSIONS; i++) {
            pthread_join(threads[i], NULL);
            checksum += sessions[i].checksum;
            if (generation < GENERATIONS)
                threads[i] = start_thread(serve, &sessions[i]);
        }
    }
    print_checksum(checksum);
    return 0;
}
