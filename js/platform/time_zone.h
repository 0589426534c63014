/* The local time zone, as the C library knows it. Times are in milliseconds since 1970, within a
 * few days of the range of a Date. An offset is local time minus UTC. */
#ifndef JS_PLATFORM_TIME_ZONE_H
#define JS_PLATFORM_TIME_ZONE_H

#include "platform/base.h"

enum { JS_TIME_ZONE_NAME_SIZE = 16 };

/* The last interval known to have a single offset. All zeros is an empty cache. */
typedef struct js_time_zone_cache {
    int64_t start_seconds, end_seconds; /* the end is not included */
    int32_t offset_seconds;
} js_time_zone_cache;

int32_t js_time_zone_offset_ms(js_time_zone_cache *cache, int64_t utc_ms);

/* The instant at which clocks show `local_ms`. A time that is repeated or skipped takes the offset
 * from before the change. */
int64_t js_time_zone_to_utc(js_time_zone_cache *cache, int64_t local_ms);

/* The abbreviation in use at that instant, such as "CET". */
void js_time_zone_name(int64_t utc_ms, char name[JS_TIME_ZONE_NAME_SIZE]);

#endif
