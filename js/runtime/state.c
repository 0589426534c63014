/* Making and destroying a runtime. */
#include "platform/stack.h"
#include "runtime/errors.h"
#include "runtime/globals.h"
#include "runtime/site.h"
#include "runtime/stack.h"
#include "runtime/weak_set.h"

enum {
    DEFAULT_STACK_BYTES = 4 << 20,
    LIMIT_PER_STACK_BYTE = 8,
    YOUNG_BYTES = 1 << 20,
    DEFAULT_PAUSE_GOAL_US = 10000, /* an interrupt waits for a pause to end */

    /* The collector takes no block from the last 64th of a limit, which buffers may have used. */
    LEAST_RESERVE_BYTES = 512 << 10,
    LIMIT_PER_RESERVE_BYTE = 64,
    MOST_EXTRA_RESERVE_BYTES = 4 << 20,
    LEAST_LIMIT_WITH_RESERVE = 2 << 20,

    /* For the deepest run of C frames between two checks of the stack, and then for throwing. */
    C_STACK_MARGIN_BYTES = 64 << 10
};

static void trace_roots(void *context, tn_tracer *tracer)
{
    js_trace_stack(context, tracer);
}

static bool define_classes(js_runtime *rt)
{
    for (js_class class = JS_NO_CLASS + 1; class < JS_CLASS_COUNT; class ++) {
        const js_class_spec *spec = rt->library->classes[class];
        tn_type_spec type = spec->type;
        type.id = class;
        char slot_names[128] = "shape, properties, elements, ";
        if (spec->is_object) {
            type.refs |= TN_REF(js_object, shape) | TN_REF(js_object, overflow) |
                         TN_REF(js_object, elements);
            type.slot_names = strncat(slot_names, type.slot_names ? type.slot_names : "",
                                      sizeof slot_names - strlen(slot_names) - 1);
        }
        rt->types[class] = tn_gc_define(rt->gc, &type);
        if (!rt->types[class])
            return false;
    }
    return true;
}

/* NULL if there is no room. */
static tn_zone *take_reserve(js_runtime *rt)
{
    tn_zone *zone = tn_zone_create(&(tn_zone_options){.name = "reserve", .budget = rt->budget});
    if (zone && tn_zone_alloc(zone, rt->reserve_bytes))
        return zone;
    tn_zone_destroy(zone);
    return NULL;
}

/* Only if as much again is free: the catcher may still be at work. */
static void renew_reserve(js_runtime *rt)
{
    tn_zone *spare = take_reserve(rt);
    rt->reserve = spare ? take_reserve(rt) : NULL;
    tn_zone_destroy(spare);
}

/* A full collection comes before any failure, and a script must not fail for the JIT's sake. */
static void hear_collector(tn_gc *gc, const tn_gc_event *event, void *context)
{
    (void)gc;
    js_runtime *rt = context;
    if (event->kind == TN_GC_STARTING && event->generation == 2 && rt->drop_jit_jobs)
        rt->drop_jit_jobs(rt);
    if (event->kind == TN_GC_ENDED && rt->reserve_bytes && !rt->reserve)
        renew_reserve(rt);
}

static bool make_collector(js_runtime *rt, const js_runtime_options *options)
{
    if (options->limit_bytes >= LEAST_LIMIT_WITH_RESERVE) {
        rt->reserve_bytes =
            LEAST_RESERVE_BYTES +
            JS_MIN(options->limit_bytes / LIMIT_PER_RESERVE_BYTE, MOST_EXTRA_RESERVE_BYTES);
        rt->reserve = take_reserve(rt);
    }
    rt->gc = tn_gc_create(&(tn_gc_options){
        .name = "objects",
        .budget = rt->budget,
        .pool = options->pool,
        .pause_goal_us = options->pause_goal_us ? options->pause_goal_us : DEFAULT_PAUSE_GOAL_US,
        .young_bytes = YOUNG_BYTES,
        .listener = hear_collector,
        .listener_context = rt,
        .hurry = (const volatile uint32_t *)&rt->interrupt,
        .survey_object = options->survey_object,
        .name_object = options->name_object,
        .name_frames = options->name_frames,
        .naming_context = rt,
        .tag_mask = 0xffff000000000002});
    rt->mutator = rt->gc ? tn_gc_attach(rt->gc) : NULL;
    return rt->mutator && define_classes(rt) &&
           tn_gc_add_value_roots(rt->gc, (tn_value *)&rt->roots,
                                 sizeof rt->roots / sizeof(tn_value)) &&
           tn_gc_add_traced_roots(rt->gc, trace_roots, rt);
}

static bool make_stack(js_runtime *rt, const js_runtime_options *options)
{
    size_t bytes = options->stack_bytes ? options->stack_bytes : DEFAULT_STACK_BYTES;
    if (!options->stack_bytes && options->limit_bytes)
        bytes = JS_MIN(bytes, options->limit_bytes / LIMIT_PER_STACK_BYTE);
    bytes = JS_MAX(bytes, 4096);
    rt->stack.base = rt->stack.valid_end = tn_heap_alloc(rt->heap, bytes);
    if (rt->stack.base)
        rt->stack.end = rt->stack.base + bytes / sizeof(js_value) - JS_STACK_SLACK;
    return rt->stack.base;
}

static bool make_memory(js_runtime *rt, const js_runtime_options *options)
{
    rt->budget =
        tn_budget_create(&(tn_budget_options){.name = options->name ? options->name : "JavaScript",
                                              .parent = options->budget,
                                              .limit_bytes = options->limit_bytes});
    if (!rt->budget)
        return false;
    rt->heap = tn_heap_create(&(tn_heap_options){.name = "bytecode", .budget = rt->budget});
    rt->zone = tn_zone_create(&(tn_zone_options){.name = "syntax", .budget = rt->budget});
    rt->name_zone = tn_zone_create(&(tn_zone_options){.name = "names", .budget = rt->budget});
    return rt->heap && rt->zone && rt->name_zone && make_stack(rt, options) &&
           make_collector(rt, options);
}

static js_value make_roots(js_runtime *rt, void *unused)
{
    (void)unused;
#define NAME(name) #name,
#define DESCRIPTION(name) "Symbol." #name,
    static const char names[JS_KEY_COUNT][32] = {JS_NAMES(NAME) JS_WELL_KNOWN_SYMBOLS(DESCRIPTION)};
#undef NAME
#undef DESCRIPTION

    js_roots *roots = &rt->roots;
    js_weak_set_init(rt, &roots->atoms);
    js_weak_set_init(rt, &roots->shapes);
    js_init_lookup_caches(rt);
    roots->no_elements = js_new_pinned_cell(rt, JS_CLASS_ELEMENTS, 0);
    roots->empty_box = js_new_pinned_cell(rt, JS_CLASS_BOX, 0);
    roots->empty_string = js_atom_of_chars(rt, js_chars_of_ascii(""));
    for (unsigned i = 0; i < JS_KEY_COUNT; i++)
        roots->keys[i] =
            i < JS_FIRST_SYMBOL_KEY
                ? js_key_of_ascii(rt, names[i])
                : js_cell(js_new_symbol(rt, js_cell(js_string_of_ascii(rt, names[i]))));
    return JS_UNDEFINED;
}

uintptr_t js_c_stack_limit(uintptr_t bottom)
{
    return bottom + C_STACK_MARGIN_BYTES;
}

js_runtime *js_runtime_create(const js_library *library, const js_runtime_options *options)
{
    js_runtime *rt = tn_calloc(1, sizeof *rt);
    if (!rt)
        return NULL;
    rt->library = library;
    rt->watch_epoch = rt->index_epoch = 1;
    rt->c_stack_limit = js_c_stack_limit(js_stack_bottom());
    js_value ignored;
    if (make_memory(rt, options) && js_try_all(rt, make_roots, NULL, &ignored))
        return rt;
    js_runtime_destroy(rt);
    return NULL;
}

void js_runtime_destroy(js_runtime *rt)
{
    if (rt->mutator)
        tn_gc_detach(rt->mutator);
    tn_gc_destroy(rt->gc);
    tn_code_destroy(rt->code_space);
    tn_heap_destroy(rt->buffer_heap);
    tn_heap_destroy(rt->heap);
    tn_zone_destroy(rt->reserve);
    tn_zone_destroy(rt->zone);
    tn_zone_destroy(rt->name_zone);
    tn_budget_destroy(rt->budget);
    tn_free(rt);
}
