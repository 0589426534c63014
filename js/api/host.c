/* The host's functions and classes. */
#include "api/api.h"
#include "builtins/host_object.h"

typedef struct host_function {
    tn_js_callback *callback;
    void *context;
} host_function;

/* A context may have any bits, so the function's one datum is a host_function in a bytes cell. */
static js_value call_host(js_runtime *rt, js_frame *call)
{
    const js_native_function *self = js_callee(call);
    const host_function *host = js_as_cell(self->data[0]);
    js_poll(rt); /* an interrupted script has no more effect on the host */
    if (self->is_constructor)
        js_require_new(rt, call);
    js_value result = host->callback(rt->host, &(tn_js_arguments){.count = call->argument_count,
                                                                  .values = js_arguments(call),
                                                                  .this_value = js_this(call),
                                                                  .new_target = js_new_target(call),
                                                                  .context = host->context});
    rt->frame = call; /* it may have pushed realms */
    if (!result)
        js_poll(rt); /* an interrupt may be why it failed, and that is not to be caught */
    result = js_api_check(rt, result);
    if (self->is_constructor && !js_is_object(result))
        js_throw_type_error(rt, "A host's constructor returned %s", js_describe(rt, result));
    return result;
}

static js_value new_function(js_runtime *rt, const js_request *request)
{
    void *host = js_new_bytes(rt, sizeof(host_function));
    memcpy(host, request->pointer, sizeof(host_function));
    js_value name = js_cell(js_string_of_text(rt, request->text));
    js_native_function *function = js_new_native(rt, call_host, name, 0, 1);
    js_store(rt, function, &function->data[0], js_cell(host));
    return js_cell(function);
}

tn_js_value tn_js_new_function(tn_js *js, const char *name, tn_js_callback *callback, void *context)
{
    host_function host = {callback, context};
    return js_api_try(js, new_function, &(js_request){.text = name, .pointer = &host});
}

static js_value new_class(js_runtime *rt, const js_request *request)
{
    js_native_function *constructor = js_as_cell(new_function(rt, request));
    constructor->is_constructor = true;
    js_object *prototype = js_new_object(rt, 4);
    js_define(rt, prototype, JS_KEY(rt, constructor), js_cell(constructor), JS_HIDDEN);
    js_define(rt, &constructor->object, JS_KEY(rt, prototype), js_cell(prototype), 0);
    return js_cell(constructor);
}

tn_js_value tn_impl_js_new_class(tn_js *js, const tn_js_class *given, size_t given_size,
                                 tn_js_callback *construct, void *context)
{
    tn_js_class class = {0};
    js_api_read_sized(&class, sizeof class, given, given_size);
    host_function host = {construct, context};
    return js_api_try(js, new_class, &(js_request){.text = class.name, .pointer = &host});
}

/* ---- Instances ---- */

/* The request has the constructor, and the count of slots. */
static js_value new_instance(js_runtime *rt, const js_request *request)
{
    if (request->subject != JS_UNDEFINED)
        js_require_callable(rt, request->subject);
    js_object *prototype = js_shape_for_new(rt, request->subject, JS_OBJECT)->prototype;
    js_value *slots = request->count ? js_new_values(rt, request->count) : NULL;
    js_host_object *made =
        js_new_instance(rt, js_root_shape(rt, JS_CLASS_HOST_OBJECT, prototype, 0, 0));
    js_store_cell(rt, made, &made->slots, slots);
    return js_cell(made);
}

tn_js_value tn_impl_js_new_instance(tn_js *js, const tn_js_class *given, size_t given_size,
                                    tn_js_value constructor, void *data)
{
    tn_js_class class = {0};
    js_api_read_sized(&class, sizeof class, given, given_size);
    js_request request = {.subject = constructor, .count = class.slot_count};
    js_host_object *made = constructor ? js_as_cell(js_api_try(js, new_instance, &request)) : NULL;
    if (made) {
        made->class = given;
        made->finalize = class.finalize;
        made->data = data;
    } else if (class.finalize) {
        class.finalize(data);
    }
    return js_cell(made);
}

static js_value refuse(js_runtime *rt, const js_request *request)
{
    js_throw_type_error(rt, "%s is not an instance of %s", js_describe_first(rt, request->subject),
                        request->text);
}

/* Fails with NULL. Any class will do if `class` is NULL. */
static js_host_object *instance_of(tn_js *js, js_value value, const tn_js_class *class)
{
    if (!value)
        return NULL;
    js_host_object *self = js_as_cell(value);
    if (js_has_class(value, JS_CLASS_HOST_OBJECT) && (!class || self->class == class))
        return self;
    js_api_try(js, refuse,
               &(js_request){.subject = value, .text = class ? class->name : "a host's class"});
    return NULL;
}

void *tn_js_data(tn_js *js, tn_js_value value, const tn_js_class *host_class)
{
    const js_host_object *self = instance_of(js, value, host_class);
    return self ? self->data : NULL;
}

static js_host_object *instance_with_slot(tn_js *js, js_value value, unsigned slot)
{
    js_host_object *self = instance_of(js, value, NULL);
    if (!self || (self->slots && slot < js_values_count(self->slots)))
        return self;
    tn_js_throw_error(js, TN_JS_RANGE_ERROR, "%s has no slot %u", self->class->name, slot);
    return NULL;
}

tn_js_value tn_js_get_slot(tn_js *js, tn_js_value instance, unsigned slot)
{
    const js_host_object *self = instance_with_slot(js, instance, slot);
    if (!self)
        return TN_JS_EXCEPTION;
    return self->slots[slot] ? self->slots[slot] : JS_UNDEFINED;
}

tn_js_value tn_js_set_slot(tn_js *js, tn_js_value instance, unsigned slot, tn_js_value value)
{
    const js_host_object *self = value ? instance_with_slot(js, instance, slot) : NULL;
    if (!self)
        return TN_JS_EXCEPTION;
    js_store(js->rt, self->slots, &self->slots[slot], value);
    return instance;
}

tn_js_value tn_js_set_external_bytes(tn_js *js, tn_js_value instance, size_t bytes)
{
    js_host_object *self = instance_of(js, instance, NULL);
    if (!self)
        return TN_JS_EXCEPTION;
    tn_gc_add_external(js->rt->gc, (ptrdiff_t)(bytes - self->external_bytes));
    self->external_bytes = bytes;
    return instance;
}
