#include "runtime/iteration.h"

#include "runtime/convert.h"
#include "runtime/errors.h"

/* ---- Opening ---- */

static js_value array_iterator_method(js_runtime *rt, js_key key)
{
    return js_peek_constant(rt, js_builtin_of(rt, JS_ARRAY_ITERATOR)->prototype, key);
}

static bool is_builtin_next(js_runtime *rt, js_value next, js_class class)
{
    return js_is_native(next, rt->library->classes[class]->next);
}

/* Whether array iterators still have their own `next`, and no `return`. */
static bool array_iterators_are_untouched(js_runtime *rt)
{
    const js_value *checked_at = &js_current_realm(rt)->slots[JS_REALM_ARRAY_ITERATION_EPOCH];
    if (JS_LIKELY(*checked_at == (rt->watch_epoch | JS_INT_TAG)))
        return true;
    if (!is_builtin_next(rt, array_iterator_method(rt, JS_KEY(rt, next)),
                         JS_CLASS_ARRAY_ITERATOR) ||
        array_iterator_method(rt, JS_KEY(rt, return )) != JS_UNDEFINED)
        return false;
    js_set_realm_slot(rt, JS_REALM_ARRAY_ITERATION_EPOCH, rt->watch_epoch | JS_INT_TAG);
    return true;
}

js_iteration js_iteration_of(js_runtime *rt, js_object *iterator)
{
    js_value next = js_get(rt, iterator, JS_KEY(rt, next));
    return (js_iteration){js_cell(iterator), js_is_int(next) ? js_double(js_as_int(next)) : next};
}

js_iteration js_iteration_open_with(js_runtime *rt, js_value iterable, js_value method)
{
    js_value iterator = js_call(rt, method, iterable, 0, NULL);
    if (!js_is_object(iterator))
        js_throw_type_error(rt, "The iterator is %s, which is not an object",
                            js_describe(rt, iterator));
    return js_iteration_of(rt, js_as_object(iterator));
}

js_iteration js_try_iteration_open(js_runtime *rt, js_value iterable)
{
    js_value method = js_is_nullish(iterable)
                          ? JS_UNDEFINED
                          : js_get_from(rt, iterable, JS_KEY(rt, symbol_iterator));
    if (method == js_current_realm(rt)->slots[JS_REALM_ARRAY_VALUES] &&
        js_has_class(iterable, JS_CLASS_ARRAY) && array_iterators_are_untouched(rt))
        return (js_iteration){iterable, js_int(0)};
    return js_is_callable(method) ? js_iteration_open_with(rt, iterable, method)
                                  : (js_iteration){0};
}

js_iteration js_iteration_open(js_runtime *rt, js_value iterable)
{
    js_iteration iteration = js_try_iteration_open(rt, iterable);
    if (!iteration.iterator)
        js_throw_type_error(rt, "%s is not iterable", js_describe_first(rt, iterable));
    return iteration;
}

/* ---- Stepping ---- */

js_object *js_require_result(js_runtime *rt, js_value result)
{
    if (!js_is_object(result))
        js_throw_type_error(rt, "Iterator result %s is not an object", js_describe(rt, result));
    return js_as_object(result);
}

static js_value step(js_runtime *rt, js_object *iterator, js_value *next, bool reads_value)
{
    if (js_is_int(*next)) {
        uint32_t index = (uint32_t)*next;
        if (index >= ((js_array *)iterator)->length)
            return JS_HOLE;
        *next = js_int((int32_t)(index + 1));
        return js_get_index(rt, iterator, index);
    }

    /* A generator's result may come from yield*, and reading its value can be seen. */
    js_class class = js_class_of(iterator);
    if (is_builtin_next(rt, *next, class) && (reads_value || class != JS_CLASS_GENERATOR) &&
        ((js_native_function *)*next)->routine->realm == js_current_realm(rt))
        return rt->library->classes[class]->step(rt, iterator);

    js_object *result = js_require_result(rt, js_call(rt, *next, js_cell(iterator), 0, NULL));
    if (js_to_boolean(js_get(rt, result, JS_KEY(rt, done))))
        return JS_HOLE;
    return reads_value ? js_get(rt, result, JS_KEY(rt, value)) : JS_UNDEFINED;
}

static js_value advance(js_runtime *rt, js_iteration *iteration, bool reads_value)
{
    js_value iterator = iteration->iterator;
    if (iterator == JS_UNDEFINED)
        return JS_HOLE;
    iteration->iterator = JS_UNDEFINED;
    js_value value = step(rt, js_as_object(iterator), &iteration->next, reads_value);
    if (value)
        iteration->iterator = iterator;
    return value;
}

js_value js_iteration_step(js_runtime *rt, js_iteration *iteration)
{
    return advance(rt, iteration, true);
}

bool js_iteration_skip(js_runtime *rt, js_iteration *iteration)
{
    return advance(rt, iteration, false);
}

/* ---- Closing ---- */

void js_iteration_close(js_runtime *rt, js_iteration iteration)
{
    js_value iterator = iteration.iterator;
    if (iterator == JS_UNDEFINED)
        return;
    if (js_is_int(iteration.next)) {
        if (array_iterators_are_untouched(rt))
            return;
        js_array_iterator *made = js_new_builtin(rt, JS_ARRAY_ITERATOR);
        js_store_cell(rt, made, &made->array, js_as_cell(iterator));
        made->index = (uint32_t)iteration.next;
        iterator = js_cell(made);
    }
    js_value method = js_get_method(rt, iterator, JS_KEY(rt, return ));
    if (method != JS_UNDEFINED)
        js_require_result(rt, js_call(rt, method, iterator, 0, NULL));
}

static js_value close_task(js_runtime *rt, void *iteration)
{
    js_iteration_close(rt, *(js_iteration *)iteration);
    return JS_UNDEFINED;
}

void js_iteration_close_quietly(js_runtime *rt, js_iteration iteration)
{
    js_value ignored;
    js_try(rt, close_task, &iteration, &ignored);
}

/* ---- Whole iterations ---- */

typedef struct tour {
    js_iteration iteration;
    js_visitor *visit;
    void *context;
} tour;

static js_value visit_all(js_runtime *rt, void *context)
{
    tour *all = context;
    js_value value;
    do {
        js_poll(rt);
        value = js_iteration_step(rt, &all->iteration);
    } while (value && all->visit(rt, value, all->context));
    return JS_UNDEFINED;
}

void js_iterate(js_runtime *rt, js_iteration iteration, js_visitor *visit, void *context)
{
    tour all = {iteration, visit, context};
    js_value exception;
    if (!js_try(rt, visit_all, &all, &exception)) {
        js_iteration_close_quietly(rt, all.iteration);
        js_throw(rt, exception);
    }
    js_iteration_close(rt, all.iteration);
}

void js_iteration_drain(js_runtime *rt, js_iteration iteration, js_array *array)
{
    if (js_is_int(iteration.next) && js_is_object(iteration.iterator)) {
        const js_array *source = js_as_cell(iteration.iterator);
        js_reserve_elements(rt, &array->object,
                            (uint64_t)array->length +
                                JS_MIN(source->length, source->object.elements->capacity));
    }
    for (js_value value; (value = js_iteration_step(rt, &iteration));) {
        js_poll(rt);
        js_array_push(rt, array, value);
    }
}

/* ---- Results ---- */

js_value js_new_result(js_runtime *rt, js_value value, bool is_done)
{
    const js_value *shape = &js_current_realm(rt)->slots[JS_REALM_RESULT_SHAPE];
    if (JS_UNLIKELY(!*shape)) {
        js_shape *first = js_shape_add(rt, js_plain_shape(rt, 2), JS_KEY(rt, value), JS_ORDINARY);
        js_set_realm_slot(rt, JS_REALM_RESULT_SHAPE,
                          js_cell(js_shape_add(rt, first, JS_KEY(rt, done), JS_ORDINARY)));
    }
    js_plain_object *result = js_new_instance(rt, js_as_cell(*shape));
    js_store(rt, result, &result->slots[0], value);
    js_store(rt, result, &result->slots[1], js_boolean(is_done));
    return js_cell(result);
}

js_value js_result_of_step(js_runtime *rt, js_value value_or_hole)
{
    return js_new_result(rt, value_or_hole ? value_or_hole : JS_UNDEFINED, !value_or_hole);
}
