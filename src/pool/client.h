/* The pool's clients are the heaps above it. Each gives it one table of calls. */
#ifndef TN_POOL_CLIENT_H
#define TN_POOL_CLIENT_H

#include "base/text.h"
#include "pool/budget.h"
#include "pool/span.h"

/* Any call may be NULL. */
typedef struct tn_client {
    /* Gives the pools what the shared caches and the calling thread's hold, of the memory that is
     * charged to `within` or below. */
    void (*trim)(const tn_budget *within);
    /* Follows that for tn_trim: gives the system the free pages inside the spans that it keeps. */
    void (*hollow)(void);
    /* The cleaner's call: gives the pool what the shared caches hold beyond a few. */
    void (*prune)(void);
    /* Gives up the caches of the calling thread, which tn_os_watch_thread accepted. */
    void (*thread_exit)(void);
    /* Takes all the client's locks before a fork, or releases them after it, on both sides. */
    void (*freeze)(bool frozen);
    /* Follows that in the child, which has only the calling thread. */
    void (*forked)(void);
    /* Adds what `address` is, if it is the client's, and returns whether. `span` holds the address,
     * or is NULL. Takes no lock. */
    bool (*describe)(const tn_span *span, const char *address, tn_text *text);
} tn_client;

/* Starts telling `clients`, a list that ends in NULL and lasts for ever, of forks and of threads'
 * exits. Once per process. Their locks are taken in the order of the list. */
void tn_clients_start(const tn_client *const *clients);

/* For a fork handler that runs before the pool's: stops the tasks and takes the first client's
 * locks early. The pool's handlers release them. */
void tn_clients_freeze_first(void);

void tn_clients_trim(const tn_budget *within);
void tn_clients_hollow(void);
void tn_clients_prune(void);
bool tn_clients_describe(const tn_span *span, const char *address, tn_text *text);

#endif
