#include "support/child.h"

#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/test.h"

enum { HANG_SECONDS = 120 };

static void leave_cmocka(void)
{
    static const int caught[] = {SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGSYS};
    for (size_t i = 0; i < COUNT_OF(caught); i++)
        REQUIRE(signal(caught[i], SIG_DFL) != SIG_ERR);
    /* Otherwise a failed assertion jumps back to the runner, and the child runs the other tests. */
    REQUIRE(setenv("CMOCKA_TEST_ABORT", "1", 1) == 0);
}

/* qemu-user adds a line of its own when its guest dies. */
static void drop_emulators_line(char *errors)
{
    char *line = strstr(errors, "qemu: uncaught target signal");
    if (line)
        *line = '\0';
}

child_result child_run(child_body *body, void *argument)
{
    int errors = memfd_create("stderr", MFD_CLOEXEC);
    REQUIRE(errors >= 0);
    REQUIRE(fflush(NULL) == 0);
    pid_t child = fork();
    REQUIRE(child >= 0);
    if (child == 0) {
        REQUIRE(dup2(errors, STDERR_FILENO) == STDERR_FILENO);
        REQUIRE(prctl(PR_SET_DUMPABLE, 0) == 0); /* no core file, and no crash reporter */
        leave_cmocka();
        alarm(HANG_SECONDS);
        body(argument);
        _exit(EXIT_SUCCESS);
    }

    child_result result = {0};
    REQUIRE(waitpid(child, &result.status, 0) == child);
    REQUIRE(pread(errors, result.errors, sizeof result.errors - 1, 0) >= 0);
    close(errors);
    drop_emulators_line(result.errors);
    return result;
}

static void print_outcome(const child_result *result)
{
    bool exited = WIFEXITED(result->status);
    print_error("The child ended with %s %d, and wrote:\n", exited ? "status" : "signal",
                exited ? WEXITSTATUS(result->status) : WTERMSIG(result->status));
    (void)fputs(result->errors, stderr); /* print_error would cut it short */
}

void assert_child_succeeds(child_body *body, void *argument)
{
    child_result result = child_run(body, argument);
    if (result.status != 0 || result.errors[0]) {
        print_outcome(&result);
        fail();
    }
}

bool child_aborted_with(const child_result *result, const char *text)
{
    bool aborted = WIFSIGNALED(result->status) && WTERMSIG(result->status) == SIGABRT;
    const char *line_end = strchr(result->errors, '\n');
    if (aborted && line_end && !line_end[1] && strstr(result->errors, text))
        return true;
    print_error("Expected an abort after one line with \"%s\".\n", text);
    print_outcome(result);
    return false;
}

void assert_child_aborts(child_body *body, void *argument, const char *text)
{
    child_result result = child_run(body, argument);
    assert_true(child_aborted_with(&result, text));
}

static void call_test(void *test)
{
    ((child_test *)test)->run();
}

void child_run_test(void **state)
{
    assert_child_succeeds(call_test, *state);
}
