/* Array: its constructor, the ways in which methods make arrays, and its tables. */
#include "builtins/arrays.h"
#include "builtins/library.h"

/* ---- Species ---- */

/* js_peek_constant does not tell a getter from a value, and js_peek does. */
static bool prototype_is_pristine(js_runtime *rt, const js_builtin_objects *array)
{
    js_value constructor = js_cell(array->constructor);
    js_key species = JS_KEY(rt, symbol_species);
    return js_peek_constant(rt, array->prototype, JS_KEY(rt, constructor)) == constructor &&
           js_peek(rt, array->prototype, JS_KEY(rt, constructor)) == constructor &&
           js_is_native(js_peek_constant(rt, array->constructor, species), js_return_this) &&
           !js_peek(rt, array->constructor, species) &&
           js_peek_constant(rt, array->prototype, JS_KEY(rt, symbol_isConcatSpreadable)) ==
               JS_UNDEFINED;
}

bool js_is_pristine_array(js_runtime *rt, js_object *object)
{
    js_realm *realm = js_current_realm(rt);
    const js_builtin_objects *array = &realm->builtins[JS_ARRAY];
    const js_shape *shape = object->shape;
    if (shape != array->shape &&
        (shape->root != array->shape || js_shape_find(shape, JS_KEY(rt, constructor)) ||
         js_shape_find(shape, JS_KEY(rt, symbol_isConcatSpreadable))))
        return false;
    if (JS_LIKELY(realm->slots[JS_REALM_ARRAY_EPOCH] == js_double((double)rt->watch_epoch)))
        return true;
    if (!prototype_is_pristine(rt, array))
        return false;
    js_set_realm_slot(rt, JS_REALM_ARRAY_EPOCH, js_double((double)rt->watch_epoch));
    return true;
}

static bool is_array_of_another_realm(js_runtime *rt, js_value constructor)
{
    if (!js_is_constructor(constructor))
        return false;
    js_realm *realm = js_function_realm(rt, js_as_object(constructor));
    return realm != js_current_realm(rt) &&
           js_as_object(constructor) == realm->builtins[JS_ARRAY].constructor;
}

js_value js_array_maker(js_runtime *rt, js_value this_value)
{
    bool is_own = this_value == js_cell(js_builtin_of(rt, JS_ARRAY)->constructor);
    return is_own || !js_is_constructor(this_value) ? JS_UNDEFINED : this_value;
}

js_value js_array_species(js_runtime *rt, js_object *original)
{
    if (js_is_pristine_array(rt, original) || !js_is_array(rt, js_cell(original)))
        return JS_UNDEFINED;
    js_value species = js_get(rt, original, JS_KEY(rt, constructor));
    if (is_array_of_another_realm(rt, species))
        return JS_UNDEFINED;
    if (js_is_object(species)) {
        species = js_get(rt, js_as_object(species), JS_KEY(rt, symbol_species));
        if (species == JS_NULL)
            return JS_UNDEFINED;
    }
    if (species != JS_UNDEFINED && !js_is_constructor(species))
        js_throw_type_error(rt, "The species of an array is %s, which is not a constructor",
                            js_describe(rt, species));
    return js_array_maker(rt, species);
}

/* ---- Making arrays ---- */

js_object *js_make_array(js_runtime *rt, js_value constructor, int64_t length)
{
    if (constructor != JS_UNDEFINED)
        return js_construct(rt, constructor, constructor, length >= 0,
                            (js_value[]){js_integer(length)});
    js_shape *shape = js_builtin_of(rt, JS_ARRAY)->shape;
    return &js_new_array_with_length(rt, shape, JS_MAX(length, 0))->object;
}

js_object *js_new_dense_array(js_runtime *rt, int64_t length)
{
    js_object *array = js_make_array(rt, JS_UNDEFINED, length);
    if (length > array->elements->capacity)
        js_reserve_elements(rt, array, (uint64_t)length);
    return array;
}

/* Reading @@iterator again makes no iterator for an array, and is unseen if it runs no script. */
static js_iteration open_iteration(js_runtime *rt, js_value iterable, js_value method)
{
    if (js_has_class(iterable, JS_CLASS_ARRAY) &&
        js_peek(rt, js_as_object(iterable), JS_KEY(rt, symbol_iterator)) == method)
        return js_iteration_open(rt, iterable);
    return js_iteration_open_with(rt, iterable, method);
}

js_array *js_array_of_iterable(js_runtime *rt, js_value iterable, js_value method)
{
    js_array *array = js_new_array(rt, 0);
    js_iteration_drain(rt, open_iteration(rt, iterable, method), array);
    return array;
}

static js_value construct(js_runtime *rt, js_frame *call)
{
    js_shape *shape = js_shape_for_new(rt, js_new_target(call), JS_ARRAY);
    uint32_t count = call->argument_count;
    if (count == 1 && js_is_number(js_argument(call, 0))) {
        double length = js_as_number(js_argument(call, 0));
        if (length != (uint32_t)js_double_to_int32(length))
            js_throw_range_error(rt, "%s is not a valid array length",
                                 js_describe_first(rt, js_argument(call, 0)));
        return js_cell(js_new_array_with_length(rt, shape, (int64_t)length));
    }
    js_object *array = &js_new_array_with_length(rt, shape, count)->object;
    if (count > array->elements->capacity)
        js_reserve_elements(rt, array, count);
    js_store_values(rt, array->elements, js_items(array), js_arguments(call), count);
    return js_cell(array);
}

static js_value is_array(js_runtime *rt, js_frame *call)
{
    return js_boolean(js_is_array(rt, js_argument(call, 0)));
}

static js_value of(js_runtime *rt, js_frame *call)
{
    js_object *array = js_make_array(rt, js_array_maker(rt, js_this(call)), call->argument_count);
    for (uint32_t i = 0; i < call->argument_count; i++)
        js_create_element(rt, array, i, js_argument(call, i));
    js_set_length(rt, array, call->argument_count);
    return js_cell(array);
}

typedef struct gathering {
    js_object *array;
    int64_t count;
    js_value mapper, this_value;
} gathering;

static bool gather(js_runtime *rt, js_value value, void *context)
{
    gathering *job = context;
    js_poll(rt);
    if (job->mapper != JS_UNDEFINED)
        value =
            js_call(rt, job->mapper, job->this_value, JS_ARGUMENTS(value, js_integer(job->count)));
    js_create_element(rt, job->array, job->count++, value);
    return true;
}

static js_value from(js_runtime *rt, js_frame *call)
{
    js_value items = js_argument(call, 0), maker = js_array_maker(rt, js_this(call));
    gathering job = {.mapper = js_argument(call, 1), .this_value = js_argument(call, 2)};
    if (job.mapper != JS_UNDEFINED)
        js_require_callable(rt, job.mapper);
    js_value method = js_get_method(rt, items, JS_KEY(rt, symbol_iterator));
    if (method == JS_UNDEFINED) {
        js_object *source = js_to_object(rt, items);
        int64_t length = js_length_of(rt, source);
        job.array = maker == JS_UNDEFINED ? js_new_dense_array(rt, length)
                                          : js_make_array(rt, maker, length);
        while (job.count < length)
            gather(rt, js_get_element(rt, source, job.count), &job);
    } else if (maker == JS_UNDEFINED && job.mapper == JS_UNDEFINED) {
        return js_cell(js_array_of_iterable(rt, items, method));
    } else {
        job.array = js_make_array(rt, maker, -1);
        js_iterate(rt, open_iteration(rt, items, method), gather, &job);
    }
    js_set_length(rt, job.array, job.count);
    return js_cell(job.array);
}

/* ---- Tables ---- */

static const js_member statics[] = {
    JS_METHOD("from", from, 1),
    JS_METHOD("fromAsync", js_array_from_async, 1),
    JS_METHOD("isArray", is_array, 1, .role = JS_ROLE_IS_ARRAY),
    JS_METHOD("of", of, 0),
    JS_GETTER("@@species", js_return_this),
    {0},
};

static const js_member members[] = {
    JS_SEQUENCE_METHODS(0),
    JS_METHOD("concat", js_array_concat, 1),
    JS_METHOD("fill", js_array_fill, 1),
    JS_METHOD("flat", js_array_flat, 0),
    JS_METHOD("flatMap", js_array_flat_map, 1),
    JS_METHOD("pop", js_array_pop, 0, .role = JS_ROLE_ARRAY_POP),
    JS_METHOD("push", js_array_append, 1, .role = JS_ROLE_ARRAY_PUSH),
    JS_METHOD("reverse", js_array_reverse, 0),
    JS_METHOD("shift", js_array_shift, 0),
    JS_METHOD("slice", js_array_slice, 2),
    JS_METHOD("sort", js_array_sort, 1),
    JS_METHOD("splice", js_array_splice, 2),
    JS_METHOD("toReversed", js_array_to_reversed, 0),
    JS_METHOD("toSorted", js_array_sort, 1, .variant = JS_GIVES_COPY),
    JS_METHOD("toSpliced", js_array_to_spliced, 2),
    JS_METHOD("toString", js_array_to_string, 0),
    JS_METHOD("unshift", js_array_unshift, 1),
    JS_METHOD("values", js_array_iterate, 0, .variant = JS_ITERATE_VALUES,
              .role = JS_ROLE_ARRAY_VALUES),
    JS_METHOD("with", js_array_with, 2),
    JS_ALIAS("@@iterator", "values"),
    {0},
};

static js_object *new_unscopables(js_runtime *rt)
{
    static const char names[][sizeof "findLastIndex"] = {
        "at",         "copyWithin",    "entries",   "fill",    "find",     "findIndex",
        "findLast",   "findLastIndex", "flat",      "flatMap", "includes", "keys",
        "toReversed", "toSorted",      "toSpliced", "values"};
    js_object *unscopables = js_new_object_with(rt, NULL);
    for (size_t i = 0; i < JS_COUNT_OF(names); i++)
        js_create(rt, unscopables, js_key_of_ascii(rt, names[i]), JS_TRUE);
    return unscopables;
}

static void finish(js_runtime *rt, js_builtin_objects *made)
{
    js_object *prototype = made->prototype;
    js_define(rt, prototype, JS_KEY(rt, symbol_unscopables), js_cell(new_unscopables(rt)),
              JS_CONFIGURABLE);
    js_set_realm_slot(rt, JS_REALM_ARRAY_VALUES,
                      js_get(rt, prototype, JS_KEY(rt, symbol_iterator)));
    js_set_realm_slot(rt, JS_REALM_ARRAY_TO_STRING, js_get(rt, prototype, JS_KEY(rt, toString)));
}

const js_builtin_spec js_array_builtin = {
    .name = "Array",
    .is_global = true,
    .instance_class = JS_CLASS_ARRAY,
    .prototype_class = JS_CLASS_ARRAY,
    .construct = construct,
    .length = 1,
    .statics = statics,
    .members = members,
    .finish = finish,
};
