/* Finding every word that a thread's C code may be holding. */
#ifndef TN_OS_STACK_H
#define TN_OS_STACK_H

#include <stdint.h>

typedef struct tn_stack {
    const char *low, *high; /* its bounds */
    const char *top;        /* the lowest byte in use; set while the stack is frozen */
    void *fake_frames;      /* where AddressSanitizer keeps its locals, or NULL */
} tn_stack;

/* Finds the bounds of the calling thread's stack. Returns 0 or an errno. Calls malloc. */
int tn_os_stack_find(tn_stack *stack);

/* Saves the caller's registers on `stack` and calls `work`, whose own frames lie below `top`. */
void tn_os_stack_freeze(tn_stack *stack, void (*work)(void *), void *argument);

/* Calls `visit` with each word of a frozen stack. Ends the process if the frames that were frozen
 * lay on some other stack. */
void tn_os_stack_scan(const tn_stack *stack, void (*visit)(void *, uintptr_t), void *argument);

#endif
