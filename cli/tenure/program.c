#include "program.h"

#include "fail.h"
#include "image.h"

#include <errno.h>
#include <paths.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static int check_executable(const char *path)
{
    struct stat file;
    if (stat(path, &file) != 0)
        return errno;
    if (S_ISDIR(file.st_mode))
        return EISDIR;
    return S_ISREG(file.st_mode) && eaccess(path, X_OK) == 0 ? 0 : EACCES;
}

static int search_path(const char *name, char path[static PATH_MAX])
{
    int error = ENOENT;
    for (const char *folder = getenv("PATH") ?: _PATH_DEFPATH;; folder++) {
        int length = (int)strcspn(folder, ":");
        if (snprintf(path, PATH_MAX, "%.*s%s/%s", length, folder, length ? "" : ".", name) <
            PATH_MAX) {
            int verdict = check_executable(path);
            if (!verdict)
                return 0;
            if (verdict == EACCES && access(path, F_OK) == 0) /* the file, not its folder */
                error = EACCES;
        }
        folder += length;
        if (!*folder)
            return error;
    }
}

int program_find(const char *name, char path[static PATH_MAX])
{
    if (!strchr(name, '/'))
        return search_path(name, path);
    return snprintf(path, PATH_MAX, "%s", name) < PATH_MAX ? check_executable(path) : ENAMETOOLONG;
}

void program_exec(const char *path, char **arguments)
{
    execv(path, arguments);
    int error = errno;
    image file = image_read(path);
    if (error == ENOEXEC && file.kind == IMAGE_TEXT) {
        execvp(path, arguments); /* which hands it to the shell */
        error = errno;
    }

    int interpreter_error = file.interpreter[0] ? check_executable(file.interpreter) : 0;
    if (interpreter_error)
        fail(STATUS_CANNOT_RUN, "cannot run " QUOTED ": its interpreter " QUOTED ": %s", path,
             file.interpreter,
             strchr(file.interpreter, '\r') ? "the #! line ends in a carriage return"
                                            : strerror(interpreter_error));
    fail(STATUS_CANNOT_RUN, "cannot run " QUOTED ": %s", path, strerror(error));
}
