/* The module "tnjs:system". Its source only passes on what it finds in import.meta. */
#include "shell.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char source[] = "export const {args, env, readText, readBytes, writeFile, appendFile,"
                             " readLine, readInput, write, writeHeapSnapshot, exit}"
                             " = import.meta;";

tn_js_value new_arguments(tn_js *js)
{
    tn_js_value array = tn_js_new_array(js, 0, NULL);
    char **arguments = shell_of(js)->options.arguments;
    for (int i = 0; arguments[i]; i++)
        array = tn_js_set_at(js, array, tn_js_number(i), tn_js_string(js, arguments[i]));
    return array;
}

static tn_js_value new_environment(tn_js *js)
{
    tn_js_value object = tn_js_new_object(js);
    for (char **entry = environ; *entry; entry++) {
        const char *equals = strchr(*entry, '=');
        if (equals)
            object =
                tn_js_set_at(js, object, tn_js_sized_string(js, *entry, (size_t)(equals - *entry)),
                             tn_js_string(js, equals + 1));
    }
    return object;
}

/* The first argument. Fails with NULL. */
static const char *path_of(tn_js *js, const tn_js_arguments *arguments)
{
    size_t size;
    tn_js_value value = tn_js_argument(arguments, 0);
    if (tn_js_type_of(value) == TN_JS_TYPEOF_STRING) {
        const char *path = tn_js_to_text(js, value, &size);
        if (!path || strlen(path) == size)
            return path;
    }
    tn_js_throw_error(js, TN_JS_TYPE_ERROR, "A path must be a string with no null character");
    return NULL;
}

/* The bytes of a string, a buffer or a view. Fails with NULL. */
static const void *data_of(tn_js *js, tn_js_value value, size_t *size)
{
    tn_js_type type = tn_js_type_of(value);
    if (type == TN_JS_TYPEOF_STRING)
        return tn_js_to_text(js, value, size);
    if (type == TN_JS_TYPEOF_OBJECT)
        return tn_js_bytes(js, value, size);
    tn_js_throw_error(js, TN_JS_TYPE_ERROR, "The data must be a string, a buffer or a view");
    return NULL;
}

static tn_js_value read_as(tn_js *js, const char *path, bool is_text)
{
    contents read = read_file(js, path);
    if (!read.bytes)
        return TN_JS_EXCEPTION;
    if (is_text)
        warn_unless_unicode(read, path, 1);
    tn_js_value value = is_text ? tn_js_decode(js, read.bytes, read.size)
                                : tn_js_new_bytes(js, read.bytes, read.size);
    free(read.bytes);
    return value;
}

static tn_js_value read_text(tn_js *js, const tn_js_arguments *arguments)
{
    const char *path = path_of(js, arguments);
    return path ? read_as(js, path, true) : TN_JS_EXCEPTION;
}

static tn_js_value read_bytes(tn_js *js, const tn_js_arguments *arguments)
{
    const char *path = path_of(js, arguments);
    return path ? read_as(js, path, false) : TN_JS_EXCEPTION;
}

static tn_js_value read_rest(tn_js *js, const tn_js_arguments *arguments)
{
    (void)arguments;
    return read_input(js, false);
}

static tn_js_value read_line(tn_js *js, const tn_js_arguments *arguments)
{
    (void)arguments;
    return read_input(js, true);
}

/* Its context is the mode for fopen. */
static tn_js_value write_file(tn_js *js, const tn_js_arguments *arguments)
{
    size_t size;
    const char *path = path_of(js, arguments);
    const void *data = path ? data_of(js, tn_js_argument(arguments, 1), &size) : NULL;
    if (!data)
        return TN_JS_EXCEPTION;
    fflush(stdout); /* the file may be /dev/stdout */
    FILE *file = fopen(path, arguments->context);
    bool is_written = file && fwrite(data, 1, size, file) == size;
    if (file && fclose(file) != 0)
        is_written = false;
    return is_written ? TN_JS_UNDEFINED : throw_system_error(js, "write", path);
}

static tn_js_value write_output(tn_js *js, const tn_js_arguments *arguments)
{
    size_t size;
    const void *data = data_of(js, tn_js_argument(arguments, 0), &size);
    if (!data)
        return TN_JS_EXCEPTION;
    return fwrite(data, 1, size, stdout) == size ? TN_JS_UNDEFINED
                                                 : throw_system_error(js, "write", "-");
}

static tn_js_value write_snapshot(tn_js *js, const tn_js_arguments *arguments)
{
    const char *path = path_of(js, arguments);
    if (!path)
        return TN_JS_EXCEPTION;
    fflush(stdout);
    return tn_snapshot_write(mutator_of(js), path) ? TN_JS_UNDEFINED
                                                   : throw_system_error(js, "write", path);
}

static tn_js_value exit_process(tn_js *js, const tn_js_arguments *arguments)
{
    double status = 0;
    tn_js_value given = tn_js_argument(arguments, 0);
    if (given != TN_JS_UNDEFINED && !tn_js_to_number(js, given, &status))
        return TN_JS_EXCEPTION;
    if (!(status >= 0 && status <= 255) || status != (int)status)
        return tn_js_throw_error(js, TN_JS_RANGE_ERROR,
                                 "An exit status is a whole number from 0 to 255");
    leave((int)status);
}

static const method functions[] = {
    {"readText", read_text, NULL},    {"readBytes", read_bytes, NULL},
    {"writeFile", write_file, "wbe"}, {"appendFile", write_file, "abe"},
    {"readLine", read_line, NULL},    {"readInput", read_rest, NULL},
    {"write", write_output, NULL},    {"writeHeapSnapshot", write_snapshot, NULL},
    {"exit", exit_process, NULL},     {0}};

tn_js_value compile_system_module(tn_js *js, const char *name)
{
    tn_js_value meta = define_methods(js, tn_js_new_object(js), functions);
    meta = tn_js_define(js, meta, "args", new_arguments(js));
    meta = tn_js_define(js, meta, "env", new_environment(js));
    if (!meta)
        return meta;
    return tn_js_compile(js, source,
                         &(tn_js_source_options){.name = name, .is_module = true, .meta = meta});
}
