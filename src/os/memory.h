/* Mappings. Ranges are whole pages of the system, and every call preserves errno. */
#ifndef TN_OS_MEMORY_H
#define TN_OS_MEMORY_H

#include "base/bits.h"

#define TN_HUGE_PAGE_BYTES (2 * TN_MIB)

size_t tn_os_page_size(void);

/* Makes this layer behave as if pages were `size` bytes. For tests, before anything is mapped. */
void tn_os_pretend_page_size(size_t size);

/* Ends the process unless a range is whole pages: under that pretence, or with assertions. */
void tn_os_check_pages(const void *start, size_t size);

/* Returns zeroed, writable memory at a multiple of `alignment`, or NULL. */
void *tn_os_map(size_t size, size_t alignment);

/* The same, but inaccessible, and so charged to no one. tn_os_open makes part of it writable. */
void *tn_os_reserve(size_t size, size_t alignment);
bool tn_os_open(void *start, size_t size);

/* Makes a range read-only. */
bool tn_os_seal(void *start, size_t size);

/* Can fail, when the kernel has no room to split a mapping. The range then stays as it was. */
bool tn_os_unmap(void *start, size_t size);

/* Resizes a mapping, moving its pages if need be. Returns NULL with the mapping untouched. */
void *tn_os_remap(void *start, size_t size, size_t new_size);

/* Gives the pages back. They read as zero afterwards only if this returns true. */
bool tn_os_discard(void *start, size_t size);

/* Returns false only if the page that holds `address` is certainly not mapped. */
bool tn_os_may_be_mapped(const void *address);

/* Returns whether three quarters of the TN_PROBE_BYTES at `start` are known to be resident. */
#define TN_PROBE_BYTES TN_MIB
bool tn_os_is_mostly_resident(const void *start);

/* Counts the resident bytes of any range, or of as much as is mapped. */
size_t tn_os_resident_bytes(const void *start, size_t size);

/* The rest is advice: it changes no contents, and may have no effect. */

/* Makes the pages resident, for less than a fault on each would cost. */
void tn_os_prefault(void *start, size_t size);

/* Says whether faults in the range may take whole huge pages. */
void tn_os_allow_huge(void *start, size_t size, bool allowed);

#endif
