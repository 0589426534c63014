/* The collector: memory that lives while it is reachable.
 *
 * A reference is a plain pointer to the start of an object. Objects are 8-aligned, start zeroed and
 * may move at any safepoint: a call that allocates, collects, polls, blocks, attaches or detaches,
 * in any heap. Four rules keep that safe:
 *
 * 1. Local variables need no care. The attached threads' stacks and registers are scanned, and an
 *    object that they point at, into or just past stays alive and in place.
 * 2. A reference kept anywhere else is in a slot that its object's type declares, or in a root. The
 *    collector updates both. It sees neither globals, zones nor the heap.
 * 3. Every write to a declared slot goes through tn_store or its kin. Reads are plain, except
 *    those of weak slots.
 * 4. An attached thread reaches a safepoint often, and waits only inside tn_gc_blocking.
 *
 * Separate heaps are independent, and none may refer into another.
 */
#ifndef TENURE_GC_H
#define TENURE_GC_H

#include <tenure/gc/collection.h>
#include <tenure/gc/finalizers.h>
#include <tenure/gc/heaps.h>
#include <tenure/gc/jit.h>
#include <tenure/gc/names.h>
#include <tenure/gc/objects.h>
#include <tenure/gc/roots.h>
#include <tenure/gc/threads.h>
#include <tenure/gc/types.h>

#endif
