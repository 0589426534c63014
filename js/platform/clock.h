/* Time and chance, from the system. */
#ifndef JS_PLATFORM_CLOCK_H
#define JS_PLATFORM_CLOCK_H

#include "platform/base.h"

/* Whole milliseconds since 1970 began in UTC. */
int64_t js_clock_wall_ms(void);

/* Nanoseconds since some fixed moment. Never goes back. */
uint64_t js_clock_monotonic_ns(void);

/* Differs from call to call and from run to run. Not for secrets. */
uint64_t js_random_seed(void);

#endif
