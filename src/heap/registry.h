/* All the heaps of the process. */
#ifndef TN_HEAP_REGISTRY_H
#define TN_HEAP_REGISTRY_H

#include "heap/census.h"
#include "pool/client.h"

extern const tn_client tn_heap_client;

/* Adds the counts of the heaps under `budget`, destroyed ones included, to `sum`. */
void tn_heaps_tally(const tn_budget *budget, tn_tally *sum);

/* As tn_census_survey, for every heap. */
void tn_heaps_survey(tn_class_counts *counts);

#endif
