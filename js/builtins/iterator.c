/* Iterator, Iterator.from, and the methods of Iterator.prototype that use an iterator up. */
#include "builtins/iterator.h"
#include "builtins/library.h"
#include "builtins/properties.h"

js_iteration js_this_iterator(js_runtime *rt, const js_frame *call)
{
    if (!js_is_object(js_this(call)))
        js_throw_wrong_this(rt, "an iterator");
    return (js_iteration){js_this(call), JS_UNDEFINED};
}

js_iteration js_this_iterator_with_callback(js_runtime *rt, const js_frame *call)
{
    js_iteration unread = js_this_iterator(rt, call);
    if (!js_is_callable(js_argument(call, 0)))
        js_iteration_close_quietly(rt, unread);
    js_require_callable(rt, js_argument(call, 0));
    return js_iteration_of(rt, js_as_object(unread.iterator));
}

js_iteration js_iteration_flatten(js_runtime *rt, js_value source)
{
    if (!js_is_string(source))
        js_require_object(rt, source, "An iterator or an iterable");
    js_value method = js_get_method(rt, source, JS_KEY(rt, symbol_iterator));
    if (method != JS_UNDEFINED)
        return js_iteration_open_with(rt, source, method);
    return js_iteration_of(rt, js_require_object(rt, source, "An iterator"));
}

/* ---- Using an iterator up ---- */

typedef enum purpose { FOR_EACH, SOME, EVERY, FIND } purpose;

typedef struct visit {
    js_value callback;
    purpose purpose;
    int64_t index;
    js_value result; /* the hole at first */
} visit;

static bool test_value(js_runtime *rt, js_value value, void *context)
{
    visit *v = context;
    js_value arguments[] = {value, js_integer(v->index++)};
    bool passes = js_to_boolean(js_call(rt, v->callback, JS_UNDEFINED, 2, arguments));
    if (v->purpose == FOR_EACH || passes == (v->purpose == EVERY))
        return true;
    v->result = value;
    return false;
}

static js_value search(js_runtime *rt, js_frame *call)
{
    visit v = {.callback = js_argument(call, 0), .purpose = (purpose)js_callee(call)->variant};
    js_iterate(rt, js_this_iterator_with_callback(rt, call), test_value, &v);
    if (v.purpose == SOME || v.purpose == EVERY)
        return js_boolean((v.result != JS_HOLE) == (v.purpose == SOME));
    return v.result ? v.result : JS_UNDEFINED;
}

static bool accumulate(js_runtime *rt, js_value value, void *context)
{
    visit *v = context;
    js_value arguments[] = {v->result, value, js_integer(v->index++)};
    v->result = v->result ? js_call(rt, v->callback, JS_UNDEFINED, 3, arguments) : value;
    return true;
}

static js_value reduce(js_runtime *rt, js_frame *call)
{
    visit v = {.callback = js_argument(call, 0),
               .result = call->argument_count > 1 ? js_argument(call, 1) : JS_HOLE};
    js_iterate(rt, js_this_iterator_with_callback(rt, call), accumulate, &v);
    if (!v.result)
        js_throw_type_error(rt, "Cannot reduce an empty iterator without an initial value");
    return v.result;
}

static js_value to_array(js_runtime *rt, js_frame *call)
{
    js_object *self = js_as_object(js_this_iterator(rt, call).iterator);
    js_array *array = js_new_array(rt, 0);
    js_iteration_drain(rt, js_iteration_of(rt, self), array);
    return js_cell(array);
}

/* ---- Iterator.from ---- */

typedef struct wrapped_iterator {
    js_object object;
    js_iteration inner;
} wrapped_iterator;

static js_value from(js_runtime *rt, js_frame *call)
{
    js_iteration inner = js_iteration_flatten(rt, js_argument(call, 0));
    js_value constructor = js_cell(js_builtin_of(rt, JS_ITERATOR)->constructor);
    if (js_ordinary_has_instance(rt, constructor, inner.iterator))
        return inner.iterator;
    wrapped_iterator *wrapper = js_new_builtin(rt, JS_WRAPPED_ITERATOR);
    js_store(rt, wrapper, &wrapper->inner.iterator, inner.iterator);
    js_store(rt, wrapper, &wrapper->inner.next, inner.next);
    return js_cell(wrapper);
}

static js_iteration this_wrapped(js_runtime *rt, const js_frame *call)
{
    wrapped_iterator *self =
        js_this_of_class(rt, call, JS_CLASS_WRAPPED_ITERATOR, "an iterator from Iterator.from");
    return self->inner;
}

static js_value wrapped_next(js_runtime *rt, js_frame *call)
{
    js_iteration inner = this_wrapped(rt, call);
    return js_call(rt, inner.next, inner.iterator, 0, NULL);
}

static js_value wrapped_return(js_runtime *rt, js_frame *call)
{
    js_iteration inner = this_wrapped(rt, call);
    js_value method = js_get_method(rt, inner.iterator, JS_KEY(rt, return ));
    return method == JS_UNDEFINED ? js_new_result(rt, JS_UNDEFINED, true)
                                  : js_call(rt, method, inner.iterator, 0, NULL);
}

const js_class_spec js_wrapped_iterator_class = {
    .type = {.name = "wrapped iterator",
             .size = sizeof(wrapped_iterator),
             .values =
                 TN_REF(wrapped_iterator, inner.iterator) | TN_REF(wrapped_iterator, inner.next)},
    .is_object = true};

static const js_member wrapped_members[] = {
    JS_METHOD("next", wrapped_next, 0), JS_METHOD("return", wrapped_return, 0), {0}};

const js_builtin_spec js_wrapped_iterator_builtin = {.name = "Iterator",
                                                     .parent = JS_ITERATOR,
                                                     .instance_class = JS_CLASS_WRAPPED_ITERATOR,
                                                     .members = wrapped_members};

/* ---- The constructor ---- */

static js_value construct(js_runtime *rt, js_frame *call)
{
    if (js_new_target(call) == js_cell(call->callee))
        js_throw_type_error(rt, "Iterator is abstract: extend it, or use Iterator.from");
    return js_cell(js_construct_builtin(rt, call, JS_ITERATOR));
}

/* `constructor` and @@toStringTag are accessors that act as data properties of each heir. The
 * variant is the number of the key. */
static js_value get_inherited(js_runtime *rt, js_frame *call)
{
    js_object *constructor = js_builtin_of(rt, JS_ITERATOR)->constructor;
    return js_callee(call)->variant == JS_KEY_constructor
               ? js_cell(constructor)
               : ((js_native_function *)constructor)->name;
}

static js_value set_on_heir(js_runtime *rt, js_frame *call)
{
    js_object *self = js_as_object(js_this_iterator(rt, call).iterator);
    js_key key = rt->roots.keys[js_callee(call)->variant];
    if (self == js_builtin_of(rt, JS_ITERATOR)->prototype)
        js_throw_type_error(rt, "Cannot assign to '%s' of Iterator.prototype",
                            js_describe_key(rt, key));
    if (js_has_own(rt, self, key))
        js_set(rt, self, key, js_argument(call, 0));
    else
        js_create(rt, self, key, js_argument(call, 0));
    return JS_UNDEFINED;
}

static void finish(js_runtime *rt, js_builtin_objects *made)
{
    static const js_member accessors[] = {
        JS_GETTER("constructor", get_inherited, .variant = JS_KEY_constructor),
        JS_SETTER("constructor", set_on_heir, .variant = JS_KEY_constructor),
        JS_GETTER("@@toStringTag", get_inherited, .variant = JS_KEY_symbol_toStringTag),
        JS_SETTER("@@toStringTag", set_on_heir, .variant = JS_KEY_symbol_toStringTag),
        {0}};
    js_delete(rt, made->prototype, JS_KEY(rt, constructor));
    js_add_members(rt, made->prototype, accessors);
    js_add_members(rt, made->prototype, js_lazy_iterator_members);
}

static const js_member statics[] = {JS_METHOD("from", from, 1), {0}};

static const js_member members[] = {JS_METHOD("@@iterator", js_return_this, 0),
                                    JS_METHOD("every", search, 1, .variant = EVERY),
                                    JS_METHOD("find", search, 1, .variant = FIND),
                                    JS_METHOD("forEach", search, 1, .variant = FOR_EACH),
                                    JS_METHOD("some", search, 1, .variant = SOME),
                                    JS_METHOD("reduce", reduce, 1),
                                    JS_METHOD("toArray", to_array, 0),
                                    {0}};

const js_builtin_spec js_iterator_builtin = {.name = "Iterator",
                                             .is_global = true,
                                             .construct = construct,
                                             .statics = statics,
                                             .members = members,
                                             .finish = finish};
