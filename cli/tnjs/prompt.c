/* The prompt: reads lines until they make a whole script, runs that, and shows its value. */
#include "editor.h"
#include "shell.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>

static void finish(tn_js *js, tn_js_value result)
{
    if (!result)
        report_failure(js);
    timeout_stop();
    tn_js_resume(js);
    fflush(stdout);
}

static int run_due_timer(void *js)
{
    if (timers_wait_ns(js) == 0) {
        timeout_start(js);
        finish(js, timers_run_next(js));
    }
    int64_t wait_ns = timers_wait_ns(js);
    return wait_ns < 0 ? -1 : (int)((wait_ns + 999999) / 1000000);
}

static char *join(const char *before, const char *text, const char *after)
{
    char *joined;
    if (asprintf(&joined, "%s%s%s", before, text, after) < 0)
        errx(EXIT_FAILURE, "out of memory");
    return joined;
}

/* What is in braces is taken for an object if it can be one, and otherwise for a block. */
static tn_js_value compile(tn_js *js, const char *input, bool *is_incomplete)
{
    const options *chosen = &shell_of(js)->options;
    tn_js_source_options how = {.name = "<prompt>",
                                .is_strict = chosen->is_strict,
                                .is_incomplete = is_incomplete,
                                .print = chosen->print};
    if (input[strspn(input, " \t\n")] != '{')
        return tn_js_compile(js, input, &how);
    char *wrapped = join("(", input, ")");
    tn_js_value compiled = tn_js_compile(js, wrapped, &how);
    free(wrapped);
    if (compiled)
        return compiled;
    wrapped = join("(", input, "");
    tn_js_compile(js, wrapped, &how);
    free(wrapped);
    return *is_incomplete ? TN_JS_EXCEPTION : tn_js_compile(js, input, &how);
}

static tn_js_value run_and_show(tn_js *js, tn_js_value compiled)
{
    tn_js_value value = tn_js_call(js, compiled, TN_JS_UNDEFINED, 0, NULL);
    const char *text = tn_js_to_text(js, tn_js_inspect(js, value), NULL);
    if (!text)
        return TN_JS_EXCEPTION;
    puts(text);
    return tn_js_run_jobs(js);
}

void run_prompt(tn_js *js)
{
    finish(js, TN_JS_UNDEFINED);
    interrupt_on_control_c(js);
    editor *lines = editor_open(run_due_timer, js);
    char *input = NULL; /* the lines so far of a script that is not yet whole */
    for (;;) {
        bool is_cancelled, is_incomplete = false;
        const char *line = editor_read(lines, input ? "... " : "> ", &is_cancelled);
        tn_js_resume(js);
        if (!line && !is_cancelled)
            break;
        char *text = line ? join(input ? input : "", line, "") : NULL;
        free(input);
        if (text && text[strspn(text, " \t\r\n")]) {
            tn_js_value compiled = compile(js, text, &is_incomplete);
            timeout_start(js);
            finish(js, is_incomplete ? TN_JS_UNDEFINED : run_and_show(js, compiled));
        }
        input = is_incomplete ? text : NULL;
        if (!is_incomplete)
            free(text);
    }
    if (input)
        finish(js, tn_js_compile(js, input, &(tn_js_source_options){.name = "<prompt>"}));
    free(input);
    editor_close(lines);
}
