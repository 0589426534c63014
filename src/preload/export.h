#ifndef TN_PRELOAD_EXPORT_H
#define TN_PRELOAD_EXPORT_H

#include "heap/heap.h"

#define TN_EXPORT __attribute__((visibility("default")))

/* Exports another name for a function of the same file. In assembly, since the types may differ. */
#define TN_ALIAS(symbol, original) \
    __asm__(".globl " #symbol "\n.type " #symbol ", %function\n.set " #symbol ", " #original)

/* Hands pointers from outside Tenure to the C library's own allocator. */
extern TN_HIDDEN const tn_foreign tn_libc_allocator;

#endif
