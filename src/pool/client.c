#include "pool/client.h"

#include "base/check.h"
#include "os/thread.h"
#include "os/workers.h"
#include "pool/cleaner.h"
#include "pool/pools.h"
#include "pool/task.h"

#include <pthread.h>

static const tn_client *const nobody[] = {NULL};
static const tn_client *const *_Atomic registered = nobody;

void tn_clients_trim(const tn_budget *within)
{
    for (const tn_client *const *client = registered; *client; client++)
        if ((*client)->trim)
            (*client)->trim(within);
}

void tn_clients_hollow(void)
{
    for (const tn_client *const *client = registered; *client; client++)
        if ((*client)->hollow)
            (*client)->hollow();
}

void tn_clients_prune(void)
{
    for (const tn_client *const *client = registered; *client; client++)
        if ((*client)->prune)
            (*client)->prune();
}

bool tn_clients_describe(const tn_span *span, const char *address, tn_text *text)
{
    for (const tn_client *const *client = registered; *client; client++)
        if ((*client)->describe && (*client)->describe(span, address, text))
            return true;
    return false;
}

static void exit_thread(void)
{
    for (const tn_client *const *client = registered; *client; client++)
        if ((*client)->thread_exit)
            (*client)->thread_exit();
}

static void freeze_all(bool frozen)
{
    tn_tasks_freeze(frozen);
    for (const tn_client *const *client = registered; *client; client++)
        if ((*client)->freeze)
            (*client)->freeze(frozen);
    tn_pools_freeze(frozen);
}

void tn_clients_freeze_first(void)
{
    const tn_client *first = *registered;
    tn_tasks_freeze(true);
    if (first && first->freeze)
        first->freeze(true);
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

static void after_fork_in_child(void)
{
    tn_cleaner_forget_thread();
    tn_workers_forget();
    tn_tasks_forget_workers();
    after_fork();
    for (const tn_client *const *client = registered; *client; client++)
        if ((*client)->forked)
            (*client)->forked();
}

TN_STARTUP void tn_clients_start(const tn_client *const *clients)
{
    registered = clients;
    tn_os_on_thread_exit(exit_thread);
    if (pthread_atfork(before_fork, after_fork, after_fork_in_child) != 0)
        tn_fatal("out of memory: cannot install the fork handlers");
}
