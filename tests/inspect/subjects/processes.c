/* For test_trace.py, test_files.py and test_signal.py. */
#include "scenario.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static void add_span(const char *name)
{
    tn_tracing_add(tn_tracing_now(), name, NULL);
}

static void use_a_heap(void)
{
    fixture *heap = calm_heap((tn_gc_options){0});
    root_chain(heap, 0, 5000);
    for (size_t i = 0; i < 50; i++)
        collect(heap, 0);
    fixture_destroy(heap);
}

SCENARIO(plain)
{
    add_span("plain");
    use_a_heap();
    printf("%d\n", getpid());
}

SCENARIO(with_no_room_for_files)
{
    REQUIRE(setrlimit(RLIMIT_FSIZE, &(struct rlimit){0}) == 0);
    plain();
}

SCENARIO(killed)
{
    use_a_heap();
    (void)raise(SIGKILL);
}

static void become_plain(void)
{
    execl("/proc/self/exe", "subject", "plain", NULL);
    abort();
}

SCENARIO(wrapper)
{
    add_span("wrapper");
    REQUIRE(chdir("/") == 0);
    become_plain();
}

/* Each child prints its id. */
SCENARIO(children)
{
    add_span("before");
    REQUIRE(chdir("/") == 0);
    for (int execs = 0, status; execs < 2; execs++) {
        pid_t child = fork();
        if (!child && execs)
            become_plain();
        if (!child) {
            add_span("forked");
            printf("%d\n", getpid());
            return;
        }
        REQUIRE(waitpid(child, &status, 0) == child && status == 0);
    }
    add_span("after");
}

SCENARIO(taking_every_descriptor)
{
    add_span("before");
    int own = open("own.txt", O_WRONLY | O_CREAT | O_APPEND, 0600);
    for (int fd = STDERR_FILENO; fd < 600; fd++)
        REQUIRE(dup2(own, fd) == fd);
    add_span("after");
    use_a_heap();
    for (int fd = STDERR_FILENO; fd < 600; fd++)
        REQUIRE(write(fd, "x", 1) == 1);
}

SCENARIO(calls_that_fail)
{
    tn_mutator *mutator = calm_heap((tn_gc_options){0})->mutator;
    REQUIRE(!tn_profile_write("heap.pb") && errno == EINVAL);
    REQUIRE(!tn_report_write("/dev/full") && errno == ENOSPC);
    REQUIRE(!tn_snapshot_write(mutator, "no/folder") && errno == ENOENT);
    REQUIRE(!tn_gc_log_start("/dev/full") && errno == ENOSPC);
    REQUIRE(!tn_tracing_start(".") && errno == EISDIR && !tn_tracing_now());
}

static void *await_input(void *unused)
{
    printf("%d\n", getpid());
    REQUIRE(fflush(stdout) == 0);
    /* ThreadSanitizer would hold a signal back during a read. */
    while (poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, 10) <= 0)
        continue;
    return unused;
}

SCENARIO(waiting)
{
    fixture *heap = calm_heap((tn_gc_options){0});
    root_chain(heap, 0, 100);
    tn_gc_blocking(heap->mutator, await_input, NULL);
    REQUIRE(chain_is_whole(heap, 0, 100));
}
