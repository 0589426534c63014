/* Keeps what the page shows of a trace's events. Its size follows the number of heaps that are
 * alive at once, and not the length of the trace. */
#ifndef CLI_TENURE_REPORT_DIGEST_H
#define CLI_TENURE_REPORT_DIGEST_H

#include <jansson.h>

typedef struct trace_digest trace_digest;

trace_digest *digest_create(void);
void digest_add(trace_digest *digest, const json_t *event);

/* Frees `digest`, and returns the data of the page. Times in it are nanoseconds. */
json_t *digest_finish(trace_digest *digest);

#endif
