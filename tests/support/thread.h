/* Threads whose calls cannot fail. Their bodies check with REQUIRE, not with cmocka. */
#ifndef TESTS_SUPPORT_THREAD_H
#define TESTS_SUPPORT_THREAD_H

#include <pthread.h>

#include "support/require.h"

typedef void *thread_body(void *argument);

static inline pthread_t thread_start(thread_body *body, void *argument)
{
    pthread_t thread;
    REQUIRE(pthread_create(&thread, NULL, body, argument) == 0);
    return thread;
}

static inline void *thread_join(pthread_t thread)
{
    void *result;
    REQUIRE(pthread_join(thread, &result) == 0);
    return result;
}

/* Returns `body(argument)`, from a thread that has since exited. */
static inline void *thread_run(thread_body *body, void *argument)
{
    return thread_join(thread_start(body, argument));
}

/* Runs `count` threads at once, the nth on `arguments + n * stride`, and waits for them. */
static inline void thread_run_many(size_t count, thread_body *body, void *arguments, size_t stride)
{
    pthread_t threads[256];
    REQUIRE(count <= COUNT_OF(threads));
    for (size_t i = 0; i < count; i++)
        threads[i] = thread_start(body, stride ? (char *)arguments + i * stride : arguments);
    for (size_t i = 0; i < count; i++)
        thread_join(threads[i]);
}

#endif
