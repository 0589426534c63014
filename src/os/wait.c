#include "os/wait.h"

#include <errno.h>
#include <limits.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

/* From linux/futex.h, which a libc need not ship. */
enum { FUTEX_WAIT_PRIVATE = 128, FUTEX_WAKE_PRIVATE = 129 };

/* Long, since the wait is for another thread's work, and a virtual machine is slow to wake. */
enum { SPIN_COUNT = 2000 };

enum { PAUSES_PER_MICROSECOND = 33 };

void tn_os_relax(void)
{
    for (int i = 0; i < PAUSES_PER_MICROSECOND; i++)
        tn_os_pause();
}

/* Returns 0 or an errno. */
static int futex(atomic_int *word, int operation, int value, const struct timespec *timeout)
{
    int saved_errno = errno;
    int error = syscall(SYS_futex, word, operation, value, timeout) < 0 ? errno : 0;
    errno = saved_errno;
    return error;
}

void tn_os_await_wake(atomic_int *word, int value)
{
    futex(word, FUTEX_WAIT_PRIVATE, value, NULL);
}

bool tn_os_sleep_while(atomic_int *word, int value, uint64_t timeout_ms)
{
    struct timespec timeout = {(time_t)(timeout_ms / 1000), (long)(timeout_ms % 1000) * 1000000};
    return futex(word, FUTEX_WAIT_PRIVATE, value, &timeout) == ETIMEDOUT;
}

bool tn_os_spin_while(atomic_int *word, int value)
{
    for (int i = 0; i < SPIN_COUNT && atomic_load(word) == value; i++)
        tn_os_pause();
    return atomic_load(word) != value;
}

/* This counts itself and then looks at the word; a waker changes the word and then looks at the
 * count. All four are sequentially consistent, so one of the two sees the other. */
void tn_os_await_counted(atomic_int *word, int value, atomic_int *sleeper_count)
{
    if (tn_os_spin_while(word, value))
        return;
    atomic_fetch_add(sleeper_count, 1);
    while (atomic_load(word) == value)
        tn_os_await_wake(word, value);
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
