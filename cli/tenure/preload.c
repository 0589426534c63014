#include "preload.h"

#include "base/bits.h"
#include "fail.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { DROP_IN_PATH_BYTES = PATH_MAX + sizeof DROP_IN };

/* DROP_IN is the SONAME. That link is not followed, so that the path outlasts an upgrade in the
 * environment of a program that runs for long. */
static void find_drop_in(char found[static DROP_IN_PATH_BYTES])
{
    char self[PATH_MAX];
    if (!realpath("/proc/self/exe", self))
        fail(STATUS_FAILED, "cannot find " DROP_IN ": /proc/self/exe: %s", strerror(errno));
    const char *bin = dirname(self);

    static const char *const places[] = {INSTALLED_BIN_TO_LIB, "../lib"};
    for (size_t i = 0; i < TN_COUNT_OF(places); i++) {
        char place[2 * PATH_MAX], folder[PATH_MAX];
        snprintf(place, sizeof place, "%s/%s", bin, places[i]);
        if (!realpath(place, folder))
            continue;
        snprintf(found, DROP_IN_PATH_BYTES, "%s/" DROP_IN, folder);
        if (access(found, R_OK) == 0)
            return;
    }
    fail(STATUS_FAILED, "cannot read " DROP_IN " in '%.200s/%s': %s", bin, places[0],
         strerror(errno));
}

/* No empty item is left in the list: in a search path, that would be the working directory. */
static void prepend(const char *variable, const char *item)
{
    const char *rest = getenv(variable) ?: "";
    char *list;
    if (asprintf(&list, "%s%s%s", item, *rest ? ":" : "", rest) < 0 || setenv(variable, list, 1))
        fail(STATUS_FAILED, "out of memory");
    free(list);
}

/* The loader splits LD_PRELOAD at spaces and colons, and LD_LIBRARY_PATH at semicolons and colons.
 * Neither has an escape. */
void preload_drop_in(void)
{
    char path[DROP_IN_PATH_BYTES];
    find_drop_in(path);
    if (!strpbrk(path, " :")) {
        prepend("LD_PRELOAD", path);
    } else if (!strpbrk(path, ";:")) {
        prepend("LD_PRELOAD", strrchr(path, '/') + 1);
        prepend("LD_LIBRARY_PATH", dirname(path));
    } else {
        fail(STATUS_FAILED, "the loader cannot preload a path with %s; move Tenure from " QUOTED,
             strchr(path, ':') ? "a colon" : "both a space and a semicolon", dirname(path));
    }
}
