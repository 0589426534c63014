#ifndef BENCH_THREAD_H
#define BENCH_THREAD_H

#include "support/workload.h"

#include <pthread.h>
#include <string.h>

static inline pthread_t start_thread(void *(*body)(void *), void *argument)
{
    pthread_t thread;
    int error = pthread_create(&thread, NULL, body, argument);
    if (error)
        errx(EXIT_FAILURE, "cannot start a thread: %s", strerror(error));
    return thread;
}

#endif
