/* The drop-in is linked to be initialized before every other library. Its fork handlers are then
 * the innermost, so that other handlers can allocate. */
#include "base/attributes.h"
#include "pool/client.h"

#include <pthread.h>
#include <unistd.h>

/* That is also before glibc has set `environ`, to the value that every constructor is passed. musl
 * sets it first, and passes nothing. */
#ifdef __GLIBC__
__attribute__((constructor(101))) static void find_environment(int count, char **arguments,
                                                               char **environment)
{
    (void)count;
    (void)arguments;
    if (!environ)
        environ = environment;
}
#endif

/* NOLINTBEGIN(bugprone-reserved-identifier): glibc's, and recursive */
__attribute__((weak)) void _IO_list_lock(void);
__attribute__((weak)) void _IO_list_unlock(void);
__attribute__((weak)) void _IO_list_resetlock(void);
/* NOLINTEND(bugprone-reserved-identifier) */

/* fork locks the list of streams after every handler has run, and a thread that holds that list
 * may be waiting for one that allocates. So the list is locked before Tenure's locks are, by a
 * handler registered after tn_impl_init's. The collector's locks come earlier still, since a
 * release hook may close a stream. */
__attribute__((constructor(103))) static void order_fork_after_streams(void)
{
    if (_IO_list_lock && _IO_list_unlock && _IO_list_resetlock)
        pthread_atfork(_IO_list_lock, _IO_list_unlock, _IO_list_resetlock);
    pthread_atfork(tn_clients_freeze_first, NULL, NULL);
}
