/* What the parts of tnjs share. A function that returns a tn_js_value fails as those of js.h do. */
#ifndef TNJS_SHELL_H
#define TNJS_SHELL_H

#include "options.h"

typedef struct timer timer;

/* How far standard input has been read. */
typedef struct input_state {
    const char *mark; /* the byte order mark of its encoding; NULL until that is known */
    size_t line_count;
    bool follows_return, has_warned;
} input_state;

/* The runtime's context. */
typedef struct shell {
    options options;
    int64_t start_ns;

    struct {
        timer **queue; /* a binary heap, soonest first, which may have some that are cancelled */
        size_t count, capacity;
        void *by_id; /* a tsearch tree of the rest */
        uint64_t last_id, last_turn;
    } timers;

    input_state input;
    bool would_be_module; /* a script that failed to compile is valid as a module */
    unsigned group_depth; /* of console.group */
    tn_js_handle *labels; /* an object with the state of console.count and console.time */
} shell;

static inline shell *shell_of(const tn_js *js)
{
    return tn_js_context(js);
}

static inline tn_mutator *mutator_of(const tn_js *js)
{
    return tn_gc_current(tn_js_gc(js));
}

/* A table of these ends with {0}. */
typedef struct method {
    const char *name;
    tn_js_callback *callback;
    const void *context;
} method;

static inline tn_js_value new_method(tn_js *js, const method *entry)
{
    return tn_js_new_function(js, entry->name, entry->callback, (void *)entry->context);
}

/* Returns `object`. */
static inline tn_js_value define_methods(tn_js *js, tn_js_value object, const method *methods)
{
    for (; methods->name; methods++)
        object = tn_js_define(js, object, methods->name, new_method(js, methods));
    return object;
}

/* ---- failure.c ---- */

tn_js_value throw_out_of_memory(tn_js *js);

/* Catches the exception, and writes about it to standard error. */
void report_failure(tn_js *js);

/* Writes out what is buffered, and ends the process. */
_Noreturn void leave(int status);

/* ---- signals.c ---- */

/* Starts the time for --timeout, if there is one; and stops it, to say whether it had run out. */
void timeout_start(tn_js *js);
bool timeout_stop(void);

/* From now on Ctrl-C interrupts the script, and does not end the process. Forgets any so far. */
void interrupt_on_control_c(tn_js *js);

/* Waits for input on `descriptor` or for `ns` to pass; either may be -1. Returns 1 for input, 0 for
 * the time or a signal, and -1 for Ctrl-C. Like every wait of the shell's, it is inside
 * tn_gc_blocking, so that --report-signal can be answered meanwhile. */
int wait_for(tn_js *js, int descriptor, int64_t ns);

/* ---- files.c ---- */

typedef struct contents {
    char *bytes; /* from malloc; NULL on failure, with an exception */
    size_t size;
} contents;

/* Reads all of that file, or for NULL the rest of standard input. */
contents read_file(tn_js *js, const char *path);

/* Adds the rest of `stream` to `read`. Returns 0 or an errno, which past `max_size` is EFBIG. */
int read_stream(FILE *stream, size_t max_size, contents *read);
size_t max_read_size(tn_js *js);
tn_js_value throw_read_error(tn_js *js, const char *path, int error);

/* Text in an older encoding is read all the same, since the fault may lie only in a comment. `line`
 * is the number of its first. Returns whether it warned. */
bool warn_unless_unicode(contents text, const char *name, size_t line);

/* Throws an error about errno, such as "Cannot read 'a.js': No such file or directory". */
tn_js_value throw_system_error(tn_js *js, const char *action, const char *path);

/* ---- input.c ---- */

/* The next line of standard input, or null; or else all the rest. */
tn_js_value read_input(tn_js *js, bool is_line);

/* ---- sources.c ---- */

/* The script or module that the command line gives. */
tn_js_value compile_main(tn_js *js);
tn_js_value compile_script_file(tn_js *js, const char *path);

tn_js_value resolve_module(tn_js *js, const char *specifier, const char *referrer);
tn_js_value load_module(tn_js *js, const char *name);

/* ---- timers.c ---- */

int64_t now_ns(void);
tn_js_value define_timers(tn_js *js, tn_js_value global);

/* How long until the next timer is due, which may be 0; or -1 if there is none. */
int64_t timers_wait_ns(tn_js *js);

/* Waits for the next timer and runs it, and then the jobs. A signal ends the wait. */
tn_js_value timers_run_next(tn_js *js);

/* Runs the jobs, and then timers until `promise` is settled, and returns its value. */
tn_js_value timers_await(tn_js *js, tn_js_value promise);

/* ---- The other globals, the system module and the prompt, each in its own file ---- */

/* Defines all but $262, in the current realm. */
tn_js_value define_globals(tn_js *js);

tn_js_value define_console(tn_js *js, tn_js_value global);
tn_js_value define_encoding(tn_js *js, tn_js_value global);
tn_js_value define_test262(tn_js *js, tn_js_value global); /* returns $262 */

/* The text of console.table. `columns` is an array of names, or undefined for all. */
tn_js_value draw_table(tn_js *js, tn_js_value rows, tn_js_value columns);

tn_js_value new_arguments(tn_js *js);
tn_js_value compile_system_module(tn_js *js, const char *name);

void run_prompt(tn_js *js);

#endif
