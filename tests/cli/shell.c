#include "shell.h"

#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/test.h"

static char *folder;

int shell_set_up(void **state)
{
    (void)state;
    REQUIRE(asprintf(&folder, "%s/tenure-cli-XXXXXX", P_tmpdir) > 0);
    REQUIRE(mkdtemp(folder) && chdir(folder) == 0);
    umask(022);

    char path[256];
    snprintf(path, sizeof path, "%s/bin:/usr/bin:/bin", folder);
    REQUIRE(clearenv() == 0 && setenv("PATH", path, 1) == 0 && setenv("HOME", folder, 1) == 0);
    REQUIRE(setenv("command", COMMAND_PATH, 1) == 0 && setenv("drop_in", DROP_IN_PATH, 1) == 0 &&
            setenv("probes", PROBE_FOLDER, 1) == 0);
    assert_shell("mkdir bin lib && cp \"$command\" \"$probes\"/*-probe bin && cp \"$drop_in\" lib",
                 0, "", NULL);
    return 0;
}

int shell_tear_down(void **state)
{
    (void)state;
    char command[256];
    snprintf(command, sizeof command, "rm -rf %s", folder);
    free(folder);
    return shell_run(command).status;
}

static void take_text(int fd, char *text, size_t size)
{
    REQUIRE(pread(fd, text, size - 1, 0) >= 0);
    close(fd);
}

shell_result shell_run(const char *command)
{
    int output = memfd_create("stdout", MFD_CLOEXEC);
    int errors = memfd_create("stderr", MFD_CLOEXEC);
    REQUIRE(output >= 0 && errors >= 0);
    pid_t child = fork();
    REQUIRE(child >= 0);
    if (child == 0) {
        dup2(output, STDOUT_FILENO);
        dup2(errors, STDERR_FILENO);
        execl("/bin/sh", "sh", "-c", command, NULL);
        abort();
    }

    int status;
    REQUIRE(waitpid(child, &status, 0) == child);
    shell_result result = {.status = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status)};
    take_text(output, result.output, sizeof result.output);
    take_text(errors, result.errors, sizeof result.errors);
    return result;
}

void assert_shell(const char *command, int status, const char *output, const char *message)
{
    shell_result result = shell_run(command);
    const char *line_end = strchr(result.errors, '\n');
    bool errors_match =
        message ? line_end && !line_end[1] && strstr(result.errors, message) : !result.errors[0];
    if (result.status != status || strcmp(result.output, output) != 0 || !errors_match)
        fail_msg("%s\nexpected %d, \"%s\" and \"%s\"\ngot %d, \"%s\" and \"%s\"", command, status,
                 output, message ? message : "", result.status, result.output, result.errors);
}
