/* Threads, their stacks and their mutators.
 *
 * A thread is running or parked, for all its heaps at once. To park, it freezes its stack and sets
 * a bit; it may unpark only while no collection holds it. A collector parks itself, takes the
 * heap's world lock, holds every attached thread and waits until each has parked. Whoever waits for
 * a world lock or for a hold to end is parked, so no two heaps can wait for each other.
 */
#ifndef TN_GC_MUTATOR_H
#define TN_GC_MUTATOR_H

#include "base/list.h"
#include "gc/remember.h"
#include "os/lock.h"
#include "os/stack.h"
#include "pool/sampler.h"

#include <pthread.h>

/* A stack's innermost tn_gc_blocking. */
typedef struct gc_blocking {
    const char *top; /* NULL when there is none */
    void *fake_frames;
    size_t entry_count; /* attaches inside it; at 0 the thread is parked */
} gc_blocking;

/* A thread's own stack is one too, with no heap. */
struct tn_fiber {
    tn_stack stack; /* with no `top`, it is running or empty */
    gc_blocking blocking;
    tn_gc *gc;
    tn_link link;
    gc_object *owner;
    tn_mutator *resumer; /* of the thread that last switched to it */
    bool is_running;
    bool is_dirty;     /* on the heap's list of those that may refer to young objects */
    void **waiting_at; /* where a marker's waiter points at it, or NULL */
};

enum { GC_PARKED = 1, GC_HOLD = 2 };

typedef struct gc_thread {
    atomic_int state; /* GC_PARKED, plus GC_HOLD for each collection that holds it */
    atomic_bool is_unparking, is_blocked;
    tn_fiber *current;
    tn_fiber own;
    size_t ban_depth; /* in all its heaps */
    const char *ban_name;
    pthread_t handle;
    int id;
    tn_lock lock; /* for changing `mutators`, and for other threads to read it; a leaf */
    tn_list mutators;
} gc_thread;

/* What an attached thread has to itself. A collector may touch it while the thread is parked. */
typedef struct gc_mutator {
    tn_mutator
        fast; /* its limit is `end`, or NULL to send the next allocation or poll out of line */
    char *start, *end;    /* of the context; in a closed one, the cursor is at both */
    bool is_zeroed;       /* the context is ready for use */
    size_t context_bytes; /* of the last one */
    tn_gc *gc;
    gc_thread *thread;
    gc_remembered remembered;
    gc_object *newborn; /* a root, while its thread is parked with the object in hand */
    size_t attach_count, ban_depth;
    tn_link heap_link, thread_link;
    bool is_lent; /* its memory is its attacher's */

    /* For sampling.h. */
    tn_meter meter;
    size_t metered_bytes; /* of the context: those of the object that opened it */
    size_t picked_bytes;  /* what that object stands for */
} gc_mutator;

extern TN_HIDDEN TN_THREAD_LOCAL gc_thread gc_this_thread;

static inline gc_mutator *gc_mutator_of(tn_mutator *fast)
{
    return TN_CONTAINER_OF(fast, gc_mutator, fast);
}

/* The body may remove `mutator`, and no other. */
#define GC_EACH_MUTATOR(mutator, gc)                                                       \
    TN_LIST_EACH (mutator##_link, &(gc)->mutators)                                         \
        for (gc_mutator *mutator = TN_CONTAINER_OF(mutator##_link, gc_mutator, heap_link); \
             mutator; mutator = NULL)

static inline bool gc_thread_is_parked(gc_thread *thread)
{
    return atomic_load(&thread->state) & GC_PARKED;
}

static inline void gc_mutator_interrupt(gc_mutator *mutator)
{
    __atomic_store_n(&mutator->fast.impl_limit, NULL, __ATOMIC_SEQ_CST);
}

/* Returns the calling thread's mutator for `gc`, or NULL. */
gc_mutator *gc_mutator_find(tn_gc *gc);

/* As tn_gc_attach. A new mutator goes in `storage` unless that is NULL. */
gc_mutator *gc_attach(tn_gc *gc, gc_mutator *storage);

/* As tn_gc_detach, or however often the thread attached. */
void gc_detach(gc_mutator *mutator, bool wholly);

/* In the child of a fork. */
void gc_thread_forked(void);
void gc_drop_other_threads(tn_gc *gc);

/* ---- Safepoints (world.c) ---- */

/* Ends the process unless `mutator` is the calling thread's. */
void gc_check_own(const gc_mutator *mutator);

/* Ends the process unless the calling thread may reach a safepoint with `mutator`. */
void gc_check_may_stop(const gc_mutator *mutator);

/* The same for a ban in any of its heaps. */
void gc_check_no_ban(const gc_thread *thread);

/* Whether the calling thread could attach and reach a safepoint. */
bool gc_thread_may_stop(void);

/* Calls `wait`, with the calling thread parked if it is attached and running. */
void gc_wait_parked(void (*wait)(void *), void *argument);

/* Checks that it may stop, lets any collection run, and lets the inline code go on. */
void gc_safepoint(gc_mutator *mutator);

/* Undoes gc_mutator_interrupt, unless the thread has yet to act on it. */
void gc_mutator_resume(gc_mutator *mutator);

/* For the calling thread, whose stack is frozen. */
void gc_park(void);
void gc_unpark(void);

/* Parks with the frames that its innermost blocking call froze. */
void gc_park_as_blocked(tn_fiber *current);

/* Calls `work` with the heap's world lock, parking only if it must wait for that. */
void gc_with_world_lock(tn_gc *gc, void (*work)(void *), void *argument);

#define GC_ALWAYS UINT64_MAX

/* As GC_ALWAYS, but it does nothing if some thread has not stopped within seconds. */
#define GC_UNLESS_HELD_UP (UINT64_MAX - 1)

/* Calls `work` with every attached thread parked, the calling one too, and without the heap's lock.
 * It does nothing if the heap's `stop_count` is no longer `seen_count`, unless that is GC_ALWAYS.
 */
void gc_stop_world(gc_mutator *mutator, uint64_t seen_count, void (*work)(gc_mutator *, void *),
                   void *argument);

#endif
