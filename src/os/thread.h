/* Hearing of a thread's exit. */
#ifndef TN_OS_THREAD_H
#define TN_OS_THREAD_H

#include <stdbool.h>

/* Names the function that each watched thread calls as it exits. Once per process. */
void tn_os_on_thread_exit(void (*callback)(void));

/* Returns whether the calling thread will call that function, and so may keep caches. It will not
 * before tn_os_on_thread_exit, nor once it has called it. May call malloc. */
bool tn_os_watch_thread(void);

#endif
