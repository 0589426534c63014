#include "output.h"

#include "../fail.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The page before and after its data, from embed.cmake. */
extern const char report_page_head[], report_page_tail[];

bool output_is_report(const char *path)
{
    char start[256] = "";
    struct stat status;
    FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "r") : NULL;
    if (!file)
        return false;
    size_t length = fread(start, 1, sizeof start - 1, file);
    fclose(file);
    return length && strstr(start, "<meta name=\"generator\" content=\"tenure report\">");
}

/* Only a '<' can end a script element or open a comment in it, and JSON has one only in a string.
 */
static int write_script_text(const char *text, size_t length, void *file)
{
    for (size_t i = 0; i < length; i++)
        if ((text[i] == '<' ? fputs("\\u003c", file) : putc(text[i], file)) == EOF)
            return -1;
    return 0;
}

/* Closes `file`. Returns 0, or the number of the error. */
static int write_page(FILE *file, const json_t *data)
{
    if (!file)
        return errno;
    size_t flags = JSON_COMPACT | JSON_ENSURE_ASCII;
    int error = 0;
    if (fputs(report_page_head, file) == EOF ||
        json_dump_callback(data, write_script_text, file, flags) != 0 ||
        fputs(report_page_tail, file) == EOF)
        error = errno;
    return fclose(file) != 0 && !error ? errno : error;
}

static int replace_file(const char *path, mode_t mode, const json_t *data)
{
    char draft[PATH_MAX + sizeof ".tenure-XXXXXX"];
    snprintf(draft, sizeof draft, "%.*s.tenure-XXXXXX", (int)(basename(path) - path), path);
    int descriptor = mkstemp(draft);
    if (descriptor < 0)
        return errno;
    fchmod(descriptor, mode); /* some file systems have no modes */
    int error = write_page(fdopen(descriptor, "w"), data);
    if (!error && rename(draft, path) != 0)
        error = errno;
    if (error)
        unlink(draft);
    return error;
}

static int write_file(const char *path, const json_t *data)
{
    struct stat status;
    if (lstat(path, &status) != 0) {
        mode_t mask = umask(0);
        umask(mask);
        return errno == ENOENT ? replace_file(path, 0666 & ~mask, data) : errno;
    }
    char target[PATH_MAX];
    if (!realpath(path, target) || stat(target, &status) != 0 || !S_ISREG(status.st_mode))
        return write_page(fopen(path, "w"), data); /* a device, a pipe, or a link to no file yet */
    return access(target, W_OK) != 0 ? errno : replace_file(target, status.st_mode & 0777, data);
}

void output_write(const char *path, const json_t *data)
{
    signal(SIGXFSZ, SIG_IGN); /* a limit on file size is a failed write like any other */
    bool is_file = strcmp(path, "-") != 0;
    int error = is_file ? write_file(path, data) : write_page(stdout, data);
    if (error && is_file)
        fail(STATUS_FAILED, "cannot write " QUOTED ": %s", path, strerror(error));
    if (error)
        fail(STATUS_FAILED, "cannot write to standard output: %s", strerror(error));
}
