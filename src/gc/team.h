/* How the threads of one collection share work. Each has its own, and posts some here when another
 * is hungry. They have finished when none is busy and nothing is posted. The collecting thread
 * starts as the only busy one, so it does not matter how late a worker comes, or whether. */
#ifndef TN_GC_TEAM_H
#define TN_GC_TEAM_H

#include "os/lock.h"

#define GC_PARCEL_WORDS 256

/* Objects between looks at whether anyone is hungry. */
#define GC_SHARING_PERIOD 128

typedef struct gc_team {
    _Alignas(64) atomic_bool wants_work; /* someone is hungry, and nothing is posted */
    _Alignas(64) tn_lock lock;
    atomic_int news; /* the hungry wait for it to change */
    size_t busy_count, hungry_count;
    atomic_int sleeper_count;
    size_t posted_count;
    uintptr_t posted[GC_PARCEL_WORDS];
    _Alignas(64) tn_lock spaces_lock; /* for those who take memory from the heap */
} gc_team;

static inline bool gc_team_wants_work(gc_team *team)
{
    return atomic_load_explicit(&team->wants_work, memory_order_relaxed);
}

/* Returns where to put a parcel, which gc_team_post must follow; or NULL if one is there already.
 */
uintptr_t *gc_team_open(gc_team *team);
void gc_team_post(gc_team *team, size_t count);

/* Waits for a parcel and returns its length, or 0 when all have finished. */
size_t gc_team_take(gc_team *team, bool was_busy, uintptr_t *parcel);

#endif
