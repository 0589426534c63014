/* The heap report. All but the live objects are gathered first, with no collection and no thread
 * stopped, and are written once no lock is held. */
#include "inspect/writers.h"

#include "code/space.h"
#include "gc/client.h"
#include "gc/survey.h"
#include "heap/registry.h"
#include "inspect/plots.h"
#include "inspect/population.h"
#include "inspect/sheet.h"
#include "os/memory.h"
#include "os/residence.h"

#include <errno.h>
#include <tenure/inspect.h>
#include <unistd.h>

#define LISTED_NAMES 50

static const char plot_titles[TN_PLOT_KIND_COUNT][24] = {
#define X(name, letter, title) title,
    TN_PLOT_KINDS(X)
#undef X
};

typedef struct total {
    size_t count, reserved, committed, resident, used;
} total;

typedef struct budget_row {
    tn_name name;
    uint64_t depth, bytes, peak_bytes, limit_bytes;
} budget_row;

/* Neighbouring blocks of one space. */
typedef struct segment {
    tn_plot plot;
    size_t next; /* of its heap, from 1 */
} segment;

typedef struct collected_heap {
    gc_figures figures;
    total totals[TN_PLOT_KIND_COUNT];
    size_t first_segment, last_segment;
} collected_heap;

typedef struct report {
    tn_residence kernel;
    total totals[TN_PLOT_KIND_COUNT];
    tn_plot run; /* neighbours of one kind, whose residence has yet to be asked for */
    tn_class_counts classes;
    tn_vector budgets, code_spaces, heaps, segments;
    tn_map heap_numbers;
    tn_ranking zones;
    bool has_failed;
} report;

/* ---- Gathering ---- */

static void add_budget(const tn_budget *budget, unsigned depth, void *context)
{
    report *r = context;
    budget_row *row = TN_VECTOR_ADD(&r->budgets, budget_row);
    r->has_failed |= !row;
    size_t bytes = TN_PEEK(budget->total.bytes);
    if (row)
        *row = (budget_row){budget->name, depth, bytes,
                            tn_max(bytes, TN_PEEK(budget->total.peak_bytes)),
                            TN_PEEK(budget->limit_bytes)};
}

static void add_heap(tn_gc *gc, void *context)
{
    report *r = context;
    collected_heap *heap = TN_VECTOR_ADD(&r->heaps, collected_heap);
    if (heap)
        heap->figures = gc_survey(gc);
    r->has_failed |= !heap || !tn_map_set(&r->heap_numbers, (uintptr_t)gc, r->heaps.count);
}

static void add_to(total *sum, total more)
{
    *sum = (total){sum->count + more.count, sum->reserved + more.reserved,
                   sum->committed + more.committed, sum->resident + more.resident,
                   sum->used + more.used};
}

static total total_of(tn_plot plot)
{
    return (total){1, plot.size, plot.committed_bytes, 0, plot.used_bytes};
}

static bool extend(tn_plot *run, tn_plot next)
{
    if (run->kind != next.kind || (uintptr_t)run->start + run->size != (uintptr_t)next.start)
        return false;
    run->size += next.size;
    run->used_bytes += next.used_bytes;
    return true;
}

static segment *segment_at(const report *r, size_t number)
{
    return (segment *)r->segments.items + number - 1;
}

static void add_block(report *r, collected_heap *heap, tn_plot block)
{
    add_to(&heap->totals[block.kind], total_of(block));
    if (heap->last_segment && extend(&segment_at(r, heap->last_segment)->plot, block))
        return;
    segment *added = TN_VECTOR_ADD(&r->segments, segment);
    r->has_failed |= !added;
    if (!added)
        return;
    added->plot = block;
    *(heap->last_segment ? &segment_at(r, heap->last_segment)->next : &heap->first_segment) =
        r->segments.count;
    heap->last_segment = r->segments.count;
}

static void end_run(report *r)
{
    r->totals[r->run.kind].resident += tn_os_resident_bytes(r->run.start, r->run.size);
}

static void add_plot(void *context, tn_plot plot, const void *holder)
{
    report *r = context;
    add_to(&r->totals[plot.kind], total_of(plot));
    if (!extend(&r->run, plot)) {
        end_run(r);
        r->run = plot;
    }
    size_t heap_number;
    if (plot.kind == TN_PLOT_ZONE)
        tn_ranking_add(&r->zones, holder, (tn_score){1, plot.size, plot.used_bytes});
    else if (holder && (heap_number = tn_map_get(&r->heap_numbers, (uintptr_t)holder)))
        add_block(r, (collected_heap *)r->heaps.items + heap_number - 1, plot);
}

/* Blocks that one thread frees for another may be counted before their pages are. */
static size_t live_blocks(const report *r, unsigned size_class)
{
    size_t count = r->classes.blocks[size_class];
    return (ptrdiff_t)count < 0
               ? 0
               : tn_min(count, r->classes.pages[size_class] * tn_class_capacity(size_class));
}

/* Returns 0 or an errno. */
static int gather(report *r)
{
    tn_budgets_visit(add_budget, r);
    gc_heaps_visit_locked(true, add_heap, r);
    tn_heaps_survey(&r->classes);
    r->has_failed |= !tn_code_spaces_survey(&r->code_spaces);
    int error = tn_plots_visit(add_plot, r);
    end_run(r);
    r->kernel = tn_os_read_residence();

    total *small = &r->totals[TN_PLOT_SMALL];
    small->used = 0;
    for (unsigned size_class = 1; size_class < TN_CLASS_LIMIT; size_class++)
        small->used += live_blocks(r, size_class) * size_class * TN_GRANULE;
    return r->has_failed || r->zones.has_failed ? ENOMEM : error;
}

/* ---- Writing ---- */

static void put_totals(tn_sheet *sheet, const report *r)
{
    total sum = {0};
    tn_sheet_open_table(sheet, "totals", "reserved committed resident used", "kind");
    for (size_t kind = 0; kind < TN_PLOT_KIND_COUNT; kind++) {
        const total *row = &r->totals[kind];
        if (row->count || sheet->is_json)
            TN_SHEET_ROW(sheet, plot_titles[kind], row->reserved, row->committed, row->resident,
                         row->used);
        add_to(&sum, *row);
    }
    TN_SHEET_ROW(sheet, "total", sum.reserved, sum.committed, sum.resident, sum.used);
    tn_sheet_close(sheet);

    tn_sheet_open_table(sheet, "process", "resident", "kind");
    size_t ours = tn_min(sum.resident, r->kernel.bytes);
    size_t anonymous = tn_clamp(r->kernel.anonymous_bytes, ours, r->kernel.bytes);
    TN_SHEET_ROW(sheet, "Tenure", sum.resident);
    TN_SHEET_ROW(sheet, "stacks, data and other allocators", anonymous - ours);
    TN_SHEET_ROW(sheet, "files and shared memory", r->kernel.bytes - anonymous);
    TN_SHEET_ROW(sheet, "RSS", r->kernel.bytes);
    tn_sheet_close(sheet);
}

static void put_budgets(tn_sheet *sheet, const report *r)
{
    tn_sheet_open_table(sheet, "budgets", "depth held peak limit", "name");
    TN_VECTOR_EACH (const budget_row, row, &r->budgets)
        TN_SHEET_ROW(sheet, row->name.text, row->depth, row->bytes, row->peak_bytes,
                     row->limit_bytes);
    tn_sheet_close(sheet);
}

static void put_class(tn_sheet *sheet, const char *size, size_t count, size_t committed,
                      size_t used)
{
    if (committed)
        TN_SHEET_ROW(sheet, size, count, committed, used, tn_excess(committed, used));
}

static void put_classes(tn_sheet *sheet, const report *r)
{
    tn_sheet_open_table(sheet, "size classes", "blocks committed used waste", "size");
    for (unsigned size_class = 1; size_class < TN_CLASS_LIMIT; size_class++) {
        char digits[TN_DECIMAL_BYTES];
        size_t size = (size_t)size_class * TN_GRANULE, count = live_blocks(r, size_class);
        put_class(sheet, tn_decimal(digits, size), count,
                  r->classes.pages[size_class] * TN_PAGE_BYTES, count * size);
    }
    const total *medium = &r->totals[TN_PLOT_MEDIUM], *large = &r->totals[TN_PLOT_LARGE];
    put_class(sheet, "medium", r->classes.medium_blocks, medium->committed, medium->used);
    put_class(sheet, "large", large->count, large->committed, large->used);
    tn_sheet_close(sheet);
}

static void put_zones(tn_sheet *sheet, const tn_ranking *zones)
{
    size_t top[LISTED_NAMES];
    tn_score rest;
    size_t count = tn_ranking_top(zones, top, LISTED_NAMES, &rest);
    tn_sheet_open_table(sheet, "zones", "chunks committed used waste", "name");
    for (size_t i = 0; i < count + (rest.count > 0); i++) {
        const tn_score *row = i < count ? tn_ranking_score(zones, top[i]) : &rest;
        TN_SHEET_ROW(sheet, i < count ? tn_ranking_name(zones, top[i]) : "(others)", row->count,
                     row->bytes, row->other_bytes, row->bytes - row->other_bytes);
    }
    tn_sheet_close(sheet);
}

static void put_code(tn_sheet *sheet, const report *r)
{
    tn_sheet_open_table(sheet, "code spaces", "blocks reserved committed used", "name");
    TN_VECTOR_EACH (const tn_code_figures, row, &r->code_spaces)
        TN_SHEET_ROW(sheet, row->name.text, row->block_count, row->reserved_bytes,
                     row->committed_bytes, row->used_bytes);
    tn_sheet_close(sheet);
}

/* Generations 0 and 1 share their blocks: the second is given those that it would fill. */
static void put_spaces(tn_sheet *sheet, const collected_heap *heap)
{
    const gc_figures *figures = &heap->figures;
    const total *young = &heap->totals[TN_PLOT_YOUNG];
    size_t aged = tn_min(figures->aged_bytes, young->used);
    total sum = *young;
    tn_sheet_open_table(sheet, "spaces", "committed used budget", "space");
    TN_SHEET_ROW(sheet, "generation 0", young->committed - aged, young->used - aged,
                 figures->budget_bytes[0]);
    TN_SHEET_ROW(sheet, "generation 1", aged, aged, figures->budget_bytes[1]);
    for (size_t kind = TN_PLOT_OLD; kind <= TN_PLOT_SPARE_BLOCKS; kind++) {
        const total *row = &heap->totals[kind];
        TN_SHEET_ROW(sheet, plot_titles[kind], row->committed, row->used,
                     kind == TN_PLOT_OLD ? figures->budget_bytes[2] : 0);
        add_to(&sum, *row);
    }
    size_t record_bytes = tn_excess(figures->held_bytes, sum.committed);
    TN_SHEET_ROW(sheet, "records", record_bytes, record_bytes, 0);
    TN_SHEET_ROW(sheet, "total", sum.committed + record_bytes, sum.used + record_bytes,
                 figures->limit_bytes);
    tn_sheet_close(sheet);
}

static void put_heap(tn_sheet *sheet, const report *r, const collected_heap *heap)
{
    tn_sheet_open_section(sheet, "Collected heap", heap->figures.title.text);
    put_spaces(sheet, heap);
    tn_sheet_open_table(sheet, "segments", "start end size used", "space");
    for (size_t kind = TN_PLOT_YOUNG; kind <= TN_PLOT_SPARE_BLOCKS; kind++) {
        for (size_t number = heap->first_segment; number; number = segment_at(r, number)->next) {
            const tn_plot *plot = &segment_at(r, number)->plot;
            if (plot->kind == kind)
                TN_SHEET_ROW(sheet, plot_titles[kind], (uintptr_t)plot->start,
                             (uintptr_t)plot->start + plot->size, plot->size, plot->used_bytes);
        }
    }
    tn_sheet_close(sheet);
    tn_sheet_open_table(sheet, "besides", "count bytes", "what");
    TN_SHEET_ROW(sheet, "objects held in place by pins", heap->figures.pin_count,
                 heap->figures.pinned_bytes);
    TN_SHEET_ROW(sheet, "external memory", 0, heap->figures.external_bytes);
    tn_sheet_close(sheet);
    tn_sheet_close_section(sheet);
}

typedef struct live_count {
    tn_sheet *sheet;
    gc_occasion occasion;
} live_count;

static void rank_all(tn_gc *gc, void *types)
{
    tn_rank_objects(types, gc, 1);
}

static void put_live_objects(tn_gc *gc, void *context)
{
    const live_count *wanted = context;
    tn_sheet *sheet = wanted->sheet;
    tn_ranking types = {0};
    tn_output_flush(sheet->out); /* the heap's threads may be slow to stop */
    if (!gc_inspect_heap(gc, wanted->occasion, false, rank_all, &types))
        return;
    if (types.has_failed)
        tn_output_fail(sheet->out, ENOMEM);

    size_t top[LISTED_NAMES];
    tn_score rest, sum;
    size_t count = tn_ranking_top(&types, top, LISTED_NAMES, &rest);
    tn_ranking_top(&types, NULL, 0, &sum);
    tn_sheet_open_section(sheet, "Live objects in heap", gc_title_of(gc).text);
    tn_sheet_open_table(sheet, "types", "count bytes external", "type");
    for (size_t i = 0; i < count + (rest.count > 0); i++) {
        const tn_score *row = i < count ? tn_ranking_score(&types, top[i]) : &rest;
        TN_SHEET_ROW(sheet, i < count ? tn_ranking_name(&types, top[i]) : "(others)", row->count,
                     row->bytes - row->other_bytes, row->other_bytes);
    }
    TN_SHEET_ROW(sheet, "total", sum.count, sum.bytes - sum.other_bytes, sum.other_bytes);
    tn_sheet_close(sheet);
    tn_sheet_close_section(sheet);
    tn_ranking_destroy(&types);
}

static void put_heading(tn_sheet *sheet)
{
    tn_put(sheet->out,
           sheet->is_json ? "{\"version\": 1, \"program\": " : "tenure: heap report of ");
    (sheet->is_json ? tn_put_json : tn_put_name)(sheet->out, program_invocation_short_name);
    tn_put_format(sheet->out, sheet->is_json ? ", \"pid\": %d" : " (process %d), in bytes\n",
                  (int)getpid());
    sheet->has_sibling = true;
}

void tn_put_report(tn_output *out, bool is_json, gc_occasion occasion)
{
    report r = {0};
    int error = gather(&r);
    if (error)
        tn_output_fail(out, error);
    tn_sheet sheet = {.out = out, .is_json = is_json};
    put_heading(&sheet);
    put_totals(&sheet, &r);
    put_budgets(&sheet, &r);
    put_classes(&sheet, &r);
    if (is_json || r.totals[TN_PLOT_ZONE].count)
        put_zones(&sheet, &r.zones);
    if (is_json || r.code_spaces.count)
        put_code(&sheet, &r);
    tn_sheet_open_list(&sheet, "collected heaps");
    TN_VECTOR_EACH (const collected_heap, heap, &r.heaps)
        put_heap(&sheet, &r, heap);
    tn_sheet_close(&sheet);

    tn_vector *vectors[] = {&r.budgets, &r.code_spaces, &r.heaps, &r.segments};
    for (size_t i = 0; i < TN_COUNT_OF(vectors); i++)
        tn_vector_destroy(vectors[i]);
    tn_map_destroy(&r.heap_numbers);
    tn_ranking_destroy(&r.zones);

    tn_sheet_open_list(&sheet, "live objects");
    gc_heaps_visit(put_live_objects, &(live_count){&sheet, occasion});
    tn_sheet_close(&sheet);
    tn_put(out, is_json ? "}\n" : "");
}
