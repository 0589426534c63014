/* Stopping a program that has misused the heap, with one line that names the fault. */
#ifndef TN_HEAP_MISUSE_H
#define TN_HEAP_MISUSE_H

#include "base/attributes.h"

TN_COLD _Noreturn void tn_misuse_double_free(const void *block);
TN_COLD _Noreturn void tn_misuse_interior(const void *pointer);
TN_COLD _Noreturn void tn_misuse_foreign(const void *pointer);
TN_COLD _Noreturn void tn_misuse_damaged_list(const void *block);
TN_COLD _Noreturn void tn_misuse_damaged_header(const void *block);

/* For a pointer at which no block starts. Returns only if it may be another allocator's. */
TN_COLD void tn_misuse_unless_foreign(const void *pointer);

#endif
