/* The collector's pauses: a thinned timeline of each kind, and statistics over every one. */
#ifndef CLI_TENURE_REPORT_PAUSES_H
#define CLI_TENURE_REPORT_PAUSES_H

#include <jansson.h>
#include <stdint.h>

typedef struct pause_digest pause_digest;

pause_digest *pauses_create(void);
void pauses_add(pause_digest *pauses, const json_t *event, int64_t time_ns, int64_t duration_ns);

/* Frees `pauses`, and returns {count, total, median, p99, kinds, histogram, worst}.
 *   kinds      a series for each, of rows [time, duration, before, after, promoted, heap, cause]
 *   histogram  rows [from, to, a count for each kind...], with no gap between them
 *   worst      [kind, row], longest first */
json_t *pauses_finish(pause_digest *pauses);

#endif
