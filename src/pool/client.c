#include "pool/client.h"

#include "base/check.h"
#include "os/thread.h"
#include "pool/metadata.h"
#include "pool/pool.h"

#include <pthread.h>

static const tn_client *const nobody[] = {NULL};
static const tn_client *const *_Atomic registered = nobody;

void tn_clients_trim(void)
{
    for (const tn_client *const *client = registered; *client; client++)
        if ((*client)->trim)
            (*client)->trim();
}

static void exit_thread(void)
{
    for (const tn_client *const *client = registered; *client; client++)
        if ((*client)->thread_exit)
            (*client)->thread_exit();
}

static void freeze_all(bool frozen)
{
    for (const tn_client *const *client = registered; *client; client++)
        if ((*client)->freeze)
            (*client)->freeze(frozen);
    tn_metadata_freeze(frozen);
    tn_lock_freeze(&tn_system_pool.lock, frozen);
}

/* Two threads may fork at once. The second waits here, holding nothing, so that its child cannot
 * inherit a lock that the first has yet to release. */
static tn_lock fork_lock;

static void before_fork(void)
{
    tn_lock_acquire(&fork_lock);
    freeze_all(true);
}

/* What other threads had in hand is lost to the child, but is never half on a list. */
static void after_fork(void)
{
    freeze_all(false);
    tn_lock_release(&fork_lock);
}

void tn_clients_start(const tn_client *const *clients)
{
    registered = clients;
    tn_os_on_thread_exit(exit_thread);
    if (pthread_atfork(before_fork, after_fork, after_fork) != 0)
        tn_fatal("out of memory: cannot install the fork handlers");
}
