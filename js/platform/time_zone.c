#include "platform/time_zone.h"

#include <stdio.h>
#include <time.h>

enum {
    MS_PER_DAY = 24 * 60 * 60 * 1000,
    /* No zone has changed its offset and changed it back in so short a time. */
    STEADY_SECONDS = 3 * 24 * 60 * 60,
};

static int64_t whole_seconds(int64_t ms)
{
    return ms / 1000 - (ms % 1000 < 0);
}

static struct tm local_fields(time_t seconds)
{
    struct tm fields = {.tm_zone = ""};
    localtime_r(&seconds, &fields);
    return fields;
}

int32_t js_time_zone_offset_ms(js_time_zone_cache *cache, int64_t utc_ms)
{
    int64_t seconds = whole_seconds(utc_ms);
    if (seconds >= cache->start_seconds && seconds < cache->end_seconds)
        return cache->offset_seconds * 1000;

    int32_t offset = (int32_t)local_fields(seconds).tm_gmtoff;
    if (cache->start_seconds < cache->end_seconds && offset == cache->offset_seconds &&
        seconds >= cache->start_seconds - STEADY_SECONDS &&
        seconds < cache->end_seconds + STEADY_SECONDS) {
        cache->start_seconds = JS_MIN(cache->start_seconds, seconds);
        cache->end_seconds = JS_MAX(cache->end_seconds, seconds + 1);
    } else {
        *cache = (js_time_zone_cache){seconds, seconds + 1, offset};
    }
    return offset * 1000;
}

int64_t js_time_zone_to_utc(js_time_zone_cache *cache, int64_t local_ms)
{
    /* No offset is as large as a day, so the instant lies between these two. */
    int32_t before = js_time_zone_offset_ms(cache, local_ms - MS_PER_DAY);
    int32_t after = js_time_zone_offset_ms(cache, local_ms + MS_PER_DAY);
    bool is_after_change = before != after &&
                           js_time_zone_offset_ms(cache, local_ms - before) != before &&
                           js_time_zone_offset_ms(cache, local_ms - after) == after;
    return local_ms - (is_after_change ? after : before);
}

void js_time_zone_name(int64_t utc_ms, char name[JS_TIME_ZONE_NAME_SIZE])
{
    snprintf(name, JS_TIME_ZONE_NAME_SIZE, "%s", local_fields(whole_seconds(utc_ms)).tm_zone);
}
