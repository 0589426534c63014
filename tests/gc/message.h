/* Checks on the line that a refused call writes to stderr. */
#ifndef TESTS_GC_MESSAGE_H
#define TESTS_GC_MESSAGE_H

#include <signal.h>
#include <string.h>
#include <sys/wait.h>

#include "support/child.h"
#include "support/test.h"

static inline void assert_mentions(const child_result *result, const char *text)
{
    if (!strstr(result->errors, text))
        fail_msg("expected \"%s\" in: %s", text, result->errors);
}

/* Fails the test unless the child exits with 0 after writing one line, which contains `text`. */
static inline child_result assert_child_says(child_body *body, void *argument, const char *text)
{
    child_result result = child_run(body, argument);
    const char *line_end = strchr(result.errors, '\n');
    if (result.status != 0 || !line_end || line_end[1])
        fail_msg("expected one line with \"%s\", got status %#x and: %s", text,
                 (unsigned)result.status, result.errors);
    assert_mentions(&result, text);
    return result;
}

/* Fails the test unless the child aborts after writing `text`. */
static inline void assert_child_stops(child_body *body, void *argument, const char *text)
{
    child_result result = child_run(body, argument);
    assert_mentions(&result, text);
    assert_true(WIFSIGNALED(result.status) && WTERMSIG(result.status) == SIGABRT);
}

#endif
