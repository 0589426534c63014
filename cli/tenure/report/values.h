/* Takes values out of events, which may hold anything. What these return is of the type and size
 * that the page's scripts rely on. */
#ifndef CLI_TENURE_REPORT_VALUES_H
#define CLI_TENURE_REPORT_VALUES_H

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

/* Zeroed. Exits when memory runs out. jansson allocates through it too, so its calls cannot fail.
 */
void *allocate_or_fail(size_t size);

/* Negative unless the member is a number, which may be in quotes. */
double member_number(const json_t *object, const char *key);

/* Reads microseconds. False unless the member is a number in the range of a time. */
bool member_nanoseconds(const json_t *object, const char *key, int64_t *nanoseconds);

/* Bytes or a count, which JavaScript can hold exactly. 0 if the member is anything else. */
int64_t member_amount(const json_t *object, const char *key);

bool member_equals(const json_t *object, const char *key, const char *text);

/* These return a new string: cut if it is long, and empty in place of another type. */
json_t *shown_text(json_t *value);
json_t *member_text(const json_t *object, const char *key);

#endif
