/* For tests that link the library's insides. */
#ifndef TESTS_SUPPORT_CUSHION_H
#define TESTS_SUPPORT_CUSHION_H

#include "os/memory.h"
#include "pool/pool.h"

/* What no trim can return: the free units of pages that are partly in use. */
static inline size_t cushion_in_split_pages(void)
{
    return tn_os_page_size() > TN_UNIT_BYTES ? tn_system_pool.dirty.split_bytes : 0;
}

#endif
