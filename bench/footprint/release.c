/* What stays resident two seconds after 1 GiB of small blocks is freed.
 * Usage: release local|remote|bursts
 *
 * The blocks are their own list, so the process holds nothing else, and it makes no call to the
 * allocator while it waits.
 */
#include "support/status.h"
#include "support/thread.h"

enum { BURST_BYTES = 1 << 30, BURSTS = 10, WAIT_SECONDS = 2 };

struct block {
    struct block *next;
    uint64_t size;
};

static uint64_t checksum;

static struct block *allocate_burst(void)
{
    static uint64_t random = 1;
    struct block *first = NULL;
    struct block **link = &first;
    for (size_t total = 0; total < BURST_BYTES;) {
        size_t size = random_between(&random, sizeof(struct block), 512);
        struct block *block = must(malloc(size));
        *block = (struct block){.size = size};
        *link = block;
        link = &block->next;
        total += size;
    }
    return first;
}

static void free_burst(struct block *block)
{
    while (block) {
        struct block *next = block->next;
        checksum += block->size;
        free(block);
        block = next;
    }
}

static void wait_and_report(int own_threads)
{
    sleep(WAIT_SECONDS);
    double resident = resident_mib();
    print_figure("helper_threads", status_field("Threads:") - own_threads);
    print_figure("resident_mib", resident);
    print_checksum(checksum);
}

/* Reports before it exits, since a thread's exit gives the allocator a chance to tidy up. */
static void *free_remotely(void *burst)
{
    free_burst(burst);
    wait_and_report(2);
    return NULL;
}

static void free_locally(int bursts)
{
    for (int i = 0; i < bursts; i++)
        free_burst(allocate_burst());
    wait_and_report(1);
}

int main(int argc, char **argv)
{
    const char *mode = argc == 2 ? argv[1] : "";
    if (strcmp(mode, "local") == 0)
        free_locally(1);
    else if (strcmp(mode, "bursts") == 0)
        free_locally(BURSTS);
    else if (strcmp(mode, "remote") == 0)
        pthread_join(start_thread(free_remotely, allocate_burst()), NULL);
    else
        errx(EXIT_FAILURE, "usage: release local|remote|bursts");
    return 0;
}
