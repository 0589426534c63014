/* Error and its kin. An error notes its frames when it is made, but its `stack` is put into words
 * only if a script reads it. */
#include "builtins/library.h"
#include "builtins/properties.h"

static void set_trace(js_runtime *rt, js_error *error, const js_object *skipped)
{
    js_store_cell(rt, error, &error->trace, js_capture_trace(rt, skipped));
}

/* The trace of a subclass's instance starts where `new` was, not in the subclass's constructor. */
static const js_object *outermost_constructor(const js_frame *call)
{
    js_value new_target = js_new_target(call);
    while (new_target != JS_UNDEFINED && new_target != js_cell(call->callee)) {
        const js_frame *caller = js_unhide(call->caller);
        if (!caller || js_new_target(caller) != new_target)
            break;
        call = caller;
    }
    return call->callee;
}

static js_value construct(js_runtime *rt, js_frame *call)
{
    js_builtin kind = (js_builtin)js_callee(call)->variant;
    uint32_t first = kind == JS_AGGREGATE_ERROR;
    js_value message = js_argument(call, first), options = js_argument(call, first + 1);

    js_object *error = js_new_instance(rt, js_shape_for_new(rt, js_new_target(call), kind));
    set_trace(rt, (js_error *)error, outermost_constructor(call));
    if (message != JS_UNDEFINED)
        js_define(rt, error, JS_KEY(rt, message), js_cell(js_to_string(rt, message)), JS_HIDDEN);
    if (js_is_object(options) && js_has(rt, js_as_object(options), JS_KEY(rt, cause)))
        js_define(rt, error, JS_KEY(rt, cause), js_get_from(rt, options, JS_KEY(rt, cause)),
                  JS_HIDDEN);
    if (kind == JS_AGGREGATE_ERROR) {
        js_array *errors = js_new_array(rt, 0);
        js_iteration_drain(rt, js_iteration_open(rt, js_argument(call, 0)), errors);
        js_define(rt, error, js_key_of_ascii(rt, "errors"), js_cell(errors), JS_HIDDEN);
    }
    return js_cell(error);
}

static js_string *text_property(js_runtime *rt, js_object *error, js_key key, const char *fallback)
{
    js_value value = js_get(rt, error, key);
    return value == JS_UNDEFINED ? js_string_of_ascii(rt, fallback) : js_to_string(rt, value);
}

static js_string *headline(js_runtime *rt, js_object *error)
{
    js_string *name = text_property(rt, error, JS_KEY(rt, name), "Error");
    js_string *message = text_property(rt, error, JS_KEY(rt, message), "");
    if (name->length && message->length)
        name = js_concat(rt, name, js_string_of_ascii(rt, ": "));
    return js_concat(rt, name, message);
}

static js_value to_string(js_runtime *rt, js_frame *call)
{
    return js_cell(headline(rt, js_this_object(rt, call)));
}

static js_value format_stack(js_runtime *rt, js_object *error, const js_value *trace)
{
    js_string *text = headline(rt, error);
    return js_cell(trace ? js_concat(rt, text, js_format_trace(rt, trace)) : text);
}

/* As if it were an own property of each error: so it shows through heirs and proxies. */
static js_error *holder_of_stack(js_value value)
{
    js_object *object = js_is_object(value) ? js_as_object(value) : NULL;
    while (object && js_class_of(object) != JS_CLASS_ERROR) {
        if (js_class_of(object) == JS_CLASS_PROXY) {
            js_value target = ((js_native_function *)object)->data[JS_PROXY_TARGET];
            return js_has_class(target, JS_CLASS_ERROR) ? js_as_cell(target) : NULL;
        }
        object = object->shape->prototype;
    }
    return (js_error *)object;
}

static js_value get_stack(js_runtime *rt, js_frame *call)
{
    js_error *error = holder_of_stack(js_this(call));
    if (!error)
        return JS_UNDEFINED;
    if (!error->stack)
        js_store(rt, error, &error->stack, format_stack(rt, &error->object, error->trace));
    return error->stack;
}

static js_value set_stack(js_runtime *rt, js_frame *call)
{
    js_object *self = js_this_object(rt, call);
    if (js_class_of(self) == JS_CLASS_ERROR)
        js_store(rt, self, &((js_error *)self)->stack, js_argument(call, 0));
    else
        js_create(rt, self, JS_KEY(rt, stack), js_argument(call, 0));
    return JS_UNDEFINED;
}

static js_value capture_stack_trace(js_runtime *rt, js_frame *call)
{
    js_object *object = js_require_object(rt, js_argument(call, 0), "A stack's holder");
    js_value below = js_argument(call, 1);
    const js_object *skipped = js_is_callable(below) ? js_as_object(below) : call->callee;
    if (js_class_of(object) == JS_CLASS_ERROR && !js_has_own(rt, object, JS_KEY(rt, stack))) {
        js_error *error = (js_error *)object;
        set_trace(rt, error, skipped);
        js_store(rt, error, &error->stack, JS_HOLE);
    } else {
        js_value stack = format_stack(rt, object, js_capture_trace(rt, skipped));
        js_define(rt, object, JS_KEY(rt, stack), stack, JS_HIDDEN);
    }
    return JS_UNDEFINED;
}

static void finish(js_runtime *rt, js_builtin_objects *made)
{
    js_value name = ((js_native_function *)made->constructor)->name;
    js_define(rt, made->prototype, JS_KEY(rt, name), name, JS_HIDDEN);
    js_define(rt, made->prototype, JS_KEY(rt, message), js_cell(rt->roots.empty_string), JS_HIDDEN);
    if (((js_native_function *)made->constructor)->variant == JS_ERROR)
        js_define(rt, made->constructor, JS_KEY(rt, stackTraceLimit),
                  js_int(JS_DEFAULT_TRACE_LIMIT), JS_ORDINARY);
}

static const js_member statics[] = {JS_METHOD("captureStackTrace", capture_stack_trace, 2), {0}};

static const js_member members[] = {JS_METHOD("toString", to_string, 0),
                                    JS_GETTER("stack", get_stack),
                                    JS_SETTER("stack", set_stack),
                                    {0}};

#define ERROR(text, kind, ...)                                                                     \
    {                                                                                              \
        .name = (text), .is_global = true, .instance_class = JS_CLASS_ERROR,                       \
        .construct = construct, .length = (kind) == JS_AGGREGATE_ERROR ? 2 : 1, .variant = (kind), \
        .finish = finish, __VA_ARGS__                                                              \
    }
#define KIN(text, kind) ERROR(text, kind, .parent = JS_ERROR)

const js_builtin_spec js_error_builtin =
    ERROR("Error", JS_ERROR, .statics = statics, .members = members);
const js_builtin_spec js_type_error_builtin = KIN("TypeError", JS_TYPE_ERROR);
const js_builtin_spec js_range_error_builtin = KIN("RangeError", JS_RANGE_ERROR);
const js_builtin_spec js_reference_error_builtin = KIN("ReferenceError", JS_REFERENCE_ERROR);
const js_builtin_spec js_syntax_error_builtin = KIN("SyntaxError", JS_SYNTAX_ERROR);
const js_builtin_spec js_eval_error_builtin = KIN("EvalError", JS_EVAL_ERROR);
const js_builtin_spec js_uri_error_builtin = KIN("URIError", JS_URI_ERROR);
const js_builtin_spec js_aggregate_error_builtin = KIN("AggregateError", JS_AGGREGATE_ERROR);
