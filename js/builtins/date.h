/* Date objects. */
#ifndef JS_BUILTINS_DATE_H
#define JS_BUILTINS_DATE_H

#include "builtins/library.h"
#include "text/dates.h"

typedef struct js_date {
    js_object object;
    double time; /* whole milliseconds since 1970 began in UTC, or NaN */

    /* Of `time` in the local zone. Scripts tend to read several in a row. */
    bool has_local_fields;
    int32_t local_fields[JS_DATE_FIELD_COUNT];
} js_date;

#endif
