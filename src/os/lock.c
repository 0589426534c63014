#include "os/lock.h"

#include "os/fault.h"

#include <errno.h>
#include <limits.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

/* From linux/futex.h, which a libc need not ship. */
enum { FUTEX_WAIT_PRIVATE = 128, FUTEX_WAKE_PRIVATE = 129 };

/* Spinning lasts about as long as sleeping and being woken would. */
enum { SPIN_COUNT = 100 };

/* For a wait on another thread's work, which a virtual machine is slow to wake from. */
enum { LONG_SPIN_COUNT = 2000 };

static void relax(void)
{
#if defined(__x86_64__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("isb");
#endif
}

void tn_os_relax(void)
{
    for (int i = 0; i < SPIN_COUNT / 3; i++)
        relax();
}

/* Returns 0 or an errno. */
static int futex(atomic_int *word, int operation, int value, const struct timespec *timeout)
{
    int saved_errno = errno;
    int error = syscall(SYS_futex, word, operation, value, timeout) < 0 ? errno : 0;
    errno = saved_errno;
    return error;
}

bool tn_os_sleep_while(atomic_int *word, int value, uint64_t timeout_ms)
{
    struct timespec timeout = {(time_t)(timeout_ms / 1000), (long)(timeout_ms % 1000) * 1000000};
    return futex(word, FUTEX_WAIT_PRIVATE, value, &timeout) == ETIMEDOUT;
}

bool tn_os_spin_while(atomic_int *word, int value)
{
    for (int i = 0; i < LONG_SPIN_COUNT && atomic_load(word) == value; i++)
        relax();
    return atomic_load(word) != value;
}

void tn_os_await_change(atomic_int *word, int value)
{
    atomic_int sleeper_count = 0;
    tn_os_await_counted(word, value, &sleeper_count);
}

/* This counts itself and then looks at the word; a waker changes the word and then looks at the
 * count. All four are sequentially consistent, so one of the two sees the other. */
void tn_os_await_counted(atomic_int *word, int value, atomic_int *sleeper_count)
{
    if (tn_os_spin_while(word, value))
        return;
    atomic_fetch_add(sleeper_count, 1);
    while (atomic_load(word) == value)
        futex(word, FUTEX_WAIT_PRIVATE, value, NULL);
    atomic_fetch_sub(sleeper_count, 1);
}

void tn_os_wake_one(atomic_int *word)
{
    futex(word, FUTEX_WAKE_PRIVATE, 1, NULL);
}

void tn_os_wake_all(atomic_int *word)
{
    futex(word, FUTEX_WAKE_PRIVATE, INT_MAX, NULL);
}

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
        relax();
        if (atomic_load_explicit(&lock->state, memory_order_relaxed) == TN_LOCK_FREE &&
            tn_lock_try(lock))
            return;
    }
    while (atomic_exchange_explicit(&lock->state, TN_LOCK_AWAITED, memory_order_acquire) !=
           TN_LOCK_FREE)
        if (!tn_fault_strikes(TN_CALL_WAIT))
            futex(&lock->state, FUTEX_WAIT_PRIVATE, TN_LOCK_AWAITED, NULL);
}

void tn_lock_wake(tn_lock *lock)
{
    tn_os_wake_one(&lock->state);
}
