/* Background work, such as compiling, on the threads that the collector uses too. */
#ifndef TENURE_WORKERS_H
#define TENURE_WORKERS_H

#include <tenure/base.h>

typedef struct tn_task tn_task;

/* Returns a task, or NULL. `step` does a short piece of work, and returns whether there is more.
 * One thread at a time runs it. */
TN_API tn_task *tn_task_create(bool (*step)(void *context), void *context);

/* Has a step begin after this call. Returns false if there is no worker, so that the caller must
 * do the work itself. */
TN_API bool tn_task_post(tn_task *task);

/* Waits for any step under way, and frees `task`, which may be NULL. */
TN_API void tn_task_destroy(tn_task *task);

#endif
