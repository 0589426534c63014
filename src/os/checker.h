/* Telling AddressSanitizer and Valgrind's memcheck which bytes a program may touch. They are found
 * at run time, so a release library serves a program that was built with either in mind. */
#ifndef TN_OS_CHECKER_H
#define TN_OS_CHECKER_H

#include "base/attributes.h"

/* Whether one is watching the process. Set by tn_checker_find. */
extern TN_HIDDEN bool tn_checker_is_present;

/* At start-up. Without this call, tn_checker_set does nothing. */
void tn_checker_find(void);

typedef enum tn_access {
    TN_ACCESS_NONE,
    TN_ACCESS_UNWRITTEN, /* may be touched, but holds nothing yet */
    TN_ACCESS_FULL
} tn_access;

void tn_checker_tell(const void *start, size_t size, tn_access access);

/* Access must be given back before the range is unmapped. */
static inline void tn_checker_set(const void *start, size_t size, tn_access access)
{
    if (TN_UNLIKELY(tn_checker_is_present))
        tn_checker_tell(start, size, access);
}

/* Whether AddressSanitizer would stop a read of the range. */
bool tn_checker_forbids(const void *start, size_t size);

/* Makes LeakSanitizer follow the pointers in a range, as Valgrind does in every mapping. It
 * works before start-up, since the first reservation may come that early. */
void tn_checker_add_roots(const void *start, size_t size);

#endif
