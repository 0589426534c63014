/* What the options ask to have written, and when: at a heap's limit or its end, on the signal, and
 * at exit. */
#ifndef TN_INSPECT_ORDERS_H
#define TN_INSPECT_ORDERS_H

#include "base/options.h"
#include "pool/client.h"

extern const tn_client tn_inspect_client;

/* As tn_option_listener. Options from the environment wait for tn_orders_start. */
void tn_orders_hear(tn_option option, const char *text, char **entry);
void tn_orders_start(void);

/* Has the collector tell inspection of its pauses, its limits and its heaps' ends. */
void tn_observe_collector(void);

/* At exit. */
void tn_orders_finish(void);

/* ---- The signal (signal.c) ---- */

/* Has a thread call `answer` after each such signal. 0 lets go of the last one. */
void tn_signal_watch(int number, void (*answer)(void));

/* Waits for an answer that is under way, and allows no more. */
void tn_signal_finish(void);
void tn_signal_forked(void);

#endif
