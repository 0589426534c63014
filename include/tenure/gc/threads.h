/* Threads and fibers in a collected heap.
 *
 * A collection waits until every attached thread is at a safepoint or blocked. A thread that is so
 * in one heap is so in all of its heaps, which is why sharing several cannot deadlock. If one keeps
 * a collection waiting for seconds, a line on standard error names it.
 *
 * The child of a fork can use every heap. The other threads are detached there, and the fibers that
 * they were running have finished. A fork waits for pauses, so it must not be made from a release
 * hook or a listener, nor with a lock that one of those takes.
 */
#ifndef TENURE_GC_THREADS_H
#define TENURE_GC_THREADS_H

#include <tenure/gc/heaps.h>

/* Makes the calling thread's stack a root, and returns the mutator that this thread alone uses; or
 * NULL, with ENOMEM or a line on standard error. Attaching nests. Inside tn_gc_blocking it lets the
 * thread use its heaps again, until the matching detach. */
TN_API tn_mutator *tn_gc_attach(tn_gc *gc);

/* Undoes one tn_gc_attach. A thread that exits or is cancelled is detached, after its keys'
 * destructors have run. If that was inside tn_gc_blocking, they and its cleanup handlers are inside
 * it too, unless they call tn_gc_restore. A collection is no cancellation point. */
TN_API void tn_gc_detach(tn_mutator *mutator);

/* Returns the calling thread's mutator for `gc`, or NULL if it is not attached. */
TN_API tn_mutator *tn_gc_current(tn_gc *gc);

TN_API void tn_impl_poll(tn_mutator *mutator);

/* A safepoint, for long loops that do not allocate: one load and one branch. */
static inline void tn_gc_poll(tn_mutator *mutator)
{
    if (TN_UNLIKELY(!__atomic_load_n(&mutator->impl_limit, __ATOMIC_RELAXED)))
        tn_impl_poll(mutator);
}

/* Returns `work(argument)`, which may wait or run foreign code for as long as it likes: collections
 * go on meanwhile. Objects that the caller's local variables point at stay in place, and `work` may
 * use the plain bytes of those. It touches no slot or root, unless it attaches. Preserves the errno
 * that `work` leaves. */
TN_API void *tn_gc_blocking(tn_mutator *mutator, void *(*work)(void *argument), void *argument);

/* ---- Forbidding collection ---- */

/* Between these calls no object moves or dies, and a safepoint with this mutator ends the process,
 * with a message that gives `name`, a string that lasts. So does one in another of the thread's
 * heaps, if it has to collect, block or wait. They nest. */
TN_API void tn_gc_forbid(tn_mutator *mutator, const char *name);
TN_API void tn_gc_permit(tn_mutator *mutator);

static inline void tn_impl_gc_permit(tn_mutator *const *mutator)
{
    tn_gc_permit(*mutator);
}

static inline tn_mutator *tn_impl_gc_forbid(tn_mutator *mutator, const char *name)
{
    tn_gc_forbid(mutator, name);
    return mutator;
}

/* A declaration that forbids collection until its block ends. */
#define TN_GC_FORBID(mutator)                                                           \
    __attribute__((cleanup(tn_impl_gc_permit), unused)) tn_mutator *const TN_IMPL_JOIN( \
        tn_impl_gc_ban_, __COUNTER__) = tn_impl_gc_forbid(mutator, TN_IMPL_HERE)

/* ---- Fibers ---- */

/* A stack other than a thread's own. While it is suspended, it may refer only to its own heap, and
 * no reference may be written into it: hand one over in an object or a root. */
typedef struct tn_fiber tn_fiber;

/* Makes the `size` bytes at `stack` a fiber's stack, empty until it first runs; or returns NULL.
 *
 * With no `owner` it is a root. With one, it keeps objects alive only while that object lives, and
 * is unregistered by the collection that frees it, whose release hook can free the stack. */
TN_API tn_fiber *tn_fiber_register(tn_mutator *mutator, void *stack, size_t size, void *owner);

/* `fiber` may be NULL, and is not running. */
TN_API void tn_fiber_unregister(tn_mutator *mutator, tn_fiber *fiber);

/* Suspends the calling stack and calls `swap(argument)`, which does nothing but switch to `to`, or
 * for NULL to the thread's own stack: swapcontext, say. When some thread switches back, this
 * returns that thread's mutator. No safepoint.
 *
 * A NULL `swap` says that the calling fiber has finished, and is about to return to `to`. */
TN_API tn_mutator *tn_fiber_switch(tn_mutator *mutator, tn_fiber *to, void (*swap)(void *argument),
                                   void *argument);

/* ---- longjmp ---- */

typedef struct tn_gc_state {
    void *impl_stack;
    const char *impl_top;
    void *impl_fake_frames;
    size_t impl_entry_count, impl_attach_count, impl_ban_depth;
} tn_gc_state;

TN_API tn_gc_state tn_impl_gc_save(tn_mutator *mutator);

/* Call it in the function that has the setjmp or `try`. A state needs no release. If the jump may
 * come straight out of tn_gc_blocking, make volatile the references that this function uses after.
 */
static inline __attribute__((always_inline)) tn_gc_state tn_gc_save(tn_mutator *mutator)
{
    __builtin_unwind_init(); /* puts the callers' registers in a frame that outlasts the jump */
    return tn_impl_gc_save(mutator);
}

/* Call it first thing after the jump, on the same thread. It ends the attaches, the blocking calls
 * and the bans that began since the save. A fiber that the jump left has finished. Attaches and
 * bans in another heap need a save and a restore of their own. */
TN_API void tn_gc_restore(tn_mutator *mutator, const tn_gc_state *state);

#endif
