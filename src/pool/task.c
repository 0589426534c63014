/* A task is a job for the workers, whose steps pass through a gate that a fork shuts. */
#include "pool/task.h"

#include <tenure/workers.h>

#include "base/check.h"
#include "os/workers.h"
#include "pool/metadata.h"

#include <errno.h>

struct tn_task {
    tn_job job;
    tn_link link;
    bool (*step)(void *context);
    void *context;
    atomic_bool is_ending;
};

static tn_lock gate;
static atomic_int step_count, fork_count; /* steps under way, and forks that sleep on them */
static TN_THREAD_LOCAL int own_step_count;

static tn_lock lock; /* guards the list */
static tn_list tasks;

static bool take_step(tn_job *job)
{
    tn_task *task = TN_CONTAINER_OF(job, tn_task, job);
    if (atomic_load(&task->is_ending))
        return false;
    tn_lock_acquire(&gate);
    atomic_fetch_add(&step_count, 1);
    tn_lock_release(&gate);
    own_step_count = 1;
    bool wants_more = task->step(task->context);
    own_step_count = 0;
    atomic_fetch_sub(&step_count, 1);
    if (atomic_load(&fork_count))
        tn_os_wake_all(&step_count);
    return wants_more;
}

tn_task *tn_task_create(bool (*step)(void *context), void *context)
{
    tn_task *task = tn_metadata_alloc(&tn_unpaid_account, sizeof *task);
    if (!task)
        return tn_fail(ENOMEM);
    *task = (tn_task){.job = {.step = take_step}, .step = step, .context = context};
    tn_lock_acquire(&lock);
    tn_list_push(&tasks, &task->link);
    tn_lock_release(&lock);
    return task;
}

bool tn_task_post(tn_task *task)
{
    if (!tn_workers_start())
        return false;
    tn_workers_post_in_order(&task->job);
    return true;
}

void tn_task_destroy(tn_task *task)
{
    if (!task)
        return;
    atomic_store(&task->is_ending, true);
    tn_workers_withdraw(&task->job);
    tn_lock_acquire(&lock);
    tn_list_remove(&tasks, &task->link);
    tn_lock_release(&lock);
    tn_metadata_free(&tn_unpaid_account, task, sizeof *task);
}

void tn_tasks_freeze(bool frozen)
{
    tn_lock_freeze(&gate, frozen);
    for (int count; frozen && (count = atomic_load(&step_count)) > own_step_count;)
        tn_os_await_counted(&step_count, count, &fork_count);
    tn_lock_freeze(&lock, frozen);
}

void tn_tasks_forget_workers(void)
{
    TN_LIST_EACH (link, &tasks)
        TN_CONTAINER_OF(link, tn_task, link)->job = (tn_job){.step = take_step};
}
