/* A library with fork handlers that allocate, and that hold its lock across the fork. */
#ifndef TESTS_PRELOAD_FORK_LIBRARY_H
#define TESTS_PRELOAD_FORK_LIBRARY_H

#include <stddef.h>

/* Allocates with the library's lock held. */
void fork_library_allocate(void);

size_t fork_library_fork_count(void);

#endif
