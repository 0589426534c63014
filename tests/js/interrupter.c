#include "interrupter.h"

#include "support/thread.h"

#include <semaphore.h>
#include <unistd.h>

static sem_t has_started;
static unsigned chosen_delay_us;

static tn_js_value start(tn_js *js, const tn_js_arguments *arguments)
{
    (void)js, (void)arguments;
    sem_post(&has_started);
    return TN_JS_UNDEFINED;
}

static void *interrupt(void *js)
{
    sem_wait(&has_started);
    usleep(chosen_delay_us);
    tn_js_interrupt(js);
    return NULL;
}

pthread_t interrupt_after_start(tn_js *js, unsigned delay_us)
{
    REQUIRE(sem_init(&has_started, 0, 0) == 0);
    REQUIRE(tn_js_define_function(js, tn_js_global(js), "start", start));
    chosen_delay_us = delay_us;
    return thread_start(interrupt, js);
}
