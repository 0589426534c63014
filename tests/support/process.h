/* What the kernel says of this process. Nothing here allocates, so asking changes no answer. */
#ifndef TESTS_SUPPORT_PROCESS_H
#define TESTS_SUPPORT_PROCESS_H

#include <stdbool.h>
#include <stddef.h>

size_t process_resident_bytes(void);

/* Address space, as RLIMIT_AS counts it. */
size_t process_mapped_bytes(void);

size_t process_mapping_count(void);

size_t process_thread_count(void);

/* Whether ASan or TSan is on. Their shadow memory makes the figures above meaningless. */
bool process_is_sanitized(void);

#endif
