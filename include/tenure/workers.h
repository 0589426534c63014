/* Background work, such as compiling, on the threads that the collector uses too.
 *
 * There are TENURE_THREADS less one of them, and each starts when it is first wanted. They take no
 * signals, and a step has at least 256 KiB of stack. */
#ifndef TENURE_WORKERS_H
#define TENURE_WORKERS_H

#include <tenure/base.h>

typedef struct tn_task tn_task;

/* Returns a task, or NULL with ENOMEM. `step` does up to some milliseconds of work, and returns
 * whether there is more. One thread at a time runs it, though not always the same one, and it sees
 * all that earlier steps did. No collection waits for a step. A fork does, so a step must not wait
 * for a thread that may fork, nor for a lock that is held across one. */
TN_API tn_task *tn_task_create(bool (*step)(void *context), void *context);

/* Has a step begin after this call, which sees all that the caller has done. Several posts may
 * share a step. Any thread, and a step too. Returns false if there is no worker, so that the caller
 * must do the work itself. In the child of a fork, a task rests until it is posted again. */
TN_API bool tn_task_post(tn_task *task);

/* Waits for any step under way, drops those to come, and frees `task`, which may be NULL. Not from
 * its own step, nor while another thread posts it. */
TN_API void tn_task_destroy(tn_task *task);

#endif
