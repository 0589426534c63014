#ifndef TN_POOL_CLEANER_H
#define TN_POOL_CLEANER_H

#include <stdint.h>

uint64_t tn_cleaner_period_ns(void);

/* In the child of a fork, which has no cleaner's thread. */
void tn_cleaner_forget_thread(void);

#endif
