/* Reading a heap's pages, which its threads may be changing. */
#ifndef TN_HEAP_CENSUS_H
#define TN_HEAP_CENSUS_H

#include "base/text.h"
#include "heap/cache.h"

tn_tally tn_census_take(tn_heap *heap);

/* As in tn_client. */
bool tn_census_describe(const tn_span *span, const char *address, tn_text *text);

#endif
