/* A library that makes itself safe across fork in the usual way. When the drop-in starts late,
 * these handlers are registered before its own, and so run while it holds its locks. */
#include "fork_library.h"

#include <pthread.h>

#include "churn.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *saved;
static size_t fork_count;

static void before_fork(void)
{
    pthread_mutex_lock(&lock);
    churn();
    saved = malloc(3 * KIB);
}

static void after_fork(void)
{
    free(saved);
    churn();
    fork_count++;
    pthread_mutex_unlock(&lock);
}

__attribute__((constructor)) static void start(void)
{
    REQUIRE(pthread_atfork(before_fork, after_fork, after_fork) == 0);
}

void fork_library_allocate(void)
{
    pthread_mutex_lock(&lock);
    churn();
    pthread_mutex_unlock(&lock);
}

size_t fork_library_fork_count(void)
{
    return fork_count;
}
