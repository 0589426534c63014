#include "series.h"

#include "values.h"

#include "base/check.h"

time_series series_make(series_form form, size_t value_count, size_t limit)
{
    TN_ASSERT(value_count <= ROW_VALUES && limit >= value_count + 3); /* one step must fit */
    return (time_series){.form = form, .value_count = value_count, .limit = limit};
}

static void release_row(series_row *row)
{
    for (size_t i = 0; i < ROW_DETAILS; i++)
        json_decref(row->details[i]);
}

static int compare_rows(const void *first, const void *second)
{
    const series_row *a = first, *b = second;
    if (a->time_ns != b->time_ns)
        return a->time_ns < b->time_ns ? -1 : 1;
    return a->arrival < b->arrival ? -1 : a->arrival > b->arrival;
}

/* A step keeps the row with the highest score in each contest. */
enum { CONTEST_LAST = ROW_VALUES, CONTEST_HIGHEST, CONTEST_LOWEST, CONTEST_COUNT };

static int64_t score(const time_series *series, size_t index, size_t contest)
{
    const series_row *row = &series->rows[index];
    if (series->form == SERIES_DURATIONS)
        return row->values[0];
    if (contest < series->value_count)
        return row->values[contest];
    if (contest <= CONTEST_LAST)
        return (int64_t)index;
    int64_t sum = 0;
    for (size_t i = 0; i < series->value_count; i++)
        sum += row->values[i];
    return contest == CONTEST_HIGHEST ? sum : -sum;
}

/* Moves the winners among the rows from `start` to `end` down to `kept`, and returns its new value.
 */
static size_t thin_step(time_series *series, size_t start, size_t end, size_t kept)
{
    size_t winners[CONTEST_COUNT];
    for (size_t contest = 0; contest < CONTEST_COUNT; contest++) {
        winners[contest] = start;
        for (size_t i = start + 1; i < end; i++)
            if (score(series, i, contest) > score(series, winners[contest], contest))
                winners[contest] = i;
    }
    for (size_t i = start; i < end; i++) {
        bool has_won = false;
        for (size_t contest = 0; contest < CONTEST_COUNT; contest++)
            has_won |= winners[contest] == i;
        if (has_won)
            series->rows[kept++] = series->rows[i];
        else
            release_row(&series->rows[i]);
    }
    return kept;
}

static void thin_steps(time_series *series)
{
    size_t kept = 0, end = 0;
    while (end < series->row_count) {
        size_t start = end;
        int64_t step = series->rows[start].time_ns >> series->step_log2;
        while (end < series->row_count && series->rows[end].time_ns >> series->step_log2 == step)
            end++;
        kept = thin_step(series, start, end, kept);
    }
    series->row_count = kept;
}

static void sort_and_thin(time_series *series)
{
    qsort(series->rows, series->row_count, sizeof *series->rows, compare_rows);
    while (series->row_count > series->limit) {
        thin_steps(series);
        series->step_log2 += series->row_count > series->limit;
    }
}

void series_add(time_series *series, series_row row)
{
    if (!series->rows)
        series->rows = allocate_or_fail(2 * series->limit * sizeof row);
    row.arrival = series->added_count++;
    series->rows[series->row_count++] = row;
    if (series->row_count == 2 * series->limit)
        sort_and_thin(series);
}

json_t *row_to_json(const series_row *row, size_t value_count)
{
    json_t *list = json_pack("[I]", (json_int_t)row->time_ns);
    for (size_t i = 0; i < value_count; i++)
        json_array_append_new(list, json_integer(row->values[i]));
    for (size_t i = 0; i < ROW_DETAILS && row->details[i]; i++)
        json_array_append(list, row->details[i]);
    return list;
}

json_t *series_finish(time_series *series)
{
    json_t *rows = json_array();
    if (series->rows)
        sort_and_thin(series);
    for (size_t i = 0; series->rows && i < series->row_count; i++) {
        json_array_append_new(rows, row_to_json(&series->rows[i], series->value_count));
        release_row(&series->rows[i]);
    }
    free(series->rows);
    return json_pack("{sI so}", "count", (json_int_t)series->added_count, "rows", rows);
}
