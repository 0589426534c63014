#include "limits_runs.h"

#include "support/require.h"

#include <stdlib.h>
#include <string.h>

static tn_js_value compile_name(tn_js *js, const char *name)
{
    return tn_js_compile(js, name, &(tn_js_source_options){.name = name, .is_module = true});
}

tn_js *limited_runtime(size_t limit_bytes)
{
    return tn_js_create(&(tn_js_options){.limit_bytes = limit_bytes, .load_module = compile_name});
}

tn_js_value run_to_end(tn_js *js, const char *source)
{
    tn_js_value result = tn_js_eval(js, source, NULL);
    if (!result || !tn_js_run_jobs(js))
        return TN_JS_EXCEPTION;
    tn_js_is_settled(js, result, &result);
    return result;
}

void forget_failure(tn_js *js)
{
    tn_js_resume(js);
    while (!tn_js_run_jobs(js))
        tn_js_catch(js);
}

const char *text_of_run(tn_js *js, tn_js_value result)
{
    static char text[256];
    tn_js_value thrown = result ? result : tn_js_catch(js);
    if (!thrown)
        return INTERRUPTED;
    const char *shown = tn_js_to_text(js, result ? result : tn_js_get(js, thrown, "message"), NULL);
    snprintf(text, sizeof text, "%s%s", result ? "" : "threw ", shown ? shown : "(no text)");
    return text;
}

char *read_limits_file(const char *name)
{
    char path[4096], *text = NULL;
    snprintf(path, sizeof path, "%s/%s", LIMITS_FOLDER, name);
    FILE *file = fopen(path, "r");
    REQUIRE(file && getdelim(&text, &(size_t){0}, '\0', file) > 0);
    fclose(file);
    return text;
}

/* Ends `*text` at `separator`, and moves it past that, or to NULL. Returns the part. */
static char *take_until(char **text, const char *separator)
{
    char *part = *text, *end = strstr(part, separator);
    *text = end ? end + strlen(separator) : NULL;
    if (end)
        *end = '\0';
    return part;
}

const exercise *workout(void)
{
    static const char rule[] = "\n// ---- ";
    static exercise all[32];
    static char *file;
    if (file)
        return all;
    char *rest = file = read_limits_file("fixtures/workout.js");
    take_until(&rest, rule);
    REQUIRE(rest);
    for (exercise *next = all; rest; next++) {
        char *text = take_until(&rest, rule);
        REQUIRE(next + 1 < all + COUNT_OF(all));
        next->name = take_until(&text, ": ");
        REQUIRE(text);
        next->gives = take_until(&text, "\n");
        next->source = text;
    }
    return all;
}
