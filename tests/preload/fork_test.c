/* fork while other threads allocate. The argument names what they do meanwhile. */
#include <malloc.h>
#include <sched.h>
#include <stdatomic.h>
#include <sys/wait.h>
#include <unistd.h>

#include "churn.h"
#include "fork_library.h"
#include "loaded.h"
#include "support/thread.h"

enum { FORK_COUNT = 200, HANG_SECONDS = 20 };

typedef void activity(void);

/* Blocks on their way from one thread to another. A child inherits and frees them. */
static _Atomic(void *) mailboxes[64];

static atomic_bool stopping;

static void trade_blocks(void)
{
    for (size_t i = 0; i < COUNT_OF(mailboxes); i++)
        free(atomic_exchange(&mailboxes[i], malloc((size_t)16 << (i % 16))));
}

static void *trade_once(void *unused)
{
    trade_blocks();
    churn();
    return unused;
}

static void start_and_end_a_thread(void)
{
    thread_run(trade_once, NULL);
}

static void map_and_trim(void)
{
    churn_size(40 * MIB, 1);
    malloc_trim(0);
}

/* getline allocates under its stream's lock, which fflush(NULL) waits for under the lock of the
 * list of streams, which fork takes after all handlers have run. */
static void read_a_line(void)
{
    static char text[300 * KIB];
    FILE *stream = fmemopen(text, sizeof text, "r");
    char *line = NULL;
    size_t capacity = 0;
    REQUIRE(stream && getline(&line, &capacity, stream) == (ssize_t)sizeof text);
    free(line);
    REQUIRE(fclose(stream) == 0);
}

static void flush_all_streams(void)
{
    REQUIRE(fflush(NULL) == 0);
}

static struct scenario {
    const char *name;
    activity *activities[3];
} scenarios[] = {
    {"busy", {trade_blocks, start_and_end_a_thread, map_and_trim}},
    {"library_lock", {trade_blocks, fork_library_allocate}},
    {"stream_locks", {read_a_line, read_a_line, flush_all_streams}},
};

static void *repeat(void *work)
{
    while (!atomic_load(&stopping)) {
        (*(activity **)work)();
        sched_yield();
    }
    return NULL;
}

static void fork_and_check(int generations)
{
    size_t forks_before = fork_library_fork_count();
    pid_t child = fork();
    REQUIRE(child >= 0 && fork_library_fork_count() == forks_before + 1);
    if (child == 0) {
        alarm(HANG_SECONDS);
        trade_once(NULL);
        start_and_end_a_thread();
        map_and_trim();
        if (generations > 1)
            fork_and_check(generations - 1);
        _exit(EXIT_SUCCESS);
    }
    int status;
    REQUIRE(waitpid(child, &status, 0) == child && status == 0);
}

static void run(struct scenario *scenario)
{
    pthread_t threads[COUNT_OF(scenario->activities)];
    size_t count = 0;
    for (; count < COUNT_OF(threads) && scenario->activities[count]; count++)
        threads[count] = thread_start(repeat, (void *)&scenario->activities[count]);
    for (int i = 0; i < FORK_COUNT; i++) {
        alarm(HANG_SECONDS);
        fork_and_check(i % 10 ? 1 : 2);
    }
    atomic_store(&stopping, true);
    while (count)
        thread_join(threads[--count]);
}

int main(int argc, char **argv)
{
    require_drop_in();
    REQUIRE(argc == 2);
    size_t chosen = 0;
    while (strcmp(argv[1], scenarios[chosen].name) != 0) {
        chosen++;
        REQUIRE(chosen < COUNT_OF(scenarios));
    }
    run(&scenarios[chosen]);
    return 0;
}
