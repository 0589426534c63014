#include "os/thread.h"

#include "base/attributes.h"
#include "os/fault.h"

#include <pthread.h>
#include <stdatomic.h>

static pthread_key_t exit_key;
static _Atomic(void (*)(void)) exit_callback; /* set after `exit_key` */
static TN_THREAD_LOCAL enum { UNWATCHED, WATCHED, GONE } state;

static void on_exit_of_thread(void *unused)
{
    (void)unused;
    state = GONE;
    atomic_load (&exit_callback)();
}

void tn_os_on_thread_exit(void (*callback)(void))
{
    if (!tn_fault_strikes(TN_CALL_THREAD) && pthread_key_create(&exit_key, on_exit_of_thread) == 0)
        atomic_store(&exit_callback, callback);
}

bool tn_os_watch_thread(void)
{
    if (state == UNWATCHED && atomic_load(&exit_callback)) {
        state = GONE; /* the answer for a malloc from inside pthread_setspecific */
        bool watched =
            !tn_fault_strikes(TN_CALL_THREAD) && pthread_setspecific(exit_key, &exit_key) == 0;
        state = watched ? WATCHED : UNWATCHED;
    }
    return state == WATCHED;
}
