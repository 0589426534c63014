/* The process's worker threads. They start when first wanted. They help one caller at a time as a
 * team, and otherwise take turns at jobs. */
#ifndef TN_OS_WORKERS_H
#define TN_OS_WORKERS_H

#include "base/list.h"

#include <stdatomic.h>

/* How many there may be: one fewer than TENURE_THREADS, which by default follows the cores. */
size_t tn_workers_allowed(void);

/* Starts the first, if need be. Returns whether there is one, and one is allowed. Calls malloc. */
bool tn_workers_start(void);

/* Has each worker call `task(argument)` once, soon or never, while the caller goes on. Returns
 * false if there is none or they are busy. Calls malloc. */
bool tn_workers_enlist(void (*task)(void *), void *argument);

/* Follows a successful tn_workers_enlist: lets no more begin, and waits for those that have. */
void tn_workers_dismiss(void);

/* Whether a team is waiting for more workers. */
bool tn_workers_are_enlisted(void);

/* Zeroed memory, with a step. One worker at a time runs it. */
typedef struct tn_job {
    tn_link link;
    bool (*step)(struct tn_job *job); /* is short, and returns whether to be called again */
    atomic_bool is_posted;
    atomic_int is_running;
} tn_job;

/* Has a step begin after this call, unless no worker can start. Calls malloc. */
void tn_workers_post(tn_job *job);

/* The same, and that step sees all that the caller has done. It takes a lock each time. */
void tn_workers_post_in_order(tn_job *job);

/* Waits for any step under way, after which there is no other. Nobody may be posting the job. */
void tn_workers_withdraw(tn_job *job);

/* In the child of a fork, which has no workers. Each job must be zeroed too. */
void tn_workers_forget(void);

/* Set in a child under ThreadSanitizer, which ends one that starts a thread after a threaded fork.
 */
extern TN_HIDDEN bool tn_workers_are_forbidden;

#endif
