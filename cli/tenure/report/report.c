#include "report.h"

#include "../fail.h"
#include "digest.h"
#include "output.h"
#include "reader.h"
#include "values.h"

#include <errno.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Beside the trace, with .html for its extension. A pipe has no name to follow. */
static const char *choose_output(const char *path, const struct stat *trace)
{
    static char beside[PATH_MAX + sizeof ".html"];
    const char *chosen = "report.html";
    if (S_ISREG(trace->st_mode) && strcmp(path, "-") != 0) {
        const char *name = basename(path);
        const char *dot = strrchr(name, '.');
        /* In trace.123, the ending is a process id, which tells it from its neighbours. */
        bool has_extension = dot && dot != name && dot[1 + strspn(dot + 1, "0123456789")];
        int stem_length = (int)(has_extension ? (size_t)(dot - path) : strlen(path));
        snprintf(beside, sizeof beside, "%.*s.html", stem_length, path);
        chosen = beside;
    }
    if (access(chosen, F_OK) == 0 && !output_is_report(chosen))
        fail(STATUS_FAILED, QUOTED " exists and is not a report; name the page with -o", chosen);
    return chosen;
}

static void refuse_to_overwrite(const struct stat *trace, const char *output_path)
{
    struct stat output;
    int missing =
        strcmp(output_path, "-") != 0 ? stat(output_path, &output) : fstat(STDOUT_FILENO, &output);
    if (!missing && S_ISREG(output.st_mode) && output.st_dev == trace->st_dev &&
        output.st_ino == trace->st_ino)
        fail(STATUS_FAILED, "cannot write " QUOTED ": it is the trace itself", output_path);
}

/* They name neither the file nor a line, so that the page depends on the events alone. */
static json_t *list_notes(const trace_reader *reader)
{
    static const char truncated[] = "The trace is truncated, as when its process is killed or is "
                                    "still running. The report ends where it does.";
    static const char trailing[] = "Text after the end of the trace is left out.";
    json_t *notes = json_array();
    if (reader->is_truncated)
        json_array_append_new(notes, json_string(truncated));
    if (reader->damaged_count)
        json_array_append_new(notes, json_sprintf("The trace is damaged. Events left out: %zu.",
                                                  reader->damaged_count));
    if (reader->has_trailing_text)
        json_array_append_new(notes, json_string(trailing));
    return notes;
}

void report_write(const char *path, const char *output_path)
{
    json_set_alloc_funcs(allocate_or_fail, free);

    FILE *file = strcmp(path, "-") != 0 ? fopen(path, "r") : stdin;
    struct stat trace;
    if (!file || fstat(fileno(file), &trace) != 0)
        fail(STATUS_FAILED, "cannot read " QUOTED ": %s", path, strerror(errno));
    if (output_path)
        refuse_to_overwrite(&trace, output_path);

    trace_reader reader;
    reader_start(&reader, file, path);
    const char *destination = output_path ? output_path : choose_output(path, &trace);
    trace_digest *digest = digest_create();
    for (json_t *event; (event = reader_next(&reader)); json_decref(event))
        digest_add(digest, event);
    fclose(file);

    json_t *data = digest_finish(digest);
    json_t *notes = list_notes(&reader);
    json_object_set_new(data, "notes", notes);
    output_write(destination, data);

    for (size_t i = 0; i < json_array_size(notes); i++)
        tn_message(QUOTED ": %s", path, json_string_value(json_array_get(notes, i)));
    if (reader.damaged_count)
        tn_message(QUOTED ": the first damage is on %s", path, reader.first_damage);
    if (!output_path)
        tn_message("wrote " QUOTED, destination);
    json_decref(data);
}
