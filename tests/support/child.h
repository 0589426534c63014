/* Runs a function in a forked child, for tests that end the process or change it for good. */
#ifndef TESTS_SUPPORT_CHILD_H
#define TESTS_SUPPORT_CHILD_H

#include <stdbool.h>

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

/* The same question, of a child that has already run. When the answer is no, prints why. */
bool child_aborted_with(const child_result *result, const char *text);

/* An entry for cmocka's list that runs `void test(void)` in a child, which must succeed. Such
 * tests all start from the same heap, and leave nothing behind. */
#define CHILD_TEST(test)                                                           \
    {                                                                              \
        .name = #test, .test_func = child_run_test, .initial_state = &(child_test) \
        {                                                                          \
            test                                                                   \
        }                                                                          \
    }

typedef struct child_test {
    void (*run)(void);
} child_test;

void child_run_test(void **state);

#endif
