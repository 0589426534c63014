/* Reading a heap's pages, which its threads may be changing. */
#ifndef TN_HEAP_CENSUS_H
#define TN_HEAP_CENSUS_H

#include "base/text.h"
#include "heap/cache.h"

tn_tally tn_census_take(tn_heap *heap);

typedef struct tn_class_counts {
    size_t pages[TN_CLASS_LIMIT], blocks[TN_CLASS_LIMIT]; /* live ones */
    size_t medium_blocks;
} tn_class_counts;

/* Notes how full the heap's arenas are. Adds to `counts` too, unless that is NULL. */
void tn_census_survey(tn_heap *heap, tn_class_counts *counts);

/* From a survey's copy of a page. A current one counts as full. */
size_t tn_census_page_bytes(const tn_page *page);

/* As in tn_client. */
bool tn_census_describe(const tn_span *span, const char *address, tn_text *text);

#endif
