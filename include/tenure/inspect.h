/* Where the memory is. */
#ifndef TENURE_INSPECT_H
#define TENURE_INSPECT_H

#include <tenure/pool.h>

/* Pages that one part of Tenure holds, its caches and tables included. */
typedef struct tn_held {
    size_t bytes;
    size_t peak_bytes;
} tn_held;

typedef struct tn_usage {
    tn_held total; /* heap + zone + gc */
    tn_held heap;
    tn_held zone;
    tn_held gc;
    size_t cushion_bytes;  /* free pages that the pool keeps resident for reuse */
    size_t reserved_bytes; /* address space */
} tn_usage;

TN_API void tn_impl_usage_read(tn_usage *usage, size_t usage_size);

/* Returns the process's figures. Any thread; while others allocate, each is from its own moment. */
static inline tn_usage tn_usage_read(void)
{
    tn_usage usage;
    tn_impl_usage_read(&usage, sizeof usage);
    return usage;
}

/* Writes the figures as a short table to file descriptor `fd`. Allocates nothing. */
TN_API void tn_usage_print(int fd);

#endif
