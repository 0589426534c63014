/* Starting threads, and hearing of their exits. */
#ifndef TN_OS_THREAD_H
#define TN_OS_THREAD_H

#include <pthread.h>
#include <stdbool.h>

/* Starts a thread that takes no signals. Returns 0 or an errno. Calls malloc. */
int tn_os_start_thread(pthread_t *thread, const char *name, void *(*run)(void *), void *argument);

/* Names the function that each watched thread calls as it exits. Once per process. */
void tn_os_on_thread_exit(void (*callback)(void));

/* Returns whether the calling thread will call that function, and so may keep caches. It will not
 * before tn_os_on_thread_exit, nor once it has called it. May call malloc. */
bool tn_os_watch_thread(void);

/* Has the calling thread call `callback`, in place of any earlier one, as it exits and after the
 * program's key destructors. Returns 0 or an errno. May call malloc. */
int tn_os_call_at_late_exit(void (*callback)(void));

/* A thread that is first watched in its last round of key destructors never makes that call. A
 * lifeline shows afterwards that it has gone. The caller serializes the calls on each. */
typedef struct tn_lifeline {
    pthread_mutex_t robust;
    bool is_held;
} tn_lifeline;

void tn_lifeline_hold(tn_lifeline *line);
void tn_lifeline_drop(tn_lifeline *line);

/* Returns whether the thread that held the line exited with it, and if so drops it. */
bool tn_lifeline_reap(tn_lifeline *line);

#endif
