#include "inspect/destination.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Devices and pipes are shared as they are, and never cut or renamed. */
static bool is_stream(const char *path)
{
    struct stat status;
    return !strncmp(path, "/dev/std", 8) || !strncmp(path, "/dev/fd/", 8) ||
           (stat(path, &status) == 0 && !S_ISREG(status.st_mode));
}

static const char *extension_of(const char *path)
{
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    const char *dot = *name ? strrchr(name + 1, '.') : NULL;
    return dot ? dot : name + strlen(name);
}

static void add_folder(tn_text *pattern, const char *folder)
{
    for (; *folder; folder++)
        tn_text_add(pattern, *folder == '%' ? "%c%%" : "%c", *folder);
    tn_text_add(pattern, "/");
}

/* Escapes each percent sign that means nothing. Returns whether there was one for the process. */
static bool add_part(tn_text *pattern, const char *at, const char *end)
{
    bool names_process = false;
    while (at < end) {
        size_t digit_count = at[0] == '%' && at[1] == '{' ? strspn(at + 2, "0123456789") : 0;
        size_t length = digit_count && at[2 + digit_count] == '}'        ? digit_count + 3
                        : at[0] == '%' && (at[1] == 'p' || at[1] == '%') ? 2
                                                                         : 1;
        names_process |= length > 1 && at[1] != '%';
        tn_text_add(pattern, length == 1 && *at == '%' ? "%.*s%%" : "%.*s", (int)length, at);
        at += length;
    }
    return names_process;
}

void tn_destination_set(tn_destination *destination, const char *what, const char *path)
{
    *destination = (tn_destination){.what = what};
    if (!path)
        return;
    tn_text pattern = {destination->pattern, sizeof destination->pattern};
    char folder[PATH_MAX];
    const char *home = secure_getenv("HOME"), *rest = path;
    if (!strncmp(path, "~/", 2) && home) { /* a shell leaves it alone after an equals sign */
        add_folder(&pattern, home);
        rest += 2;
    } else if (*path != '/' && getcwd(folder, sizeof folder)) {
        add_folder(&pattern, folder);
    }
    const char *extension = extension_of(rest);
    const char *end = extension + strlen(extension);
    if (!add_part(&pattern, rest, extension) && !add_part(&(tn_text){folder, 1}, extension, end) &&
        !is_stream(path))
        tn_text_add(&pattern, "%%{%d}", (int)getpid());
    add_part(&pattern, extension, end);
}

bool tn_destination_is_json(const tn_destination *destination)
{
    return !strcasecmp(extension_of(destination->pattern), ".json");
}

/* Returns false if it is too long. */
static bool expand(const char *pattern, char path[static PATH_MAX])
{
    tn_text text = {path, PATH_MAX};
    char digits[TN_DECIMAL_BYTES];
    const char *own = tn_decimal(digits, (uint64_t)getpid());
    bool was_cut = strlen(pattern) == PATH_MAX - 1;
    for (const char *at = pattern; *at; at++) {
        const char *end = at[0] == '%' && at[1] == '{' ? strchr(at, '}') : NULL;
        if (end) {
            if (strncmp(at + 2, own, strlen(own)) != 0 || at + 2 + strlen(own) != end)
                tn_text_add(&text, ".%s", own);
            at = end;
        } else if (at[0] == '%' && at[1] == 'p') {
            tn_text_add(&text, "%s", own);
            at++;
        } else {
            tn_text_add(&text, "%c", *at);
            at += at[0] == '%' && at[1] == '%';
        }
    }
    return !was_cut && text.room > 1;
}

/* Returns false, with errno set, if the earlier file is still in the way. */
static bool keep_earlier(tn_destination *destination, const char *path)
{
    if (destination->writer != getpid()) {
        destination->writer = getpid();
        destination->kept_count = 0;
        return true;
    }
    char kept[PATH_MAX + 16];
    const char *extension = extension_of(path);
    tn_text_add(&(tn_text){kept, sizeof kept}, "%.*s.%u%s", (int)(extension - path), path,
                destination->kept_count + 1, extension);
    if (rename(path, kept) != 0 && errno != ENOENT) /* the user may have taken it away */
        return false;
    destination->kept_count++;
    return true;
}

/* One thread at a time, or two could open the same file. */
static int open_anew(tn_destination *destination, const char *path)
{
    while (__atomic_exchange_n(&destination->opener, getpid(), __ATOMIC_ACQUIRE) == getpid())
        sched_yield();
    int cancel_state;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
    int fd = keep_earlier(destination, path)
                 ? open(path, O_WRONLY | O_CREAT | O_CLOEXEC | O_TRUNC, 0666)
                 : -1;
    __atomic_store_n(&destination->opener, 0, __ATOMIC_RELEASE);
    pthread_setcancelstate(cancel_state, NULL);
    return fd;
}

tn_file tn_destination_open(tn_destination *destination, bool appends, char path[static PATH_MAX])
{
    if (!*destination->pattern) {
        tn_text_cut(path, PATH_MAX, "standard error");
        return tn_file_copy(tn_standard_error());
    }
    if (!expand(destination->pattern, path)) {
        errno = ENAMETOOLONG;
        return (tn_file){.fd = -1};
    }
    int fd = appends || is_stream(path)
                 ? open(path, O_WRONLY | O_CREAT | O_CLOEXEC | O_APPEND, 0666)
                 : open_anew(destination, path);
    if (fd < 0)
        return (tn_file){.fd = -1};
    tn_file file = tn_file_copy(fd);
    close(fd);
    return file;
}

/* glibc's strerror may allocate, to translate. */
static const char *error_text(int error)
{
#ifdef __GLIBC__
    return strerrordesc_np(error);
#else
    return strerror(error);
#endif
}

void tn_destination_complain(tn_destination *destination, const char *path, int error)
{
    if (!__atomic_exchange_n(&destination->has_complained, true, __ATOMIC_RELAXED))
        tn_print(tn_standard_error(), "tenure: cannot write the %s to %.300s: %s",
                 destination->what, path, error_text(error));
}
