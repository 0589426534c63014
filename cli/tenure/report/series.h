/* Rows in time, thinned out as they come so that their number stays bounded.
 *
 * Thinning cuts time into steps, and keeps only some rows of each. The step doubles until few
 * enough are left. The rows that are kept are never altered, and the peaks are always among them.
 */
#ifndef CLI_TENURE_REPORT_SERIES_H
#define CLI_TENURE_REPORT_SERIES_H

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

enum { ROW_VALUES = 7, ROW_DETAILS = 2 };

typedef struct {
    int64_t time_ns;
    int64_t values[ROW_VALUES];
    json_t *details[ROW_DETAILS]; /* owned, or NULL */
    size_t arrival;               /* orders rows of the same time */
} series_row;

typedef enum {
    /* The values are parts of a level that holds until the next row. A step keeps the highest of
     * each part, the highest and lowest sums, and its last row. */
    SERIES_LEVELS,
    /* The first value is a duration. A step keeps the longest. */
    SERIES_DURATIONS,
} series_form;

typedef struct {
    series_form form;
    size_t value_count, limit;
    series_row *rows; /* room for twice the limit */
    size_t row_count, added_count;
    int step_log2;
} time_series;

time_series series_make(series_form form, size_t value_count, size_t limit);
void series_add(time_series *series, series_row row);

/* Ends the series. Returns {count, rows}: how many were added, and at most `limit` rows by time. */
json_t *series_finish(time_series *series);

/* Returns [time, values..., details...]. */
json_t *row_to_json(const series_row *row, size_t value_count);

#endif
