/* tnjs: runs a script, and then its jobs and timers until there are none. */
#include "shell.h"

#include <err.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static tn_js_value require(tn_js *js, tn_js_value result)
{
    if (result != TN_JS_EXCEPTION)
        return result;
    report_failure(js);
    leave(EXIT_FAILURE);
}

static tn_js_value run(tn_js *js, tn_js_value compiled)
{
    if (shell_of(js)->options.only_checks)
        return require(js, compiled);
    return require(js, tn_js_call(js, compiled, TN_JS_UNDEFINED, 0, NULL));
}

/* Reports its own failure. */
static tn_js_value compile_or_explain(tn_js *js)
{
    shell_of(js)->would_be_module = false;
    tn_js_value compiled = compile_main(js);
    if (!compiled)
        report_failure(js);
    if (shell_of(js)->would_be_module)
        warnx("this is a module: run it with --module, or from a file that ends in .mjs");
    return compiled;
}

/* A script that does not run has no arguments, so they are more files. */
static void check_files(tn_js *js)
{
    options *chosen = &shell_of(js)->options;
    bool are_valid = compile_or_explain(js);
    while (are_valid && chosen->path && *chosen->arguments) {
        chosen->path = *chosen->arguments++;
        are_valid = compile_or_explain(js);
    }
    if (!are_valid)
        leave(EXIT_FAILURE);
}

static void run_main(tn_js *js)
{
    const options *chosen = &shell_of(js)->options;
    tn_js_value compiled = compile_or_explain(js);
    if (!compiled)
        leave(EXIT_FAILURE);
    tn_js_value result = run(js, compiled);
    require(js, timers_await(js, options_name_module(chosen) ? result : TN_JS_UNDEFINED));
    while (!chosen->is_interactive && timers_wait_ns(js) >= 0)
        require(js, timers_run_next(js));
}

static void ignore_rejection(tn_js *js, tn_js_value promise, tn_js_value reason)
{
    (void)js, (void)promise, (void)reason;
}

static tn_js *create_runtime(shell *self)
{
    const options *chosen = &self->options;
    tn_js *js = tn_js_create(
        &(tn_js_options){.limit_bytes = chosen->limit_bytes,
                         .pool = chosen->uses_value_cage ? tn_cage_of(TN_KIND_VALUE)->pool : NULL,
                         .jit = chosen->jit,
                         .resolve_module = resolve_module,
                         .load_module = load_module,
                         .on_unhandled_rejection = chosen->is_test262 ? ignore_rejection : NULL,
                         .context = self});
    if (!js && errno == EINVAL)
        exit(strcmp(chosen->jit, "help,") ? STATUS_USAGE : EXIT_SUCCESS);
    if (!js && chosen->limit_bytes)
        errx(EXIT_FAILURE, "out of memory: a --memory-limit of %zu bytes is too little to start",
             chosen->limit_bytes);
    if (!js)
        errx(EXIT_FAILURE, "out of memory");
    require(js, define_globals(js));
    if (chosen->is_test262)
        require(js, define_test262(js, tn_js_global(js)));
    return js;
}

int main(int count, char **arguments)
{
    (void)count;
    shell self = {.options = options_parse(arguments), .start_ns = now_ns()};
    options *chosen = &self.options;
    if (!chosen->code && !chosen->path && !chosen->is_interactive) {
        chosen->is_interactive = isatty(STDIN_FILENO);
        chosen->path = chosen->is_interactive ? NULL : "-";
    }
    tn_js *js = create_runtime(&self);
    timeout_start(js);
    for (const char **path = chosen->includes; *path; path++)
        run(js, compile_script_file(js, *path));
    bool has_script = chosen->code || chosen->path;
    if (has_script && chosen->only_checks)
        check_files(js);
    else if (has_script)
        run_main(js);
    if (chosen->is_interactive)
        run_prompt(js);
    leave(EXIT_SUCCESS);
}
