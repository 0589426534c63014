#include "pauses.h"

#include "series.h"
#include "values.h"

static const char *const kind_names[] = {"young collection", "full collection", "slice"};

enum {
    KIND_COUNT = sizeof kind_names / sizeof *kind_names,
    PAUSE_VALUES = 4,
    TIMELINE_ROWS = 1500,
    WORST_COUNT = 10,

    /* Durations are tallied by their first four digits, which is one more than the page shows. The
     * first slots are single nanoseconds, and each further decade has SLOTS_PER_DECADE. */
    FIRST_SLOTS = 10000,
    SLOTS_PER_DECADE = 9000,
    SLOT_COUNT = FIRST_SLOTS + 15 * SLOTS_PER_DECADE,
};

typedef struct {
    int64_t duration_ns;
    json_t *entry;
} long_pause;

struct pause_digest {
    int64_t count;
    double total_ns;
    time_series timelines[KIND_COUNT];
    long_pause worst[WORST_COUNT];
    int64_t tally[SLOT_COUNT][KIND_COUNT];
};

static size_t slot_of(int64_t duration_ns)
{
    size_t decade = 0;
    for (; duration_ns >= FIRST_SLOTS; duration_ns /= 10)
        decade++;
    return decade * SLOTS_PER_DECADE + (size_t)duration_ns;
}

static int64_t slot_start_ns(size_t slot)
{
    int64_t scale = 1;
    for (; slot >= FIRST_SLOTS; slot -= SLOTS_PER_DECADE)
        scale *= 10;
    return (int64_t)slot * scale;
}

pause_digest *pauses_create(void)
{
    pause_digest *pauses = allocate_or_fail(sizeof *pauses);
    for (size_t kind = 0; kind < KIND_COUNT; kind++)
        pauses->timelines[kind] = series_make(SERIES_DURATIONS, PAUSE_VALUES, TIMELINE_ROWS);
    return pauses;
}

static bool displaces(int64_t duration_ns, const long_pause *holder)
{
    return !holder->entry || duration_ns > holder->duration_ns;
}

static void rank(pause_digest *pauses, size_t kind, const series_row *row)
{
    int64_t duration_ns = row->values[0];
    long_pause *place = &pauses->worst[WORST_COUNT - 1];
    if (!displaces(duration_ns, place))
        return;
    json_decref(place->entry);
    for (; place > pauses->worst && displaces(duration_ns, place - 1); place--)
        place[0] = place[-1];
    *place =
        (long_pause){duration_ns, json_pack("[io]", (int)kind, row_to_json(row, PAUSE_VALUES))};
}

void pauses_add(pause_digest *pauses, const json_t *event, int64_t time_ns, int64_t duration_ns)
{
    size_t kind = 0;
    while (!member_equals(event, "name", kind_names[kind]))
        if (++kind == KIND_COUNT)
            return;

    const json_t *args = json_object_get(event, "args");
    series_row row = {
        .time_ns = time_ns,
        .values = {duration_ns, member_amount(args, "before"), member_amount(args, "after"),
                   member_amount(args, "promoted")},
        .details = {member_text(args, "heap"), member_text(args, "cause")},
    };
    pauses->count++;
    pauses->total_ns += (double)duration_ns;
    pauses->tally[slot_of(duration_ns)][kind]++;
    rank(pauses, kind, &row);
    series_add(&pauses->timelines[kind], row);
}

/* By nearest rank: the shortest pause that `percent` of them do not exceed. */
static json_int_t percentile_ns(const pause_digest *pauses, int percent)
{
    int64_t wanted = (pauses->count * percent + 99) / 100;
    for (size_t slot = 0;; slot++) {
        for (size_t kind = 0; kind < KIND_COUNT; kind++)
            wanted -= pauses->tally[slot][kind];
        if (wanted <= 0)
            return slot_start_ns(slot);
    }
}

/* Round numbers, evenly spaced on a logarithmic axis. The first bin starts at 0 in place of 80 ns.
 */
static int64_t bin_end_ns(size_t bin)
{
    static const int64_t steps[] = {100, 125, 160, 200, 250, 320, 400, 500, 630, 800};
    int64_t end_ns = steps[bin % 10];
    for (; bin >= 10; bin -= 10)
        end_ns *= 10;
    return end_ns;
}

static json_t *make_histogram(const pause_digest *pauses)
{
    json_t *bins = json_array();
    int64_t counted = 0, start_ns = 0;
    for (size_t bin = 0; counted < pauses->count; bin++) {
        int64_t end_ns = bin_end_ns(bin);
        json_t *row = json_pack("[II]", (json_int_t)start_ns, (json_int_t)end_ns);
        for (size_t kind = 0; kind < KIND_COUNT; kind++) {
            int64_t count = 0;
            for (size_t slot = slot_of(start_ns), end = slot_of(end_ns); slot < end; slot++)
                count += pauses->tally[slot][kind];
            json_array_append_new(row, json_integer(count));
            counted += count;
        }
        if (counted)
            json_array_append(bins, row);
        json_decref(row);
        start_ns = end_ns;
    }
    return bins;
}

json_t *pauses_finish(pause_digest *pauses)
{
    json_t *kinds = json_array(), *worst = json_array();
    for (size_t kind = 0; kind < KIND_COUNT; kind++) {
        json_t *timeline = series_finish(&pauses->timelines[kind]);
        json_object_set_new(timeline, "name", json_string(kind_names[kind]));
        json_array_append_new(kinds, timeline);
    }
    for (size_t i = 0; i < WORST_COUNT && pauses->worst[i].entry; i++)
        json_array_append_new(worst, pauses->worst[i].entry);

    json_t *result = json_pack("{sI sf sI sI so so so}", "count", (json_int_t)pauses->count,
                               "total", pauses->total_ns, "median", percentile_ns(pauses, 50),
                               "p99", percentile_ns(pauses, 99), "kinds", kinds, "histogram",
                               make_histogram(pauses), "worst", worst);
    free(pauses);
    return result;
}
