#include "options.h"

#include <ctype.h>
#include <err.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char help[] =
    "Usage: tnjs [OPTION...] FILE [ARGUMENT...]\n"
    "       tnjs [OPTION...] -e CODE [ARGUMENT...]\n"
    "       tnjs [OPTION...]\n"
    "\n"
    "Runs JavaScript. A FILE of - is standard input. With no FILE, tnjs starts a prompt\n"
    "on a terminal, and otherwise runs standard input.\n"
    "\n"
    "  -e, --eval CODE      run CODE\n"
    "  -m, --module         run it as a module, as is done for a FILE that ends in .mjs\n"
    "  -i, --interactive    start the prompt, after the script if there is one\n"
    "  -c, --check          look for syntax errors in each FILE, and run nothing\n"
    "  --strict             run the script in strict mode\n"
    "  --include FILE       run that script first; may be repeated\n"
    "  --memory-limit SIZE  hold at most SIZE, such as 64M or 1.5G\n"
    "  --timeout SECONDS    stop after that long\n"
    "  --heap-report[=FILE] report on the heaps at exit; in JSON for FILE.json\n"
    "  --gc-log[=FILE]      write a line for each collection\n"
    "  --heap-snapshot FILE write the objects for DevTools, at exit and at the memory limit\n"
    "  --why-alive[=TYPE]   say at exit which types retain most, and what keeps a TYPE\n"
    "  --heap-profile FILE  sample allocations, and write them for pprof at exit\n"
    "  --profile-period SIZE\n"
    "                       take a sample for each SIZE allocated, by default 2M\n"
    "  --trace FILE         write events for Perfetto and for `tenure report`\n"
    "  --report-signal SIGNAL\n"
    "                       write the report, and any profile and snapshot, on that signal\n"
    "  --value-cage         keep the objects in the value cage\n"
    "  --no-jit             use only the interpreter\n"
    "  --trace-jit          report what is compiled or deoptimized, and why\n"
    "  --print-ir           show the compiler's graph after each pass\n"
    "  --perf-map           name the compiled code for perf\n"
    "  --jit WORDS          set the compiler's other options; --jit help lists them\n"
    "  --print-tokens, --print-ast, --print-scopes, --print-bytecode\n"
    "                       show that stage of compiling\n"
    "  --test262            define $262, and let rejections go unhandled\n"
    "  -h, --help           show this\n"
    "  -v, --version        show the version\n"
    "\n"
    "The module \"tnjs:system\" has the arguments, the environment, files and the exit status.\n"
    "That status is 1 after an uncaught error or a time-out, and 2 for a bad command line.\n";

static const char blanks[] = " \t\r\n";

/* Reads a decimal number above zero. Returns what follows it and any blanks, or NULL. */
static const char *read_amount(const char *text, double *amount)
{
    text += strspn(text, blanks);
    char *end;
    *amount = strtod(text, &end);
    bool is_decimal = strspn(text, "0123456789.eE+-") >= (size_t)(end - text);
    return is_decimal && *amount > 0 ? end + strspn(end, blanks) : NULL;
}

/* Whether `text` is `word`, in any case and among any blanks. */
static bool is_word(const char *text, const char *word)
{
    text += strspn(text, blanks);
    size_t length = strlen(word);
    return !strncasecmp(text, word, length) && !text[length + strspn(text + length, blanks)];
}

static size_t parse_size(const char *text)
{
    static const char letters[] = "kmgt";
    double bytes;
    const char *unit = read_amount(text, &bytes);
    const char *letter = unit && *unit ? strchr(letters, tolower((unsigned char)*unit)) : NULL;
    if (letter) {
        bytes *= (double)(1024ULL << 10 * (letter - letters));
        unit++;
    }
    bool ends_well =
        unit && (is_word(unit, "") || is_word(unit, "b") ||
                 (letter ? is_word(unit, "i") || is_word(unit, "ib") : is_word(unit, "bytes")));
    if (!ends_well || bytes < 1 || bytes > 0x1p62)
        errx(STATUS_USAGE, "--memory-limit needs a size, such as 64M or 1.5G, not '%s'", text);
    return (size_t)bytes;
}

static double parse_seconds(const char *text)
{
    double seconds;
    const char *unit = read_amount(text, &seconds);
    if (!unit || !(is_word(unit, "") || is_word(unit, "s")) || seconds > 1e9)
        errx(STATUS_USAGE, "--timeout needs seconds above 0, such as 10 or 0.5, not '%s'", text);
    return seconds;
}

static bool is_flag(const char *argument, const char *flag, const char *short_flag)
{
    return !strcmp(argument, flag) || (short_flag && !strcmp(argument, short_flag));
}

/* If the next argument is that flag, takes it and returns its value; otherwise returns NULL. */
static const char *take_value(char ***arguments, const char *flag, const char *short_flag)
{
    const char *argument = **arguments;
    size_t length = strlen(flag);
    if (!strncmp(argument, flag, length) && argument[length] == '=')
        return *(*arguments)++ + length + 1;
    if (!is_flag(argument, flag, short_flag))
        return NULL;
    if (!(*arguments)[1])
        errx(STATUS_USAGE, "%s needs a value", argument);
    *arguments += 2;
    return (*arguments)[-1];
}

static _Noreturn void print_and_exit(const char *text)
{
    if (fputs(text, stdout) == EOF || fflush(stdout) == EOF)
        err(EXIT_FAILURE, "cannot write the output");
    exit(EXIT_SUCCESS);
}

static void add_jit_words(options *chosen, const char *words)
{
    size_t used = strlen(chosen->jit), room = sizeof chosen->jit - used;
    if ((size_t)snprintf(chosen->jit + used, room, "%s,", words) >= room)
        errx(STATUS_USAGE, "--jit has been given too many words");
}

static void apply_switch(options *chosen, const char *argument)
{
    if (is_flag(argument, "--module", "-m"))
        chosen->is_module = true;
    else if (is_flag(argument, "--interactive", "-i"))
        chosen->is_interactive = true;
    else if (is_flag(argument, "--check", "-c"))
        chosen->only_checks = true;
    else if (!strcmp(argument, "--strict"))
        chosen->is_strict = true;
    else if (!strcmp(argument, "--test262"))
        chosen->is_test262 = true;
    else if (!strcmp(argument, "--value-cage"))
        chosen->uses_value_cage = true;
    else if (!strcmp(argument, "--print-tokens"))
        chosen->print |= TN_JS_TOKENS;
    else if (!strcmp(argument, "--print-ast"))
        chosen->print |= TN_JS_AST;
    else if (!strcmp(argument, "--print-scopes"))
        chosen->print |= TN_JS_SCOPES;
    else if (!strcmp(argument, "--print-bytecode"))
        chosen->print |= TN_JS_BYTECODE;
    else if (is_flag(argument, "--help", "-h"))
        print_and_exit(help);
    else if (is_flag(argument, "--version", "-v"))
        print_and_exit("tnjs " TN_VERSION "\n");
    else if (!strcmp(argument, "--no-jit"))
        add_jit_words(chosen, "off");
    else if (!strcmp(argument, "--trace-jit"))
        add_jit_words(chosen, "trace");
    else if (!strcmp(argument, "--print-ir") || !strcmp(argument, "--perf-map"))
        add_jit_words(chosen, argument + strlen("--"));
    else
        errx(STATUS_USAGE, "unknown option '%s'; see 'tnjs --help'", argument);
}

/* The library's options, in the order of their setting: a profile reads its period as it starts. */
static const struct {
    const char *flag, *variable;
    bool is_switch; /* so it has a value only after = */
} inspections[] = {{"--profile-period", "TENURE_PROFILE_PERIOD", false},
                   {"--report-signal", "TENURE_REPORT_SIGNAL", false},
                   {"--heap-report", "TENURE_HEAP_REPORT", true},
                   {"--gc-log", "TENURE_GC_LOG", true},
                   {"--heap-snapshot", "TENURE_HEAP_SNAPSHOT", false},
                   {"--why-alive", "TENURE_WHY_ALIVE", true},
                   {"--heap-profile", "TENURE_HEAP_PROFILE", false},
                   {"--trace", "TENURE_TRACE", false}};

enum { INSPECTION_COUNT = sizeof inspections / sizeof *inspections };

static const char *take_switch(char ***arguments, const char *flag)
{
    const char *argument = **arguments;
    bool is_negated = !strncmp(argument, "--no-", strlen("--no-")) &&
                      !strcmp(argument + strlen("--no-"), flag + strlen("--"));
    if (!is_negated && strcmp(argument, flag) != 0)
        return take_value(arguments, flag, NULL);
    ++*arguments;
    return is_negated ? "0" : "1";
}

static bool names_a_script(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && (is_word(dot, ".js") || is_word(dot, ".mjs"));
}

/* If a flag's value is forgotten, the next option would be lost, or the script overwritten. */
static void check_separate_value(const char *flag, const char *value)
{
    if (*value == '-' || names_a_script(value))
        errx(STATUS_USAGE, "%s needs a value before '%s'; if that is it, join them with =", flag,
             value);
}

/* Returns whether the next argument was one of those. */
static bool take_inspection(char ***arguments, const char *values[INSPECTION_COUNT])
{
    for (size_t i = 0; i < INSPECTION_COUNT; i++) {
        const char *flag = inspections[i].flag;
        const char *value = inspections[i].is_switch ? take_switch(arguments, flag)
                                                     : take_value(arguments, flag, NULL);
        if (!value)
            continue;
        if (!*value && !inspections[i].is_switch)
            errx(STATUS_USAGE, "%s needs a value", flag);
        if (value == (*arguments)[-1])
            check_separate_value(flag, value);
        values[i] = value;
        return true;
    }
    return false;
}

static void start_inspections(const char *const values[INSPECTION_COUNT])
{
    for (size_t i = 0; i < INSPECTION_COUNT; i++)
        if (values[i] && !tn_set_option(inspections[i].variable, values[i]))
            errx(STATUS_USAGE, "%s cannot take '%s'", inspections[i].flag, values[i]);
}

options options_parse(char **arguments)
{
    /* The list of includes takes the place of the arguments that have been read. */
    options chosen = {.includes = (const char **)arguments++};
    const char **next_include = chosen.includes, *value, *inspected[INSPECTION_COUNT] = {0};
    while (*arguments && **arguments == '-' && (*arguments)[1] && strcmp(*arguments, "--") != 0) {
        if ((value = take_value(&arguments, "--eval", "-e"))) {
            if (chosen.code)
                errx(STATUS_USAGE, "-e may be given only once");
            chosen.code = value;
        } else if ((value = take_value(&arguments, "--include", NULL))) {
            *next_include++ = value;
        } else if ((value = take_value(&arguments, "--memory-limit", NULL))) {
            chosen.limit_bytes = parse_size(value);
        } else if ((value = take_value(&arguments, "--timeout", NULL))) {
            chosen.timeout_seconds = parse_seconds(value);
        } else if ((value = take_value(&arguments, "--jit", NULL))) {
            add_jit_words(&chosen, value);
        } else if (!take_inspection(&arguments, inspected)) {
            apply_switch(&chosen, *arguments++);
        }
    }
    *next_include = NULL;
    start_inspections(inspected);
    arguments += *arguments && !strcmp(*arguments, "--");
    if (!chosen.code && *arguments)
        chosen.path = *arguments++;
    chosen.arguments = arguments;
    return chosen;
}

bool options_name_module(const options *chosen)
{
    const char *extension = chosen->path ? strrchr(chosen->path, '.') : NULL;
    return chosen->is_module || (extension && !strcasecmp(extension, ".mjs"));
}
