/* For tests that push many megabytes through one thread. ThreadSanitizer would take minutes over
 * them, and has no race to find. */
#ifndef TESTS_GC_BULK_H
#define TESTS_GC_BULK_H

#include "base/attributes.h"
#include "support/test.h"

static inline void skip_bulk_under_tsan(void)
{
    if (TN_UNDER_TSAN)
        skip();
}

#endif
