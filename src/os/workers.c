#include "os/workers.h"

#include "base/options.h"
#include "os/checker.h"
#include "os/lock.h"
#include "os/thread.h"

#include <sched.h>

#define DEFAULT_WORKERS_MAX 7
#define WORKERS_MAX 63
#define AWAITED 2 /* in a job's `is_running` */

static tn_lock owner; /* held from enlisting to dismissal */
static pthread_t threads[WORKERS_MAX];
static size_t started_count;
bool tn_workers_are_forbidden;

static tn_lock lock; /* guards the task and the jobs */
static tn_list jobs; /* that are posted and not running */
static size_t running_job_count;
static void (*task)(void *);
static void *task_argument;
static size_t vacancy_count;
static atomic_int round_number; /* workers sleep on it */
static atomic_int sleeper_count;
static atomic_int busy_count;
static atomic_bool is_retiring;

size_t tn_workers_allowed(void)
{
    static size_t core_count;
    if (tn_workers_are_forbidden)
        return 0;
    size_t wanted = tn_option_get(TN_OPTION_THREADS);
    if (wanted)
        return tn_min(wanted - 1, WORKERS_MAX);
    if (!TN_PEEK(core_count)) {
        cpu_set_t cores;
        bool is_known = sched_getaffinity(0, sizeof cores, &cores) == 0;
        TN_POKE(core_count, is_known ? (size_t)CPU_COUNT(&cores) : DEFAULT_WORKERS_MAX + 1);
    }
    return tn_min(TN_PEEK(core_count) - 1, DEFAULT_WORKERS_MAX);
}

/* These two are called with the lock, and let go of it meanwhile. */
static void join_team(void)
{
    void (*work)(void *) = task;
    void *argument = task_argument;
    TN_POKE(vacancy_count, vacancy_count - 1);
    atomic_fetch_add(&busy_count, 1);
    tn_lock_release(&lock);
    work(argument);
    if (atomic_fetch_sub(&busy_count, 1) == 1)
        tn_os_wake_all(&busy_count);
    tn_lock_acquire(&lock);
}

static void run_job(tn_job *job)
{
    atomic_store(&job->is_posted, false);
    atomic_store(&job->is_running, true);
    running_job_count++;
    tn_lock_release(&lock);
    bool wants_more = job->step(job);
    tn_lock_acquire(&lock);
    running_job_count--;
    if (wants_more)
        atomic_store(&job->is_posted, true);
    if (atomic_load(&job->is_posted))
        tn_list_append(&jobs, &job->link);
    if (atomic_exchange(&job->is_running, false) == AWAITED)
        tn_os_wake_all(&job->is_running);
}

static void await_news(int seen)
{
    tn_lock_release(&lock);
    tn_os_await_counted(&round_number, seen, &sleeper_count);
    tn_lock_acquire(&lock);
}

static void *serve(void *unused)
{
    tn_lock_acquire(&lock);
    for (int seen; seen = atomic_load(&round_number), !atomic_load(&is_retiring);) {
        if (vacancy_count)
            join_team();
        else if (jobs.first)
            run_job((tn_job *)tn_list_pop(&jobs));
        else
            await_news(seen);
    }
    tn_lock_release(&lock);
    return unused;
}

static void announce(void (*wake)(atomic_int *))
{
    atomic_fetch_add(&round_number, 1);
    if (atomic_load(&sleeper_count))
        wake(&round_number);
}

static void post(void (*work)(void *), void *argument, size_t count)
{
    tn_lock_acquire(&lock);
    task = work;
    task_argument = argument;
    TN_POKE(vacancy_count, count);
    tn_lock_release(&lock);
}

/* Needs `owner`. */
static void start_up_to(size_t count)
{
    while (started_count < count &&
           !tn_os_start_thread(&threads[started_count], "tenure-worker", serve, NULL))
        TN_POKE(started_count, started_count + 1);
}

/* While there is no worker, `owner` is held only to start one. */
bool tn_workers_start(void)
{
    if (!tn_workers_allowed())
        return false;
    while (!TN_PEEK(started_count) && !atomic_load(&is_retiring)) {
        if (tn_lock_try(&owner)) {
            start_up_to(1);
            tn_lock_release(&owner);
            break;
        }
        sched_yield();
    }
    return TN_PEEK(started_count) && !atomic_load(&is_retiring);
}

bool tn_workers_enlist(void (*work)(void *), void *argument)
{
    size_t allowed = tn_workers_allowed();
    if (!allowed || !tn_lock_try(&owner))
        return false;
    start_up_to(allowed);
    if (!started_count) {
        tn_lock_release(&owner);
        return false;
    }
    post(work, argument, tn_min(allowed, started_count));
    announce(tn_os_wake_all);
    return true;
}

bool tn_workers_are_enlisted(void)
{
    return TN_PEEK(vacancy_count) > 0;
}

/* A step that is just beginning may miss the caller's latest stores, and so find nothing to do. */
void tn_workers_post(tn_job *job)
{
    if (!atomic_load(&job->is_posted))
        tn_workers_post_in_order(job);
}

void tn_workers_post_in_order(tn_job *job)
{
    tn_lock_acquire(&lock);
    bool is_new = !atomic_exchange(&job->is_posted, true) && !atomic_load(&job->is_running);
    if (is_new)
        tn_list_append(&jobs, &job->link);
    size_t wanted_count = tn_min(running_job_count + 1, tn_workers_allowed());
    tn_lock_release(&lock);
    if (!is_new)
        return;
    if (TN_PEEK(started_count) < wanted_count && tn_lock_try(&owner)) {
        start_up_to(wanted_count);
        tn_lock_release(&owner);
    }
    announce(tn_os_wake_one);
}

void tn_workers_withdraw(tn_job *job)
{
    tn_lock_acquire(&lock);
    while (atomic_load(&job->is_running)) {
        atomic_store(&job->is_running, AWAITED);
        tn_lock_release(&lock);
        tn_os_await_change(&job->is_running, AWAITED);
        tn_lock_acquire(&lock);
    }
    if (atomic_exchange(&job->is_posted, false))
        tn_list_remove(&jobs, &job->link);
    tn_lock_release(&lock);
}

void tn_workers_dismiss(void)
{
    post(NULL, NULL, 0);
    for (int count; (count = atomic_load(&busy_count));)
        tn_os_await_change(&busy_count, count);
    tn_lock_release(&owner);
}

/* Valgrind reports a leak for each thread that outlives the program. `owner` stays held. */
__attribute__((destructor)) static void retire(void)
{
    if (!tn_checker_is_present || !tn_lock_try(&owner))
        return;
    atomic_store(&is_retiring, true);
    announce(tn_os_wake_all);
    for (size_t i = 0; i < started_count; i++)
        pthread_join(threads[i], NULL);
}

void tn_workers_forget(void)
{
    owner = lock = (tn_lock){0};
    jobs = (tn_list){0};
    started_count = vacancy_count = running_job_count = 0;
    atomic_store(&sleeper_count, 0);
    atomic_store(&busy_count, 0);
    tn_workers_are_forbidden = TN_UNDER_TSAN;
}
