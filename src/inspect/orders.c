#include "inspect/orders.h"

#include "base/parse.h"
#include "gc/client.h"
#include "inspect/gc_log.h"
#include "inspect/tracing.h"
#include "inspect/writers.h"

#include <tenure/inspect.h>

typedef struct order {
    tn_destination destination;
    char entry[PATH_MAX + 32]; /* its variable, as other programs are to get it */
} order;

/* Few programs have any, so their pages are read only when these say so. */
static bool is_ordered[TN_OPTION_COUNT], has_any;

static order report, gc_log, snapshot, profile, trace;
static bool wants_json;
static tn_destination retainers;
static char retained_type[128];

/* Acquire: pairs with the release in `start`, so that an order given while other threads run comes
 * with its path. */
static bool wants(tn_option option)
{
    return __atomic_load_n(&is_ordered[option], __ATOMIC_ACQUIRE);
}

/* ---- Writing ---- */

static void write_report(gc_occasion occasion)
{
    tn_output *out = tn_output_open(&report.destination);
    if (out)
        tn_put_report(out, wants_json || tn_destination_is_json(&report.destination), occasion);
    tn_output_close(out);
}

static void write_profile(void)
{
    tn_output *out = tn_output_open(&profile.destination);
    if (out)
        tn_put_profile(out);
    tn_output_close(out);
}

static void write_snapshot(tn_gc *gc, void *unused)
{
    (void)unused;
    tn_output *out = tn_output_open(&snapshot.destination);
    if (out)
        tn_put_snapshot(out, gc);
    tn_output_close(out);
}

static void write_all_of_heap(tn_gc *gc, void *unused)
{
    if (wants(TN_OPTION_HEAP_SNAPSHOT))
        write_snapshot(gc, unused);
    if (tn_is_tracing())
        tn_summarize_types(gc, unused);
    tn_output *out = wants(TN_OPTION_WHY_ALIVE) ? tn_output_open(&retainers) : NULL;
    if (out)
        tn_put_retainers(out, gc, *retained_type ? retained_type : NULL);
    tn_output_close(out);
}

/* At exit, the collection also shows the profile what is dead. */
static void inspect_heap(tn_gc *gc, void *context)
{
    gc_occasion occasion = *(gc_occasion *)context;
    bool must_collect = wants(TN_OPTION_HEAP_SNAPSHOT) || wants(TN_OPTION_WHY_ALIVE) ||
                        (occasion == GC_AT_EXIT && wants(TN_OPTION_HEAP_PROFILE));
    if (must_collect || tn_is_tracing())
        gc_inspect_heap(gc, occasion, !must_collect, write_all_of_heap, NULL);
}

/* The profile is first, since it waits for no thread. */
static void answer_signal(void)
{
    if (wants(TN_OPTION_HEAP_PROFILE))
        write_profile();
    write_report(GC_WHILE_RUNNING);
    gc_heaps_visit(inspect_heap, &(gc_occasion){GC_WHILE_RUNNING});
}

TN_STARTUP void tn_orders_finish(void)
{
    if (!TN_PEEK(has_any) || gc_thread_is_collecting()) /* a release hook may call exit */
        return;
    tn_signal_finish();
    if (wants(TN_OPTION_HEAP_REPORT))
        write_report(GC_AT_EXIT);
    gc_heaps_visit(inspect_heap, &(gc_occasion){GC_AT_EXIT});
    if (wants(TN_OPTION_HEAP_PROFILE))
        write_profile();
    tn_tracing_stop();
}

/* ---- Hearing from the collector ---- */

static void hear_of_pause(tn_gc *gc, const gc_pause *pause)
{
    tn_gc_log_pause(gc, pause);
    tn_tracing_pause(gc, pause);
}

void tn_snapshot_at_limit(tn_mutator *mutator)
{
    if (wants(TN_OPTION_HEAP_SNAPSHOT) &&
        !__atomic_exchange_n(&gc_mutator_of(mutator)->gc->has_met_limit, true, __ATOMIC_RELAXED))
        gc_inspect(mutator, write_snapshot, NULL);
}

static void hear_of_end(tn_gc *gc)
{
    inspect_heap(gc, &(gc_occasion){GC_AT_DESTROY});
    tn_tracing_heap_ends(gc);
}

void tn_observe_collector(void)
{
    static const gc_observer observer = {hear_of_pause, tn_snapshot_at_limit, hear_of_end};
    TN_POKE(gc_the_observer, &observer);
    TN_POKE(has_any, true);
}

static void forked(void)
{
    if (!has_any)
        return;
    tn_gc_log_forked();
    tn_tracing_forked();
    tn_signal_forked();
}

const tn_client tn_inspect_client = {.forked = forked};

/* ---- Options ---- */

static void start(tn_option option)
{
    bool is_on = tn_option_get(option);
    __atomic_store_n(&is_ordered[option], is_on, __ATOMIC_RELEASE);
    if (is_on) {
        tn_keep_standard_error();
        tn_observe_collector();
    }
    if (option == TN_OPTION_GC_LOG)
        is_on ? (void)tn_gc_log_open(&gc_log.destination) : tn_gc_log_stop();
    if (option == TN_OPTION_TRACE)
        is_on ? (void)tn_tracing_open(&trace.destination) : tn_tracing_stop();
    if (option == TN_OPTION_HEAP_PROFILE && is_on)
        tn_profile_start();
    if (option == TN_OPTION_REPORT_SIGNAL) {
        report.destination.what = "heap report";
        tn_signal_watch((int)tn_option_get(option), answer_signal);
    }
}

/* A program that this one starts may have another working directory, and must not write to the same
 * file. So it is handed the pattern in place of the path. */
static void set_path(order *ordered, const char *what, tn_option option, const char *path,
                     char **entry)
{
    tn_destination_set(&ordered->destination, what, path);
    if (!entry || !path)
        return;
    tn_text_add(&(tn_text){ordered->entry, sizeof ordered->entry}, "%s=%s",
                tn_option_specs[option].variable, ordered->destination.pattern);
    *entry = ordered->entry;
}

void tn_orders_hear(tn_option option, const char *text, char **entry)
{
    char trimmed[PATH_MAX];
    size_t length = tn_parse_trim(&text), format;
    tn_text_add(&(tn_text){trimmed, sizeof trimmed}, "%.*s", (int)length, text);
    text = tn_option_get(option) == TN_TEXT_GIVEN ? trimmed : NULL;
    bool is_format = !tn_parse_choice(trimmed, "text or json", &format);
    switch (option) {
    case TN_OPTION_HEAP_REPORT:
        wants_json = is_format && format;
        set_path(&report, "heap report", option, is_format ? NULL : text, entry);
        break;
    case TN_OPTION_GC_LOG:
        set_path(&gc_log, "collection log", option, text, entry);
        break;
    case TN_OPTION_HEAP_SNAPSHOT:
        set_path(&snapshot, "snapshot", option, text, entry);
        break;
    case TN_OPTION_HEAP_PROFILE:
        set_path(&profile, "profile", option, text, entry);
        break;
    case TN_OPTION_TRACE:
        set_path(&trace, "trace", option, text, entry);
        break;
    case TN_OPTION_WHY_ALIVE:
        tn_destination_set(&retainers, "retainers", NULL);
        tn_text_cut(retained_type, sizeof retained_type, text ? text : "");
        break;
    case TN_OPTION_REPORT_SIGNAL:
        break;
    default:
        return;
    }
    if (entry)
        is_ordered[option] = true;
    else
        start(option);
}

TN_STARTUP void tn_orders_start(void)
{
    for (tn_option option = 0; option < TN_OPTION_COUNT; option++)
        if (is_ordered[option])
            start(option);
}
