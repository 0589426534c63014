/* What a fork does to the tasks of workers.h. */
#ifndef TN_POOL_TASK_H
#define TN_POOL_TASK_H

#include <stdbool.h>

/* Waits for the steps under way and lets no more begin; or lets them again. Since a step may take
 * any of Tenure's locks, this comes before all of them. */
void tn_tasks_freeze(bool frozen);

/* In the child, which has no workers. */
void tn_tasks_forget_workers(void);

#endif
