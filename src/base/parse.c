#include "base/parse.h"

#include "base/bits.h"

#include <signal.h>
#include <string.h>

static const char blanks[] = " \t\r\n", digits[] = "0123456789";

static const char *skip_blanks(const char *text)
{
    return text + strspn(text, blanks);
}

size_t tn_parse_trim(const char **text)
{
    *text = skip_blanks(*text);
    size_t length = strlen(*text);
    while (length && strchr(blanks, (*text)[length - 1]))
        length--;
    return length;
}

static int lower(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

/* Whether `text` is the first `length` letters of `word`, which are in lower case. */
static bool is_word(const char *text, const char *word, size_t length)
{
    text = skip_blanks(text);
    for (size_t i = 0; i < length; i++)
        if (lower(text[i]) != word[i])
            return false;
    return !*skip_blanks(text + length);
}

static bool find_word(const char *text, const char *words, size_t *position)
{
    for (size_t i = 0; *words; i++) {
        size_t length = strcspn(words, ", ");
        if (is_word(text, words, length)) {
            *position = i;
            return true;
        }
        words += length;
        words += strncmp(words, " or ", 4) ? strspn(words, ", ") : 4;
    }
    return false;
}

const char *tn_parse_switch(const char *text, size_t *value)
{
    size_t position;
    if (!find_word(text, "0 1 off on no yes false true", &position))
        return "1 or 0";
    *value = position % 2;
    return NULL;
}

const char *tn_parse_choice(const char *text, const char *choices, size_t *value)
{
    size_t state;
    if (!tn_parse_switch(text, &state))
        text = state ? "on" : "off";
    return find_word(text, choices, value) ? NULL : choices;
}

static bool read_digits(const char *text, size_t length, size_t *number)
{
    *number = 0;
    for (size_t i = 0; i < length; i++)
        if (__builtin_mul_overflow(*number, 10, number) ||
            __builtin_add_overflow(*number, text[i] - '0', number))
            return false;
    return true;
}

const char *tn_parse_count(const char *text, size_t *value)
{
    text = skip_blanks(text);
    size_t length = strspn(text, digits), count;
    if (!length || *skip_blanks(text + length))
        return "a whole number";
    if (!read_digits(text, length, &count))
        return "a number below 2^64";
    *value = count;
    return NULL;
}

/* Returns 0 for what is no unit. */
static size_t unit_of(const char *text)
{
    static const char letters[] = "kmgt";
    size_t unused;
    text = skip_blanks(text);
    if (!*text || find_word(text, "b bytes", &unused))
        return 1;
    const char *letter = strchr(letters, lower(*text));
    bool ends_well = !*skip_blanks(text + 1) || find_word(text + 1, "b i ib", &unused);
    return letter && ends_well ? TN_KIB << 10 * (letter - letters) : 0;
}

const char *tn_parse_size(const char *text, size_t *value)
{
    text = skip_blanks(text);
    size_t whole_length = strspn(text, digits);
    const char *fraction = text + whole_length + (text[whole_length] == '.');
    size_t fraction_length = strspn(fraction, digits);
    size_t unit = unit_of(fraction + fraction_length);
    if (!unit || !(whole_length + fraction_length) || (fraction_length && unit == 1))
        return "a size, such as 512M, 64 KiB or 0.5G";

    size_t size, part = 0;
    for (size_t i = fraction_length; i-- > 0;)
        part = (part + (size_t)(fraction[i] - '0') * unit) / 10;
    if (!read_digits(text, whole_length, &size) || __builtin_mul_overflow(size, unit, &size))
        return "a size below 2^64 bytes";
    if (!size && !part && strspn(fraction, "0") < fraction_length) /* 0 often means no limit */
        return "a size of 0, or of at least a byte";
    *value = size + part;
    return NULL;
}

const char *tn_parse_signal(const char *text, size_t *value)
{
    static const size_t numbers[] = {SIGUSR1, SIGUSR2, SIGHUP, SIGQUIT, SIGURG, SIGWINCH, SIGPROF};
    static const char expected[] = "USR1, USR2, HUP, QUIT, URG, WINCH, PROF or a real-time number";
    size_t number;
    if (find_word(text, "0 off no false", &number)) {
        *value = 0;
        return NULL;
    }
    text = skip_blanks(text);
    if (lower(text[0]) == 's' && lower(text[1]) == 'i' && lower(text[2]) == 'g')
        text += 3;
    if (find_word(text, "usr1 usr2 hup quit urg winch prof", &number))
        number = numbers[number];
    else if (tn_parse_count(text, &number))
        return expected;
    bool is_known = number >= (size_t)SIGRTMIN && number <= (size_t)SIGRTMAX;
    for (size_t i = 0; i < TN_COUNT_OF(numbers); i++)
        is_known |= number == numbers[i];
    if (!is_known)
        return expected;
    *value = number;
    return NULL;
}
