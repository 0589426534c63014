#include "os/fault.h"

#include "base/attributes.h"

#include <stdatomic.h>

static atomic_uint armed_calls;
static atomic_long countdown; /* reaches 0 at the first failure */
static atomic_bool is_lasting;

void tn_fault_arm(unsigned calls, long nth, bool lasting)
{
    countdown = nth;
    is_lasting = lasting;
    armed_calls = calls;
}

bool tn_fault_disarm(void)
{
    return atomic_exchange(&armed_calls, 0) && countdown <= 0;
}

TN_STARTUP bool tn_fault_strikes(tn_call call)
{
    if (!(armed_calls & call))
        return false;
    long left = --countdown;
    return left == 0 || (left < 0 && is_lasting);
}
