#include "inspect/plots.h"

#include "heap/census.h"
#include "zone/survey.h"

typedef struct tour {
    tn_reader reader;
    tn_held_plot_visitor *visit;
    void *context;
} tour;

static void visit_chunk(void *context, tn_plot chunk, const char *name)
{
    const tour *wanted = context;
    wanted->visit(wanted->context, chunk, name);
}

static void visit_span(void *context, tn_plot plot, const tn_entry *entry)
{
    tour *wanted = context;
    if (plot.kind == TN_PLOT_ZONE) {
        tn_zones_survey(&wanted->reader, plot, visit_chunk, wanted);
        return;
    }
    if (plot.kind == TN_PLOT_SMALL)
        plot.used_bytes = tn_census_page_bytes((const tn_page *)entry);
    bool is_collected = tn_tag_kind(entry->span.tag) == TN_SPAN_GC;
    wanted->visit(wanted->context, plot, is_collected ? tn_tag_holder(entry->span.tag) : NULL);
}

int tn_plots_visit(tn_held_plot_visitor *visit, void *context)
{
    tour wanted = {tn_os_open_reader(), visit, context};
    tn_survey(visit_span, &wanted);
    tn_os_close_reader(&wanted.reader);
    return wanted.reader.error;
}
