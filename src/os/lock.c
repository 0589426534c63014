#include "os/lock.h"

#include "os/fault.h"

/* Spinning lasts about as long as sleeping and being woken would. */
enum { SPIN_COUNT = 100 };

/* Its address names the thread, on both sides of a fork. */
static TN_THREAD_LOCAL char this_thread;

void tn_lock_freeze(tn_lock *lock, bool frozen)
{
    if (frozen) {
        tn_lock_acquire(lock);
        TN_POKE(lock->freezer, &this_thread);
    } else if (TN_PEEK(lock->freezer) == &this_thread) { /* not one made since the fork began */
        TN_POKE(lock->freezer, NULL);
        tn_lock_release(lock);
    }
}

void tn_lock_wait(tn_lock *lock)
{
    if (TN_PEEK(lock->freezer) == &this_thread)
        return;
    for (int i = 0; i < SPIN_COUNT; i++) {
        tn_os_pause();
        if (atomic_load_explicit(&lock->state, memory_order_relaxed) == TN_LOCK_FREE &&
            tn_lock_try(lock))
            return;
    }
    while (atomic_exchange_explicit(&lock->state, TN_LOCK_AWAITED, memory_order_acquire) !=
           TN_LOCK_FREE)
        if (!tn_fault_strikes(TN_CALL_WAIT))
            tn_os_await_wake(&lock->state, TN_LOCK_AWAITED);
}

void tn_lock_wake(tn_lock *lock)
{
    tn_os_wake_one(&lock->state);
}
