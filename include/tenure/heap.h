/* The heap: memory that lives until it is freed.
 *
 * Any thread may call any of these at any time, and may free what another allocated. Blocks are
 * 16-aligned. None of them is async-signal-safe, and none collects.
 *
 * A double free, a free of a pointer into the middle of a block or of one that the heap never
 * handed out, and a damaged free-list link each end the process with one line that names the fault
 * and the address.
 */
#ifndef TENURE_HEAP_H
#define TENURE_HEAP_H

#include <tenure/pool.h>

/* Returns `size` bytes, or NULL. A size of 0 gives a block of its own. */
TN_API __attribute__((malloc, alloc_size(1), warn_unused_result)) void *tn_malloc(size_t size);

/* Returns `count * size` zeroed bytes, or NULL, also when the product overflows. */
TN_API __attribute__((malloc, alloc_size(1, 2), warn_unused_result)) void *tn_calloc(size_t count,
                                                                                     size_t size);

/* Returns `size` bytes at a multiple of `alignment`, or NULL. errno is EINVAL when `alignment` is
 * not a power of two. Like its neighbours, it is named after libc's call. */
TN_API __attribute__((malloc, alloc_size(2), warn_unused_result)) void *
tn_aligned_alloc(size_t alignment, size_t size);

/* Resizes `block` within its heap, moving it if need be, and returns its new address. A NULL block
 * allocates. A size of 0 leaves a smallest block, so NULL always means failure, with `block`
 * untouched. */
TN_API __attribute__((alloc_size(2), warn_unused_result)) void *tn_realloc(void *block,
                                                                           size_t size);

/* Frees `block`, of any heap or NULL. Preserves errno. */
TN_API void tn_free(void *block);

/* Returns the capacity of `block`, at least what was asked for; 0 for NULL. */
TN_API size_t tn_usable_size(const void *block);

/* ---- Other heaps ----
 *
 * The calls above allocate from the primary heap. Every heap has a cache in each thread that uses
 * it, and its blocks go to tn_free, tn_realloc and tn_usable_size like any others. */

typedef struct tn_heap tn_heap;

/* Returns the ready-made heap of `kind`, which lies in its cage; the primary heap if that cage is
 * off. Never NULL. */
TN_API __attribute__((const, returns_nonnull)) tn_heap *tn_heap_of(tn_kind kind);

typedef struct tn_heap_options {
    const char *name;
    tn_pool *pool;
    tn_budget *budget;
} tn_heap_options;

TN_API tn_heap *tn_impl_heap_create(const tn_heap_options *options, size_t options_size);

/* Returns an empty heap, or NULL. */
static inline tn_heap *tn_heap_create(const tn_heap_options *options)
{
    return tn_impl_heap_create(options, sizeof *options);
}

/* Frees `heap`, which may be NULL, and every block in it. Threads that have used it may live on,
 * but none may be using it or its blocks now. */
TN_API void tn_heap_destroy(tn_heap *heap);

/* As tn_malloc, tn_calloc and tn_aligned_alloc, from `heap`. */
TN_API __attribute__((malloc, alloc_size(2), warn_unused_result)) void *tn_heap_alloc(tn_heap *heap,
                                                                                      size_t size);
TN_API __attribute__((malloc, alloc_size(2, 3), warn_unused_result)) void *
tn_heap_calloc(tn_heap *heap, size_t count, size_t size);
TN_API __attribute__((malloc, alloc_size(3), warn_unused_result)) void *
tn_heap_alloc_aligned(tn_heap *heap, size_t alignment, size_t size);

/* Returns the budget that `heap` is charged to. A ready-made heap has one of its own, which can be
 * given a limit, a handler and children. */
TN_API tn_budget *tn_heap_budget(tn_heap *heap);

TN_API tn_allocator tn_heap_allocator(tn_heap *heap);

#endif
