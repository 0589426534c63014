/* Public structs travel with their size, so that they can grow. */
#ifndef TN_BASE_SIZED_H
#define TN_BASE_SIZED_H

#include "base/bits.h"

#include <string.h>

/* Copies the fields that both sides know, and zeroes the rest of `to`. `from` may be NULL. */
static inline void tn_copy_sized(void *to, size_t to_size, const void *from, size_t from_size)
{
    memset(to, 0, to_size);
    if (from)
        memcpy(to, from, tn_min(to_size, from_size));
}

#endif
