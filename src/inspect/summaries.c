/* The trace's events that describe the whole of memory, for `tenure report`. */
#include "inspect/tracing.h"

#include "code/space.h"
#include "gc/client.h"
#include "gc/survey.h"
#include "heap/registry.h"
#include "inspect/plots.h"
#include "inspect/population.h"
#include "inspect/sites.h"

#include <inttypes.h>

enum { LISTED_TYPES = 30, LISTED_FRAMES = 8 };

/* ---- Types ---- */

/* About this many objects are looked at, if they have this size. */
#define SEEN_OBJECTS 2048
#define USUAL_OBJECT_BYTES 48

void tn_summarize_types(tn_gc *gc, void *unused)
{
    (void)unused;
    tn_ranking types = {0};
    tn_rank_objects(&types, gc, gc_old_bytes(gc) / USUAL_OBJECT_BYTES / SEEN_OBJECTS + 1);
    size_t top[LISTED_TYPES], count = tn_ranking_top(&types, top, LISTED_TYPES, NULL);
    tn_output *out = tn_tracing_begin("types", "summary", 'I');
    if (out) {
        tn_put(out, "\"heap\":");
        tn_put_json(out, gc_title_of(gc).text);
        tn_put(out, ",\"types\":[");
        for (size_t i = 0; i < count; i++) {
            const tn_score *score = tn_ranking_score(&types, top[i]);
            tn_put(out, i ? ",{\"name\":" : "{\"name\":");
            tn_put_json(out, tn_ranking_name(&types, top[i]));
            tn_put_format(out, ",\"count\":%" PRIu64 ",\"bytes\":%" PRIu64 "}", score->count,
                          score->bytes);
        }
        tn_put(out, "]");
        tn_tracing_end(out);
    }
    tn_ranking_destroy(&types);
}

/* ---- Sites ---- */

static void put_site(tn_output *out, const tn_sites *sites, const tn_named_site *site)
{
    tn_put_format(
        out, "{\"allocator\":\"%s\",\"allocated\":%" PRIu64 ",\"in_use\":%" PRIu64 ",\"stack\":[",
        tn_part_name(site->part), site->amounts.allocated.bytes, site->amounts.in_use.bytes);
    for (size_t depth = 0; depth < tn_min(site->frame_count, LISTED_FRAMES); depth++) {
        const tn_location *location = tn_sites_frame(sites, site, depth);
        const tn_function *function = tn_sites_function(sites, location->function);
        char frame[512];
        tn_text text = {frame, sizeof frame};
        tn_text_add(&text, "%.200s", tn_sites_text(sites, function->name));
        if (function->file)
            tn_text_add(&text, " (%.250s:%u)", tn_sites_text(sites, function->file),
                        location->line);
        tn_put(out, depth ? "," : "");
        tn_put_json(out, frame);
    }
    tn_put(out, "]}");
}

void tn_summarize_sites(void)
{
    tn_sites sites;
    tn_sites_read(&sites, TN_SITES_TOP_MOST);
    tn_output *out = sites.has_failed ? NULL : tn_tracing_begin("sites", "summary", 'I');
    if (out) {
        tn_put(out, "\"sites\":[");
        TN_VECTOR_EACH (const tn_named_site, site, &sites.sites) {
            tn_put(out, site == sites.sites.items ? "" : ",");
            put_site(out, &sites, site);
        }
        tn_put(out, "]");
        tn_tracing_end(out);
    }
    tn_sites_destroy(&sites);
}

/* ---- The map of blocks ---- */

/* The map has about this many cells, and skips gaps of more than a few. */
enum { MAP_CELLS = 2048, GAP_CELLS = 16 };

typedef struct cell {
    uintptr_t number; /* its address, over the size of a cell */
    size_t used_bytes;
    size_t kind_bytes; /* of `kind`, which has the most so far */
    tn_plot_kind kind;
} cell;

typedef struct map {
    size_t cell_bytes;
    tn_vector cells;
    size_t by_kind[TN_PLOT_KIND_COUNT]; /* in the last cell */
    bool has_failed;
} map;

static void add_part(map *m, uintptr_t number, tn_plot_kind kind, size_t size, size_t used_bytes)
{
    cell *last = m->cells.count ? (cell *)m->cells.items + m->cells.count - 1 : NULL;
    if (!last || last->number < number) {
        last = TN_VECTOR_ADD(&m->cells, cell);
        m->has_failed |= !last;
        if (!last)
            return;
        last->number = number;
        memset(m->by_kind, 0, sizeof m->by_kind);
    }
    last->used_bytes += used_bytes;
    if ((m->by_kind[kind] += size) > last->kind_bytes) {
        last->kind_bytes = m->by_kind[kind];
        last->kind = kind;
    }
}

static void add_plot(void *context, tn_plot plot, const void *holder)
{
    (void)holder;
    map *m = context;
    uintptr_t at = (uintptr_t)plot.start, end = at + (plot.committed_bytes ? plot.size : 0);
    for (size_t size; at < end; at += size) {
        size = tn_min(tn_round_up(at + 1, m->cell_bytes), end) - at;
        add_part(m, at / m->cell_bytes, plot.kind, size,
                 (size_t)((double)plot.used_bytes * (double)size / (double)plot.size));
    }
}

static char letter_of(const map *m, const cell *c, bool is_fill)
{
    static const char letters[] = {
#define X(name, letter, title) letter,
        TN_PLOT_KINDS(X)
#undef X
    };
    size_t ninths =
        tn_clamp((c->used_bytes * 9 + m->cell_bytes / 2) / m->cell_bytes, c->used_bytes > 0, 9);
    return *(is_fill ? &"0123456789"[ninths] : &letters[c->kind]);
}

static void put_cells(tn_output *out, const map *m, const cell *first, const cell *end,
                      bool is_fill)
{
    tn_put(out, is_fill ? ",\"fills\":\"" : ",\"kinds\":\"");
    for (const cell *c = first; c < end; c++) {
        for (uintptr_t gap = c > first ? c->number - c[-1].number - 1 : 0; gap; gap--)
            tn_put(out, is_fill ? "0" : ".");
        tn_put_bytes(out, &(char){letter_of(m, c, is_fill)}, 1);
    }
    tn_put(out, "\"");
}

static void put_regions(tn_output *out, const map *m)
{
    const cell *cells = m->cells.items;
    tn_put_format(out, "\"cell\":%zu,\"regions\":[", m->cell_bytes);
    for (size_t first = 0, end; first < m->cells.count; first = end) {
        for (end = first + 1;
             end < m->cells.count && cells[end].number - cells[end - 1].number <= GAP_CELLS;)
            end++;
        tn_put_format(out, "%s{\"start\":\"%#zx\"", first ? "," : "",
                      (size_t)cells[first].number * m->cell_bytes);
        put_cells(out, m, cells + first, cells + end, false);
        put_cells(out, m, cells + first, cells + end, true);
        tn_put(out, "}");
    }
    tn_put(out, "]");
}

static void note_blocks(tn_gc *gc, void *unused)
{
    (void)unused;
    gc_survey(gc);
}

void tn_summarize_blocks(void)
{
    gc_heaps_visit_locked(false, note_blocks, NULL);
    tn_heaps_survey(NULL);
    tn_code_spaces_survey(NULL);
    size_t held_bytes = TN_PEEK(tn_root_budget.total.peak_bytes);
    map m = {.cell_bytes =
                 tn_max((size_t)1 << tn_log2(held_bytes / (MAP_CELLS / 2) | 1), TN_UNIT_BYTES)};
    int error = tn_plots_visit(add_plot, &m);
    tn_output *out = error || m.has_failed ? NULL : tn_tracing_begin("blocks", "summary", 'I');
    if (out) {
        put_regions(out, &m);
        tn_tracing_end(out);
    }
    tn_vector_destroy(&m.cells);
}
