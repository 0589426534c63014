/* The command: runs a file, or standard input. */
#include "scheme.h"

#include <err.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] = "usage: scheme [--limit MIB] [FILE]\n"
                            "Runs FILE, or standard input, with at most MIB (1024) of values.\n";

static size_t parse_limit(const char *text)
{
    char *end;
    unsigned long mib = strtoul(text, &end, 10);
    if (*end || mib < 1 || mib > SIZE_MAX >> 20)
        errx(1, "--limit takes a whole number of MiB, such as 64, not '%s'", text);
    return mib << 20;
}

/* Returns the rest of `file` as a string, for `free`. */
static char *read_source(FILE *file, const char *name)
{
    char *source = NULL;
    size_t capacity = 0;
    ssize_t length = getdelim(&source, &capacity, '\0', file);
    if (length > 0 && !source[length - 1])
        errx(1, "%s: not UTF-8 text: it has a zero byte", name);
    if (!feof(file))
        err(1, "%s", name);
    source[length > 0 ? length : 0] = '\0';
    return source;
}

static int run(const char *source, const char *name, size_t limit_bytes)
{
    scheme *vm = scheme_create(limit_bytes, stdout);
    if (!vm)
        errx(1, "out of memory");
    const struct failure *error = scheme_run(vm, source);
    if (fflush(stdout) != 0 || ferror(stdout))
        err(1, "standard output");
    if (error)
        fprintf(stderr, "%s:%u: %s\n", name, error->line, error->message);
    int status = error ? 1 : 0;
    scheme_destroy(vm);
    return status;
}

int main(int argc, char **argv)
{
    static const struct option options[] = {
        {"limit", required_argument, NULL, 'l'}, {"help", no_argument, NULL, 'h'}, {0}};
    size_t limit_bytes = (size_t)1024 << 20;
    int option;
    while ((option = getopt_long(argc, argv, "h", options, NULL)) == 'l')
        limit_bytes = parse_limit(optarg);
    if (option != -1 || argc - optind > 1) {
        fputs(usage, option == 'h' ? stdout : stderr);
        return option != 'h';
    }

    bool is_named = optind < argc && strcmp(argv[optind], "-") != 0;
    const char *name = is_named ? argv[optind] : "stdin";
    FILE *file = is_named ? fopen(name, "r") : stdin;
    if (!file)
        err(1, "%s", name);
    char *source = read_source(file, name);
    fclose(file);

    int status = run(source, name, limit_bytes);
    free(source);
    return status;
}
