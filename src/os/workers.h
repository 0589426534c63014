/* The process's worker threads. They start when first wanted, and help one caller at a time. */
#ifndef TN_OS_WORKERS_H
#define TN_OS_WORKERS_H

#include <stdbool.h>
#include <stddef.h>

/* How many there may be: one fewer than TENURE_THREADS, which by default follows the cores. */
size_t tn_workers_allowed(void);

/* Has each worker call `task(argument)` once, soon or never, while the caller goes on. Returns
 * false if there is none or they are busy. Calls malloc. */
bool tn_workers_enlist(void (*task)(void *), void *argument);

/* Follows a successful tn_workers_enlist: lets no more begin, and waits for those that have. */
void tn_workers_dismiss(void);

/* In the child of a fork, which has none. */
void tn_workers_forget(void);

#endif
