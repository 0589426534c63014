/* The main function of every collector workload. Usage: WORKLOAD-MANAGER [LIMIT_MIB]
 *
 * Each of THREAD_COUNT threads does the whole of `work`, in one heap. A build that defines
 * WITH_FIBERS keeps suspended fibers beside it.
 */
#ifndef BENCH_GC_DRIVER_H
#define BENCH_GC_DRIVER_H

#include "gc/memory.h"
#include "gc/stall.h"
#include "support/thread.h" /* after the manager, which may redefine pthread_create */

#include <stdatomic.h>
#include <sys/resource.h>

#ifdef WITH_FIBERS
#include "gc/suspended.h"
#else
static inline void fibers_start(void)
{
}

static inline void fibers_step(uint64_t operation)
{
    (void)operation;
}
#endif

/* Fills its structure, calls operations_begin, operation_end after each operation and then
 * operations_finish, and returns the checksum. */
static uint64_t work(struct stall *stall);

static struct stall stalls[THREAD_COUNT];
static uint64_t checksums[THREAD_COUNT];
static atomic_int begun_count, finished_count;
static PER_THREAD double begin_user_ns;

/* Page faults are system time. */
static inline double thread_user_ns(void)
{
    struct rusage usage;
    if (getrusage(RUSAGE_THREAD, &usage) != 0)
        err(EXIT_FAILURE, "getrusage");
    return (double)usage.ru_utime.tv_sec * 1e9 + (double)usage.ru_utime.tv_usec * 1e3;
}

static inline void operations_begin(struct stall *stall)
{
    if (++begun_count == THREAD_COUNT)
        memory_pauses_start();
    begin_user_ns = thread_user_ns();
    stall_start(stall);
}

static inline void operation_end(struct stall *stall)
{
    fibers_step(stall->lap_count);
    stall_lap(stall);
}

static inline void operations_finish(const struct stall *stall)
{
    if (stall == stalls)
        print_figure("operation_ns", (thread_user_ns() - begin_user_ns) / (double)stall->lap_count);
    if (++finished_count == THREAD_COUNT) {
        stall_print(stalls, THREAD_COUNT);
        memory_pauses_print();
    }
}

static void *run_thread(void *argument)
{
    struct stall *stall = argument;
    memory_attach();
    fibers_start();
    checksums[stall - stalls] = work(stall);
    memory_detach();
    return NULL;
}

int main(int argc, char **argv)
{
    memory_start(argc > 1 ? parse_count(argv[1]) << 20 : 0);
    pthread_t threads[THREAD_COUNT];
    for (size_t i = 1; i < THREAD_COUNT; i++)
        threads[i] = start_thread(run_thread, &stalls[i]);
    run_thread(stalls);
    for (size_t i = 1; i < THREAD_COUNT; i++) {
        pthread_join(threads[i], NULL);
        if (checksums[i] != checksums[0])
            errx(EXIT_FAILURE, "the threads' checksums differ");
    }
    print_checksum(checksums[0]);
    return 0;
}

#endif
