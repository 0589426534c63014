/* What collected heaps answer to the pool. */
#ifndef TN_GC_CLIENT_H
#define TN_GC_CLIENT_H

#include "pool/client.h"

#include <tenure/gc.h>

extern const tn_client tn_gc_client;

/* Adds a heap to those that are trimmed, and takes it off again. */
void gc_enrol(tn_gc *gc);
void gc_withdraw(tn_gc *gc);

#endif
