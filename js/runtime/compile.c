/* Running the compiler: for scripts, modules, evals, and functions on their first call. */
#include <tenure/inspect.h>

#include "runtime/errors.h"
#include "runtime/label.h"
#include "runtime/link.h"
#include "runtime/span.h"

static js_unit *try_compile(js_runtime *rt, const js_compilation *job, js_compile_error *error)
{
    js_unit *unit = js_compile(job, error);
    size_t held_bytes = tn_zone_held_bytes(rt->zone) + tn_zone_held_bytes(rt->name_zone);
    rt->zone_peak_bytes = JS_MAX(rt->zone_peak_bytes, held_bytes);
    rt->compilation_count++;
    tn_zone_reset(rt->zone);
    tn_zone_reset(rt->name_zone);
    return unit;
}

/* Inlined, its buffer would keep stale words on the stack through the caller's collection. */
static JS_NOINLINE void add_span(js_span span, js_source *source, const js_function_info *function)
{
    js_label_text place = {0};
    js_label_place(&place, source, function);
    tn_tracing_add(span.start, "parse and compile", place.text);
}

/* `job` has its goal, and what that needs. */
static js_code *compile(js_runtime *rt, js_compilation job, js_source *source,
                        const js_routine *model)
{
    job.source = js_flat_chars(source->text);
    job.zone = rt->zone;
    job.name_zone = rt->name_zone;
    job.heap = rt->heap;
    job.stack_limit = rt->c_stack_limit;
    job.halt = &rt->interrupt;

    js_compile_error error;
    js_span span = js_span_begin();
    js_unit *unit = try_compile(rt, &job, &error);
    if (!unit && error.fault == JS_FAULT_MEMORY) {
        tn_gc_compact(rt->mutator);
        unit = try_compile(rt, &job, &error);
    }
    if (js_span_matters(span))
        add_span(span, source, job.function);
    if (unit)
        return js_link(rt, unit, true, source, model);
    js_poll(rt);
    if (error.fault == JS_FAULT_MEMORY)
        js_throw_out_of_memory(rt);
    rt->source_was_incomplete = error.is_incomplete;
    js_throw_error_at(rt, error.fault == JS_FAULT_SYNTAX ? JS_SYNTAX_ERROR : JS_RANGE_ERROR, source,
                      error.position, error.message);
}

js_code *js_code_of(js_runtime *rt, js_function *function)
{
    js_routine *routine = function->routine;
    if (js_class_of(routine->current) != JS_CLASS_CODE) {
        js_code *outer = routine->outer;
        js_compilation job = {
            .goal = JS_GOAL_FUNCTION, .function = routine->info, .outer = outer->unit};
        js_code *code = routine->info->unit
                            ? js_link(rt, routine->info->unit, false, outer->source, routine)
                            : compile(rt, job, outer->source, routine);
        js_store_cell(rt, routine, &routine->current, code);
    }
    if (routine != routine->current)
        js_store_cell(rt, function, &function->routine, routine->current);
    return (js_code *)function->routine;
}

js_code *js_compile_source(js_runtime *rt, js_source *source, js_goal goal)
{
    js_compilation job = {.goal = goal};
    if (goal != JS_GOAL_INDIRECT_EVAL) {
        job.print = rt->print;
        job.print_to = rt->print_to;
    }
    return compile(rt, job, source, &(js_routine){.realm = js_current_realm(rt)});
}

static js_value run_globally(js_runtime *rt, js_code *code)
{
    js_function *closure = js_new_closure(rt, &code->routine, NULL);
    return js_call(rt, js_cell(closure), js_cell(code->routine.realm->global), 0, NULL);
}

static js_source *source_of_string(js_runtime *rt, js_string *text, const char *name)
{
    js_source *caller = js_running_source(rt);
    js_source *source = js_new_source(rt, js_string_of_ascii(rt, name), js_string_chars(rt, text));
    js_store_cell(rt, source, &source->referrer, caller ? caller->referrer : NULL);
    return source;
}

js_value js_indirect_eval(js_runtime *rt, js_value text)
{
    if (!js_is_string(text))
        return text;
    js_source *source = source_of_string(rt, js_as_string(text), "<eval>");
    return run_globally(rt, js_compile_source(rt, source, JS_GOAL_INDIRECT_EVAL));
}

js_function *js_compile_direct_eval(js_runtime *rt, js_string *text, js_scope *scope,
                                    const void *enclosing)
{
    js_compilation job = {.goal = JS_GOAL_DIRECT_EVAL, .enclosing = enclosing};
    js_routine model = {.realm = js_current_realm(rt), .outer = rt->frame->code};
    js_code *code = compile(rt, job, source_of_string(rt, text, "<eval>"), &model);
    return js_new_closure(rt, &code->routine, scope);
}

js_object *js_new_dynamic_function(js_runtime *rt, js_string *text, uint32_t parameters_end)
{
    js_compilation job = {.goal = JS_GOAL_DYNAMIC_FUNCTION, .parameters_end = parameters_end};
    js_routine model = {.realm = js_current_realm(rt)};
    js_code *code = compile(rt, job, source_of_string(rt, text, "<Function>"), &model);
    return js_as_object(run_globally(rt, code));
}
