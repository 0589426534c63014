/* Running a scenario's work on each kind of pool. */
#ifndef TESTS_FAULTS_POOLS_H
#define TESTS_FAULTS_POOLS_H

#include <tenure/tenure.h>

#include "sweep.h"

/* It leaves nothing charged to `budget`. */
typedef void pool_user(tn_pool *pool, tn_budget *budget);

static inline void use_under_a_budget(pool_user *use, tn_pool *pool)
{
    tn_budget *budget;
    if (!granted(budget = tn_budget_create(&(tn_budget_options){.limit_bytes = 8 * MIB})))
        return;
    use(pool, budget);
    REQUIRE(tn_usage_read(budget).total.bytes == 0);
    tn_budget_destroy(budget);
}

static inline void use_on_each_pool(pool_user *use)
{
    static char memory[3 * MIB];
    use_under_a_budget(use, NULL);
    tn_pool *lent;
    if (granted(lent = tn_pool_create(memory, sizeof memory)))
        use_under_a_budget(use, lent);
    tn_pool_destroy(lent);
    use_under_a_budget(use, tn_cage_of(TN_KIND_VALUE)->pool); /* the system's, with no cage */
}

#endif
