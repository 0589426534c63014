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

static int64_t run_due_timer(tn_js *js)
{
    if (timers_wait_ns(js) == 0) {
        timeout_start(js);
        finish(js, timers_run_next(js));
    }
    return timers_wait_ns(js);
}

static char *join(const char *before, const char *text, const char *after)
{
    char *joined;
    if (asprintf(&joined, "%s%s%s", before, text, after) < 0)
        errx(EXIT_FAILURE, "out of memory");
    return joined;
}

#define AWAITED "<awaited>"

typedef struct entry {
    tn_js_value compiled;
    bool is_incomplete;
    bool awaits;             /* it gives a promise of its value */
    tn_js_value declaration; /* if any, runs next, and finds that value in the global AWAITED */
} entry;

static entry compile_between(tn_js *js, const char *before, const char *input, const char *after)
{
    const options *chosen = &shell_of(js)->options;
    entry made = {0};
    char *text = join(before, input, after);
    made.compiled = tn_js_compile(js, text,
                                  &(tn_js_source_options){.name = "<prompt>",
                                                          .is_strict = chosen->is_strict,
                                                          .is_incomplete = &made.is_incomplete,
                                                          .print = chosen->print});
    free(text);
    return made;
}

/* As the expression between the two, less any semicolon. */
static entry compile_expression(tn_js *js, const char *opening, const char *input,
                                const char *closing)
{
    char *body = join("", input, "");
    for (size_t length = strlen(body); length && strchr("; \t\r\n", body[length - 1]);)
        body[--length] = 0;
    entry whole = compile_between(js, opening, body, closing);
    free(body);
    if (!whole.compiled)
        whole.is_incomplete = compile_between(js, opening, input, "").is_incomplete;
    return whole;
}

/* One such as `const a = await b`. A function would keep the variable to itself, so only the value
 * is put in one, at a place that takes no comma and so no second variable. */
static entry compile_declaration(tn_js *js, const char *input)
{
    input += strspn(input, " \t\n");
    size_t word = strcspn(input, " \t\n[{");
    const char *equals = strchr(input, '=');
    bool declares = (word == 5 && !strncmp(input, "const", word)) ||
                    (word == 3 && (!strncmp(input, "let", word) || !strncmp(input, "var", word)));
    if (!declares || !equals)
        return (entry){0};
    char *target = join("", input, "");
    target[equals - input] = 0;
    tn_js_value declaration = compile_between(js, "", target, "= this['" AWAITED "']").compiled;
    free(target);
    if (!declaration)
        return (entry){0};
    entry value = compile_expression(js, "async () => true ?", equals + 1, "\n: 0");
    value.declaration = declaration;
    return value;
}

/* A script takes `await (a)` for a call. A module takes it as meant, and a static block refuses it.
 */
static bool awaits_at_top_level(tn_js *js, const char *input)
{
    char *block = join("(class { static {", input, "\n}})");
    bool awaits = !tn_js_compile(js, block, NULL) &&
                  tn_js_compile(js, input, &(tn_js_source_options){.is_module = true});
    free(block);
    return awaits;
}

/* What is in braces is taken for an object if it can be one, and otherwise for a block. */
static entry compile(tn_js *js, const char *input)
{
    if (input[strspn(input, " \t\n")] == '{') {
        entry object = compile_expression(js, "(", input, "\n)");
        if (object.compiled || object.is_incomplete)
            return object;
    }
    entry script = compile_between(js, "", input, "");
    if (script.is_incomplete || !strstr(input, "await") ||
        (script.compiled && !awaits_at_top_level(js, input)))
        return script;
    tn_js_value error = tn_js_catch(js);
    entry arrow = compile_expression(js, "async () => (", input, "\n)");
    if (!arrow.compiled && !arrow.is_incomplete)
        arrow = compile_declaration(js, input);
    arrow.awaits = true;
    if (arrow.compiled || arrow.is_incomplete)
        return arrow;
    tn_js_throw(js, error);
    return script;
}

static tn_js_value run_and_show(tn_js *js, entry typed)
{
    tn_js_value value = tn_js_call(js, typed.compiled, TN_JS_UNDEFINED, 0, NULL);
    if (typed.awaits)
        value = timers_await(js, tn_js_call(js, value, TN_JS_UNDEFINED, 0, NULL));
    if (typed.declaration)
        value = tn_js_call(js, typed.declaration,
                           tn_js_define(js, tn_js_global(js), AWAITED, value), 0, NULL);
    const char *text = tn_js_to_text(js, tn_js_inspect(js, value), NULL);
    if (!text)
        return TN_JS_EXCEPTION;
    puts(text);
    return tn_js_run_jobs(js);
}

void run_prompt(tn_js *js)
{
    finish(js, TN_JS_UNDEFINED);
    editor *lines = editor_open(run_due_timer, js);
    char *input = NULL; /* the lines so far of a script that is not yet whole */
    for (;;) {
        bool is_cancelled, is_incomplete = false;
        interrupt_on_control_c(js);
        const char *line = editor_read(lines, input ? "... " : "> ", &is_cancelled);
        tn_js_resume(js);
        if (!line && !is_cancelled)
            break;
        char *text = line ? join(input ? input : "", line, "") : NULL;
        free(input);
        if (text && text[strspn(text, " \t\r\n")]) {
            entry typed = compile(js, text);
            is_incomplete = typed.is_incomplete;
            timeout_start(js);
            finish(js, is_incomplete ? TN_JS_UNDEFINED : run_and_show(js, typed));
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
