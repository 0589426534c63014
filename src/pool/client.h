/* The pool's clients are the heaps above it. Each gives it one table of calls. */
#ifndef TN_POOL_CLIENT_H
#define TN_POOL_CLIENT_H

#include <stdbool.h>

/* Any call may be NULL. */
typedef struct tn_client {
    /* Gives the pool what the shared caches and the calling thread's hold. */
    void (*trim)(void);
    /* Gives up the caches of the calling thread, which tn_os_watch_thread accepted. */
    void (*thread_exit)(void);
    /* Takes all the client's locks before a fork, or releases them after it, on both sides. */
    void (*freeze)(bool frozen);
} tn_client;

/* Starts telling `clients`, a list that ends in NULL and lasts for ever, of forks and of threads'
 * exits. Once per process. Their locks are taken in the order of the list. */
void tn_clients_start(const tn_client *const *clients);

void tn_clients_trim(void);

#endif
