/* Error objects and their stack traces. */
#include "runtime/errors.h"
#include "runtime/storage.h"
#include "text/numbers.h"

/* A trace is a vector of these, as values. */
typedef struct step {
    js_value function; /* or the hole, for a place in source that is not running */
    js_value where;    /* a js_code, a js_source, or for a native the hole */
    js_value offset;   /* an int, in the instructions of the one or the text of the other */
} step;

enum { STEP_WORDS = sizeof(step) / sizeof(js_value) };

const js_class_spec js_error_class = {.type = {.name = "Error",
                                               .slot_names = "trace, stack",
                                               .size = sizeof(js_error),
                                               .refs = TN_REF(js_error, trace),
                                               .values = TN_REF(js_error, stack)},
                                      .is_object = true};

uint32_t js_frame_offset(const js_frame *frame)
{
    const uint16_t *start = frame->code->unit->instructions, *pc = js_unhide(frame->pc);
    return pc == start ? 0 : (uint32_t)(pc - start - 1);
}

static const js_frame *first_shown(const js_runtime *rt, const js_object *skipped)
{
    for (const js_frame *frame = rt->frame; skipped && frame; frame = js_unhide(frame->caller))
        if (frame->callee == skipped)
            return js_unhide(frame->caller);
    return rt->frame;
}

/* A native with no name, such as the one that starts a script, would tell a reader nothing. */
static bool is_worth_showing(const js_object *callee)
{
    return callee && (js_class_of(callee) != JS_CLASS_NATIVE ||
                      js_as_string(((const js_native_function *)callee)->name)->length);
}

/* Error.stackTraceLimit, read with no script run. What is not a number allows no frames. */
static double most_frames(js_runtime *rt)
{
    js_object *constructor = js_current_realm(rt)->builtins[JS_ERROR].constructor;
    if (!constructor)
        return JS_DEFAULT_TRACE_LIMIT;
    js_place limit;
    bool is_number = js_find_own(rt, constructor, JS_KEY(rt, stackTraceLimit), &limit) &&
                     js_is_number(*limit.slot);
    return is_number ? js_as_number(*limit.slot) : 0;
}

/* Leaves `first_count` steps for the caller to fill. */
static js_value *capture(js_runtime *rt, const js_frame *first, uint32_t first_count)
{
    double limit = most_frames(rt);
    uint32_t count = 0;
    for (const js_frame *frame = first; frame && count + 1 <= limit;
         frame = js_unhide(frame->caller))
        count += is_worth_showing(frame->callee);

    js_value *trace = js_new_values(rt, (size_t)(first_count + count) * STEP_WORDS);
    step *next = (step *)(void *)trace + first_count, *end = next + count;
    for (const js_frame *frame = first; frame && next < end; frame = js_unhide(frame->caller)) {
        if (!is_worth_showing(frame->callee))
            continue;
        js_store(rt, trace, &next->function, js_cell(frame->callee));
        if (frame->code->unit) {
            js_store(rt, trace, &next->where, js_cell(frame->code));
            js_store(rt, trace, &next->offset, js_int((int32_t)js_frame_offset(frame)));
        }
        next++;
    }
    return trace;
}

js_value *js_capture_trace(js_runtime *rt, const js_object *skipped)
{
    return capture(rt, first_shown(rt, skipped), 0);
}

static js_object *new_error(js_runtime *rt, js_builtin kind, js_string *message, js_value *trace)
{
    js_error *error = js_new_builtin(rt, kind);
    js_store_cell(rt, error, &error->trace, trace);
    if (message)
        js_define(rt, &error->object, JS_KEY(rt, message), js_cell(message), JS_HIDDEN);
    return &error->object;
}

js_object *js_new_error(js_runtime *rt, js_builtin kind, js_string *message)
{
    return new_error(rt, kind, message, js_capture_trace(rt, NULL));
}

void js_throw_error_at(js_runtime *rt, js_builtin kind, js_source *source, uint32_t offset,
                       const char *message)
{
    js_value *trace = capture(rt, rt->frame, 1);
    step *first = (void *)trace;
    js_store(rt, trace, &first->where, js_cell(source));
    js_store(rt, trace, &first->offset, js_int((int32_t)offset));
    js_throw(rt,
             js_cell(new_error(rt, kind, js_string_of_utf8(rt, message, strlen(message)), trace)));
}

static js_location locate_in_code(js_runtime *rt, const js_code *code, uint32_t offset)
{
    return js_locate(rt, code->source, js_unit_position(code->unit, offset).caret);
}

static js_location locate_step(js_runtime *rt, const step *at)
{
    uint32_t offset = (uint32_t)js_as_int(at->offset);
    return js_has_class(at->where, JS_CLASS_SOURCE)
               ? js_locate(rt, js_as_cell(at->where), offset)
               : locate_in_code(rt, js_as_cell(at->where), offset);
}

static void add_place(js_runtime *rt, js_builder *builder, const step *at)
{
    if (!at->where) {
        js_builder_add_ascii(rt, builder, "native");
        return;
    }
    js_location location = locate_step(rt, at);
    char numbers[2 * JS_NUMBER_BUFFER_SIZE];
    (void)snprintf(numbers, sizeof numbers, ":%u:%u", location.line, location.column);
    js_builder_add_string(rt, builder, location.source->name);
    js_builder_add_ascii(rt, builder, numbers);
}

js_string *js_format_trace(js_runtime *rt, const js_value *trace)
{
    js_builder builder = {0};
    const step *steps = (const void *)trace;
    for (uint32_t i = 0; trace && i < js_values_count(trace) / STEP_WORDS; i++) {
        js_poll(rt);
        js_string *name = steps[i].function ? js_function_name(rt, js_as_object(steps[i].function))
                                            : rt->roots.empty_string;
        js_builder_add_ascii(rt, &builder, "\n    at ");
        js_builder_add_string(rt, &builder, name);
        js_builder_add_ascii(rt, &builder, name->length ? " (" : "");
        add_place(rt, &builder, &steps[i]);
        js_builder_add_ascii(rt, &builder, name->length ? ")" : "");
    }
    return js_builder_finish(rt, &builder);
}

js_location js_locate_exception(js_runtime *rt, js_value exception)
{
    if (!js_has_class(exception, JS_CLASS_ERROR))
        return exception == rt->roots.thrown
                   ? locate_in_code(rt, rt->roots.thrown_in, rt->thrown_at)
                   : (js_location){0};
    const js_value *trace = ((js_error *)exception)->trace;
    const step *steps = (const void *)trace;
    for (uint32_t i = 0; trace && i < js_values_count(trace) / STEP_WORDS; i++)
        if (steps[i].where)
            return locate_step(rt, &steps[i]);
    return (js_location){0};
}
