#include "values.h"

#include "../fail.h"

#include <string.h>

enum { MAX_TEXT_BYTES = 400 };

#define MAX_AMOUNT 0x1p53
#define MAX_MICROSECONDS 4e15 /* the sum of two, in nanoseconds, fits in 63 bits */

void *allocate_or_fail(size_t size)
{
    void *block = calloc(1, size);
    if (!block)
        fail(STATUS_FAILED, "out of memory");
    return block;
}

double member_number(const json_t *object, const char *key)
{
    const json_t *member = json_object_get(object, key);
    json_t *parsed = NULL;
    if (json_is_string(member))
        member = parsed = json_loadb(json_string_value(member), json_string_length(member),
                                     JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, NULL);
    double number = json_is_number(member) ? json_number_value(member) : -1;
    json_decref(parsed);
    return number;
}

bool member_nanoseconds(const json_t *object, const char *key, int64_t *nanoseconds)
{
    double microseconds = member_number(object, key);
    if (microseconds < 0 || microseconds > MAX_MICROSECONDS)
        return false;
    *nanoseconds = (int64_t)(microseconds * 2000 + 1) / 2; /* rounds, without libm */
    return true;
}

int64_t member_amount(const json_t *object, const char *key)
{
    double amount = member_number(object, key);
    return amount > 0 && amount <= MAX_AMOUNT ? (int64_t)amount : 0;
}

bool member_equals(const json_t *object, const char *key, const char *text)
{
    const json_t *member = json_object_get(object, key);
    return json_is_string(member) && json_string_length(member) == strlen(text) &&
           !strcmp(json_string_value(member), text);
}

json_t *shown_text(json_t *value)
{
    if (!json_is_string(value))
        return json_string("");
    if (json_string_length(value) <= MAX_TEXT_BYTES)
        return json_incref(value);

    const char *text = json_string_value(value);
    size_t length = MAX_TEXT_BYTES;
    while ((text[length] & 0xC0) == 0x80) /* within a character */
        length--;
    char cut[MAX_TEXT_BYTES + sizeof "…"];
    char *end = stpcpy(mempcpy(cut, text, length), "…");
    return json_stringn(cut, (size_t)(end - cut));
}

json_t *member_text(const json_t *object, const char *key)
{
    return shown_text(json_object_get(object, key));
}
