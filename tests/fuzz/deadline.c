#include "fuzz.h"

#include <signal.h>
#include <sys/time.h>

static void (*volatile on_expiry)(void);

static void handle(int signal)
{
    (void)signal;
    on_expiry();
}

/* libFuzzer has the real-time timer. */
void deadline_set(long milliseconds, void (*expire)(void))
{
    if (!on_expiry) {
        struct sigaction action = {.sa_handler = handle, .sa_flags = SA_RESTART};
        REQUIRE(sigaction(SIGPROF, &action, NULL) == 0);
    }
    on_expiry = expire;
    struct itimerval timer = {.it_value = {milliseconds / 1000, milliseconds % 1000 * 1000}};
    REQUIRE(setitimer(ITIMER_PROF, &timer, NULL) == 0);
}

void deadline_clear(void)
{
    REQUIRE(setitimer(ITIMER_PROF, &(struct itimerval){0}, NULL) == 0);
}
