/* libtenure.so, loaded by dlopen after threads have started and closed while they live on. */
#include <sys/wait.h>
#include <unistd.h>

#include "loaded.h"
#include "support/thread.h"

static void *(*allocate)(size_t);
static void (*release)(void *);
static pthread_barrier_t step;

static void *use_and_outlive(void *unused)
{
    pthread_barrier_wait(&step); /* loaded */
    for (size_t i = 0; i < 2000; i++) {
        void *block = allocate(i % 2 ? 32 : 5 * KIB);
        REQUIRE(block);
        release(block);
    }
    pthread_barrier_wait(&step); /* used */
    pthread_barrier_wait(&step); /* closed */
    return unused;
}

/* A thread's exit and a fork would each call into a library that had gone. */
static void load_use_and_close(void)
{
    pthread_t threads[4];
    REQUIRE(pthread_barrier_init(&step, NULL, COUNT_OF(threads) + 1) == 0);
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        threads[i] = thread_start(use_and_outlive, NULL);

    void *library = dlopen(LIBRARY, RTLD_NOW);
    REQUIRE(library);
    LOAD_FUNCTION(allocate, library, "tn_malloc");
    LOAD_FUNCTION(release, library, "tn_free");
    pthread_barrier_wait(&step);
    pthread_barrier_wait(&step);
    size_t held = library_usage(library).heap.bytes;
    REQUIRE(held > 0 && held < 4 * MIB);
    REQUIRE(dlclose(library) == 0);

    pid_t child = fork();
    if (child == 0)
        _exit(EXIT_SUCCESS);
    int status;
    REQUIRE(waitpid(child, &status, 0) == child && status == 0);

    pthread_barrier_wait(&step);
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        thread_join(threads[i]);
    REQUIRE(pthread_barrier_destroy(&step) == 0);
}

int main(void)
{
    REQUIRE(!dlsym(RTLD_DEFAULT, "tn_malloc"));
    for (int i = 0; i < 50; i++)
        load_use_and_close();
    return 0;
}
