/* Values as people type them. Blanks around a value and the case of its letters do not matter.
 * Each call returns NULL, or else what was expected, as a phrase, with `value` untouched.
 *
 * Not strtoul or strtod: the drop-in reads its options before libc has set up the locale. */
#ifndef TN_BASE_PARSE_H
#define TN_BASE_PARSE_H

#include <stddef.h>

const char *tn_parse_switch(const char *text, size_t *value);
const char *tn_parse_count(const char *text, size_t *value);

/* Bytes, or a number with K, M, G or T. Those are powers of 1024, also with B, i or iB after. */
const char *tn_parse_size(const char *text, size_t *value);

/* `choices` reads "a, b or c". Any word for a switch's two states stands for "off" or "on". */
const char *tn_parse_choice(const char *text, const char *choices, size_t *value);

/* A signal that means nothing to most programs, by name or number; or a word for off, as 0. */
const char *tn_parse_signal(const char *text, size_t *value);

/* Moves `*text` past its first blanks, and returns its length without its last. */
size_t tn_parse_trim(const char **text);

#endif
