/* The methods that make a new array from the elements of others. */
#include "builtins/arrays.h"

/* An array that is being filled from the front. */
typedef struct copy {
    js_object *object;
    int64_t count;
    bool is_unseen;   /* it is a new array, and no script has it */
    bool fills_holes; /* with undefined; then it has room for all */
} copy;

static copy species_copy(js_runtime *rt, js_object *original, int64_t length)
{
    js_value species = js_array_species(rt, original);
    return (copy){.object = js_make_array(rt, species, length),
                  .is_unseen = species == JS_UNDEFINED};
}

static copy dense_copy(js_runtime *rt, int64_t length)
{
    return (copy){.object = js_new_dense_array(rt, length), .is_unseen = true, .fills_holes = true};
}

static void add_value(js_runtime *rt, copy *result, js_value value)
{
    js_create_element(rt, result->object, result->count++, value);
}

/* Copies the range at once, or returns false if it cannot. */
static bool add_plain_range(js_runtime *rt, copy *result, js_object *source, int64_t start,
                            int64_t end)
{
    js_array *array = (js_array *)result->object;
    if (!result->is_unseen || result->fills_holes || end > JS_MAX_INDEX ||
        !js_has_plain_elements(rt, source) || !js_has_plain_elements(rt, &array->object))
        return false;
    int64_t stored = JS_MIN(end, source->elements->capacity) - start;
    if (stored > 0) {
        if (result->count > array->object.elements->capacity)
            return false;
        int64_t needed = result->count + stored;
        if (needed > array->object.elements->capacity)
            js_reserve_elements(rt, &array->object, (uint64_t)needed);
        array->length = JS_MAX(array->length, (uint32_t)needed);
        js_move_values(rt, array->object.elements, js_items(&array->object) + result->count,
                       js_items(source) + start, (size_t)stored);
    }
    result->count += end - start;
    return true;
}

static void add_range(js_runtime *rt, copy *result, js_object *source, int64_t start, int64_t end)
{
    if (add_plain_range(rt, result, source, start, end))
        return;
    for (int64_t i = start; i < end; i++) {
        js_poll(rt);
        js_value value =
            result->fills_holes ? js_get_element(rt, source, i) : js_find_element(rt, source, i);
        if (value)
            js_create_element(rt, result->object, result->count, value);
        result->count++;
    }
}

/* ---- slice and concat ---- */

js_object *js_array_species_slice(js_runtime *rt, js_object *source, int64_t start, int64_t end)
{
    int64_t count = end - start;
    if (count <= JS_BULK_STEP && js_is_pristine_array(rt, source) &&
        js_has_plain_elements(rt, source) && end <= source->elements->capacity)
        return &js_new_array_of(rt, js_items(source) + start, (uint32_t)count)->object;
    copy result = species_copy(rt, source, count);
    add_range(rt, &result, source, start, end);
    js_set_length(rt, result.object, count);
    return result.object;
}

js_value js_array_slice(js_runtime *rt, js_frame *call)
{
    js_sequence self = js_this_array_like(rt, call);
    int64_t start = js_to_relative(rt, js_argument(call, 0), self.length, 0);
    int64_t end = js_to_relative(rt, js_argument(call, 1), self.length, self.length);
    return js_cell(js_array_species_slice(rt, self.object, start, JS_MAX(start, end)));
}

static bool is_spreadable(js_runtime *rt, js_value value)
{
    if (!js_is_object(value))
        return false;
    if (js_is_pristine_array(rt, js_as_object(value)))
        return true;
    js_value flag = js_get(rt, js_as_object(value), JS_KEY(rt, symbol_isConcatSpreadable));
    return flag == JS_UNDEFINED ? js_is_array(rt, value) : js_to_boolean(flag);
}

/* How many places concat is likely to need. */
static uint32_t guess_total(js_runtime *rt, const js_value *parts, uint32_t count)
{
    uint64_t total = 0;
    for (uint32_t i = 0; i < count; i++) {
        js_array *array = js_as_dense_array(rt, parts[i]);
        total += array ? array->length : 1;
    }
    return total <= JS_MAX_DENSE_LENGTH ? (uint32_t)total : 0;
}

js_value js_array_concat(js_runtime *rt, js_frame *call)
{
    js_object *self = js_to_object(rt, js_this(call));
    js_value species = js_array_species(rt, self);
    copy result = {.is_unseen = species == JS_UNDEFINED};
    uint32_t count = call->argument_count + 1;
    result.object = result.is_unseen
                        ? &js_new_array(rt, guess_total(rt, call->registers, count))->object
                        : js_make_array(rt, species, 0);
    for (uint32_t i = 0; i < count; i++) {
        js_value part = i ? js_argument(call, i - 1) : js_cell(self);
        bool spreads = is_spreadable(rt, part);
        int64_t length = spreads ? js_quick_length(rt, js_as_object(part)) : 1;
        js_require_safe_length(rt, result.count + length);
        js_poll(rt);
        if (spreads)
            add_range(rt, &result, js_as_object(part), 0, length);
        else
            add_value(rt, &result, part);
    }
    js_set_length(rt, result.object, result.count);
    return js_cell(result.object);
}

/* ---- Flattening ---- */

static void add_flattened(js_runtime *rt, copy *result, js_value value, int64_t depth);

static void add_each_flattened(js_runtime *rt, copy *result, js_sequence source, int64_t depth)
{
    js_check_stack(rt);
    for (int64_t i = 0; i < source.length; i++) {
        js_poll(rt);
        js_value value = js_find_element(rt, source.object, i);
        if (value)
            add_flattened(rt, result, value, depth);
    }
}

static void add_flattened(js_runtime *rt, copy *result, js_value value, int64_t depth)
{
    if (depth > 0 && js_is_object(value) && js_is_array(rt, value)) {
        js_object *inner = js_as_object(value);
        add_each_flattened(rt, result, (js_sequence){inner, js_quick_length(rt, inner)}, depth - 1);
    } else {
        add_value(rt, result, value);
    }
}

js_value js_array_flat(js_runtime *rt, js_frame *call)
{
    js_sequence self = js_this_array_like(rt, call);
    js_value given = js_argument(call, 0);
    int64_t depth = given == JS_UNDEFINED ? 1 : js_to_clamped(rt, given, 0, JS_MAX_SAFE_INTEGER);
    copy result = species_copy(rt, self.object, 0);
    add_each_flattened(rt, &result, self, depth);
    return js_cell(result.object);
}

js_value js_array_flat_map(js_runtime *rt, js_frame *call)
{
    js_sequence self = js_this_array_like(rt, call);
    js_value mapper = js_require_callable(rt, js_argument(call, 0));
    copy result = species_copy(rt, self.object, 0);
    for (int64_t i = 0; i < self.length; i++) {
        js_value value = js_find_element(rt, self.object, i);
        if (!value)
            continue;
        value = js_call(rt, mapper, js_argument(call, 1),
                        JS_ARGUMENTS(value, js_integer(i), js_cell(self.object)));
        add_flattened(rt, &result, value, 1);
    }
    return js_cell(result.object);
}

/* ---- Changed copies ---- */

js_value js_array_to_reversed(js_runtime *rt, js_frame *call)
{
    js_sequence self = js_this_array_like(rt, call);
    copy result = dense_copy(rt, self.length);
    for (int64_t i = self.length - 1; i >= 0; i--) {
        js_poll(rt);
        add_value(rt, &result, js_get_element(rt, self.object, i));
    }
    return js_cell(result.object);
}

static js_value spliced_copy(js_runtime *rt, js_sequence self, js_splice splice,
                             const js_value *values)
{
    copy result = dense_copy(rt, splice.new_length);
    add_range(rt, &result, self.object, 0, splice.start);
    for (int64_t i = 0; i < splice.added; i++)
        add_value(rt, &result, values[i]);
    add_range(rt, &result, self.object, splice.start + splice.removed, self.length);
    return js_cell(result.object);
}

js_value js_array_to_spliced(js_runtime *rt, js_frame *call)
{
    js_sequence self = js_this_array_like(rt, call);
    return spliced_copy(rt, self, js_read_splice(rt, call, self.length), js_arguments(call) + 2);
}

js_value js_array_with(js_runtime *rt, js_frame *call)
{
    js_sequence self = js_this_array_like(rt, call);
    int64_t index = js_to_offset(rt, js_argument(call, 0), self.length);
    if (index < 0 || index >= self.length)
        js_throw_range_error(rt, "Index %s is outside the array",
                             js_describe(rt, js_argument(call, 0)));
    js_splice splice = {.start = index, .removed = 1, .added = 1, .new_length = self.length};
    return spliced_copy(rt, self, splice, (js_value[]){js_argument(call, 1)});
}
