#include "runtime/span.h"

#include <tenure/inspect.h>

#include "platform/clock.h"

enum { SHORTEST_SPAN_NS = 100000 };

js_span js_span_begin(void)
{
    uint64_t start = tn_tracing_now();
    return (js_span){start, start ? js_clock_monotonic_ns() : 0};
}

bool js_span_matters(js_span span)
{
    return span.start && js_clock_monotonic_ns() - span.clock_ns >= SHORTEST_SPAN_NS;
}
