#ifndef TN_POOL_CLEANER_H
#define TN_POOL_CLEANER_H

/* In the child of a fork, which has no cleaner's thread. */
void tn_cleaner_forget_thread(void);

#endif
