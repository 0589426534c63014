/* Where memory comes from, and who pays for it: pools, cages and budgets.
 *
 * A heap, a zone and a collected heap each take a `pool` and a `budget` in their options. NULL
 * means the process's own. Any thread may call anything here.
 */
#ifndef TENURE_POOL_H
#define TENURE_POOL_H

#include <tenure/base.h>

/* ---- Pools ---- */

typedef struct tn_pool tn_pool;

/* Returns a pool that lies in `memory` and hands out nothing else. Tenure never advises or remaps
 * that memory, and does not assume it zero. It must stay valid until tn_pool_destroy. Returns NULL
 * with ENOMEM, or with EINVAL and a line on standard error: `size` is at least 64 KiB. */
TN_API tn_pool *tn_pool_create(void *memory, size_t size);

/* Gives the memory of `pool`, which may be NULL, back to the caller. Ends the process if a heap, a
 * zone or a collected heap still uses it. */
TN_API void tn_pool_destroy(tn_pool *pool);

/* Gives the operating system every free page: those of the pools, of the shared caches and of the
 * calling thread's caches. Returns the bytes given back. Never collects. */
TN_API size_t tn_trim(void);

/* ---- The cleaner ----
 *
 * Once a period, TENURE_CLEANER_PERIOD, it prunes each size of the chunk pool to
 * TENURE_CLEANER_CHUNKS, and returns the free pages that the whole period did not need. */

/* Cleans if a period has passed, by any monotonic clock of the caller's. The first call starts the
 * first period. Returns the milliseconds until the next is over. */
TN_API uint64_t tn_cleaner_tick(uint64_t now_ms);

/* Starts a thread that cleans, unless one is running. Returns false, with errno set, if it cannot.
 * The child of a fork has none. */
TN_API bool tn_cleaner_start(void);

/* Ends that thread, if there is one, and waits for it. */
TN_API void tn_cleaner_stop(void);

/* ---- Cages ---- */

typedef enum tn_kind {
    TN_KIND_PRIMARY,   /* tn_malloc's; never caged */
    TN_KIND_PRIMITIVE, /* buffers without pointers */
    TN_KIND_VALUE      /* a runtime's values */
} tn_kind;

/* An aligned reservation that holds the memory of one kind and nothing else. Behind it lies a guard
 * that faults, long enough for any unsigned 32-bit index into 8-byte elements. */
typedef struct tn_cage {
    uintptr_t base; /* 0 when the cage is off */
    uintptr_t mask; /* its size, less one; all ones when it is off */
    tn_pool *pool;  /* for a heap, a zone or a collected heap inside it; NULL when it is off */
} tn_cage;

/* Returns the cage of `kind`, made on first use, in read-only memory. It is off if the reservation
 * was refused or TENURE_CAGES=off; with TENURE_CAGES=required a refusal ends the process. */
TN_API __attribute__((returns_nonnull)) const tn_cage *tn_cage_of(tn_kind kind);

static inline bool tn_cage_is_on(const tn_cage *cage)
{
    return cage->base != 0;
}

/* Returns `pointer` if it is in the cage or the cage is off, and otherwise some address in the
 * cage. NULL becomes an address that faults. */
static inline void *tn_caged(const tn_cage *cage, const void *pointer)
{
    return (void *)(cage->base + ((uintptr_t)pointer & cage->mask));
}

/* ---- Budgets ---- */

/* A node in a tree whose root is the process. It counts the pages of everything charged to it or
 * to its descendants. Wherever a budget is asked for, NULL is the root. */
typedef struct tn_budget tn_budget;

typedef struct tn_budget_options {
    const char *name;
    tn_budget *parent;
    size_t limit_bytes; /* the default is none */
} tn_budget_options;

TN_API tn_budget *tn_impl_budget_create(const tn_budget_options *options, size_t options_size);

/* Returns a budget, or NULL. */
static inline tn_budget *tn_budget_create(const tn_budget_options *options)
{
    return tn_impl_budget_create(options, sizeof *options);
}

/* Gives up `budget`, which may be NULL, and removes its handler. Its limit holds until the last
 * thing charged to it has gone too. */
TN_API void tn_budget_destroy(tn_budget *budget);

/* Changes the limit; 0 lifts it. One below what is held takes nothing away, and refuses more. */
TN_API void tn_budget_set_limit(tn_budget *budget, size_t limit_bytes);

/* Told that `size` more bytes would pass a limit, though the caches have been dropped. It runs on
 * the allocating thread with no lock held, and the request is then tried again. It may free, raise
 * a limit or allocate, which calls no handler. It must return, and must not reset or destroy what
 * is being allocated from. */
typedef void tn_pressure_handler(tn_budget *budget, size_t size, void *context);

/* Sets the handler, or with NULL removes it. When a request meets a limit, handlers run from its
 * own budget up to the one with that limit, until it fits. */
TN_API void tn_budget_on_pressure(tn_budget *budget, tn_pressure_handler *handler, void *context);

#endif
