#include "os/workers.h"

#include "base/options.h"
#include "os/checker.h"
#include "os/lock.h"
#include "os/thread.h"

#include <sched.h>

#define DEFAULT_WORKERS_MAX 7
#define WORKERS_MAX 63

static tn_lock owner; /* held from enlisting to dismissal */
static pthread_t threads[WORKERS_MAX];
static size_t started_count;
static bool is_forked;

static tn_lock lock; /* guards the task */
static void (*task)(void *);
static void *task_argument;
static size_t vacancy_count;
static atomic_int round_number; /* workers sleep on it */
static atomic_int busy_count;
static atomic_bool is_retiring;

size_t tn_workers_allowed(void)
{
    static size_t core_count;
    /* ThreadSanitizer ends a child that starts a thread after a threaded fork. */
    if (TN_UNDER_TSAN && is_forked)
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

static void *serve(void *unused)
{
    for (;;) {
        tn_lock_acquire(&lock);
        int seen = atomic_load(&round_number);
        void (*work)(void *) = vacancy_count ? task : NULL;
        void *argument = task_argument;
        if (work) {
            vacancy_count--;
            atomic_fetch_add(&busy_count, 1);
        }
        tn_lock_release(&lock);
        if (work) {
            work(argument);
            if (atomic_fetch_sub(&busy_count, 1) == 1)
                tn_os_wake_all(&busy_count);
        }
        if (atomic_load(&is_retiring))
            return unused;
        tn_os_await_change(&round_number, seen);
    }
}

static void post(void (*work)(void *), void *argument, size_t count)
{
    tn_lock_acquire(&lock);
    task = work;
    task_argument = argument;
    vacancy_count = count;
    atomic_fetch_add(&round_number, count > 0);
    tn_lock_release(&lock);
}

bool tn_workers_enlist(void (*work)(void *), void *argument)
{
    size_t allowed = tn_workers_allowed();
    if (!allowed || !tn_lock_try(&owner))
        return false;
    while (started_count < allowed &&
           !tn_os_start_thread(&threads[started_count], "tenure-worker", serve, NULL))
        started_count++;
    if (!started_count) {
        tn_lock_release(&owner);
        return false;
    }
    post(work, argument, allowed);
    tn_os_wake_all(&round_number);
    return true;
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
    atomic_fetch_add(&round_number, 1);
    tn_os_wake_all(&round_number);
    for (size_t i = 0; i < started_count; i++)
        pthread_join(threads[i], NULL);
}

void tn_workers_forget(void)
{
    owner = lock = (tn_lock){0};
    started_count = vacancy_count = 0;
    atomic_store(&busy_count, 0);
    is_forked = true;
}
