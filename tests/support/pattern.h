/* Block contents that show an overlap, a short copy or a lost page. */
#ifndef TESTS_SUPPORT_PATTERN_H
#define TESTS_SUPPORT_PATTERN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Writes bytes that depend on `tag` and on their offset. */
void pattern_fill(void *block, size_t size, uint64_t tag);

/* Whether `block` starts with the first `size` bytes of the pattern for `tag`. */
bool pattern_holds(const void *block, size_t size, uint64_t tag);

bool pattern_is_zero(const void *block, size_t size);

#endif
