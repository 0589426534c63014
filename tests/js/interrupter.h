/* A thread that interrupts a running script. */
#ifndef TESTS_JS_INTERRUPTER_H
#define TESTS_JS_INTERRUPTER_H

#include <pthread.h>
#include <tenure/js.h>

/* Defines the global function `start`, and returns a thread that interrupts `js` `delay_us` after
 * the script has called it. One at a time. */
pthread_t interrupt_after_start(tn_js *js, unsigned delay_us);

#endif
