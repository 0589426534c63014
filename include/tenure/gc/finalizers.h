/* Finalizers. A collection that finds an object unreachable goes through these steps:
 *
 * 1. It clears the weak handles, weak slots and ephemerons that refer to it, in reachable objects.
 * 2. If the object has a finalizer, it queues that and keeps the object, with all that it leads to.
 *    Objects that die together are queued together, in no order, cycles included.
 * 3. Otherwise it calls the type's release hook.
 *
 * So a finalizer finds the weak references to its object gone, and its entries in weak maps too.
 */
#ifndef TENURE_GC_FINALIZERS_H
#define TENURE_GC_FINALIZERS_H

#include <tenure/gc/heaps.h>

/* Runs once. It may allocate, revive the object, register again or leave by longjmp. */
typedef void tn_finalizer(tn_mutator *mutator, void *object, void *context);

/* Sets the finalizer of `object`, in place of any that has yet to run, even a queued one. NULL
 * cancels. Returns false when memory runs out. No safepoint. */
TN_API bool tn_set_finalizer(tn_mutator *mutator, void *object, tn_finalizer *finalizer,
                             void *context);

/* Runs the finalizers that are queued, on this thread, and returns how many. Only this call and
 * tn_gc_destroy run any. It is cheap when there are none. */
TN_API size_t tn_gc_run_finalizers(tn_mutator *mutator);

#endif
