/* Runs a program, and adds its time and peak RSS to its output as figures.
 * Usage: launch PRELOAD PROGRAM [ARGUMENT...], where PRELOAD may be empty.
 *
 * A process's peak RSS starts at that of the process that forked it, so the harness, which is
 * bigger than some of what it measures, cannot be the parent.
 */
#include "support/workload.h"

#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static double seconds_of(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

int main(int argc, char **argv)
{
    if (argc < 3)
        errx(EXIT_FAILURE, "usage: launch PRELOAD PROGRAM [ARGUMENT...]");
    if (*argv[1] && setenv("LD_PRELOAD", argv[1], 1) != 0)
        err(EXIT_FAILURE, "setenv");

    uint64_t start = now_ns();
    pid_t child = fork();
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL); /* a timeout kills only the launcher */
        execv(argv[2], argv + 2);
        err(EXIT_FAILURE, "%s", argv[2]);
    }
    int status;
    struct rusage usage;
    if (child < 0 || wait4(child, &status, 0, &usage) < 0)
        err(EXIT_FAILURE, "%s", argv[2]);
    uint64_t elapsed_ns = now_ns() - start;
    if (WIFSIGNALED(status))
        errx(EXIT_FAILURE, "%s: %s", argv[2], strsignal(WTERMSIG(status)));

    putchar('\n'); /* the program may not have ended its last line */
    print_figure("seconds", (double)elapsed_ns / 1e9);
    print_figure("cpu_seconds", seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime));
    print_figure("peak_mib", (double)usage.ru_maxrss / 1024);
    return WEXITSTATUS(status);
}
