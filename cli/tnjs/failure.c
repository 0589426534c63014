/* How the shell reports an error, and how it ends. */
#include "shell.h"

#include <err.h>
#include <stdlib.h>

tn_js_value throw_out_of_memory(tn_js *js)
{
    return tn_js_throw_error(js, TN_JS_RANGE_ERROR, "Out of memory");
}

void report_failure(tn_js *js)
{
    bool has_timed_out = timeout_stop();
    tn_js_value exception = tn_js_catch(js);
    fflush(stdout);
    tn_js_resume(js);
    if (has_timed_out) {
        warnx("timed out after %g s", shell_of(js)->options.timeout_seconds);
        return;
    }
    timeout_start(js); /* a report may call toString */
    const char *report = tn_js_exception_text(js, exception);
    timeout_stop();
    fputs(report, stderr);
}

void leave(int status)
{
    timeout_stop();
    if (fflush(stdout) == EOF || ferror(stdout))
        err(EXIT_FAILURE, "cannot write the output");
    exit(status);
}
