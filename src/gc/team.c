#include "gc/team.h"

#include <string.h>

/* Under the lock, which it lets go of. */
static void announce(gc_team *team)
{
    atomic_fetch_add(&team->news, 1);
    tn_lock_release(&team->lock);
    if (atomic_load(&team->sleeper_count))
        tn_os_wake_all(&team->news);
}

static void review_demand(gc_team *team)
{
    atomic_store_explicit(&team->wants_work, team->hungry_count && !team->posted_count,
                          memory_order_relaxed);
}

uintptr_t *gc_team_open(gc_team *team)
{
    tn_lock_acquire(&team->lock);
    if (!team->posted_count)
        return team->posted;
    tn_lock_release(&team->lock);
    return NULL;
}

void gc_team_post(gc_team *team, size_t count)
{
    team->posted_count = count;
    review_demand(team);
    announce(team);
}

static void await_news(gc_team *team)
{
    int seen = atomic_load(&team->news);
    team->hungry_count++;
    review_demand(team);
    tn_lock_release(&team->lock);
    tn_os_await_counted(&team->news, seen, &team->sleeper_count);
    tn_lock_acquire(&team->lock);
    team->hungry_count--;
}

size_t gc_team_take(gc_team *team, bool was_busy, uintptr_t *parcel)
{
    tn_lock_acquire(&team->lock);
    team->busy_count -= was_busy;
    while (!team->posted_count && team->busy_count)
        await_news(team);
    size_t count = team->posted_count;
    if (!count) {
        announce(team);
        return 0;
    }
    memcpy(parcel, team->posted, count * sizeof *parcel);
    team->posted_count = 0;
    team->busy_count++;
    review_demand(team);
    tn_lock_release(&team->lock);
    return count;
}
