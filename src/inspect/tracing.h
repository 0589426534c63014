/* The trace: an array of trace events, one to a line, each written as it happens. No thread keeps
 * time for it. Counters are written as memory comes and goes, and summaries as samples are taken.
 */
#ifndef TN_INSPECT_TRACING_H
#define TN_INSPECT_TRACING_H

#include "gc/observer.h"
#include "inspect/output.h"

bool tn_tracing_open(const tn_destination *destination);
bool tn_is_tracing(void);
void tn_tracing_pause(tn_gc *gc, const gc_pause *pause);
void tn_tracing_heap_ends(const tn_gc *gc);
void tn_tracing_forked(void);

/* For an event of the trace's, from its name up to the brace that opens its `args`. `category` may
 * be NULL. Returns NULL if there is no trace. */
tn_output *tn_tracing_begin(const char *name, const char *category, char phase);
void tn_tracing_end(tn_output *out);

/* ---- Summaries (summaries.c) ---- */

/* Within gc_inspect or gc_glance. */
void tn_summarize_types(tn_gc *gc, void *unused);

/* With no lock held. */
void tn_summarize_blocks(void);
void tn_summarize_sites(void);

#endif
