/* The command line. */
#ifndef TNJS_OPTIONS_H
#define TNJS_OPTIONS_H

#include <tenure/js.h>

enum { STATUS_USAGE = 2 };

typedef struct options {
    const char *code;      /* from -e, or NULL */
    const char *path;      /* of the script, "-" for standard input, or NULL */
    char **arguments;      /* the script's; they end with NULL */
    const char **includes; /* likewise */
    bool is_module, is_strict, is_test262, is_interactive, only_checks, uses_value_cage;
    unsigned print; /* tn_js_stages */
    char jit[256];  /* as in tn_js_options */
    size_t limit_bytes;
    double timeout_seconds;
} options;

/* Sets the library's options too. Ends the process after --help, --version or a mistake. */
options options_parse(char **arguments);

/* Whether the script is a module, by --module or by its extension. */
bool options_name_module(const options *chosen);

#endif
