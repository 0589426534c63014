#include "digest.h"

#include "pauses.h"
#include "series.h"
#include "summaries.h"
#include "values.h"

#include "base/bits.h"

/* In the order of page/memory.js. */
static const char *const memory_parts[] = {"heap", "zone",       "scratch", "gc",
                                           "code", "chunk pool", "cushion"};
static const char *const generation_parts[] = {"generation 0", "generation 1", "generation 2"};

enum {
    MEMORY_PARTS = sizeof memory_parts / sizeof *memory_parts,
    GENERATION_PARTS = sizeof generation_parts / sizeof *generation_parts,
    COUNTER_ROWS = 3000,
    LANE_ROWS = 600,
    NAMED_LANES = 11,
};

/* The program's spans of one name, as rows [time, duration, detail]. The lane after the named ones
 * takes all the other names, and adds the name to each row. */
typedef struct {
    json_t *name;
    double total_ns;
    time_series spans;
} span_lane;

struct trace_digest {
    json_t *process_name;
    int64_t pid, event_count, start_ns, end_ns;
    time_series memory, resident, generations;

    json_t *live_heaps; /* each one's last counter, by name */
    size_t most_heaps;
    /* The sum of those. It wraps in place of overflowing, and so can be subtracted from. */
    uint64_t generation_bytes[GENERATION_PARTS];
    int64_t generations_time_ns;

    span_lane lanes[NAMED_LANES + 1];
    pause_digest *pauses;
    summary_digest summaries;
};

trace_digest *digest_create(void)
{
    trace_digest *digest = allocate_or_fail(sizeof *digest);
    digest->start_ns = INT64_MAX;
    digest->memory = series_make(SERIES_LEVELS, MEMORY_PARTS, COUNTER_ROWS);
    digest->resident = series_make(SERIES_LEVELS, 1, COUNTER_ROWS);
    digest->generations = series_make(SERIES_LEVELS, GENERATION_PARTS, COUNTER_ROWS);
    digest->live_heaps = json_object();
    for (size_t i = 0; i <= NAMED_LANES; i++)
        digest->lanes[i].spans = series_make(SERIES_DURATIONS, 1, LANE_ROWS);
    digest->pauses = pauses_create();
    digest->summaries = summaries_make();
    return digest;
}

static int64_t later(int64_t a_ns, int64_t b_ns)
{
    return a_ns > b_ns ? a_ns : b_ns;
}

/* A counter with none of its parts says nothing, which is not to say zero. */
static bool read_parts(const json_t *event, const char *const *parts, size_t count, series_row *row)
{
    const json_t *args = json_object_get(event, "args");
    bool has_any = false;
    for (size_t i = 0; i < count; i++) {
        has_any |= member_number(args, parts[i]) >= 0;
        row->values[i] = member_amount(args, parts[i]);
    }
    return has_any;
}

/* `row` is one heap's. The series is the sum of all. */
static void add_generations(trace_digest *digest, const json_t *name, series_row row)
{
    const char *key = json_string_value(name);
    size_t key_length = json_string_length(name);
    const json_t *before = json_object_getn(digest->live_heaps, key, key_length);
    json_t *after = json_array();
    bool is_empty = true;
    for (size_t i = 0; i < GENERATION_PARTS; i++) {
        is_empty &= row.values[i] == 0;
        json_array_append_new(after, json_integer(row.values[i]));
        int64_t growth = row.values[i] - json_integer_value(json_array_get(before, i));
        digest->generation_bytes[i] += (uint64_t)growth;
        row.values[i] = (int64_t)tn_min(digest->generation_bytes[i], INT64_MAX / ROW_VALUES);
    }
    json_object_setn_new(digest->live_heaps, key, key_length, after);
    if (is_empty)
        json_object_deln(digest->live_heaps, key, key_length);
    digest->most_heaps = tn_max(digest->most_heaps, json_object_size(digest->live_heaps));

    /* A sum includes all that came before it in the file, and must not be sorted ahead of that. */
    row.time_ns = digest->generations_time_ns = later(digest->generations_time_ns, row.time_ns);
    series_add(&digest->generations, row);
}

static void add_counter(trace_digest *digest, const json_t *event, int64_t time_ns)
{
    series_row row = {.time_ns = time_ns};
    if (member_equals(event, "cat", "generations")) {
        if (read_parts(event, generation_parts, GENERATION_PARTS, &row))
            add_generations(digest, json_object_get(event, "name"), row);
    } else if (member_equals(event, "name", "memory")) {
        if (read_parts(event, memory_parts, MEMORY_PARTS, &row))
            series_add(&digest->memory, row);
    } else if (member_equals(event, "name", "resident")) {
        if (read_parts(event, (const char *[]){"RSS"}, 1, &row))
            series_add(&digest->resident, row);
    }
}

static void add_span(trace_digest *digest, const json_t *event, int64_t time_ns,
                     int64_t duration_ns)
{
    json_t *name = member_text(event, "name");
    span_lane *lane = digest->lanes, *others = &digest->lanes[NAMED_LANES];
    while (lane < others && lane->name && !json_equal(lane->name, name))
        lane++;

    series_row row = {.time_ns = time_ns,
                      .values = {duration_ns},
                      .details = {member_text(json_object_get(event, "args"), "detail")}};
    if (lane == others)
        row.details[1] = name;
    else if (!lane->name)
        lane->name = name;
    else
        json_decref(name);
    lane->total_ns += (double)duration_ns;
    series_add(&lane->spans, row);
}

void digest_add(trace_digest *digest, const json_t *event)
{
    digest->event_count++;
    if (member_equals(event, "ph", "M") && member_equals(event, "name", "process_name")) {
        json_decref(digest->process_name);
        digest->process_name = member_text(json_object_get(event, "args"), "name");
        digest->pid = member_amount(event, "pid");
    }

    int64_t time_ns, duration_ns = 0;
    if (!member_nanoseconds(event, "ts", &time_ns))
        return;
    if (member_equals(event, "ph", "C")) {
        add_counter(digest, event, time_ns);
    } else if (member_equals(event, "cat", "summary")) {
        summaries_add(&digest->summaries, event, time_ns);
    } else if (member_equals(event, "ph", "X") && member_nanoseconds(event, "dur", &duration_ns)) {
        if (member_equals(event, "cat", "gc"))
            pauses_add(digest->pauses, event, time_ns, duration_ns);
        else if (member_equals(event, "cat", "program"))
            add_span(digest, event, time_ns, duration_ns);
    }
    if (time_ns < digest->start_ns)
        digest->start_ns = time_ns;
    digest->end_ns = later(digest->end_ns, time_ns + duration_ns);
}

static json_t *finish_lanes(span_lane *lanes)
{
    json_t *list = json_array();
    for (size_t i = 0; i <= NAMED_LANES && lanes[i].spans.added_count; i++) {
        json_t *lane = series_finish(&lanes[i].spans);
        json_object_set_new(lane, "name", lanes[i].name ? lanes[i].name : json_null());
        json_object_set_new(lane, "total", json_real(lanes[i].total_ns));
        json_array_append_new(list, lane);
    }
    return list;
}

json_t *digest_finish(trace_digest *digest)
{
    json_t *data = summaries_finish(&digest->summaries);
    json_object_set_new(data, "process", digest->process_name ? digest->process_name : json_null());
    json_object_set_new(data, "pid", json_integer(digest->pid));
    json_object_set_new(data, "eventCount", json_integer(digest->event_count));
    json_object_set_new(data, "start", json_integer(digest->end_ns ? digest->start_ns : 0));
    json_object_set_new(data, "end", json_integer(digest->end_ns));
    json_object_set_new(data, "memory", series_finish(&digest->memory));
    json_object_set_new(data, "resident", series_finish(&digest->resident));
    json_object_set_new(data, "generations", series_finish(&digest->generations));
    json_object_set_new(data, "mostHeaps", json_integer((json_int_t)digest->most_heaps));
    json_object_set_new(data, "pauses", pauses_finish(digest->pauses));
    json_object_set_new(data, "lanes", finish_lanes(digest->lanes));
    json_decref(digest->live_heaps);
    free(digest);
    return data;
}
