#include "os/ceiling.h"

#include "base/attributes.h"
#include "base/bits.h"
#include "base/parse.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* A missing file, and the word "max", are no limit. */
static size_t read_limit(const char *mount, const char *hierarchy, const char *group,
                         const char *name)
{
    char path[PATH_MAX], text[32];
    size_t limit = SIZE_MAX;
    int length = snprintf(path, sizeof path, "%s%s%s/%s", mount, hierarchy, group, name);
    FILE *file = (size_t)length < sizeof path ? fopen(path, "re") : NULL;
    if (!file)
        return limit;
    if (fgets(text, sizeof text, file))
        tn_parse_count(text, &limit);
    (void)fclose(file);
    return limit;
}

/* A container may see its own group as the mount's root, and so has only that ancestor. */
static size_t tightest(const char *mount, char *group, bool is_unified)
{
    for (size_t limit = SIZE_MAX;;) {
        limit = is_unified
                    ? tn_min(limit, tn_min(read_limit(mount, "", group, "memory.max"),
                                           read_limit(mount, "", group, "memory.high")))
                    : tn_min(limit, read_limit(mount, "/memory", group, "memory.limit_in_bytes"));
        char *slash = strrchr(group, '/');
        if (!slash)
            return limit;
        *slash = '\0';
    }
}

static bool lists_memory(char *controllers)
{
    for (const char *name; (name = strsep(&controllers, ","));)
        if (!strcmp(name, "memory"))
            return true;
    return false;
}

size_t tn_os_cgroup_limit(const char *membership_path, const char *mount_path)
{
    size_t limit = SIZE_MAX;
    FILE *file = fopen(membership_path, "re");
    if (!file)
        return limit;
    for (char line[PATH_MAX]; fgets(line, sizeof line, file);) { /* ID:CONTROLLERS:GROUP */
        char *rest = line;
        strsep(&rest, ":");
        char *controllers = strsep(&rest, ":"), *group = strsep(&rest, "\n");
        bool is_unified = group && !*controllers;
        if (is_unified || (group && lists_memory(controllers)))
            limit = tn_min(limit, tightest(mount_path, group, is_unified));
    }
    (void)fclose(file);
    return limit;
}

size_t tn_os_memory_ceiling(void)
{
    static size_t ceiling;
    if (!TN_PEEK(ceiling)) {
        int saved_errno = errno;
        size_t physical = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)getpagesize();
        TN_POKE(ceiling,
                tn_min(physical, tn_os_cgroup_limit("/proc/self/cgroup", "/sys/fs/cgroup")));
        errno = saved_errno;
    }
    return TN_PEEK(ceiling);
}
