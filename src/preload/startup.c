/* The drop-in is linked to be initialized before every other library. Its fork handlers are then
 * the innermost, so that other handlers can allocate. */
#include "base/attributes.h"
#include "os/lock.h"
#include "pool/client.h"
#include "preload/export.h"

#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

#ifdef __GLIBC__

/* That is also before glibc has set `environ`, to the value that every constructor is passed. */
__attribute__((constructor(101))) static void find_environment(int count, char **arguments,
                                                               char **environment)
{
    (void)count;
    (void)arguments;
    if (!environ)
        environ = environment;
}

/* NOLINTBEGIN(bugprone-reserved-identifier): glibc's, and recursive */
__attribute__((weak)) void _IO_list_lock(void);
__attribute__((weak)) void _IO_list_unlock(void);
__attribute__((weak)) void _IO_list_resetlock(void);
/* NOLINTEND(bugprone-reserved-identifier) */

static void lock_streams_at_fork(void)
{
    if (_IO_list_lock && _IO_list_unlock && _IO_list_resetlock)
        pthread_atfork(_IO_list_lock, _IO_list_unlock, _IO_list_resetlock);
}

#else

/* Stands for musl's lock on the list of streams, which is private. Only a flush of all streams
 * waits for one of them while it holds that. */
static tn_lock flush_lock;

/* In musl, fflush_unlocked is another name for fflush. */
TN_EXPORT int fflush(FILE *stream)
{
    if (stream)
        return fflush_unlocked(stream);
    tn_lock_acquire(&flush_lock);
    int result = fflush_unlocked(NULL);
    tn_lock_release(&flush_lock);
    return result;
}

static void forbid_flushes(void)
{
    tn_lock_freeze(&flush_lock, true);
}

static void allow_flushes(void)
{
    tn_lock_freeze(&flush_lock, false);
}

static void lock_streams_at_fork(void)
{
    pthread_atfork(forbid_flushes, allow_flushes, allow_flushes);
}

#endif

/* fork locks the list of streams after every handler has run, and a thread that holds that list
 * may be waiting for one that allocates. So the list is locked before Tenure's locks are, by a
 * handler registered after tn_impl_init's. The collector's locks come earlier still, since a
 * release hook may close a stream. */
__attribute__((constructor(103))) static void order_fork_after_streams(void)
{
    lock_streams_at_fork();
    pthread_atfork(tn_clients_freeze_first, NULL, NULL);
}
