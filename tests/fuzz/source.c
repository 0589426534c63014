/* Fuzzes JavaScript source. A text runs as a script, or as a module if it is no script: once
 * interpreted, and once compiled eagerly. Unless it meets a limit, both runs must print the same
 * and end alike. Whatever it does, the heap must verify, the runtime must still work, and its
 * memory must stay within the limit and all come back. */
#include "fuzz.h"

#include <string.h>
#include <tenure/js.h>

#include "text/chars.h"

enum { DEADLINE_MS = 60 };

typedef struct outcome {
    bool has_compiled;
    bool met_limit; /* of time, memory or depth, which differ from run to run */
    size_t length;
    char text[64 * KIB];
} outcome;

typedef struct settings {
    const char *jit;
    size_t limit_bytes;
    bool is_strict;
    bool is_inspected; /* the stages of compiling and a snapshot are written, to nowhere */
} settings;

static tn_js *running;
static outcome *current;

/* ---- What the linker puts in place of the engine's own ---- */

struct js_runtime;
int64_t __wrap_js_clock_wall_ms(void);
uint64_t __wrap_js_random_seed(void);
void __wrap_js_throw_out_of_memory(struct js_runtime *rt);
void __real_js_throw_out_of_memory(struct js_runtime *rt);
void __wrap_js_throw_stack_overflow(struct js_runtime *rt);
void __real_js_throw_stack_overflow(struct js_runtime *rt);

int64_t __wrap_js_clock_wall_ms(void)
{
    return 1000000000000;
}

uint64_t __wrap_js_random_seed(void)
{
    return 0x9e3779b97f4a7c15;
}

void __wrap_js_throw_out_of_memory(struct js_runtime *rt)
{
    current->met_limit = true;
    __real_js_throw_out_of_memory(rt);
}

void __wrap_js_throw_stack_overflow(struct js_runtime *rt)
{
    current->met_limit = true;
    __real_js_throw_stack_overflow(rt);
}

/* ---- The host ---- */

static void record(const char *line)
{
    size_t room = sizeof current->text - current->length;
    size_t wanted = (size_t)snprintf(current->text + current->length, room, "%s\n", line);
    current->length += wanted < room ? wanted : room - 1;
}

static void record_result(tn_js *js, tn_js_value result)
{
    const char *text = tn_js_to_text(js, tn_js_inspect(js, result), NULL);
    record(text ? text : tn_js_exception_text(js, tn_js_catch(js)));
}

static tn_js_value print(tn_js *js, const tn_js_arguments *arguments)
{
    tn_js_value line = tn_js_format(js, arguments->count, arguments->values);
    const char *text = tn_js_to_text(js, line, NULL);
    if (text)
        record(text);
    return text ? TN_JS_UNDEFINED : TN_JS_EXCEPTION;
}

static tn_js_value collect(tn_js *js, const tn_js_arguments *arguments)
{
    (void)arguments;
    tn_js_collect(js);
    return TN_JS_UNDEFINED;
}

/* Every name but the input's own leads to a module that imports the input in turn. */
static tn_js_value load_module(tn_js *js, const char *name)
{
    static const char text[] = "export * from 'input'; export let count = 0;"
                               "export default function bump() { return ++count; }";
    return tn_js_compile(js, text, &(tn_js_source_options){.name = name, .is_module = true});
}

static void stop_script(void)
{
    current->met_limit = true;
    tn_js_interrupt(running);
}

/* ---- Runs ---- */

static void evaluate(tn_js *js, const char *text, size_t size, settings chosen)
{
    static FILE *nowhere;
    if (!nowhere)
        nowhere = TN_MUST(fopen("/dev/null", "w"));
    bool is_incomplete = false;
    tn_js_source_options options = {
        .name = "input",
        .size = size ? size : TN_ZERO,
        .is_strict = chosen.is_strict,
        .is_incomplete = &is_incomplete,
        .print = chosen.is_inspected ? TN_JS_TOKENS | TN_JS_AST | TN_JS_SCOPES | TN_JS_BYTECODE : 0,
        .print_to = nowhere};
    tn_js_value code = tn_js_compile(js, text, &options);
    if (!code) {
        record_result(js, code);
        options.is_module = true;
        code = tn_js_compile(js, text, &options);
    }
    current->has_compiled = code;
    if (code) {
        REQUIRE(!is_incomplete);
        tn_js_define_function(js, tn_js_global(js), "print", print);
        tn_js_define_function(js, tn_js_global(js), "gc", collect);
    }
    record_result(js, tn_js_call(js, code, TN_JS_UNDEFINED, 0, NULL));
    record_result(js, tn_js_run_jobs(js));
}

static void run(outcome *result, const char *text, size_t size, settings chosen)
{
    current = result;
    result->met_limit = false;
    result->length = 0;
    tn_budget *budget = TN_MUST(tn_budget_create(NULL));
    tn_js *js = running = TN_MUST(tn_js_create(&(tn_js_options){.limit_bytes = chosen.limit_bytes,
                                                                .budget = budget,
                                                                .jit = chosen.jit,
                                                                .load_module = load_module}));
    deadline_set(DEADLINE_MS, stop_script);
    evaluate(js, text, size, chosen);
    deadline_clear();

    if (result->has_compiled) {
        tn_js_resume(js);
        REQUIRE(tn_js_eval(js, "(x => 6 * x)(7)", NULL) == tn_js_number(42) || result->met_limit);
        tn_mutator *mutator = tn_gc_current(tn_js_gc(js));
        REQUIRE(tn_gc_verify(mutator));
        REQUIRE(!chosen.is_inspected || tn_snapshot_write(mutator, "/dev/null"));
    }
    tn_js_destroy(js);
    tn_held held = tn_usage_read(budget).total;
    REQUIRE(held.bytes == 0 && held.peak_bytes <= chosen.limit_bytes);
    tn_budget_destroy(budget);
}

static bool can_see_collections(const char *text, size_t size)
{
    return memmem(text, size, "WeakRef", strlen("WeakRef")) ||
           memmem(text, size, "FinalizationRegistry", strlen("FinalizationRegistry"));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const jits[] = {"eager", "eager", "eager,deopt=13", "eager,deopt=3"};
    static const char *const stresses[] = {"0", "0", "0", "29"};
    static const size_t limits[] = {2 * MIB, 16 * MIB};
    static outcome interpreted, compiled;

    /* The settings follow from the text, so that an input is a plain script. */
    const char *text = (const char *)data;
    uint32_t hash = js_chars_hash((js_chars){.data = text, .length = (uint32_t)size}) >> 16;
    const char *jit = jits[hash % 4], *stress = stresses[hash / 4 % 4];
    settings chosen = {
        .jit = "off", .limit_bytes = limits[hash / 16 % 2], .is_strict = hash / 32 % 8 == 0};

    run(&interpreted, text, size, chosen);
    if (!interpreted.has_compiled)
        return 0;
    REQUIRE(tn_set_option("TENURE_GC_STRESS", stress));
    chosen.jit = jit;
    chosen.is_inspected = hash / 256 % 16 == 0;
    run(&compiled, text, size, chosen);
    REQUIRE(tn_set_option("TENURE_GC_STRESS", "0"));
    if (interpreted.met_limit || compiled.met_limit || can_see_collections(text, size))
        return 0;
    if (strcmp(interpreted.text, compiled.text) != 0) {
        (void)fprintf(stderr, "Interpreted:\n%s\nWith --jit %s and TENURE_GC_STRESS=%s:\n%s\n",
                      interpreted.text, jit, stress, compiled.text);
        require_failed("both runs print the same", __FILE__, __LINE__);
    }
    return 0;
}
