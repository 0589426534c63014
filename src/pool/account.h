/* An account says where a holder's memory comes from, and who pays for it. */
#ifndef TN_POOL_ACCOUNT_H
#define TN_POOL_ACCOUNT_H

#include "pool/budget.h"

typedef struct tn_account {
    tn_pool *pool;
    tn_budget *budget; /* or NULL, for nobody */
    tn_part part;
    bool is_quiet; /* its holder allocates under a lock, so a limit calls no handler */
} tn_account;

/* On the system pool. */
extern TN_HIDDEN const tn_account tn_unpaid_account;

/* Opens an account from a program's options, where NULL means the process's own. Its pool and its
 * budget last until it is closed. */
tn_account tn_account_open(tn_pool *pool, tn_budget *budget, tn_part part);
void tn_account_close(const tn_account *account);

/* At a limit, drops the caches and calls the handlers before it gives up. The caller holds none of
 * the locks that dropping caches takes. */
bool tn_account_charge(const tn_account *account, size_t bytes);

/* Does the same to make room for `bytes`, without charging them, also for a quiet account. Returns
 * whether a limit was in the way and no longer is. */
bool tn_account_relieve(const tn_account *account, size_t bytes);

static inline void tn_account_refund(const tn_account *account, size_t bytes)
{
    tn_budget_refund(account->budget, NULL, account->part, bytes);
}

static inline void tn_account_note_peak(const tn_account *account)
{
    tn_budget_note_peak(account->budget, account->part);
}

/* About the most that the account could take now, and ever; SIZE_MAX when nothing limits it. */
size_t tn_account_room(const tn_account *account);
size_t tn_account_ceiling(const tn_account *account);

#endif
