#include "obstacle.h"

#include "image.h"
#include "program.h"

#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/xattr.h>
#include <unistd.h>

/* The kernel refuses a longer chain of scripts. */
#define SCRIPT_DEPTH_MAX 5

/* The loader ignores LD_PRELOAD when starting the program raises or changes privileges. */
static const char *privilege_change(const char *path)
{
    struct stat file;
    struct statvfs mount;
    if (stat(path, &file) != 0 || statvfs(path, &mount) != 0 || mount.f_flag & ST_NOSUID)
        return NULL;
    if (prctl(PR_GET_NO_NEW_PRIVS, 0UL, 0UL, 0UL, 0UL) != 1) {
        if (file.st_mode & S_ISUID && file.st_uid != getuid())
            return "is setuid";
        if (file.st_mode & S_ISGID && file.st_mode & S_IXGRP && file.st_gid != getgid())
            return "is setgid";
    }
    if (getuid() != 0 && getxattr(path, "security.capability", NULL, 0) > 0)
        return "has file capabilities";
    return NULL;
}

/* A bundled copy of glibc's loader keeps its name, and an alias leads to the same file. */
static bool is_our_loader(const char *path)
{
    image self = image_read("/proc/self/exe");
    struct stat ours, theirs;
    return !strcmp(basename(path), basename(self.interpreter)) ||
           (stat(self.interpreter, &ours) == 0 && stat(path, &theirs) == 0 &&
            ours.st_dev == theirs.st_dev && ours.st_ino == theirs.st_ino);
}

/* Sets `path` to what will run `script`, looking through `#!/usr/bin/env NAME`. */
static void find_interpreter(const image *script, char path[static PATH_MAX])
{
    if (strcmp(basename(script->interpreter), "env") != 0 ||
        program_find(script->argument, path) != 0)
        memcpy(path, script->interpreter, PATH_MAX);
}

obstacle obstacle_find(const char *path)
{
    obstacle found = {0};
    image file = image_read(path);
    for (int depth = 0; file.kind == IMAGE_SCRIPT; depth++) {
        if (depth == SCRIPT_DEPTH_MAX)
            return found;
        find_interpreter(&file, found.interpreter);
        path = found.interpreter;
        file = image_read(path);
    }

    if (file.kind == IMAGE_FOREIGN) {
        found.reason = "is built for another machine or word size";
        found.is_foreign = true;
    } else if (file.kind == IMAGE_DYNAMIC && !is_our_loader(file.interpreter)) {
        found.reason = "uses another C library's loader";
        found.is_foreign = true;
    } else if (file.kind == IMAGE_STATIC && !is_our_loader(path)) {
        found.reason = "is statically linked";
    } else if (file.kind == IMAGE_DYNAMIC || file.kind == IMAGE_UNREADABLE) {
        found.reason = privilege_change(path);
    }
    return found;
}
