/* A handler may take no lock, so it only wakes a thread, which does the writing. */
#include "inspect/orders.h"

#include "gc/mutator.h"
#include "os/thread.h"

#include <signal.h>

static void (*answer_signal)(void);
static int watched;
static struct sigaction earlier_action;
static bool has_thread;
static atomic_int received_count;
static tn_lock answer_lock;

static void receive(int number)
{
    (void)number;
    atomic_fetch_add(&received_count, 1);
    tn_os_wake_all(&received_count);
}

static void *serve(void *unused)
{
    for (int answered_count = 0;;) {
        tn_os_await_change(&received_count, answered_count);
        answered_count = atomic_load(&received_count);
        tn_lock_acquire(&answer_lock);
        answer_signal();
        tn_lock_release(&answer_lock);
    }
    return unused;
}

static void start_thread(void)
{
    pthread_t thread;
    int error = tn_os_start_thread(&thread, "tenure-report", serve, NULL);
    has_thread = !error;
    if (error)
        tn_message("ignoring TENURE_REPORT_SIGNAL: cannot start a thread (errno %d)", error);
}

void tn_signal_watch(int number, void (*answer)(void))
{
    if (watched)
        sigaction(watched, &earlier_action, NULL);
    watched = number;
    if (!number)
        return;
    sigaction(number, &(struct sigaction){.sa_handler = receive, .sa_flags = SA_RESTART},
              &earlier_action);
    if (!has_thread) {
        answer_signal = answer;
        start_thread();
    }
}

static void take_answer_lock(void *unused)
{
    (void)unused;
    tn_lock_acquire(&answer_lock);
}

/* The answer may be waiting to stop this thread. */
void tn_signal_finish(void)
{
    if (has_thread && gc_thread_may_stop())
        gc_wait_parked(take_answer_lock, NULL);
}

void tn_signal_forked(void)
{
    answer_lock = (tn_lock){0};
    atomic_store(&received_count, 0);
    has_thread = false;
    if (watched)
        start_thread();
}
