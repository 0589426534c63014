/* Fault injection: every request that this layer makes of the system asks here first. */
#ifndef TN_OS_FAULT_H
#define TN_OS_FAULT_H

#include <stdbool.h>

typedef enum tn_call {
    TN_CALL_MAP = 1 << 0,
    TN_CALL_UNMAP = 1 << 1,
    TN_CALL_REMAP = 1 << 2,
    TN_CALL_DISCARD = 1 << 3,
    TN_CALL_ADVISE = 1 << 4,
    TN_CALL_PROBE = 1 << 5,
    TN_CALL_THREAD = 1 << 6, /* threads, their keys and their stacks' bounds */
    TN_CALL_WAIT = 1 << 7,
    TN_CALL_PROTECT = 1 << 8,
    TN_CALL_ANY = (1 << 9) - 1
} tn_call;

/* Makes the `nth` of the coming `calls` fail, counting from 1, and if `lasting` all after it. */
void tn_fault_arm(unsigned calls, long nth, bool lasting);

/* Lets every call through again. Returns whether one failed since tn_fault_arm. */
bool tn_fault_disarm(void);

/* Returns whether this call is to fail. */
bool tn_fault_strikes(tn_call call);

#endif
