/* Finds and starts a program as a shell would. */
#ifndef CLI_TENURE_PROGRAM_H
#define CLI_TENURE_PROGRAM_H

#include <limits.h>

/* Looks for `name` on PATH unless it has a slash. Returns 0 with an executable file in `path`,
 * which then has a slash, or else an errno value. */
int program_find(const char *name, char path[static PATH_MAX]);

/* Becomes the program at `path`, or ends the process with the reason why not. */
_Noreturn void program_exec(const char *path, char **arguments);

#endif
