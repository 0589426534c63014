/* Where the memory is, and why. Any thread may call these. None takes memory from a heap, so they
 * work at a limit and leave the figures alone. */
#ifndef TENURE_INSPECT_H
#define TENURE_INSPECT_H

#include <tenure/gc/heaps.h>

/* ---- Counts ---- */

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

/* ---- Addresses ---- */

/* Says on standard error what any address is: which heap, zone or generation, which block or
 * object, its size and type. It takes no lock, so that a debugger can call it at any point; what it
 * describes must not be freed or collected meanwhile. */
TN_API void tn_describe(const void *address);

/* Writes the same line, cut to fit and with no newline, to `text`. Returns `text`. */
TN_API char *tn_describe_to(const void *address, char *text, size_t text_size);

/* ---- Files ----
 *
 * In a `path`, %p is the process id and %% is a percent sign; NULL is standard error. These return
 * false with errno set, after one line on standard error. The calls that collect are safepoints.
 * A TENURE_* variable makes each of them with no change to the program. */

/* Writes the budgets, what each heap has reserved, committed and used, and the live objects by
 * type: in JSON if `path` ends in .json, and otherwise as text. Collects every collected heap. One
 * whose threads cannot be stopped is listed without its objects, which a line says. */
TN_API bool tn_report_write(const char *path);

/* Collects, and writes the objects and references in DevTools' .heapsnapshot format. An object has
 * the same id in every snapshot, which costs it what tn_hash_of does. */
TN_API bool tn_snapshot_write(tn_mutator *mutator, const char *path);

/* Writes the snapshot that TENURE_HEAP_SNAPSHOT asks for at a heap's limit, the first time only. An
 * allocation of the heap's does this as it fails; call it when some other memory of a runtime's has
 * run out. */
TN_API void tn_snapshot_at_limit(tn_mutator *mutator);

/* Collects, and writes the shortest path from a root to `object`. A stack counts as a root only if
 * no other leads there, since the caller's does. */
TN_API bool tn_why_alive_write(tn_mutator *mutator, const void *object, const char *path);

/* Collects, and writes the types that retain most. Then writes the path to a typical object of the
 * type called `type_name`, or for NULL of the program's type that takes the most room. */
TN_API bool tn_retainers_write(tn_mutator *mutator, const char *type_name, const char *path);

/* Starts to record a stack for each TENURE_PROFILE_PERIOD bytes that are allocated from any heap,
 * zone or collected heap. Other threads and older zones join in as they next leave their fast
 * paths. It cannot be stopped, and again does nothing. */
TN_API void tn_profile_start(void);

/* Writes what each stack has allocated, and still has in use, in pprof's format. A collected object
 * is in use until a collection finds it dead. */
TN_API bool tn_profile_write(const char *path);

/* Writes a line for each collection of any heap, until the next of either call. */
TN_API bool tn_gc_log_start(const char *path);
TN_API void tn_gc_log_stop(void);

/* Writes pauses, memory counters and summaries as trace events, until the next of either call or
 * the exit. Starts the profile too. */
TN_API bool tn_tracing_start(const char *path);
TN_API void tn_tracing_stop(void);

/* For spans of the program's own, such as compilations. The first returns a start for the second,
 * which adds the span from then until now. With no trace, the start is 0 and adds nothing. `detail`
 * may be NULL. */
TN_API uint64_t tn_tracing_now(void);
TN_API void tn_tracing_add(uint64_t start, const char *name, const char *detail);

#endif
