/* Runs shell commands as a user would type them, in a folder made for the test program. It holds
 * bin/ with `tenure` and the probes, which is on PATH, and lib/ with the drop-in. */
#ifndef TESTS_CLI_SHELL_H
#define TESTS_CLI_SHELL_H

typedef struct shell_result {
    int status; /* the exit status, or minus the signal that ended it */
    char output[4096];
    char errors[4096];
} shell_result;

/* For cmocka_run_group_tests. */
int shell_set_up(void **state);
int shell_tear_down(void **state);

shell_result shell_run(const char *command);

/* Fails the test unless `command` ends with `status`, prints exactly `output`, and writes to stderr
 * one line that contains `message`, or nothing if that is NULL. */
void assert_shell(const char *command, int status, const char *output, const char *message);

#endif
