#include "flags.h"

#include "base/options.h"
#include "fail.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Whether `argument` is `prefix` and `flag`, alone or before an equals sign. */
static bool is_flag(const char *argument, const char *prefix, const char *flag)
{
    size_t prefix_length = strlen(prefix);
    return strcspn(argument, "=") == prefix_length + strlen(flag) &&
           !strncmp(argument, prefix, prefix_length) &&
           !strncmp(argument + prefix_length, flag, strlen(flag));
}

static void set_option(tn_option option, const char *text)
{
    const tn_option_spec *spec = &tn_option_specs[option];
    size_t value;
    const char *expected = tn_option_parse(option, text, &value);
    if (expected)
        fail(STATUS_FAILED, "--%s needs %s, not " QUOTED, spec->flag, expected, text);
    if (setenv(spec->variable, text, 1) != 0)
        fail(STATUS_FAILED, "out of memory");
}

char **flags_apply(char **arguments)
{
    const char *argument = *arguments++;
    const char *equals = strchr(argument, '=');
    for (tn_option option = 0; option < TN_OPTION_COUNT; option++) {
        const tn_option_spec *spec = &tn_option_specs[option];
        bool is_switch = spec->form == TN_FORM_SWITCH || spec->form == TN_FORM_SWITCH_OR_TEXT;
        if (is_switch && is_flag(argument, "--no-", spec->flag)) {
            if (equals)
                fail(STATUS_FAILED, "--no-%s takes no value", spec->flag);
            set_option(option, "0");
            return arguments;
        }
        if (is_flag(argument, "--", spec->flag)) {
            const char *text = equals ? equals + 1 : is_switch ? "1" : *arguments++;
            if (!text || (!*text && spec->form == TN_FORM_TEXT))
                fail(STATUS_FAILED, "--%s needs a value", spec->flag);
            if (!equals && spec->form == TN_FORM_TEXT && *text == '-')
                fail(STATUS_FAILED, "--%s needs a value before " QUOTED, spec->flag, text);
            set_option(option, text);
            return arguments;
        }
    }
    fail(STATUS_FAILED, "unknown option " QUOTED "; see 'tenure --help'", argument);
}

void flags_print_help(void)
{
    static const char *const nouns[] = {
        [TN_FORM_COUNT] = "N", [TN_FORM_SIZE] = "SIZE", [TN_FORM_SIGNAL] = "SIGNAL"};
    for (tn_option option = 0; option < TN_OPTION_COUNT; option++) {
        const tn_option_spec *spec = &tn_option_specs[option];
        if (spec->form == TN_FORM_SWITCH)
            printf("  --%s, --no-%s", spec->flag, spec->flag);
        else if (spec->form == TN_FORM_CHOICE)
            printf("  --%s {%s}", spec->flag, spec->choices);
        else if (spec->form == TN_FORM_SWITCH_OR_TEXT)
            printf("  --%s[=%s]", spec->flag, spec->noun);
        else
            printf("  --%s %s", spec->flag, *spec->noun ? spec->noun : nouns[spec->form]);
        printf("  (%s, default %s)\n      %s\n", spec->variable,
               *spec->initial ? spec->initial : "none", spec->help);
    }
}
