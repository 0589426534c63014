/* Whether the program fills its big blocks, so that huge pages would cost it nothing.
 *
 * The pool cannot know how much of a block will be touched, so it looks at the end of an earlier
 * one, which had no huge page. Finding that resident earns credit, in proportion to the blocks
 * filled so far; when the credit is spent, the next block's end is a new sample. So a program that
 * stops filling its blocks can waste only a few times what it filled. The pool's lock is held.
 */
#ifndef TN_POOL_DENSITY_H
#define TN_POOL_DENSITY_H

#include "base/bits.h"

#define TN_BIG_BYTES (4 * TN_MIB)

typedef struct tn_density {
    const char *sample_end; /* or NULL */
    size_t streak_bytes;    /* of the blocks since a sample last proved sparse */
    size_t credit_bytes;
} tn_density;

/* Returns how much of a fresh block, from its start, may have huge pages. */
size_t tn_density_grant(tn_density *density, size_t size);

/* Makes the end of a block that was not granted its whole size the next sample. */
void tn_density_watch(tn_density *density, const char *start, size_t size);

/* Takes a last look at the sample if it ends in this range, whose pages are about to go. */
void tn_density_note_release(tn_density *density, const char *start, size_t size);

#endif
