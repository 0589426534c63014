#include "summaries.h"

#include "values.h"

#include "base/bits.h"

#include <ctype.h>

/* A summary that Tenure wrote has fewer cells, rows and frames than these. */
enum { MAX_MAPS = 40, MAX_HEAPS = 32, MAX_CELLS = 16384, MAX_ROWS = 200, MAX_FRAMES = 16 };

summary_digest summaries_make(void)
{
    return (summary_digest){.blocks = series_make(SERIES_LEVELS, 1, MAX_MAPS),
                            .types = json_array()};
}

/* A cell is one ASCII character. */
static size_t count_cells(const json_t *region, const char *key)
{
    const char *text = json_string_value(json_object_get(region, key));
    size_t count = 0;
    while (text && isprint((unsigned char)text[count]))
        count++;
    return count;
}

static void add_blocks(summary_digest *summaries, const json_t *args, int64_t time_ns)
{
    const json_t *given = json_object_get(args, "regions");
    json_t *regions = json_array();
    size_t cell_count = 0, resident_count = 0;
    for (size_t i = 0; i < json_array_size(given); i++) {
        const json_t *region = json_array_get(given, i);
        size_t length = tn_min(count_cells(region, "kinds"), count_cells(region, "fills"));
        length = tn_min(length, MAX_CELLS - cell_count);
        if (!length)
            continue;
        const char *kinds = json_string_value(json_object_get(region, "kinds"));
        const char *fills = json_string_value(json_object_get(region, "fills"));
        cell_count += length;
        for (size_t cell = 0; cell < length; cell++)
            resident_count += kinds[cell] != '.';
        json_array_append_new(regions,
                              json_pack("{so ss% ss%}", "start", member_text(region, "start"),
                                        "kinds", kinds, length, "fills", fills, length));
    }

    json_int_t cell_bytes = member_amount(args, "cell"), resident_bytes;
    if (cell_count && cell_bytes &&
        !__builtin_mul_overflow(cell_bytes, resident_count, &resident_bytes)) {
        json_t *map = json_pack("{sI sO}", "cell", cell_bytes, "regions", regions);
        series_add(&summaries->blocks,
                   (series_row){.time_ns = time_ns, .values = {resident_bytes}, .details = {map}});
    }
    json_decref(regions);
}

static double number_at(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

/* Replaces the heap's earlier summary. Among too many heaps, the smallest gives way. */
static void keep_types(summary_digest *summaries, json_t *summary)
{
    json_t *heaps = summaries->types;
    for (size_t i = 0; i < json_array_size(heaps); i++) {
        const json_t *kept = json_array_get(heaps, i);
        if (json_equal(json_object_get(kept, "heap"), json_object_get(summary, "heap"))) {
            if (number_at(summary, "time") >= number_at(kept, "time"))
                json_array_set(heaps, i, summary);
            return;
        }
    }
    json_array_append(heaps, summary);
    if (json_array_size(heaps) <= MAX_HEAPS)
        return;
    size_t smallest = 0;
    for (size_t i = 1; i < json_array_size(heaps); i++)
        if (number_at(json_array_get(heaps, i), "bytes") <
            number_at(json_array_get(heaps, smallest), "bytes"))
            smallest = i;
    json_array_remove(heaps, smallest);
    summaries->has_more_heaps = true;
}

static void add_types(summary_digest *summaries, const json_t *args, int64_t time_ns)
{
    const json_t *given = json_object_get(args, "types");
    if (!json_is_array(given))
        return;
    json_t *types = json_array();
    json_int_t total_bytes = 0;
    for (size_t i = 0; i < tn_min(json_array_size(given), MAX_ROWS); i++) {
        const json_t *type = json_array_get(given, i);
        json_int_t count = member_amount(type, "count"), bytes = member_amount(type, "bytes");
        total_bytes += bytes;
        if (count || bytes)
            json_array_append_new(types, json_pack("{so sI sI}", "name", member_text(type, "name"),
                                                   "count", count, "bytes", bytes));
    }
    json_t *summary = json_pack("{sI so sI so}", "time", (json_int_t)time_ns, "heap",
                                member_text(args, "heap"), "bytes", total_bytes, "types", types);
    keep_types(summaries, summary);
    json_decref(summary);
}

static json_t *copy_stack(const json_t *site)
{
    const json_t *given = json_object_get(site, "stack");
    json_t *stack = json_array();
    for (size_t i = 0; i < tn_min(json_array_size(given), MAX_FRAMES); i++)
        json_array_append_new(stack, shown_text(json_array_get(given, i)));
    return stack;
}

static void add_sites(summary_digest *summaries, const json_t *args, int64_t time_ns)
{
    const json_t *given = json_object_get(args, "sites");
    if (!json_is_array(given) || (double)time_ns < number_at(summaries->sites, "time"))
        return;
    json_t *sites = json_array();
    for (size_t i = 0; i < tn_min(json_array_size(given), MAX_ROWS); i++) {
        const json_t *site = json_array_get(given, i);
        json_int_t allocated = member_amount(site, "allocated");
        json_int_t in_use = member_amount(site, "in_use");
        if (allocated || in_use)
            json_array_append_new(sites,
                                  json_pack("{so sI sI so}", "allocator",
                                            member_text(site, "allocator"), "allocated", allocated,
                                            "inUse", in_use, "stack", copy_stack(site)));
    }
    json_decref(summaries->sites);
    summaries->sites = json_pack("{sI so}", "time", (json_int_t)time_ns, "sites", sites);
}

void summaries_add(summary_digest *summaries, const json_t *event, int64_t time_ns)
{
    const json_t *args = json_object_get(event, "args");
    if (member_equals(event, "name", "blocks"))
        add_blocks(summaries, args, time_ns);
    else if (member_equals(event, "name", "types"))
        add_types(summaries, args, time_ns);
    else if (member_equals(event, "name", "sites"))
        add_sites(summaries, args, time_ns);
}

json_t *summaries_finish(summary_digest *summaries)
{
    return json_pack("{so so sb so?}", "blocks", series_finish(&summaries->blocks), "types",
                     summaries->types, "hasMoreHeaps", summaries->has_more_heaps, "sites",
                     summaries->sites);
}
