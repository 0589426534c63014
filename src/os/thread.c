#include "os/thread.h"

#include "base/attributes.h"
#include "os/fault.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdatomic.h>

/* Far more than a task is promised, since libc takes all thread-local storage from the stack. */
#define STACK_MIN_BYTES ((size_t)2 << 20)

static pthread_key_t exit_key;
static _Atomic(void (*)(void)) exit_callback; /* set after `exit_key` */
static TN_THREAD_LOCAL enum { UNWATCHED, WATCHED, GONE } state;

int tn_os_start_thread(pthread_t *thread, const char *name, void *(*run)(void *), void *argument)
{
    if (tn_fault_strikes(TN_CALL_THREAD))
        return EAGAIN;
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pthread_attr_t attributes;
    size_t stack_bytes = 0;
    pthread_attr_init(&attributes);
    pthread_attr_getstacksize(&attributes, &stack_bytes);
    if (stack_bytes < STACK_MIN_BYTES)
        pthread_attr_setstacksize(&attributes, STACK_MIN_BYTES);
    int error = pthread_create(thread, &attributes, run, argument);
    pthread_attr_destroy(&attributes);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (!error)
        pthread_setname_np(*thread, name);
    return error;
}

static void on_exit_of_thread(void *unused)
{
    (void)unused;
    state = GONE;
    atomic_load (&exit_callback)();
}

TN_STARTUP void tn_os_on_thread_exit(void (*callback)(void))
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

static pthread_key_t late_key;
static int late_key_error;
static TN_THREAD_LOCAL void (*late_callback)(void);

/* Sanitizers take the last round for themselves. */
static void on_late_exit(void *round)
{
    if ((uintptr_t)round >= PTHREAD_DESTRUCTOR_ITERATIONS - 1 ||
        pthread_setspecific(late_key, (char *)round + 1) != 0)
        late_callback();
}

static void create_late_key(void)
{
    late_key_error = pthread_key_create(&late_key, on_late_exit);
}

int tn_os_call_at_late_exit(void (*callback)(void))
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (tn_fault_strikes(TN_CALL_THREAD))
        return ENOMEM;
    pthread_once(&once, create_late_key);
    late_callback = callback;
    if (late_key_error || pthread_getspecific(late_key))
        return late_key_error;
    return pthread_setspecific(late_key, (void *)1);
}

/* ThreadSanitizer takes a mutex that outlives its holder for a fault, so it never sees one held. */
void tn_lifeline_hold(tn_lifeline *line)
{
    pthread_mutexattr_t attributes;
    pthread_mutexattr_init(&attributes);
    pthread_mutexattr_setrobust(&attributes, PTHREAD_MUTEX_ROBUST);
    line->is_held = !TN_UNDER_TSAN && pthread_mutex_init(&line->robust, &attributes) == 0 &&
                    pthread_mutex_trylock(&line->robust) == 0;
}

void tn_lifeline_drop(tn_lifeline *line)
{
    if (line->is_held)
        pthread_mutex_unlock(&line->robust); /* fails, harmlessly, if it was held before a fork */
    line->is_held = false;
}

bool tn_lifeline_reap(tn_lifeline *line)
{
    if (!line->is_held || pthread_mutex_trylock(&line->robust) != EOWNERDEAD)
        return false;
    tn_lifeline_drop(line);
    return true;
}
