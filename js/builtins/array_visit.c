/* The methods that call a function for each element, of an array or of a typed array. */
#include "builtins/arrays.h"

typedef struct walk {
    js_object *object;
    int64_t length;
    js_value callback, this_value;
    bool is_typed;
} walk;

JS_INLINE walk start_walk(js_runtime *rt, const js_frame *call)
{
    js_sequence self = js_this_sequence(rt, call);
    return (walk){.object = self.object,
                  .length = self.length,
                  .callback = js_require_callable(rt, js_argument(call, 0)),
                  .this_value = js_argument(call, 1),
                  .is_typed = js_has_variant(call, JS_FOR_TYPED_ARRAY)};
}

/* The hole for an element to pass over. A typed array's methods pass over none. */
JS_INLINE js_value element_at(js_runtime *rt, const walk *self, int64_t index)
{
    return self->is_typed ? js_typed_get(rt, (js_typed_array *)self->object, index)
                          : js_find_element(rt, self->object, index);
}

JS_INLINE js_value call_back(js_runtime *rt, const walk *self, js_value value, int64_t index)
{
    return js_call(rt, self->callback, self->this_value,
                   JS_ARGUMENTS(value, js_integer(index), js_cell(self->object)));
}

/* forEach, every and some. */
js_value js_array_visit(js_runtime *rt, js_frame *call)
{
    walk self = start_walk(rt, call);
    int kind = js_callee(call)->variant & JS_OWN_VARIANT_MASK;
    bool deciding = kind == JS_VISIT_SOME;
    for (int64_t i = 0; i < self.length; i++) {
        js_value value = element_at(rt, &self, i);
        if (!value)
            continue;
        js_value answer = call_back(rt, &self, value, i);
        if (kind != JS_VISIT_ALL && js_to_boolean(answer) == deciding)
            return js_boolean(deciding);
    }
    return kind == JS_VISIT_ALL ? JS_UNDEFINED : js_boolean(!deciding);
}

js_value js_array_find(js_runtime *rt, js_frame *call)
{
    walk self = start_walk(rt, call);
    bool is_from_end = js_has_variant(call, JS_FROM_END);
    for (int64_t done = 0; done < self.length; done++) {
        int64_t i = is_from_end ? self.length - 1 - done : done;
        js_value value = js_get_element(rt, self.object, i);
        if (js_to_boolean(call_back(rt, &self, value, i)))
            return js_has_variant(call, JS_GIVES_INDEX) ? js_integer(i) : value;
    }
    return js_has_variant(call, JS_GIVES_INDEX) ? js_int(-1) : JS_UNDEFINED;
}

js_value js_array_reduce(js_runtime *rt, js_frame *call)
{
    walk self = start_walk(rt, call);
    bool is_from_end = js_has_variant(call, JS_FROM_END);
    js_value total = call->argument_count > 1 ? js_argument(call, 1) : JS_HOLE;
    for (int64_t done = 0; done < self.length; done++) {
        int64_t i = is_from_end ? self.length - 1 - done : done;
        js_value value = element_at(rt, &self, i);
        if (value && total)
            total = js_call(rt, self.callback, JS_UNDEFINED,
                            JS_ARGUMENTS(total, value, js_integer(i), js_cell(self.object)));
        else if (value)
            total = value;
    }
    if (!total)
        js_throw_type_error(rt, "Cannot reduce an empty array with no initial value");
    return total;
}

js_value js_array_map(js_runtime *rt, js_frame *call)
{
    walk self = start_walk(rt, call);
    js_object *result =
        self.is_typed
            ? &js_typed_species_create(rt, (js_typed_array *)self.object, self.length)->object
            : js_make_array(rt, js_array_species(rt, self.object), self.length);
    for (int64_t i = 0; i < self.length; i++) {
        js_value value = element_at(rt, &self, i);
        if (!value)
            continue;
        value = call_back(rt, &self, value, i);
        if (self.is_typed)
            js_typed_set(rt, (js_typed_array *)result, i, value);
        else
            js_create_element(rt, result, i, value);
    }
    return js_cell(result);
}

js_value js_array_filter(js_runtime *rt, js_frame *call)
{
    walk self = start_walk(rt, call);
    js_value species = self.is_typed ? JS_UNDEFINED : js_array_species(rt, self.object);
    js_object *kept = js_make_array(rt, species, 0);
    int64_t count = 0;
    for (int64_t i = 0; i < self.length; i++) {
        js_value value = element_at(rt, &self, i);
        if (value && js_to_boolean(call_back(rt, &self, value, i)))
            js_create_element(rt, kept, count++, value);
    }
    if (!self.is_typed)
        return js_cell(kept);
    js_typed_array *result = js_typed_species_create(rt, (js_typed_array *)self.object, count);
    js_typed_copy_values(rt, result, 0, kept, count);
    return js_cell(result);
}
