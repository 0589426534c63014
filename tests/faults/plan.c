#include "plan.h"

#include <stdatomic.h>

#include "pool/account.h"

static plan current;
static atomic_bool is_on;
static atomic_long call_count;
static atomic_uint struck;

void plan_start(plan wanted)
{
    current = wanted;
    call_count = 0;
    struck = 0;
    is_on = true;
}

void plan_pause(bool is_paused)
{
    is_on = !is_paused;
}

bool plan_strikes(unsigned kind)
{
    if (!is_on || !(kind & current.kinds))
        return false;
    bool strikes = ++call_count == current.nth || (current.sequel == EVERY_KIND && struck) ||
                   (current.sequel == THE_SAME_KIND && struck & kind);
    if (strikes)
        struck |= kind;
    if (strikes && current.instead)
        current.instead();
    return strikes && !current.instead;
}

unsigned plan_struck(void)
{
    return struck;
}

WRAP(tn_fault_strikes);
bool __wrap_tn_fault_strikes(tn_call call)
{
    return plan_strikes(call);
}

/* This fails outright. A failure of the budget's charge inside it is relieved and tried again. */
WRAP(tn_account_charge);
bool __wrap_tn_account_charge(const tn_account *account, size_t bytes)
{
    return !plan_strikes(FAULT_CHARGE) && __real_tn_account_charge(account, bytes);
}
