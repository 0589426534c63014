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
 * not a power of two. */
TN_API __attribute__((malloc, alloc_size(2), warn_unused_result)) void *
tn_aligned_alloc(size_t alignment, size_t size);

/* Resizes `block`, moving it if need be, and returns its new address. A NULL block allocates. A
 * size of 0 leaves a smallest block, so NULL always means failure, with `block` untouched. */
TN_API __attribute__((alloc_size(2), warn_unused_result)) void *tn_realloc(void *block,
                                                                           size_t size);

/* Frees `block`, which may be NULL. Preserves errno. */
TN_API void tn_free(void *block);

/* Returns the capacity of `block`, at least what was asked for; 0 for NULL. */
TN_API size_t tn_usable_size(const void *block);

#endif
