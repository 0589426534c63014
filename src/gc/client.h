/* What collected heaps answer to the pool. */
#ifndef TN_GC_CLIENT_H
#define TN_GC_CLIENT_H

#include "pool/client.h"

#include <tenure/gc.h>

extern const tn_client tn_gc_client;

/* Adds a heap to those that are trimmed, and takes it off again. */
void gc_enrol(tn_gc *gc);
void gc_withdraw(tn_gc *gc);

/* Calls `visit` on each heap, with no lock held. None is destroyed meanwhile. */
void gc_heaps_visit(void (*visit)(tn_gc *gc, void *context), void *context);

/* The same under each heap's locks. Unless it `waits`, it skips those that are busy. */
void gc_heaps_visit_locked(bool waits, void (*visit)(tn_gc *gc, void *context), void *context);

/* Waits for the visits to a heap that is to be destroyed, and allows no more. */
void gc_close_to_visitors(tn_gc *gc);

#endif
