#include "inspect/plots.h"

#include "heap/census.h"
#include "zone/survey.h"

#include <fcntl.h>
#include <unistd.h>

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

/* Not by scanf, which the drop-in cannot call before libc has started. */
tn_residence tn_read_residence(void)
{
    enum { SIZE, RESIDENT, SHARED, FIELD_COUNT };
    char text[128];
    size_t pages[FIELD_COUNT] = {0};
    int fd = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return (tn_residence){0};
    ssize_t length = read(fd, text, sizeof text);
    close(fd);
    for (ssize_t i = 0, field = 0; i < length && field < FIELD_COUNT; i++)
        if (text[i] == ' ')
            field++;
        else
            pages[field] = pages[field] * 10 + (size_t)(text[i] - '0');
    size_t page_size = (size_t)getpagesize();
    return (tn_residence){pages[RESIDENT] * page_size,
                          tn_excess(pages[RESIDENT], pages[SHARED]) * page_size};
}
