/* Hides a value from the compiler, which would otherwise fold a check on it, or warn of a misuse
 * that the test makes on purpose. */
#ifndef TESTS_SUPPORT_OPAQUE_H
#define TESTS_SUPPORT_OPAQUE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static inline void *opaque_pointer(void *pointer)
{
    __asm__ volatile("" : "+r"(pointer) : : "memory");
    return pointer;
}

static inline size_t opaque_size(size_t size)
{
    __asm__ volatile("" : "+r"(size));
    return size;
}

/* Whether `block` is not NULL and is at a multiple of `alignment`, whatever its allocator's
 * attributes promise. */
static inline bool block_is_aligned(void *block, size_t alignment)
{
    uintptr_t address = (uintptr_t)opaque_pointer(block);
    return address != 0 && address % alignment == 0;
}

#endif
