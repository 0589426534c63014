/* Runs a function in a forked child, for tests that end the process or change it for good. */
#ifndef TESTS_SUPPORT_CHILD_H
#define TESTS_SUPPORT_CHILD_H

typedef void child_body(void *argument);

typedef struct child_result {
    int status;        /* as from waitpid */
    char errors[8192]; /* the start of what it wrote to stderr */
} child_result;

/* Calls `body(argument)` in a child, which exits with 0 if that returns, and waits for it. There a
 * crash is a crash, a failed cmocka assertion aborts, and a hang ends in SIGALRM. */
child_result child_run(child_body *body, void *argument);

/* Fails the test unless the child exits with 0 and writes nothing to stderr. */
void assert_child_succeeds(child_body *body, void *argument);

/* Fails the test unless the child aborts after writing exactly one line, which contains `text`. */
void assert_child_aborts(child_body *body, void *argument, const char *text);

/* The same, for a child that has already run. */
void assert_aborted_with(const child_result *result, const char *text);

#endif
