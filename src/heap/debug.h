/* The debug heap stands between the slow paths and the routes, and keeps a ledger (ledger.h).
 *
 *   system  takes each block from the system's allocator, where outside checkers watch it
 *   guard   takes it from its own heap, with red zones (guard.h), and frees it after a quarantine
 *
 * Budgets, counts and tn_heap_destroy work under both. A block that is not in the ledger, such as
 * one from before start-up, goes by its route.
 */
#ifndef TN_HEAP_DEBUG_H
#define TN_HEAP_DEBUG_H

#include "base/options.h"
#include "base/text.h"
#include "heap/route.h"

typedef struct tn_system_allocator {
    void *(*malloc)(size_t size);
    void *(*calloc)(size_t count, size_t size);
    int (*posix_memalign)(void **result, size_t alignment, size_t size);
    void (*free)(void *block);
} tn_system_allocator;

/* What the debug heap needs when it is the process's malloc. */
typedef struct tn_drop_in {
    void (*find_system)(tn_system_allocator *system);
    void (*free_runtime_blocks)(void); /* those that libc and libstdc++ keep to the end */
} tn_drop_in;

/* NULL, or set by the drop-in before start-up. */
extern TN_HIDDEN const tn_drop_in *tn_debug_drop_in;

/* TN_DEBUG_HEAP_OFF, which is 0, or _SYSTEM or _GUARD. Once it is set, no thread gets a cache. */
extern TN_HIDDEN size_t tn_debug_mode;

void tn_debug_start(size_t mode);

/* The system's allocator cannot serve a heap whose blocks must lie in a certain range. */
static inline bool tn_debug_covers(const tn_heap *heap)
{
    return tn_debug_mode == TN_DEBUG_HEAP_GUARD ||
           (tn_debug_mode && heap->account.pool == &tn_system_pool);
}

/* As the routes' calls. A zeroed block has the least alignment. */
void *tn_debug_alloc(tn_heap *heap, size_t alignment, size_t size, bool zeroed);
void tn_debug_free(void *block, const tn_foreign *foreign);
void *tn_debug_realloc(void *block, size_t size, const tn_foreign *foreign);
size_t tn_debug_usable_size(const void *block, const tn_foreign *foreign);

/* Checks and frees every block of a heap that is being destroyed. */
void tn_debug_forget(tn_heap *heap);

/* At exit, under the guard heap: checks every block, and reports on `fd`. */
void tn_debug_finish(int fd, bool lists_leaks);

bool tn_debug_describe(const char *address, tn_text *text);
void tn_debug_freeze(bool frozen);

#endif
