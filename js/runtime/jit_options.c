#include "runtime/jit_options.h"

#include <stdio.h>
#include <stdlib.h>

#define TEXT(NAME, text) text,
const char js_pass_names[JS_PASS_COUNT][16] = {JS_PASSES(TEXT)};
const char js_guard_names[JS_GUARD_COUNT][16] = {JS_GUARD_KINDS(TEXT)};

#ifdef NDEBUG
enum { MAY_DROP_GUARDS = false };
#else
enum { MAY_DROP_GUARDS = true };
#endif

enum { LONGEST_WORD = 40 };

static bool add_named(const char *name, const char (*names)[16], uint32_t count, uint32_t *set)
{
    for (uint32_t i = 0; i < count; i++)
        if (!strcmp(name, names[i])) {
            *set |= 1u << i;
            return true;
        }
    return false;
}

static bool read_period(const char *digits, uint32_t *period)
{
    char *end;
    long number = strtol(digits, &end, 10);
    *period = (uint32_t)number;
    return !*end && number > 0 && number <= INT32_MAX;
}

static const char *after(const char *prefix, const char *word)
{
    return strncmp(word, prefix, strlen(prefix)) ? NULL : word + strlen(prefix);
}

static bool apply(const char *word, js_jit_options *options)
{
    const char *rest;
    if ((rest = after("no-", word)))
        return add_named(rest, js_pass_names, JS_PASS_COUNT, &options->passes_off);
    if ((rest = after("deopt=", word)))
        return read_period(rest, &options->exit_period);
    if ((rest = after("unguarded=", word)) && MAY_DROP_GUARDS)
        return add_named(rest, js_guard_names, JS_GUARD_UNREACHED, &options->guards_off);

    bool *flag = !strcmp(word, "off")        ? &options->is_off
                 : !strcmp(word, "eager")    ? &options->is_eager
                 : !strcmp(word, "serial")   ? &options->is_serial
                 : !strcmp(word, "verify")   ? &options->verifies
                 : !strcmp(word, "trace")    ? &options->traces
                 : !strcmp(word, "print-ir") ? &options->prints_ir
                 : !strcmp(word, "perf-map") ? &options->writes_perf_map
                                             : NULL;
    return flag && (*flag = true);
}

static void list_names(const char *title, const char (*names)[16], uint32_t count)
{
    (void)fputs(title, stderr);
    for (uint32_t i = 0; i < count; i++)
        (void)fprintf(stderr, " %s", names[i]);
    (void)fputc('\n', stderr);
}

static void refuse(const char *word)
{
    if (strcmp(word, "help") != 0)
        (void)fprintf(stderr, "tenure: '%s' is no option of the JIT\n", word);
    (void)fprintf(stderr,
                  "options: off eager serial verify trace print-ir perf-map deopt=N no-PASS%s\n",
                  MAY_DROP_GUARDS ? " unguarded=KIND" : "");
    list_names("passes:", js_pass_names, JS_PASS_COUNT);
    if (MAY_DROP_GUARDS)
        list_names("kinds:", js_guard_names, JS_GUARD_UNREACHED);
}

bool js_parse_jit_options(const char *text, js_jit_options *options)
{
    while (*(text += strspn(text, ", "))) {
        char word[LONGEST_WORD];
        size_t length = strcspn(text, ", ");
        (void)snprintf(word, sizeof word, "%.*s", (int)JS_MIN(length, LONGEST_WORD), text);
        if (length >= sizeof word || !apply(word, options)) {
            refuse(word);
            return false;
        }
        text += length;
    }
    options->verifies |= options->is_eager;
    options->is_serial |= options->is_eager || options->prints_ir;
    return true;
}
