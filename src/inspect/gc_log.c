#include "inspect/gc_log.h"

#include "gc/inspection.h"
#include "inspect/stream.h"

#include <inttypes.h>
#include <tenure/inspect.h>

static tn_stream stream;
static uint64_t start_ns;

static void put_heading(tn_output *out)
{
    start_ns = tn_os_now_ns();
    tn_put_format(out, "%9s %3s %-5s %-10s %11s %11s %12s %9s  %s\n", "seconds", "gen", "kind",
                  "cause", "before KiB", "after KiB", "promoted KiB", "pause ms", "heap");
}

bool tn_gc_log_open(const tn_destination *destination)
{
    tn_gc_log_stop();
    return tn_stream_start(&stream, destination, put_heading);
}

void tn_gc_log_stop(void)
{
    if (tn_stream_enter(&stream, true))
        tn_stream_leave(&stream, TN_STREAM_STOP);
}

/* Decimal points are written by hand, since printf's follows the program's locale. */
static void put_line(tn_output *out, const tn_gc *gc, const char *kind, const gc_pause *pause)
{
    uint64_t ms = tn_excess(pause->start_ns, start_ns) / 1000000, us = pause->length_ns / 1000;
    tn_put_format(out,
                  "%5" PRIu64 ".%03" PRIu64 " %3d %-5s %-10s %11zu %11zu %12zu %5" PRIu64
                  ".%03" PRIu64 "  ",
                  ms / 1000, ms % 1000, pause->kind == TN_PAUSE_YOUNG ? 1 : 2, kind, pause->cause,
                  pause->before_bytes / TN_KIB, pause->after_bytes / TN_KIB,
                  pause->promoted_bytes / TN_KIB, us / 1000, us % 1000);
    tn_put_name(out, gc_title_of(gc).text);
    tn_put(out, "\n");
}

void tn_gc_log_pause(const tn_gc *gc, const gc_pause *pause)
{
    bool is_collection = pause->kind != TN_PAUSE_SLICE;
    tn_output *out = is_collection || pause->ends_cycle ? tn_stream_enter(&stream, true) : NULL;
    if (!out)
        return;
    if (is_collection)
        put_line(out, gc, pause->kind == TN_PAUSE_YOUNG ? "young" : "full", pause);
    const size_t *left = pause->generation_bytes;
    if (pause->ends_cycle)
        put_line(out, gc, "cycle",
                 &(gc_pause){.kind = TN_PAUSE_SLICE,
                             .start_ns = pause->start_ns,
                             .length_ns = pause->cycle_slices_ns,
                             .cause = "growth",
                             .before_bytes = left[0] + left[1] + left[2] + pause->cycle_freed_bytes,
                             .after_bytes = left[0] + left[1] + left[2]});
    tn_stream_leave(&stream, TN_STREAM_WRITE);
}

void tn_gc_log_forked(void)
{
    tn_stream_forked(&stream);
}
