#include "jit/jobs.h"

#include <errno.h>
#include <tenure/gc/jit.h>
#include <tenure/inspect.h>
#include <tenure/workers.h>

#include "interp/tiers.h"
#include "jit/backend/backend.h"
#include "jit/build/build.h"
#include "jit/jit.h"
#include "jit/passes/passes.h"
#include "runtime/errors.h"
#include "runtime/label.h"
#include "runtime/machine_code.h"
#include "runtime/span.h"

enum { MOST_JOBS = 8 };

/* Between being posted and `is_done`, it is the worker's. */
typedef struct job {
    jit_graph graph;
    js_code *code; /* only for building */
    uint32_t entry;
    tn_handle *compiled; /* weak: a finished job waits until something else is hot */
    jit_target target;
    jit_output output;   /* its code stays NULL on failure */
    js_label_text place; /* empty unless there is a trace */
    tn_code *space;
    void *instructions; /* or NULL, and then `error` may say why */
    int error;
    atomic_bool is_done;
} job;

/* A ring of jobs, counted from the start: installed <= compiled <= posted. */
struct js_jit {
    jit_stubs stubs;
    tn_task *task; /* NULL until it is wanted */
    job *jobs[MOST_JOBS];
    uint32_t installed, compiled;
    _Atomic uint32_t posted;
};

/* ---- On any thread ---- */

static void compile(job *work)
{
    jmp_buf escape;
    work->graph.escape = &escape;
    const js_span span = js_span_begin();
    if (!_setjmp(escape)) {
        jit_optimize(&work->graph);
        work->output = jit_generate(&work->graph, &work->target);
        work->instructions =
            js_publish_code(work->space, work->output.code, work->output.code_bytes);
        work->error = errno;
    }
    if (js_span_matters(span))
        tn_tracing_add(span.start, "optimize", work->place.text);
    /* Release: pairs with the acquire in jit_install_finished, which then sees the output. */
    atomic_store_explicit(&work->is_done, true, memory_order_release);
}

static bool compile_next(void *context)
{
    struct js_jit *jit = context;
    /* Acquire: pairs with the release in post, so that the whole graph is seen. */
    uint32_t posted = atomic_load_explicit(&jit->posted, memory_order_acquire);
    if (jit->compiled != posted)
        compile(jit->jobs[jit->compiled++ % MOST_JOBS]);
    return jit->compiled != posted;
}

/* ---- Starting and stopping ---- */

static bool make_stubs(js_runtime *rt, jit_stubs *stubs)
{
    tn_zone *zone = tn_zone_create(&(tn_zone_options){.name = "stubs", .budget = rt->budget});
    size_t size;
    const uint8_t *bytes = zone ? jit_assemble_stubs(zone, &size, stubs) : NULL;
    uintptr_t start = bytes ? (uintptr_t)js_install_code(rt, bytes, size, "stubs") : 0;
    tn_zone_destroy(zone);
    for (jit_stub stub = 0; start && stub < JIT_STUB_COUNT; stub++)
        stubs->at[stub] += start;
    return start;
}

/* Frees what the jobs hold, and leaves each to be installed as one that failed. */
static void drop_jobs(js_runtime *rt)
{
    struct js_jit *jit = rt->jit;
    tn_task_destroy(jit->task);
    jit->task = NULL;
    jit->compiled = atomic_load_explicit(&jit->posted, memory_order_relaxed);
    for (uint32_t i = jit->installed; i != jit->compiled; i++) {
        job *work = jit->jobs[i % MOST_JOBS];
        tn_code_free(work->instructions);
        tn_zone_destroy(work->graph.zone);
        *work = (job){.compiled = work->compiled, .is_done = true};
    }
}

bool jit_start(js_runtime *rt)
{
    if (rt->jit)
        return true;
    struct js_jit *jit = js_code_space(rt) ? tn_heap_calloc(rt->heap, 1, sizeof *jit) : NULL;
    if (!jit || !make_stubs(rt, &jit->stubs)) {
        tn_free(jit);
        return false;
    }
    rt->enter_compiled =
        (js_value(*)(js_runtime *, js_frame *, const void *))jit->stubs.at[JIT_STUB_ENTER];
    rt->interpreter_entry = (const void *)jit->stubs.at[JIT_STUB_INTERPRET];
    rt->guards_until_exit = rt->jit_options.exit_period;
    rt->jit = jit;
    rt->drop_jit_jobs = drop_jobs;
    return true;
}

void js_stop_jit(js_runtime *rt)
{
    if (rt->jit)
        drop_jobs(rt);
}

/* ---- Building ---- */

static bool names_code(const js_runtime *rt)
{
    return rt->jit_options.traces || rt->jit_options.writes_perf_map || rt->jit_options.prints_ir;
}

static const char *entry_words(uint32_t entry)
{
    return entry == JS_CALL_ENTRY ? "" : " from within";
}

static js_compiled *new_compiled(js_runtime *rt, job *work, const jit_references *references)
{
    const js_list *assumptions = &references->assumptions, *cells = &references->cells;
    js_compiled *compiled =
        js_new_pinned_cell(rt, JS_CLASS_COMPILED, assumptions->count + cells->count);
    js_value *table = compiled->values + assumptions->count;
    if (assumptions->count)
        js_store_values(rt, compiled, compiled->values, assumptions->items, assumptions->count);
    js_store_values(rt, compiled, table, cells->items, cells->count);
    js_store_cell(rt, compiled, &compiled->code, work->code);
    compiled->entry = work->entry;
    compiled->assumption_count = assumptions->count / 2;
    js_watch_assumptions(rt, compiled);
    work->target =
        (jit_target){.stubs = rt->jit->stubs,
                     .compiled = (uintptr_t)compiled,
                     .cells = (uintptr_t)table,
                     .quiet_mask = (uintptr_t)tn_gc_quiet_mask(rt->gc),
                     .is_entered_midway = work->entry != JS_CALL_ENTRY,
                     .is_called = work->entry == JS_CALL_ENTRY && !js_needs_the_loop(work->code)};
    return compiled;
}

/* Leaves `compiled` NULL on failure. */
static js_value build(js_runtime *rt, void *context)
{
    job *work = context;
    jit_references references = {0};
    jmp_buf escape;
    work->graph.escape = &escape;
    if (_setjmp(escape))
        return JS_UNDEFINED;
    jit_build(rt, &work->graph, work->code, work->entry, &references);

    if (rt->jit_options.prints_ir) {
        js_label_text name = js_label_of_code(work->code, work->entry);
        (void)printf("graph of %s%s\n", name.text, entry_words(work->entry));
    }
    js_compiled *compiled = new_compiled(rt, work, &references);
    work->compiled = js_require_memory(rt, tn_handle_create(rt->mutator, compiled, TN_HANDLE_WEAK));
    js_store_cell(rt, compiled, &compiled->next, work->code->compiled);
    js_store_cell(rt, work->code, &work->code->compiled, compiled);
    return JS_UNDEFINED;
}

/* Returns false if there is no worker. */
static bool wake_worker(js_runtime *rt)
{
    struct js_jit *jit = rt->jit;
    if (!jit->task && !rt->jit_options.is_serial)
        jit->task = tn_task_create(compile_next, jit);
    return jit->task && tn_task_post(jit->task);
}

static void work_off(js_runtime *rt)
{
    if (wake_worker(rt))
        return;
    tn_task_destroy(rt->jit->task);
    rt->jit->task = NULL;
    while (compile_next(rt->jit))
        continue;
}

static void post(js_runtime *rt, job *work)
{
    struct js_jit *jit = rt->jit;
    uint32_t posted = atomic_load_explicit(&jit->posted, memory_order_relaxed);
    jit->jobs[posted % MOST_JOBS] = work;
    /* Release: pairs with the acquire in compile_next, which then sees the whole graph. */
    atomic_store_explicit(&jit->posted, posted + 1, memory_order_release);
    work_off(rt);
}

bool jit_is_busy(const js_runtime *rt)
{
    return atomic_load_explicit(&rt->jit->posted, memory_order_relaxed) - rt->jit->installed ==
           MOST_JOBS;
}

static void note_failure(js_runtime *rt, js_code *code)
{
    if (rt->jit_options.traces) {
        js_label_text name = js_label_of_code(code, 0);
        (void)fprintf(stderr, "refused %s: too large, or memory is short\n", name.text);
    }
    code->discard_count = (uint8_t)JS_MIN(code->discard_count * 2 + 4, UINT8_MAX);
    js_cool(rt, code);
}

void jit_request(js_runtime *rt, js_code *code, uint32_t entry)
{
    tn_zone *zone = tn_zone_create(&(tn_zone_options){.name = "graph", .budget = rt->budget});
    job *work = zone ? tn_heap_calloc(rt->heap, 1, sizeof *work) : NULL;
    if (work) {
        work->graph = (jit_graph){.zone = zone, .options = rt->jit_options};
        work->code = code;
        work->entry = entry;
        work->space = rt->code_space;

        js_span span = js_span_begin();
        if (span.start)
            js_label_place(&work->place, code->source, code->routine.info);

        /* A handler may be about to take it. */
        js_value exception = rt->roots.exception, ignored;
        js_try_all(rt, build, work, &ignored);
        rt->roots.exception = exception;
        if (js_span_matters(span))
            tn_tracing_add(span.start, "build graph", work->place.text);
    }
    if (work && work->compiled) {
        post(rt, work);
    } else {
        tn_zone_destroy(zone);
        tn_free(work);
        note_failure(rt, code);
    }
}

/* ---- Installing ---- */

static bool take_output(js_runtime *rt, js_compiled *compiled, const job *work, const char *name)
{
    const jit_output *output = &work->output;
    js_note_publishing(rt, work->error, work->instructions, output->code_bytes, name);
    compiled->instructions = work->instructions;
    compiled->exits = work->instructions ? tn_heap_alloc(rt->heap, output->exit_bytes) : NULL;
    if (!compiled->exits)
        return false;
    memcpy(compiled->exits, output->exits, output->exit_bytes);
    compiled->size_bytes = output->code_bytes + output->exit_bytes;
    tn_gc_add_external(rt->gc, (ptrdiff_t)compiled->size_bytes);
    return true;
}

static void install(js_runtime *rt, js_compiled *compiled, const job *work)
{
    js_code *code = compiled->code;
    js_label_text name = {0};
    if (names_code(rt))
        name = js_label_of_code(code, compiled->entry);
    if (!take_output(rt, compiled, work, name.text)) {
        js_discard(rt, compiled, NULL);
        note_failure(rt, code);
        return;
    }

    compiled->state = JS_COMPILED_READY;
    if (compiled->entry == JS_CALL_ENTRY) {
        code->ready = compiled->instructions;
        code->call_budget = 0;
        code->machine_entry = work->target.is_called ? code->ready : rt->interpreter_entry;
    }
    if (rt->jit_options.traces)
        (void)fprintf(stderr, "compiled %s%s: %zu bytes, %u inlined\n", name.text,
                      entry_words(compiled->entry), work->output.code_bytes,
                      work->graph.frame_count - 1);
}

void jit_install_finished(js_runtime *rt)
{
    struct js_jit *jit = rt->jit;
    while (jit->installed != atomic_load_explicit(&jit->posted, memory_order_relaxed)) {
        job *work = jit->jobs[jit->installed % MOST_JOBS];
        /* Acquire: pairs with the release in compile, so that its output is seen. */
        if (!atomic_load_explicit(&work->is_done, memory_order_acquire)) {
            work_off(rt); /* a fork leaves no worker */
            return;
        }
        jit->installed++;
        js_compiled *compiled = tn_handle_get(rt->mutator, work->compiled);
        if (compiled && compiled->state == JS_COMPILED_PENDING)
            install(rt, compiled, work);
        else
            tn_code_free(work->instructions);
        tn_handle_destroy(rt->mutator, work->compiled);
        tn_zone_destroy(work->graph.zone);
        tn_free(work);
    }
}
