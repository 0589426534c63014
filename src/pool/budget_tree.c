/* Making and ending budgets, and calling their handlers. */
#include "pool/budget.h"

#include "base/check.h"
#include "base/sized.h"
#include "pool/metadata.h"
#include "pool/pool.h"

#include <errno.h>

static tn_lock lock;

static tn_budget *budget_of(tn_link *link)
{
    return TN_CONTAINER_OF(link, tn_budget, link);
}

tn_budget *tn_budget_use(tn_budget *budget)
{
    budget = tn_budget_or_root(budget);
    if (TN_PEEK(budget->use_count))
        __atomic_fetch_add(&budget->use_count, 1, __ATOMIC_RELAXED);
    return budget;
}

void tn_budget_join(tn_budget *budget)
{
    tn_budget_use(budget->parent);
    tn_lock_acquire(&lock);
    tn_list_append(&budget->parent->children, &budget->link);
    tn_lock_release(&lock);
}

static void unlist(tn_budget *budget)
{
    tn_lock_acquire(&lock);
    tn_list_remove(&budget->parent->children, &budget->link);
    tn_lock_release(&lock);
}

void tn_budget_let_go(tn_budget *budget)
{
    /* Acquire and release: whoever frees it has seen every other user finish. */
    while (TN_PEEK(budget->use_count) &&
           !__atomic_sub_fetch(&budget->use_count, 1, __ATOMIC_ACQ_REL)) {
        tn_budget *parent = budget->parent;
        unlist(budget);
        tn_metadata_free(&tn_unpaid_account, budget, sizeof *budget);
        budget = parent;
    }
}

void tn_budget_leave(tn_budget *budget)
{
    unlist(budget);
    tn_budget_let_go(budget->parent);
}

tn_budget *tn_impl_budget_create(const tn_budget_options *given, size_t given_size)
{
    tn_budget_options options;
    tn_copy_sized(&options, sizeof options, given, given_size);
    tn_budget *budget = tn_metadata_alloc(&tn_unpaid_account, sizeof *budget);
    if (!budget)
        return tn_fail(ENOMEM);
    *budget = (tn_budget){.parent = tn_budget_or_root(options.parent),
                          .limit_bytes = options.limit_bytes,
                          .use_count = 1,
                          .name = tn_name_make(options.name, "unnamed")};
    tn_budget_join(budget);
    return budget;
}

void tn_budget_destroy(tn_budget *budget)
{
    if (!budget)
        return;
    if (!TN_PEEK(budget->use_count))
        tn_fatal("tn_budget_destroy: \"%s\" is not from tn_budget_create", budget->name.text);
    if (budget->is_given_up) /* it would lose the count of a heap that is still charged to it */
        tn_fatal("tn_budget_destroy: \"%s\" was already destroyed", budget->name.text);
    budget->is_given_up = true;
    tn_budget_on_pressure(budget, NULL, NULL);
    tn_budget_let_go(budget);
}

void tn_budget_on_pressure(tn_budget *budget, tn_pressure_handler *handler, void *context)
{
    budget = tn_budget_or_root(budget);
    tn_lock_acquire(&lock);
    budget->handler = handler;
    budget->context = context;
    tn_lock_release(&lock);
}

bool tn_budget_alert(tn_budget *budget, size_t size)
{
    static TN_THREAD_LOCAL bool is_in_handler;
    tn_lock_acquire(&lock);
    tn_pressure_handler *handler = budget->handler;
    void *context = budget->context;
    tn_lock_release(&lock);
    if (!handler || is_in_handler)
        return false;
    int saved_errno = errno;
    is_in_handler = true;
    handler(budget == &tn_root_budget ? NULL : budget, size, context);
    is_in_handler = false;
    errno = saved_errno;
    return true;
}

void tn_budgets_visit(void (*visit)(const tn_budget *budget, unsigned depth, void *context),
                      void *context)
{
    tn_lock_acquire(&lock);
    unsigned depth = 0;
    for (const tn_budget *budget = &tn_root_budget; budget;) {
        visit(budget, depth, context);
        if (budget->children.first) {
            budget = budget_of(budget->children.first);
            depth++;
            continue;
        }
        for (; budget && !budget->link.next; budget = budget->parent)
            depth--;
        budget = budget ? budget_of(budget->link.next) : NULL;
    }
    tn_lock_release(&lock);
}

void tn_budgets_freeze(bool frozen)
{
    tn_lock_freeze(&lock, frozen);
}
