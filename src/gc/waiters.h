/* What a marking keeps only while something else lives: an ephemeron's slots, and a fiber's stack.
 *
 * One whose key or owner is not yet marked waits in that object's block, in a chain for each word
 * of the bitmaps, and is woken when the marker scans the object. So a chain of them costs only its
 * length, and no table ever needs rehashing. Without the memory to wait in, the marker searches the
 * heap, and links each ephemeron to its key (key_links.h).
 */
#ifndef TN_GC_WAITERS_H
#define TN_GC_WAITERS_H

#include "gc/marker.h"

/* Each shades what it can, and has the rest wait. A fiber needs the world stopped. */
void gc_resolve_range(gc_marker *marker, gc_range range);
void gc_resolve_fiber(gc_marker *marker, tn_fiber *fiber);

/* The same for every marked object and every fiber, and for all that they lead to. The marker has
 * nothing else to do. Returns whether it marked anything. */
bool gc_resolve_all(gc_marker *marker);

/* Moves those that wait for `object` to the marker's lists of the woken. */
void gc_waiters_wake(gc_marker *marker, gc_object *object);

/* Resolves the first on such a list. */
void gc_waiters_serve(gc_marker *marker, struct gc_waiter **woken);

/* Frees a block's chains, once the marking has ended. */
void gc_waiters_free(tn_gc *gc, gc_block *block);

/* Visits each marked object that has weak slots or keys. */
void gc_visit_weak_holders(tn_gc *gc, gc_object_visitor *visit, void *context);

#endif
