/* Interrupting a script from outside: by a timer's signal, so that no thread is needed, or by
 * Ctrl-C. Neither signal restarts a system call, so a wait for input ends too. */
#include "shell.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/time.h>

/* The timer repeats, in case its signal came just before a wait began. */
enum { REPEAT_US = 10000 };

static tn_js *volatile target;
static volatile sig_atomic_t has_timed_out, has_control_c;
static bool is_timing;

static void interrupt(int signal_number)
{
    if (signal_number == SIGALRM)
        has_timed_out = true;
    else
        has_control_c = true;
    tn_js_interrupt(target);
}

static void interrupt_on(tn_js *js, int signal_number)
{
    target = js;
    sigaction(signal_number, &(struct sigaction){.sa_handler = interrupt}, NULL);
}

void timeout_start(tn_js *js)
{
    double seconds = shell_of(js)->options.timeout_seconds;
    if (seconds <= 0)
        return;
    int64_t us = (int64_t)(seconds * 1e6) + 1;
    has_timed_out = false;
    is_timing = true;
    interrupt_on(js, SIGALRM);
    setitimer(ITIMER_REAL,
              &(struct itimerval){.it_value = {us / 1000000, us % 1000000},
                                  .it_interval = {0, REPEAT_US}},
              NULL);
}

bool timeout_stop(void)
{
    if (!is_timing)
        return false;
    is_timing = false;
    setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL);
    return has_timed_out;
}

void interrupt_on_control_c(tn_js *js)
{
    has_control_c = false;
    interrupt_on(js, SIGINT);
}

typedef struct waiting {
    int descriptor;
    int64_t ns;
    int ready;
} waiting;

/* The signal is held from the test until ppoll, or one that came between would be missed. */
static void *wait_blocked(void *context)
{
    waiting *wait = context;
    sigset_t held, usual;
    sigemptyset(&held);
    sigaddset(&held, SIGINT);
    sigprocmask(SIG_BLOCK, &held, &usual);
    struct timespec time = {wait->ns / 1000000000, wait->ns % 1000000000};
    wait->ready = has_control_c ? -1
                                : ppoll(&(struct pollfd){.fd = wait->descriptor, .events = POLLIN},
                                        1, wait->ns < 0 ? NULL : &time, &usual);
    if (wait->ready < 0 && !has_control_c && errno == EINTR)
        wait->ready = 0;
    sigprocmask(SIG_SETMASK, &usual, NULL);
    return NULL;
}

int wait_for(tn_js *js, int descriptor, int64_t ns)
{
    waiting wait = {descriptor, ns, 0};
    tn_gc_blocking(mutator_of(js), wait_blocked, &wait);
    return wait.ready;
}
