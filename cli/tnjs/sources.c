/* Finding and compiling scripts and modules. A module's name is its real path: from the working
 * directory if it lies within that, which never changes. */
#include "shell.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char system_module[] = "tnjs:system", url_scheme[] = "file://";

static bool starts_with(const char *text, const char *prefix)
{
    return !strncmp(text, prefix, strlen(prefix));
}

static tn_js_value url_of(tn_js *js, const char *path)
{
    char url[sizeof url_scheme + 3 * (size_t)PATH_MAX], *end = stpcpy(url, url_scheme);
    for (const unsigned char *at = (const unsigned char *)path; *at; at++)
        end += sprintf(
            end, *at < 0x80 && (isalnum(*at) || strchr("/-._~@+", *at)) ? "%c" : "%%%02X", *at);
    return tn_js_string(js, url);
}

/* Empty if `path` names no file. */
static tn_js_value new_meta(tn_js *js, const char *path)
{
    char real[PATH_MAX];
    if (!path || !realpath(path, real))
        return tn_js_new_object(js);
    size_t folder_length = (size_t)(strrchr(real, '/') - real);
    tn_js_value meta = tn_js_set(js, tn_js_new_object(js), "url", url_of(js, real));
    meta = tn_js_set(js, meta, "filename", tn_js_string(js, real));
    return tn_js_set(js, meta, "dirname",
                     tn_js_sized_string(js, real, folder_length + !folder_length));
}

static tn_js_value compile(tn_js *js, const char *text, tn_js_source_options how)
{
    how.size = how.size ? how.size : TN_ZERO;
    how.print = shell_of(js)->options.print;
    tn_js_value compiled = tn_js_compile(js, text, &how);
    if (compiled || how.is_module)
        return compiled;
    tn_js_value error = tn_js_catch(js);
    shell_of(js)->would_be_module =
        tn_js_compile(js, text, &(tn_js_source_options){.size = how.size, .is_module = true});
    return tn_js_throw(js, error);
}

/* The file's bytes are freed before anything runs, so only the runtime's copy stays. */
static tn_js_value compile_file(tn_js *js, const char *path, tn_js_source_options how)
{
    if (how.is_module && !(how.meta = new_meta(js, path)))
        return TN_JS_EXCEPTION;
    contents read = read_file(js, path);
    if (!read.bytes)
        return TN_JS_EXCEPTION;
    warn_unless_unicode(read, how.name, 1);
    how.size = read.size;
    tn_js_value compiled = compile(js, read.bytes, how);
    free(read.bytes);
    return compiled;
}

/* Returns the name, which lies in `real`; or NULL with errno. */
static const char *name_of_module(const char *path, char real[PATH_MAX])
{
    char folder[PATH_MAX];
    if (!realpath(path, real))
        return NULL;
    bool is_within =
        getcwd(folder, sizeof folder) && starts_with(real, folder) && real[strlen(folder)] == '/';
    return is_within ? real + strlen(folder) + 1 : real;
}

tn_js_value compile_script_file(tn_js *js, const char *path)
{
    return compile_file(js, path, (tn_js_source_options){.name = path});
}

tn_js_value compile_main(tn_js *js)
{
    const options *chosen = &shell_of(js)->options;
    tn_js_source_options how = {.is_module = options_name_module(chosen),
                                .is_strict = chosen->is_strict};
    if (chosen->code) {
        how.name = "<eval>";
        how.size = strlen(chosen->code);
        return compile(js, chosen->code, how);
    }
    const char *path = strcmp(chosen->path, "-") ? chosen->path : NULL;
    char real[PATH_MAX];
    if (path && how.is_module)
        how.name = name_of_module(path, real);
    if (!how.name)
        how.name = path ? path : "<stdin>";
    return compile_file(js, path, how);
}

/* In place. */
static void decode_url(char *path)
{
    char *to = path;
    for (const char *at = path; *at; at++) {
        bool is_escape =
            *at == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2]);
        *to++ = (char)(is_escape ? strtol((char[]){at[1], at[2], 0}, NULL, 16) : *at);
        at += is_escape ? 2 : 0;
    }
    *to = 0;
}

tn_js_value resolve_module(tn_js *js, const char *specifier, const char *referrer)
{
    if (!strcmp(specifier, system_module))
        return tn_js_string(js, system_module);
    const char *from = referrer ? referrer : "<unknown>";
    bool is_relative = starts_with(specifier, "./") || starts_with(specifier, "../");
    bool is_url = starts_with(specifier, url_scheme);
    if (!is_relative && !is_url && specifier[0] != '/')
        return tn_js_throw_error(js, TN_JS_TYPE_ERROR,
                                 "Cannot import '%s' from %s: it is not \"%s\", and a path starts "
                                 "with ./, ../ or /",
                                 specifier, from, system_module);
    char path[PATH_MAX], real[PATH_MAX];
    const char *base = realpath(from, real) ? real : from; /* a script may be named by a link */
    const char *slash = strrchr(base, '/');
    int length =
        snprintf(path, sizeof path, "%.*s%s", is_relative && slash ? (int)(slash + 1 - base) : 0,
                 base, specifier + (is_url ? strlen(url_scheme) : 0));
    if (is_url)
        decode_url(path);
    errno = ENAMETOOLONG;
    const char *name = length < PATH_MAX ? name_of_module(path, real) : NULL;
    if (!name)
        return tn_js_throw_error(js, TN_JS_ERROR, "Cannot import '%s' from %s: %s", specifier, from,
                                 strerror(errno));
    return tn_js_string(js, name);
}

tn_js_value load_module(tn_js *js, const char *name)
{
    if (!strcmp(name, system_module))
        return compile_system_module(js, name);
    return compile_file(js, name, (tn_js_source_options){.name = name, .is_module = true});
}
