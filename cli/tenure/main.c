/* The `tenure` command. `run` sets up the environment and then becomes the program, so that its
 * process id, signals and exit status are the program's own. */
#include "fail.h"
#include "flags.h"
#include "obstacle.h"
#include "preload.h"
#include "program.h"
#include "report/report.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static int finish_output(void)
{
    if (fflush(stdout) != 0)
        fail(STATUS_FAILED, "cannot write to standard output: %s", strerror(errno));
    return 0;
}

static bool is_help(const char *argument)
{
    return !strcmp(argument, "--help") || !strcmp(argument, "-h");
}

static int print_help(void)
{
    puts("Usage: tenure run [OPTIONS] [--] PROGRAM [ARGS...]\n"
         "       tenure report TRACE [-o PAGE]\n"
         "       tenure --help | --version\n"
         "\n"
         "'report' draws a trace as one HTML page that works offline. Without -o, the page\n"
         "goes beside TRACE. '-' is standard input or output.\n"
         "\n"
         "'run' runs PROGRAM, and the programs that it starts, on Tenure's malloc.\n"
         "Each of its options sets an environment variable:");
    flags_print_help();
    printf("\nThe exit status is PROGRAM's, or %d when tenure itself fails, %d when PROGRAM\n"
           "cannot be run and %d when it is not found.\n",
           STATUS_FAILED, STATUS_CANNOT_RUN, STATUS_NOT_FOUND);
    return finish_output();
}

static _Noreturn void launch(char **arguments)
{
    const char *name = arguments[0];
    char path[PATH_MAX];
    int error = program_find(name, path);
    if (error == ENOENT || error == ENOTDIR)
        fail(STATUS_NOT_FOUND, "cannot run " QUOTED ": %s", name,
             strchr(name, '/') ? strerror(error) : "not found on PATH");
    if (error)
        fail(STATUS_CANNOT_RUN, "cannot run " QUOTED ": %s", name, strerror(error));

    obstacle found = obstacle_find(path);
    if (!found.is_foreign) /* a static program still passes it on to those that it starts */
        preload_drop_in();
    if (found.reason && found.interpreter[0])
        tn_message("cannot preload " QUOTED ": its interpreter " QUOTED " %s; running it as it is",
                   name, found.interpreter, found.reason);
    else if (found.reason)
        tn_message("cannot preload " QUOTED ": it %s; running it as it is", name, found.reason);
    program_exec(path, arguments);
}

static int run(char **arguments)
{
    while (*arguments && **arguments == '-') {
        if (is_help(*arguments))
            return print_help();
        if (!strcmp(*arguments, "--")) {
            arguments++;
            break;
        }
        arguments = flags_apply(arguments);
    }
    if (!*arguments)
        fail(STATUS_FAILED, "no program to run; see 'tenure --help'");
    launch(arguments);
}

static int report(char **arguments)
{
    const char *trace = NULL, *page = NULL;
    bool takes_options = true;
    for (const char *argument; (argument = *arguments++);) {
        if (!takes_options || argument[0] != '-' || !argument[1]) {
            if (trace)
                fail(STATUS_FAILED,
                     "a report is of one trace, and " QUOTED " is a second; "
                     "-o names the page",
                     argument);
            trace = argument;
        } else if (is_help(argument)) {
            return print_help();
        } else if (!strcmp(argument, "--")) {
            takes_options = false;
        } else if (!strcmp(argument, "-o") || !strcmp(argument, "--output")) {
            page = *arguments ? *arguments++ : "";
        } else if (!strncmp(argument, "--output=", strlen("--output="))) {
            page = argument + strlen("--output=");
        } else {
            fail(STATUS_FAILED, "unknown option " QUOTED "; see 'tenure --help'", argument);
        }
    }
    if (page && !*page)
        fail(STATUS_FAILED, "-o needs the name of a file");
    if (!trace)
        fail(STATUS_FAILED, "no trace to report; see 'tenure --help'");
    report_write(trace, page);
    return 0;
}

int main(int count, char **arguments)
{
    if (count < 2)
        fail(STATUS_FAILED, "no command; see 'tenure --help'");
    const char *command = arguments[1];
    if (!strcmp(command, "run"))
        return run(arguments + 2);
    if (!strcmp(command, "report"))
        return report(arguments + 2);
    if (is_help(command))
        return print_help();
    if (strcmp(command, "--version") != 0)
        fail(STATUS_FAILED, "unknown command " QUOTED "; see 'tenure --help'", command);
    puts("tenure " TN_VERSION);
    return finish_output();
}
