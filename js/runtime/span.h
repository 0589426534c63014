/* Spans of the trace. Each is a write, so those that are brief are left out. */
#ifndef JS_RUNTIME_SPAN_H
#define JS_RUNTIME_SPAN_H

#include "platform/base.h"

typedef struct js_span {
    uint64_t start; /* 0 if there is no trace */
    uint64_t clock_ns;
} js_span;

js_span js_span_begin(void);

/* Whether to make a label, and give it and `start` to tn_tracing_add. */
bool js_span_matters(js_span span);

#endif
