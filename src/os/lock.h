/* A lock for short sections: it spins a little, then sleeps. Zeroed memory is a free lock. It has
 * no owner, so the child of a fork may release what the parent took. Preserves errno. */
#ifndef TN_OS_LOCK_H
#define TN_OS_LOCK_H

#include "base/attributes.h"
#include "os/wait.h"

enum { TN_LOCK_FREE, TN_LOCK_HELD, TN_LOCK_AWAITED };

typedef struct tn_lock {
    atomic_int state;
    const void *freezer; /* the thread that holds it across a fork, or NULL */
} tn_lock;

void tn_lock_wait(tn_lock *lock);
void tn_lock_wake(tn_lock *lock);

static inline bool tn_lock_try(tn_lock *lock)
{
    int expected = TN_LOCK_FREE;
    return atomic_compare_exchange_strong_explicit(&lock->state, &expected, TN_LOCK_HELD,
                                                   memory_order_acquire, memory_order_relaxed);
}

static inline void tn_lock_acquire(tn_lock *lock)
{
    if (TN_UNLIKELY(!tn_lock_try(lock)))
        tn_lock_wait(lock);
}

static inline void tn_lock_release(tn_lock *lock)
{
    if (TN_UNLIKELY(lock->freezer))
        return;
    if (TN_UNLIKELY(atomic_exchange_explicit(&lock->state, TN_LOCK_FREE, memory_order_release) ==
                    TN_LOCK_AWAITED))
        tn_lock_wake(lock);
}

/* Takes a lock for the length of a fork, or releases it after. Meanwhile the forking thread passes
 * through it freely, since other libraries' fork handlers may allocate. */
void tn_lock_freeze(tn_lock *lock, bool frozen);

#endif
