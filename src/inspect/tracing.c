#include "inspect/tracing.h"

#include "gc/inspection.h"
#include "inspect/stream.h"
#include "os/residence.h"

#include <errno.h>
#include <sys/prctl.h>
#include <tenure/inspect.h>
#include <unistd.h>

#define COUNTER_PERIOD_NS 20000000

/* Summaries come at most this often, and take at most this share of the time. */
#define SUMMARY_PERIOD_NS 1000000000
#define TIME_PER_SUMMARY_TIME 200

static tn_stream stream;
static uint64_t start_ns; /* this and the next change under the stream's lock */
static int process_id;
static uint64_t counters_due_ns, summaries_due_ns;

bool tn_is_tracing(void)
{
    return tn_stream_is_on(&stream);
}

/* ---- Events ---- */

/* Events are many, and printf would be most of what each costs. */
static void put_number_after(tn_output *out, const char *text, uint64_t number)
{
    tn_put(out, text);
    tn_put_number(out, number);
}

static void put_microseconds_after(tn_output *out, const char *text, uint64_t ns)
{
    uint64_t rest_ns = ns % 1000;
    put_number_after(out, text, ns / 1000);
    put_number_after(out, rest_ns < 10 ? ".00" : rest_ns < 100 ? ".0" : ".", rest_ns);
}

/* Leaves the event open for more of its members. */
static void put_event(tn_output *out, const char *name, const char *category, char phase,
                      uint64_t time_ns)
{
    tn_put(out, "{\"name\":");
    tn_put_json(out, name);
    if (category) {
        tn_put(out, ",\"cat\":");
        tn_put_json(out, category);
    }
    tn_put(out, ",\"ph\":");
    tn_put_json(out, (char[]){phase, '\0'});
    put_microseconds_after(out, ",\"ts\":", tn_excess(time_ns, start_ns));
    put_number_after(out, ",\"pid\":", (uint64_t)process_id);
    put_number_after(out, ",\"tid\":", (uint64_t)gettid());
}

static void put_span(tn_output *out, const char *name, const char *category, uint64_t from_ns,
                     uint64_t to_ns)
{
    put_event(out, name, category, 'X', from_ns);
    put_microseconds_after(out, ",\"dur\":", tn_excess(to_ns, tn_max(from_ns, start_ns)));
    tn_put(out, ",\"args\":{");
}

static void put_heading(tn_output *out)
{
    start_ns = tn_os_now_ns();
    process_id = getpid();
    TN_POKE(summaries_due_ns, start_ns + SUMMARY_PERIOD_NS);
    tn_put(out, "[\n");
    put_event(out, "process_name", NULL, 'M', start_ns);
    tn_put(out, ",\"args\":{\"name\":");
    char name[16] = ""; /* the drop-in starts before libc knows the program's */
    prctl(PR_GET_NAME, name);
    tn_put_json(out, program_invocation_short_name && *program_invocation_short_name
                         ? program_invocation_short_name
                         : name);
    tn_put(out, "}},\n");
}

tn_output *tn_tracing_begin(const char *name, const char *category, char phase)
{
    tn_output *out = tn_stream_enter(&stream, true);
    if (out) {
        put_event(out, name, category, phase, tn_os_now_ns());
        tn_put(out, ",\"args\":{");
    }
    return out;
}

void tn_tracing_end(tn_output *out)
{
    tn_put(out, "}},\n");
    tn_stream_leave(&stream, TN_STREAM_WRITE);
}

uint64_t tn_tracing_now(void)
{
    return tn_is_tracing() ? tn_os_now_ns() : 0;
}

void tn_tracing_add(uint64_t start, const char *name, const char *detail)
{
    uint64_t end_ns = start ? tn_os_now_ns() : 0;
    tn_output *out = start ? tn_stream_enter(&stream, true) : NULL;
    if (!out)
        return;
    put_span(out, name, "program", start, end_ns);
    if (detail) {
        tn_put(out, "\"detail\":");
        tn_put_json(out, detail);
    }
    tn_put(out, "}},\n");
    /* Compilations come in bursts, and a write costs more than some of them. */
    static uint64_t write_due_ns;
    bool is_due = end_ns >= write_due_ns;
    if (is_due)
        write_due_ns = end_ns + COUNTER_PERIOD_NS;
    tn_stream_leave(&stream, is_due ? TN_STREAM_WRITE : TN_STREAM_HOLD);
}

/* ---- Counters ---- */

/* Any lock but the pool's may be held. */
static size_t read_cushion(void)
{
    static size_t bytes;
    if (tn_lock_try(&tn_system_pool.lock)) {
        bytes = tn_system_pool.dirty.bytes;
        tn_lock_release(&tn_system_pool.lock);
    }
    return bytes;
}

static void put_counters(tn_output *out)
{
    uint64_t now_ns = tn_os_now_ns();
    TN_POKE(counters_due_ns, now_ns + COUNTER_PERIOD_NS);
    put_event(out, "memory", NULL, 'C', now_ns);
    tn_put(out, ",\"args\":{");
    for (tn_part part = 0; part < TN_PART_COUNT; part++)
        tn_put_format(out, "\"%s\":%zu,", tn_part_name(part),
                      TN_PEEK(tn_root_budget.parts[part].bytes));
    tn_put_format(out, "\"cushion\":%zu}},\n", read_cushion());
    put_event(out, "resident", NULL, 'C', now_ns);
    tn_put_format(out, ",\"args\":{\"RSS\":%zu}},\n", tn_os_read_residence().bytes);
}

static uint64_t next_summary_ns(uint64_t began_ns)
{
    return began_ns +
           tn_max(SUMMARY_PERIOD_NS, (tn_os_now_ns() - began_ns) * TIME_PER_SUMMARY_TIME);
}

/* The caller may hold any lock, so this waits for none unless `is_free`. */
static void note_activity(bool is_free)
{
    uint64_t now_ns = tn_os_now_ns(), due_ns = TN_PEEK(summaries_due_ns);
    tn_output *out = now_ns >= TN_PEEK(counters_due_ns) ? tn_stream_enter(&stream, false) : NULL;
    if (out) {
        put_counters(out);
        tn_stream_leave(&stream, TN_STREAM_WRITE);
    }
    if (!is_free || now_ns < due_ns || !tn_is_tracing() || gc_thread_is_collecting() ||
        !__atomic_compare_exchange_n(&summaries_due_ns, &due_ns,
                                     now_ns + 60 * (uint64_t)SUMMARY_PERIOD_NS, false,
                                     __ATOMIC_RELAXED, __ATOMIC_RELAXED))
        return;
    int cancel_state;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
    tn_summarize_blocks();
    tn_summarize_sites();
    pthread_setcancelstate(cancel_state, NULL);
    TN_POKE(summaries_due_ns, next_summary_ns(now_ns));
}

/* ---- The collector ---- */

static void put_generations(tn_output *out, const tn_gc *gc, const size_t *bytes)
{
    put_event(out, gc_title_of(gc).text, "generations", 'C', tn_os_now_ns());
    tn_put_format(out,
                  ",\"args\":{\"generation 0\":%zu,\"generation 1\":%zu,\"generation 2\":%zu}},\n",
                  bytes[0], bytes[1], bytes[2]);
}

static void put_pause(tn_output *out, const tn_gc *gc, const gc_pause *pause)
{
    static const char names[][20] = {[TN_PAUSE_YOUNG] = "young collection",
                                     [TN_PAUSE_SLICE] = "slice",
                                     [TN_PAUSE_FULL] = "full collection"};
    put_span(out, names[pause->kind], "gc", pause->start_ns, pause->start_ns + pause->length_ns);
    tn_put(out, "\"heap\":");
    tn_put_json(out, gc_title_of(gc).text);
    if (pause->cause)
        tn_put_format(out, ",\"cause\":\"%s\",\"before\":%zu,\"after\":%zu,\"promoted\":%zu",
                      pause->cause, pause->before_bytes, pause->after_bytes, pause->promoted_bytes);
    tn_put(out, "}},\n");
}

/* Generation 0 is empty after a collection, so its counter shows what it had grown to. */
void tn_tracing_pause(tn_gc *gc, const gc_pause *pause)
{
    tn_output *out = tn_stream_enter(&stream, true);
    if (!out)
        return;
    put_pause(out, gc, pause);
    uint64_t now_ns = pause->start_ns + pause->length_ns;
    if (pause->is_stopped &&
        (pause->kind == TN_PAUSE_FULL || pause->ends_cycle ||
         (pause->kind == TN_PAUSE_YOUNG && now_ns >= gc->counted_ns + COUNTER_PERIOD_NS))) {
        const size_t *left = pause->generation_bytes;
        gc->counted_ns = now_ns;
        put_generations(out, gc, (size_t[]){tn_max(pause->young_bytes, left[0]), left[1], left[2]});
    }
    if (now_ns >= TN_PEEK(counters_due_ns))
        put_counters(out);
    tn_stream_leave(&stream, TN_STREAM_WRITE);

    if (pause->is_stopped && !gc->summary_due_ns)
        gc->summary_due_ns = now_ns + SUMMARY_PERIOD_NS;
    if (pause->is_stopped && now_ns >= gc->summary_due_ns &&
        gc_glance(gc, tn_summarize_types, NULL))
        gc->summary_due_ns = next_summary_ns(now_ns);
}

void tn_tracing_heap_ends(const tn_gc *gc)
{
    tn_output *out = tn_stream_enter(&stream, true);
    if (out) {
        put_generations(out, gc, (size_t[3]){0});
        tn_stream_leave(&stream, TN_STREAM_WRITE);
    }
}

/* ---- Starting and stopping ---- */

bool tn_tracing_open(const tn_destination *destination)
{
    tn_tracing_stop();
    if (!tn_stream_start(&stream, destination, put_heading))
        return false;
    tn_profile_start();
    TN_POKE(counters_due_ns, 0);
    TN_POKE(tn_on_activity, note_activity);
    note_activity(false);
    return true;
}

void tn_tracing_stop(void)
{
    if (!tn_is_tracing())
        return;
    tn_summarize_blocks();
    tn_summarize_sites();
    tn_output *out = tn_stream_enter(&stream, true);
    if (!out)
        return;
    TN_POKE(tn_on_activity, NULL);
    put_counters(out);
    put_event(out, "end", NULL, 'I', tn_os_now_ns());
    tn_put(out, "}]\n");
    tn_stream_leave(&stream, TN_STREAM_STOP);
}

void tn_tracing_forked(void)
{
    tn_stream_forked(&stream);
}
