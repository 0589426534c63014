#include "base/options.h"

#include "base/check.h"
#include "base/parse.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

#define PREFIX "TENURE_"

const tn_option_spec tn_option_specs[TN_OPTION_COUNT] = {
#define X(name, its_flag, its_form, its_initial, value, ...) \
    {.variable = PREFIX #name,                               \
     .flag = {its_flag},                                     \
     .form = TN_FORM_##its_form,                             \
     .initial = {its_initial},                               \
     .help = __VA_ARGS__},
    TN_OPTIONS(X)
#undef X
};

size_t tn_option_values[TN_OPTION_COUNT] = {
#define X(name, flag, form, initial, value, ...) (value),
    TN_OPTIONS(X)
#undef X
};

tn_option_listener *tn_options_listener;

static const char *parse_form(const tn_option_spec *spec, const char *text, size_t *value)
{
    switch (spec->form) {
    case TN_FORM_SWITCH:
        return tn_parse_switch(text, value);
    case TN_FORM_COUNT:
        return tn_parse_count(text, value);
    case TN_FORM_SIZE:
        return tn_parse_size(text, value);
    case TN_FORM_CHOICE:
        return tn_parse_choice(text, spec->choices, value);
    case TN_FORM_SIGNAL:
        return tn_parse_signal(text, value);
    default:
        if (tn_parse_switch(text, value))
            *value = tn_parse_trim(&text) ? TN_TEXT_GIVEN : TN_TEXT_OFF;
        return spec->form == TN_FORM_TEXT && *value == TN_TEXT_ON ? "a file's name" : NULL;
    }
}

static const char *describe_bound(const tn_option_spec *spec, const char *side, size_t bound)
{
    static TN_THREAD_LOCAL char phrase[24];
    bool is_in_mib = spec->form == TN_FORM_SIZE && bound >= TN_MIB;
    (void)snprintf(phrase, sizeof phrase, "at %s %u%s", side,
                   (unsigned)(is_in_mib ? bound / TN_MIB : bound), is_in_mib ? "M" : "");
    return phrase;
}

const char *tn_option_parse(tn_option option, const char *text, size_t *value)
{
    const tn_option_spec *spec = &tn_option_specs[option];
    size_t parsed = 0;
    const char *expected = parse_form(spec, text, &parsed);
    if (expected)
        return expected;
    if (parsed < spec->least && (parsed || !spec->allows_zero))
        return describe_bound(spec, "least", spec->least);
    if (spec->most && parsed > spec->most)
        return describe_bound(spec, "most", spec->most);
    *value = parsed;
    return NULL;
}

/* `name` need not end after its `length` letters. */
static bool set(const char *name, size_t length, const char *text, char **entry)
{
    tn_option option = 0;
    while (option < TN_OPTION_COUNT &&
           (strlen(tn_option_specs[option].variable) != length ||
            strncmp(tn_option_specs[option].variable, name, length) != 0))
        option++;
    int shown = (int)tn_min(length, 100);
    if (option == TN_OPTION_COUNT) {
        tn_message("ignoring %.*s: there is no such option", shown, name);
        return false;
    }
    if (!entry && !tn_option_specs[option].is_live) {
        tn_message("ignoring %.*s: it is read only from the environment, at start-up", shown, name);
        return false;
    }
    size_t value;
    const char *expected =
        tn_option_parse(option, *text ? text : tn_option_specs[option].initial, &value);
    if (expected) {
        tn_message("ignoring %.*s=%.100s: expected %s", shown, name, text, expected);
        return false;
    }
    TN_POKE(tn_option_values[option], value);
    if (tn_options_listener)
        tn_options_listener(option, text, entry);
    return true;
}

bool tn_set_option(const char *variable, const char *value)
{
    if (set(variable, strlen(variable), value ? value : "", NULL))
        return true;
    errno = EINVAL;
    return false;
}

static bool is_privileged(void)
{
    int saved_errno = errno;
    bool is_secure = getauxval(AT_SECURE);
    errno = saved_errno;
    return is_secure;
}

/* Not strncmp, whose page of libc a short program would otherwise never fault in. */
TN_INLINE bool has_prefix(const char *entry)
{
#pragma GCC unroll 8
    for (size_t i = 0; PREFIX[i]; i++)
        if (entry[i] != PREFIX[i])
            return false;
    return true;
}

TN_STARTUP void tn_options_load(void)
{
    for (char **entry = environ; entry && *entry; entry++) {
        const char *equals = has_prefix(*entry) ? strchr(*entry, '=') : NULL;
        if (equals && !is_privileged())
            set(*entry, (size_t)(equals - *entry), equals + 1, entry);
    }
}
