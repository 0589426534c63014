/* Whether the program fills its big blocks, so that huge pages would cost it nothing.
 *
 * The pool cannot know how much of a block will be touched, so it looks at an earlier one. Finding
 * that resident to its end earns huge pages for some multiple of its size. Then a block goes
 * without, to be the next sample. The caller holds the pool's lock.
 */
#ifndef TN_POOL_DENSITY_H
#define TN_POOL_DENSITY_H

#include "base/bits.h"

#define TN_BIG_BYTES (4 * TN_MIB)

typedef struct tn_density {
    const char *sample_end; /* of the last big block that went without, or NULL */
    size_t sample_bytes;
    size_t credit_bytes;
} tn_density;

/* Returns whether a fresh block of `size` bytes should have huge pages. */
bool tn_density_grants(tn_density *density, size_t size);

/* Offers a fresh block that was not granted them as the next sample. */
void tn_density_watch(tn_density *density, const char *start, size_t size);

/* Takes a last look at the sample if it ends in this range, whose pages are about to go. */
void tn_density_note_release(tn_density *density, const char *start, size_t size);

#endif
