/* Fuzzes what people type: an input is the value of every TENURE_* variable, a list of words for
 * the JIT, and by lines the arguments of tnjs. Values are only parsed, so nothing acts on them: no
 * file is opened, and no signal handled. */
#include "fuzz.h"

#include <ctype.h>
#include <math.h>
#include <setjmp.h>
#include <string.h>

#include "base/options.h"
#include "base/parse.h"
#include "runtime/jit_options.h"
#include "tnjs/options.h"

enum { MAX_LENGTH = 400, UNTOUCHED = 0x5eed };

/* ---- The library's variables ---- */

static bool parses_to(tn_option option, const char *text, size_t expected)
{
    size_t value = UNTOUCHED;
    return !tn_option_parse(option, text, &value) && value == expected;
}

/* A long double holds any size_t. A fraction of a byte is dropped. */
static void check_amount(const char *text, size_t value)
{
    char *unit;
    long double amount = strtold(text, &unit);
    unit += strspn(unit, " \t\r\n");
    for (const char *letter = "kmgt"; *unit && strchr(letter, tolower(*unit)); letter++)
        amount *= 1024;
    REQUIRE(fabsl(amount - (long double)value) <= 1 + amount * 0x1p-62L);
}

static void check_variable(tn_option option, const char *text, const char *untidy)
{
    const tn_option_spec *spec = &tn_option_specs[option];
    size_t value = UNTOUCHED;
    const char *expected = tn_option_parse(option, text, &value);
    if (expected) {
        REQUIRE(*expected && value == UNTOUCHED && tn_option_parse(option, untidy, &value));
        return;
    }
    REQUIRE(parses_to(option, untidy, value));
    REQUIRE(value >= spec->least || (!value && spec->allows_zero));
    REQUIRE(value <= spec->most || !spec->most);
    if (spec->form == TN_FORM_COUNT || spec->form == TN_FORM_SIZE)
        check_amount(text, value);
    if (spec->form != TN_FORM_CHOICE && spec->form < TN_FORM_TEXT) {
        char digits[24];
        (void)snprintf(digits, sizeof digits, "%zu", value);
        REQUIRE(parses_to(option, digits, value));
    }
}

/* ---- The JIT's words ---- */

static bool is_same_jit(js_jit_options a, js_jit_options b)
{
    return a.is_off == b.is_off && a.is_eager == b.is_eager && a.is_serial == b.is_serial &&
           a.verifies == b.verifies && a.traces == b.traces && a.prints_ir == b.prints_ir &&
           a.writes_perf_map == b.writes_perf_map && a.passes_off == b.passes_off &&
           a.guards_off == b.guards_off && a.exit_period == b.exit_period;
}

/* A list means what its words do in turn, and a period is the number that was typed. */
static void check_jit_words(const char *text)
{
    js_jit_options whole = {0}, parts = {0};
    if (!js_parse_jit_options(text, &whole))
        return;
    char words[MAX_LENGTH + 1], *rest = memcpy(words, text, strlen(text) + 1);
    for (const char *word; (word = strsep(&rest, ", "));) {
        REQUIRE(js_parse_jit_options(word, &parts));
        if (strchr(word, '=') && strpbrk(word, "0123456789")) {
            char *end;
            REQUIRE(strtoul(strchr(word, '=') + 1, &end, 10) == parts.exit_period);
            REQUIRE(!end[strspn(end, "\t\r\n")]);
        }
    }
    REQUIRE(is_same_jit(whole, parts));
}

/* ---- The command line of tnjs, whose calls of these two the linker sends here ---- */

static jmp_buf refusal;

void __wrap_errx(int status, const char *format, ...);
bool __wrap_tn_set_option(const char *variable, const char *value);

void __wrap_errx(int status, const char *format, ...)
{
    REQUIRE(status == STATUS_USAGE && *format);
    longjmp(refusal, 1);
}

bool __wrap_tn_set_option(const char *variable, const char *value)
{
    size_t parsed;
    for (tn_option option = 0; option < TN_OPTION_COUNT; option++)
        if (!strcmp(variable, tn_option_specs[option].variable))
            return !tn_option_parse(option, value, &parsed);
    require_failed("tnjs sets only options that exist", __FILE__, __LINE__);
}

static bool shell_accepts(const char **arguments, options *chosen)
{
    if (setjmp(refusal))
        return false;
    *chosen = options_parse((char **)arguments);
    REQUIRE(chosen->limit_bytes <= (size_t)1 << 62 && strlen(chosen->jit) < sizeof chosen->jit);
    REQUIRE(chosen->timeout_seconds >= 0 && chosen->timeout_seconds <= 1e9);
    return true;
}

/* Whatever is a size to the library is the same size to tnjs, as nearly as a double can say. */
static void check_shell_values(const char *text, const char *untidy)
{
    options chosen, again;
    size_t size;
    bool is_taken = shell_accepts((const char *[]){"tnjs", "--memory-limit", text, NULL}, &chosen);
    REQUIRE(!is_taken || chosen.limit_bytes);
    if (!tn_parse_size(text, &size) && size && size < (size_t)1 << 62)
        REQUIRE(is_taken &&
                fabs((double)chosen.limit_bytes - (double)size) <= 1 + (double)size * 0x1p-50);

    is_taken = shell_accepts((const char *[]){"tnjs", "--timeout", text, NULL}, &chosen);
    REQUIRE(is_taken == shell_accepts((const char *[]){"tnjs", "--timeout", untidy, NULL}, &again));
    REQUIRE(!is_taken ||
            (chosen.timeout_seconds > 0 && chosen.timeout_seconds == strtod(text, NULL) &&
             chosen.timeout_seconds == again.timeout_seconds));
}

static void check_command_line(char *lines)
{
    static const char *const exits[] = {"-h", "--help", "-v", "--version"};
    const char *arguments[MAX_LENGTH + 3] = {"tnjs"};
    size_t count = 1;
    for (; (arguments[count] = strsep(&lines, "\n")); count++)
        for (size_t i = 0; i < COUNT_OF(exits); i++)
            if (!strcmp(arguments[count], exits[i]))
                return;
    options chosen;
    if (!shell_accepts(arguments, &chosen))
        return;
    const char **rest = (const char **)chosen.arguments, **include = chosen.includes;
    while (*include)
        include++;
    REQUIRE(include < rest && rest <= arguments + count && !(chosen.code && chosen.path));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = TN_MUST(strndup((const char *)data, size < MAX_LENGTH ? size : MAX_LENGTH));
    char untidy[MAX_LENGTH + 8];
    (void)snprintf(untidy, sizeof untidy, " \t%s \r\n", text);
    for (char *letter = untidy; *letter; letter++)
        *letter = (char)toupper((unsigned char)*letter);

    for (tn_option option = 0; option < TN_OPTION_COUNT; option++)
        check_variable(option, text, untidy);
    check_jit_words(text);
    check_shell_values(text, untidy);
    check_command_line(text);
    free(text);
    return 0;
}
