/* print and console. */
#include "shell.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { GROUP_INDENT = 2 };

/* A script cannot learn that its output is lost, and might print for ever. */
static void end_with(char end, FILE *stream)
{
    putc(end, stream);
    if (ferror(stdout))
        leave(EXIT_FAILURE);
}

static tn_js_value write_text(tn_js *js, FILE *stream, tn_js_value value, char end)
{
    size_t size;
    const char *text = tn_js_to_text(js, value, &size);
    if (!text)
        return TN_JS_EXCEPTION;
    fwrite(text, 1, size, stream);
    end_with(end, stream);
    return TN_JS_UNDEFINED;
}

/* Converts its arguments as String does. */
static tn_js_value print(tn_js *js, const tn_js_arguments *arguments)
{
    for (size_t i = 0; i < arguments->count; i++) {
        tn_js_value value = arguments->values[i];
        if (tn_js_type_of(value) == TN_JS_TYPEOF_SYMBOL)
            value = tn_js_inspect(js, value);
        if (!write_text(js, stdout, value, i + 1 < arguments->count ? ' ' : '\n'))
            return TN_JS_EXCEPTION;
    }
    if (!arguments->count)
        end_with('\n', stdout);
    return TN_JS_UNDEFINED;
}

/* Writes `prefix` and the lines of `message`, indented for their group. */
static tn_js_value emit(tn_js *js, FILE *stream, const char *prefix, tn_js_value message)
{
    size_t size;
    const char *line = tn_js_to_text(js, message, &size);
    if (!line)
        return TN_JS_EXCEPTION;
    if (stream != stdout)
        fflush(stdout);
    int indent = (int)shell_of(js)->group_depth * GROUP_INDENT;
    for (const char *end = line + size; line <= end; prefix = "") {
        const char *stop = indent ? memchr(line, '\n', (size_t)(end - line)) : NULL;
        stop = stop ? stop : end;
        if (indent || *prefix)
            fprintf(stream, "%*s%s", indent, "", prefix);
        fwrite(line, 1, (size_t)(stop - line), stream);
        end_with('\n', stream);
        line = stop + 1;
    }
    return TN_JS_UNDEFINED;
}

static tn_js_value format(tn_js *js, const tn_js_arguments *arguments)
{
    return tn_js_format(js, arguments->count, arguments->values);
}

static tn_js_value log_output(tn_js *js, const tn_js_arguments *arguments)
{
    return emit(js, stdout, "", format(js, arguments));
}

static tn_js_value log_error(tn_js *js, const tn_js_arguments *arguments)
{
    return emit(js, stderr, "", format(js, arguments));
}

static tn_js_value dir(tn_js *js, const tn_js_arguments *arguments)
{
    return emit(js, stdout, "", tn_js_inspect(js, tn_js_argument(arguments, 0)));
}

static tn_js_value table(tn_js *js, const tn_js_arguments *arguments)
{
    tn_js_value rows = tn_js_argument(arguments, 0);
    if (tn_js_type_of(rows) != TN_JS_TYPEOF_OBJECT)
        return log_output(js, arguments);
    return emit(js, stdout, "", draw_table(js, rows, tn_js_argument(arguments, 1)));
}

static tn_js_value check(tn_js *js, const tn_js_arguments *arguments)
{
    if (tn_js_is_truthy(tn_js_argument(arguments, 0)))
        return TN_JS_UNDEFINED;
    if (arguments->count < 2)
        return emit(js, stderr, "", tn_js_string(js, "Assertion failed"));
    return emit(js, stderr, "Assertion failed: ",
                tn_js_format(js, arguments->count - 1, arguments->values + 1));
}

static tn_js_value trace(tn_js *js, const tn_js_arguments *arguments)
{
    const char *message = tn_js_to_text(js, format(js, arguments), NULL);
    if (!message)
        return TN_JS_EXCEPTION;
    tn_js_value name = tn_js_string(js, "Trace");
    tn_js_throw_error(js, TN_JS_ERROR, "%s", message);
    return emit(js, stderr, "", tn_js_inspect(js, tn_js_define(js, tn_js_catch(js), "name", name)));
}

static tn_js_value group(tn_js *js, const tn_js_arguments *arguments)
{
    tn_js_value result = arguments->count ? log_output(js, arguments) : TN_JS_UNDEFINED;
    shell_of(js)->group_depth++;
    return result;
}

static tn_js_value end_group(tn_js *js, const tn_js_arguments *arguments)
{
    (void)arguments;
    shell_of(js)->group_depth -= shell_of(js)->group_depth > 0;
    return TN_JS_UNDEFINED;
}

/* ---- Counters and stopwatches. Each function's context says which. ---- */

typedef struct label {
    const char *name;
    tn_js_value table, key;
    double number; /* NaN if it is not in use */
} label;

static bool find_label(tn_js *js, const tn_js_arguments *arguments, label *found)
{
    shell *self = shell_of(js);
    if (!self->labels && !(self->labels = tn_js_handle_create(js, tn_js_new_object(js))))
        return false;
    tn_js_value name = tn_js_argument(arguments, 0);
    found->name = name == TN_JS_UNDEFINED ? "default" : tn_js_to_text(js, name, NULL);
    char *key;
    if (!found->name)
        return false;
    if (asprintf(&key, "%s %s", (const char *)arguments->context, found->name) < 0) {
        throw_out_of_memory(js);
        return false;
    }
    found->key = tn_js_string(js, key);
    free(key);
    found->table = tn_js_handle_get(js, self->labels);
    return tn_js_to_number(js, tn_js_get_at(js, found->table, found->key), &found->number);
}

static tn_js_value set_label(tn_js *js, const label *found, double number)
{
    tn_js_value table = tn_js_set_at(js, found->table, found->key, tn_js_number(number));
    return table ? TN_JS_UNDEFINED : table;
}

static tn_js_value label_text(tn_js *js, const label *found, const char *text)
{
    tn_js_value parts[] = {tn_js_string(js, "%s: %s"), tn_js_string(js, found->name),
                           tn_js_string(js, text)};
    return tn_js_format(js, 3, parts);
}

static tn_js_value count(tn_js *js, const tn_js_arguments *arguments)
{
    label found;
    if (!find_label(js, arguments, &found))
        return TN_JS_EXCEPTION;
    double total = isnan(found.number) ? 1 : found.number + 1;
    char text[32];
    snprintf(text, sizeof text, "%.0f", total);
    return set_label(js, &found, total) ? emit(js, stdout, "", label_text(js, &found, text))
                                        : TN_JS_EXCEPTION;
}

static tn_js_value forget(tn_js *js, const tn_js_arguments *arguments)
{
    label found;
    return find_label(js, arguments, &found) ? set_label(js, &found, NAN) : TN_JS_EXCEPTION;
}

static tn_js_value start_time(tn_js *js, const tn_js_arguments *arguments)
{
    label found;
    return find_label(js, arguments, &found) ? set_label(js, &found, (double)now_ns())
                                             : TN_JS_EXCEPTION;
}

static tn_js_value log_time(tn_js *js, const tn_js_arguments *arguments)
{
    label found;
    if (!find_label(js, arguments, &found))
        return TN_JS_EXCEPTION;
    if (isnan(found.number))
        return emit(js, stderr, "console.time has not started ", tn_js_string(js, found.name));
    char text[32];
    snprintf(text, sizeof text, "%.3fms", ((double)now_ns() - found.number) / 1e6);
    tn_js_value line = label_text(js, &found, text);
    for (size_t i = 1; i < arguments->count; i++)
        line = tn_js_format(js, 3,
                            (tn_js_value[]){tn_js_string(js, "%s"), line, arguments->values[i]});
    return emit(js, stdout, "", line);
}

static tn_js_value end_time(tn_js *js, const tn_js_arguments *arguments)
{
    return log_time(js, arguments) ? forget(js, arguments) : TN_JS_EXCEPTION;
}

static const method methods[] = {
    {"log", log_output, NULL},     {"info", log_output, NULL},      {"debug", log_output, NULL},
    {"warn", log_error, NULL},     {"error", log_error, NULL},      {"dir", dir, NULL},
    {"table", table, NULL},        {"assert", check, NULL},         {"trace", trace, NULL},
    {"group", group, NULL},        {"groupCollapsed", group, NULL}, {"groupEnd", end_group, NULL},
    {"count", count, "count"},     {"countReset", forget, "count"}, {"time", start_time, "time"},
    {"timeLog", log_time, "time"}, {"timeEnd", end_time, "time"},   {0}};

tn_js_value define_console(tn_js *js, tn_js_value global)
{
    global = tn_js_define_function(js, global, "print", print);
    tn_js_value console = tn_js_new_object(js);
    for (const method *entry = methods; entry->name; entry++) /* enumerable, as on the web */
        console = tn_js_set(js, console, entry->name, new_method(js, entry));
    return tn_js_define(js, global, "console", console);
}
