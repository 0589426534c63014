/* Where the memory is. Any thread may call these, and none allocates. */
#ifndef TENURE_INSPECT_H
#define TENURE_INSPECT_H

#include <tenure/pool.h>

/* Pages that one part of Tenure holds, its caches and tables included. */
typedef struct tn_held {
    size_t bytes;
    size_t peak_bytes;
} tn_held;

typedef struct tn_usage {
    /* The heaps' blocks, ever. Bytes are capacities; a destroyed heap has freed all of its. */
    uint64_t allocations, frees;
    uint64_t allocated_bytes, freed_bytes;

    tn_held total; /* the sum of the next six, and what a limit counts */
    tn_held heap;
    tn_held zone;
    tn_held scratch;
    tn_held gc;
    tn_held code;
    tn_held chunk_pool; /* free chunks that wait for a zone; the process pays for them */

    /* These are the process's, whichever budget is read. */
    size_t cushion_bytes;  /* free pages that the pools keep resident for reuse */
    size_t reserved_bytes; /* address space, less what cages have yet to use */
} tn_usage;

TN_API void tn_impl_usage_read(const tn_budget *budget, tn_usage *usage, size_t usage_size);
TN_API void tn_impl_usage_print_change(int fd, const tn_usage *before, const tn_usage *after,
                                       size_t usage_size);

/* Returns the figures of `budget` and its descendants; of the process for NULL. It visits each page
 * of the heaps. The figures are exact unless other threads allocate meanwhile. */
static inline tn_usage tn_usage_read(const tn_budget *budget)
{
    tn_usage usage;
    tn_impl_usage_read(budget, &usage, sizeof usage);
    return usage;
}

/* Writes the figures of the process, and a line for each budget, to file descriptor `fd`. */
TN_API void tn_usage_print(int fd);

/* Writes what changed between two readings. */
static inline void tn_usage_print_change(int fd, const tn_usage *before, const tn_usage *after)
{
    tn_impl_usage_print_change(fd, before, after, sizeof *before);
}

/* Says on standard error what any address is: which heap, zone or generation, which block or
 * object, its size and type. It takes no lock, so that a debugger can call it at any point; what it
 * describes must not be freed or collected meanwhile. */
TN_API void tn_describe(const void *address);

/* Writes the same line, cut to fit and with no newline, to `text`. Returns `text`. */
TN_API char *tn_describe_to(const void *address, char *text, size_t text_size);

#endif
