#include "pool/account.h"

#include "pool/client.h"
#include "pool/pool.h"

const tn_account tn_unpaid_account = {.pool = &tn_system_pool};

tn_account tn_account_open(tn_pool *pool, tn_budget *budget, tn_part part)
{
    pool = pool ? pool : &tn_system_pool;
    if (pool->source == TN_SOURCE_CALLER)
        __atomic_fetch_add(&pool->account_count, 1, __ATOMIC_RELAXED);
    return (tn_account){.pool = pool, .budget = tn_budget_use(budget), .part = part};
}

void tn_account_close(const tn_account *account)
{
    tn_budget_let_go(account->budget);
    if (account->pool->source == TN_SOURCE_CALLER)
        __atomic_fetch_sub(&account->pool->account_count, 1, __ATOMIC_RELAXED);
}

static bool relieve(tn_budget *budget, size_t bytes, bool calls_handlers)
{
    const tn_budget *top = budget; /* the highest whose limit is in the way */
    while (top->parent && tn_budget_room(top->parent) < bytes)
        top = top->parent;
    tn_clients_trim(top);
    for (tn_budget *node = budget; calls_handlers && node && tn_budget_room(node) < bytes;
         node = node->parent)
        if (tn_budget_alert(node, bytes))
            tn_clients_trim(top); /* what it freed went to the caches */
    return tn_budget_room(budget) >= bytes;
}

bool tn_account_relieve(const tn_account *account, size_t bytes)
{
    return tn_budget_room(account->budget) < bytes && relieve(account->budget, bytes, true);
}

bool tn_account_charge(const tn_account *account, size_t bytes)
{
    return !tn_budget_charge(account->budget, NULL, account->part, bytes) ||
           (relieve(account->budget, bytes, !account->is_quiet) &&
            !tn_budget_charge(account->budget, NULL, account->part, bytes));
}

size_t tn_account_room(const tn_account *account)
{
    return tn_min(tn_budget_room(account->budget), tn_pool_room(account->pool));
}

size_t tn_account_ceiling(const tn_account *account)
{
    const tn_pool *pool = account->pool;
    size_t ceiling = tn_budget_ceiling(account->budget);
    return pool->end ? tn_min(ceiling, (size_t)(pool->end - pool->start)) : ceiling;
}
