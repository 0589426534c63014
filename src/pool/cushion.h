/* The cushion: how much free memory the pool may keep resident.
 *
 * It starts small, so a program that frees a burst of memory shrinks at once. It grows by each
 * byte that was returned to the system and then needed again, so a program that cycles its memory
 * stops paying for faults. It is capped by a constant or by what is in use.
 */
#ifndef TN_POOL_CUSHION_H
#define TN_POOL_CUSHION_H

#include "base/bits.h"

#define TN_CUSHION_BASE_BYTES (4 * TN_MIB)
#define TN_CUSHION_CAP_BYTES (64 * TN_MIB)

typedef struct tn_cushion {
    size_t earned_bytes;   /* above the base */
    size_t returned_bytes; /* given to the system, and not yet needed again */
} tn_cushion;

static inline size_t tn_cushion_cap(size_t used_bytes)
{
    return tn_max(TN_CUSHION_CAP_BYTES, used_bytes);
}

static inline size_t tn_cushion_size(const tn_cushion *cushion, size_t used_bytes)
{
    return tn_min(TN_CUSHION_BASE_BYTES + cushion->earned_bytes, tn_cushion_cap(used_bytes));
}

static inline void tn_cushion_note_returned(tn_cushion *cushion, size_t bytes)
{
    cushion->returned_bytes += bytes;
}

/* `bytes` were returned because nothing needed them. */
static inline void tn_cushion_note_idle(tn_cushion *cushion, size_t bytes)
{
    cushion->earned_bytes = tn_excess(cushion->earned_bytes, bytes);
    tn_cushion_note_returned(cushion, bytes);
}

/* `bytes` that are not resident are being put to use. */
static inline void tn_cushion_note_fresh(tn_cushion *cushion, size_t bytes, size_t used_bytes)
{
    size_t regained = tn_min(bytes, cushion->returned_bytes);
    cushion->returned_bytes -= regained;
    cushion->earned_bytes = tn_min(cushion->earned_bytes + regained, tn_cushion_cap(used_bytes));
}

#endif
