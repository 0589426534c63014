/* Running scripts for the tests of the limits, through the public API alone. */
#ifndef TESTS_JS_LIMITS_RUNS_H
#define TESTS_JS_LIMITS_RUNS_H

#include <tenure/js.h>

#define OUT_OF_MEMORY "threw Out of memory"
#define INTERRUPTED "interrupted"

/* Returns a runtime in which a module's name is its source; or NULL. */
tn_js *limited_runtime(size_t limit_bytes);

/* Evaluates `source` and runs its jobs. Returns the result, which a promise gives way to. */
tn_js_value run_to_end(tn_js *js, const char *source);

/* Ends an interrupt, and runs the jobs that a failed run left. */
void forget_failure(tn_js *js);

/* That result as text, or "threw " and the error's message, or INTERRUPTED. It lasts until the next
 * call. */
const char *text_of_run(tn_js *js, tn_js_value result);

static inline const char *outcome(tn_js *js, const char *source)
{
    return text_of_run(js, run_to_end(js, source));
}

typedef struct exercise {
    const char *name, *gives, *source;
} exercise;

/* The scripts of workout.js. The last has no name. */
const exercise *workout(void);

/* The text of a file in scripts/limits, for free. */
char *read_limits_file(const char *name);

#endif
