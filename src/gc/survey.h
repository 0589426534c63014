/* Collected heaps in a survey (pool/survey.h). */
#ifndef TN_GC_SURVEY_H
#define TN_GC_SURVEY_H

#include "gc/inspection.h"

typedef struct gc_figures {
    const tn_gc *gc; /* only to be compared */
    gc_title title;
    size_t held_bytes, limit_bytes, external_bytes;
    size_t aged_bytes, budget_bytes[3];
    size_t pin_count, pinned_bytes; /* of objects that pins and pinning handles hold in place */
} gc_figures;

/* Notes each block's space, and how full it is. Needs the heap's locks; threads may be running. */
gc_figures gc_survey(tn_gc *gc);

#endif
