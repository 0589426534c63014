/* The collection log. */
#ifndef TN_INSPECT_GC_LOG_H
#define TN_INSPECT_GC_LOG_H

#include "gc/observer.h"
#include "inspect/destination.h"

bool tn_gc_log_open(const tn_destination *destination);
void tn_gc_log_pause(const tn_gc *gc, const gc_pause *pause);
void tn_gc_log_forked(void);

#endif
