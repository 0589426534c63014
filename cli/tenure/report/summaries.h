/* The events that describe one moment: maps of blocks, types and allocation sites. */
#ifndef CLI_TENURE_REPORT_SUMMARIES_H
#define CLI_TENURE_REPORT_SUMMARIES_H

#include "series.h"

typedef struct {
    time_series blocks; /* [time, resident bytes, {cell, regions: [{start, kinds, fills}]}] */
    json_t *types; /* the last of each heap: [{time, heap, bytes, types: [{name, count, bytes}]}] */
    bool has_more_heaps;
    json_t *sites; /* the last: {time, sites: [{allocator, allocated, inUse, stack}]}, or NULL */
} summary_digest;

summary_digest summaries_make(void);
void summaries_add(summary_digest *summaries, const json_t *event, int64_t time_ns);

/* Returns {blocks, types, hasMoreHeaps, sites}. */
json_t *summaries_finish(summary_digest *summaries);

#endif
