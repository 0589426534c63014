/* Function, its kin for generators and async functions, and bound functions. */
#include "builtins/library.h"
#include "text/numbers.h"

/* ---- Making functions from text ---- */

static const char *opening_of(js_builtin kind)
{
    switch (kind) {
    case JS_GENERATOR_FUNCTION:
        return "function* anonymous(";
    case JS_ASYNC_FUNCTION:
        return "async function anonymous(";
    case JS_ASYNC_GENERATOR_FUNCTION:
        return "async function* anonymous(";
    default:
        return "function anonymous(";
    }
}

static js_value construct(js_runtime *rt, js_frame *call)
{
    js_builtin kind = (js_builtin)js_callee(call)->variant;
    uint32_t count = call->argument_count;
    js_builder text = {0};
    js_builder_add_ascii(rt, &text, opening_of(kind));
    for (uint32_t i = 0; i + 1 < count; i++) {
        if (i)
            js_builder_add_unit(rt, &text, ',');
        js_builder_add_string(rt, &text, js_to_string(rt, js_argument(call, i)));
    }
    js_builder_add_unit(rt, &text, '\n');
    uint32_t parameters_end = text.length;
    js_builder_add_ascii(rt, &text, ") {\n");
    if (count)
        js_builder_add_string(rt, &text, js_to_string(rt, js_argument(call, count - 1)));
    js_builder_add_ascii(rt, &text, "\n}");

    js_object *function = js_new_dynamic_function(rt, js_builder_finish(rt, &text), parameters_end);
    js_set_prototype(rt, function, js_shape_for_new(rt, js_new_target(call), kind)->prototype);
    return js_cell(function);
}

/* ---- Bound functions ---- */

enum { BOUND_TARGET, BOUND_THIS, BOUND_ARGUMENTS };

static js_value call_bound(js_runtime *rt, js_frame *call)
{
    js_native_function *bound = js_callee(call);
    uint32_t bound_count =
        (uint32_t)((tn_size_of(bound) - sizeof *bound) / sizeof(js_value)) - BOUND_ARGUMENTS;
    uint32_t count = bound_count + call->argument_count;
    js_value *arguments = js_arguments(call);
    if (bound_count) {
        js_value *all = js_new_values(rt, count);
        js_store_values(rt, all, all, bound->data + BOUND_ARGUMENTS, bound_count);
        js_store_values(rt, all, all + bound_count, arguments, call->argument_count);
        arguments = all;
    }

    js_value target = bound->data[BOUND_TARGET], new_target = js_new_target(call);
    if (new_target == JS_UNDEFINED)
        return js_call(rt, target, bound->data[BOUND_THIS], count, arguments);
    if (new_target == js_cell(bound))
        new_target = target;
    return js_cell(js_construct(rt, target, new_target, count, arguments));
}

/* These two leave a function that has yet to make its properties as it is. */
static double length_of_target(js_runtime *rt, js_object *target)
{
    if (target->shape->flags & JS_SHAPE_LAZY)
        return js_class_of(target) == JS_CLASS_FUNCTION
                   ? ((js_function *)target)->routine->info->length
                   : ((js_native_function *)target)->length;
    if (!js_has_own(rt, target, JS_KEY(rt, length)))
        return 0;
    js_value length = js_get(rt, target, JS_KEY(rt, length));
    return js_is_number(length) ? js_to_integer(rt, length) : 0;
}

static js_string *name_of_target(js_runtime *rt, js_object *target)
{
    if (target->shape->flags & JS_SHAPE_LAZY)
        return js_function_name(rt, target);
    js_value name = js_get(rt, target, JS_KEY(rt, name));
    return js_is_string(name) ? js_as_string(name) : rt->roots.empty_string;
}

static js_value bind(js_runtime *rt, js_frame *call)
{
    js_object *target = js_as_object(js_require_callable(rt, js_this(call)));
    uint32_t bound_count = call->argument_count ? call->argument_count - 1 : 0;
    js_object *prototype = js_get_prototype(rt, target);
    double length = length_of_target(rt, target);
    length = length > bound_count ? length - bound_count : 0;
    js_string *name = js_concat(rt, js_string_of_ascii(rt, "bound "), name_of_target(rt, target));

    js_native_function *bound =
        js_new_native(rt, call_bound, js_cell(name), length <= UINT8_MAX ? (uint8_t)length : 0,
                      BOUND_ARGUMENTS + bound_count);
    bound->role = JS_ROLE_BOUND;
    bound->is_constructor = js_is_constructor(js_cell(target));
    js_store(rt, bound, &bound->data[BOUND_TARGET], js_cell(target));
    js_store(rt, bound, &bound->data[BOUND_THIS], js_argument(call, 0));
    if (bound_count)
        js_store_values(rt, bound, bound->data + BOUND_ARGUMENTS, js_arguments(call) + 1,
                        bound_count);
    if (length > UINT8_MAX)
        js_define(rt, &bound->object, JS_KEY(rt, length), js_number(length), JS_CONFIGURABLE);
    if (prototype != bound->object.shape->prototype)
        js_set_prototype(rt, &bound->object, prototype);
    return js_cell(bound);
}

/* ---- The rest of Function.prototype ---- */

static js_value call_with(js_runtime *rt, js_frame *call)
{
    uint32_t count = call->argument_count ? call->argument_count - 1 : 0;
    return js_call(rt, js_this(call), js_argument(call, 0), count, js_arguments(call) + 1);
}

static js_value apply(js_runtime *rt, js_frame *call)
{
    js_value function = js_require_callable(rt, js_this(call));
    js_list arguments = {0};
    if (!js_is_nullish(js_argument(call, 1)))
        arguments = js_list_of_array_like(rt, js_argument(call, 1));
    return js_call(rt, function, js_argument(call, 0), arguments.count, arguments.items);
}

static js_value has_instance(js_runtime *rt, js_frame *call)
{
    return js_boolean(js_ordinary_has_instance(rt, js_this(call), js_argument(call, 0)));
}

/* A native's text must parse, so it shows only a name such as `at` or `get [Symbol.species]`. */
static bool is_name_fit_to_show(js_chars name)
{
    for (uint32_t i = 0; i < name.length; i++) {
        uint16_t unit = js_chars_at(name, i);
        if (js_digit_value(unit) >= 36 && !js_is_among(unit, "_$ [.]"))
            return false;
    }
    return true;
}

static js_value to_string(js_runtime *rt, js_frame *call)
{
    js_value self = js_this(call);
    if (!js_is_callable(self))
        js_throw_wrong_this(rt, "a function");
    if (js_has_class(self, JS_CLASS_FUNCTION))
        return js_cell(js_function_source(rt, js_as_cell(self)));

    js_builder text = {0};
    js_builder_add_ascii(rt, &text, "function ");
    if (js_has_class(self, JS_CLASS_NATIVE) && !js_has_role(self, JS_ROLE_BOUND)) {
        js_chars name = js_string_chars(rt, js_as_string(((js_native_function *)self)->name));
        if (is_name_fit_to_show(name))
            js_builder_add_chars(rt, &text, name);
    }
    js_builder_add_ascii(rt, &text, "() { [native code] }");
    return js_cell(js_builder_finish(rt, &text));
}

static bool is_plain_sloppy_function(js_value value)
{
    const unsigned flags = JS_FUNCTION_STRICT | JS_FUNCTION_CONSTRUCTOR;
    return js_has_class(value, JS_CLASS_FUNCTION) &&
           (((js_function *)value)->routine->info->flags & flags) == JS_FUNCTION_CONSTRUCTOR;
}

/* %ThrowTypeError%. Old code reads a sloppy function's `caller`, and copes with undefined. */
static js_value throw_type_error(js_runtime *rt, js_frame *call)
{
    if (call->argument_count || !is_plain_sloppy_function(js_this(call)))
        js_throw_type_error(
            rt, "The properties caller, callee and arguments may not be used on this object");
    return JS_UNDEFINED;
}

static void finish_function(js_runtime *rt, js_builtin_objects *made)
{
    js_value thrower = js_new_native_closure(rt, throw_type_error, 0, 0, NULL);
    js_seal(rt, js_as_object(thrower), true);
    js_set_realm_slot(rt, JS_REALM_THROWER, thrower);

    js_descriptor restricted = {.getter = thrower,
                                .setter = thrower,
                                .attributes = JS_CONFIGURABLE,
                                .given = JS_CONFIGURABLE | JS_ENUMERABLE};
    js_define_or_throw(rt, made->prototype, js_key_of_ascii(rt, "arguments"), &restricted);
    js_define_or_throw(rt, made->prototype, js_key_of_ascii(rt, "caller"), &restricted);
}

static const js_member members[] = {
    JS_METHOD("apply", apply, 2, .role = JS_ROLE_APPLY),
    JS_METHOD("bind", bind, 1),
    JS_METHOD("call", call_with, 1, .role = JS_ROLE_CALL),
    JS_METHOD("toString", to_string, 0),
    JS_METHOD("@@hasInstance", has_instance, 1, .role = JS_ROLE_HAS_INSTANCE, .cleared = JS_HIDDEN),
    {0}};

const js_builtin_spec js_function_builtin = {.name = "Function",
                                             .is_global = true,
                                             .construct = construct,
                                             .length = 1,
                                             .variant = JS_FUNCTION,
                                             .members = members,
                                             .finish = finish_function};

/* ---- Its kin ---- */

/* A script reaches a generator's prototype only through a generator function. So that prototype can
 * wait until now for its `constructor`, and the two built-ins do not need each other. */
static void finish_kin(js_runtime *rt, js_builtin_objects *made)
{
    js_native_function *constructor = (js_native_function *)made->constructor;
    js_object *prototype = made->prototype;
    js_define(rt, prototype, JS_KEY(rt, constructor), js_cell(constructor), JS_CONFIGURABLE);
    js_define(rt, prototype, JS_KEY(rt, symbol_toStringTag), constructor->name, JS_CONFIGURABLE);
    if (constructor->variant == JS_ASYNC_FUNCTION)
        return;

    js_builtin yields =
        constructor->variant == JS_GENERATOR_FUNCTION ? JS_GENERATOR : JS_ASYNC_GENERATOR;
    js_object *generator = js_builtin_of(rt, yields)->prototype;
    js_define(rt, prototype, JS_KEY(rt, prototype), js_cell(generator), JS_CONFIGURABLE);
    js_define(rt, generator, JS_KEY(rt, constructor), js_cell(prototype), JS_CONFIGURABLE);
}

#define KIN(text, kind)                                                             \
    {                                                                               \
        .name = (text), .parent = JS_FUNCTION, .construct = construct, .length = 1, \
        .variant = (kind), .finish = finish_kin                                     \
    }

const js_builtin_spec js_generator_function_builtin =
    KIN("GeneratorFunction", JS_GENERATOR_FUNCTION);
const js_builtin_spec js_async_function_builtin = KIN("AsyncFunction", JS_ASYNC_FUNCTION);
const js_builtin_spec js_async_generator_function_builtin =
    KIN("AsyncGeneratorFunction", JS_ASYNC_GENERATOR_FUNCTION);
