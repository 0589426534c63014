#include "base/options.h"

#include "base/bits.h"
#include "base/check.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

const tn_option_spec tn_option_specs[TN_OPTION_COUNT] = {
#define X(name, flag, form, initial, help) {"TENURE_" #name, flag, TN_FORM_##form, initial, help},
    TN_OPTIONS(X)
#undef X
};

static size_t values[TN_OPTION_COUNT] = {
#define X(name, flag, form, initial, help) initial,
    TN_OPTIONS(X)
#undef X
};

static const char blanks[] = " \t\r\n";

static bool is_blank(const char *text)
{
    return !text[strspn(text, blanks)];
}

static const char *parse_switch(const char *text, size_t *value)
{
    static const char *const words[] = {"0", "1", "off", "on", "no", "yes", "false", "true"};
    size_t length = strcspn(text, blanks);
    for (size_t i = 0; i < TN_COUNT_OF(words); i++) {
        if (strlen(words[i]) == length && !strncasecmp(text, words[i], length) &&
            is_blank(text + length)) {
            *value = i % 2;
            return NULL;
        }
    }
    return "1 or 0";
}

/* Not strtoul: the drop-in reads its options before libc has set up the locale. */
static const char *parse_count(const char *text, size_t *value)
{
    size_t length = strspn(text, "0123456789");
    if (!length || !is_blank(text + length))
        return "a whole number";
    size_t count = 0;
    for (size_t i = 0; i < length; i++)
        if (__builtin_mul_overflow(count, 10, &count) ||
            __builtin_add_overflow(count, text[i] - '0', &count))
            return "a number below 2^64";
    *value = count;
    return NULL;
}

const char *tn_option_parse(tn_option option, const char *text, size_t *value)
{
    text += strspn(text, blanks);
    return tn_option_specs[option].form == TN_FORM_SWITCH ? parse_switch(text, value)
                                                          : parse_count(text, value);
}

void tn_options_load(void)
{
    for (tn_option option = 0; option < TN_OPTION_COUNT; option++) {
        const tn_option_spec *spec = &tn_option_specs[option];
        const char *text = secure_getenv(spec->variable);
        size_t value = spec->initial;
        const char *expected = text && *text ? tn_option_parse(option, text, &value) : NULL;
        if (expected)
            tn_message("ignoring %s=%.100s: expected %s", spec->variable, text, expected);
        TN_POKE(values[option], value);
    }
}

size_t tn_option_get(tn_option option)
{
    return TN_PEEK(values[option]);
}
