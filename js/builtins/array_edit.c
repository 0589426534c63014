/* The methods that change an array in place. */
#include "builtins/arrays.h"

/* ---- Steps on any object ---- */

/* How many of its first elements may be read and written in place, holes included. */
static int64_t plain_count(js_runtime *rt, js_object *object)
{
    if (!js_has_plain_elements(rt, object))
        return 0;
    uint32_t capacity = object->elements->capacity;
    if (js_class_of(object) != JS_CLASS_ARRAY)
        return capacity;
    return JS_MIN(capacity, ((js_array *)object)->length);
}

/* The hole deletes the element. */
static void put_element(js_runtime *rt, js_object *object, int64_t index, js_value value)
{
    js_poll(rt);
    if (value)
        js_set_index(rt, object, index, value);
    else
        js_delete_or_throw(rt, object, js_key_of_integer(rt, index));
}

static void put_elements(js_runtime *rt, js_object *object, int64_t at, const js_value *values,
                         int64_t count)
{
    for (int64_t i = 0; i < count; i++)
        put_element(rt, object, at + i, values[i]);
}

static void move_plain(js_runtime *rt, js_object *object, int64_t to, int64_t from, int64_t count)
{
    js_value *items = js_items(object);
    js_move_values(rt, object->elements, items + to, items + from, (size_t)count);
}

static void move_elements(js_runtime *rt, js_object *object, int64_t to, int64_t from,
                          int64_t count, bool is_from_end)
{
    if (JS_MAX(to, from) + count <= plain_count(rt, object)) {
        move_plain(rt, object, to, from, count);
        return;
    }
    for (int64_t done = 0; done < count; done++) {
        int64_t i = is_from_end ? count - 1 - done : done;
        put_element(rt, object, to + i, js_find_element(rt, object, from + i));
    }
}

/* Changes the room at `start` from `removed` places to `added`, and leaves the length alone. */
static void change_room(js_runtime *rt, js_sequence self, js_splice splice)
{
    int64_t rest = splice.start + splice.removed;
    if (splice.added != splice.removed)
        move_elements(rt, self.object, splice.start + splice.added, rest, self.length - rest,
                      splice.added > splice.removed);
    for (int64_t i = self.length; i > splice.new_length; i--)
        put_element(rt, self.object, i - 1, JS_HOLE);
}

static void splice_any(js_runtime *rt, js_sequence self, js_splice splice, const js_value *values)
{
    change_room(rt, self, splice);
    put_elements(rt, self.object, splice.start, values, splice.added);
    js_set_length(rt, self.object, splice.new_length);
}

/* ---- The ends ---- */

js_value js_array_append(js_runtime *rt, js_frame *call)
{
    uint32_t count = call->argument_count;
    js_array *array = js_as_dense_array(rt, js_this(call));
    if (JS_LIKELY(array)) {
        for (uint32_t i = 0; i < count; i++)
            js_array_push(rt, array, js_arguments(call)[i]);
        return js_int((int32_t)array->length);
    }
    js_sequence self = js_this_array_like(rt, call);
    js_require_safe_length(rt, self.length + count);
    put_elements(rt, self.object, self.length, js_arguments(call), count);
    js_set_length(rt, self.object, self.length + count);
    return js_integer(self.length + count);
}

/* Removes the element at `index`, if there are any. */
static js_value take_element(js_runtime *rt, js_sequence self, int64_t index)
{
    if (!self.length) {
        js_set_length(rt, self.object, 0);
        return JS_UNDEFINED;
    }
    js_value taken = js_get_element(rt, self.object, index);
    splice_any(rt, self, (js_splice){.start = index, .removed = 1, .new_length = self.length - 1},
               NULL);
    return taken;
}

js_value js_array_pop(js_runtime *rt, js_frame *call)
{
    js_sequence self = js_this_array_like(rt, call);
    js_array *array = js_as_plain_array(rt, js_this(call));
    if (JS_UNLIKELY(!array || !array->length))
        return take_element(rt, self, self.length - 1);
    js_value last = js_dense_at(self.object, array->length - 1);
    js_array_resize(rt, array, array->length - 1);
    return last ? last : JS_UNDEFINED;
}

js_value js_array_shift(js_runtime *rt, js_frame *call)
{
    js_array *array = js_as_dense_array(rt, js_this(call));
    if (JS_UNLIKELY(!array || !array->length))
        return take_element(rt, js_this_array_like(rt, call), 0);
    js_value first = js_items(&array->object)[0];
    js_array_drop_front(rt, array, 1);
    return first ? first : JS_UNDEFINED;
}

/* ---- Splicing ---- */

/* Moves whichever side of the splice is shorter. */
static void change_dense_room(js_runtime *rt, js_array *array, js_splice splice)
{
    js_object *object = &array->object;
    int64_t growth = splice.added - splice.removed;
    int64_t rest = splice.start + splice.removed, rest_count = array->length - rest;
    if (splice.start < rest_count && growth > 0) {
        js_array_open_front(rt, array, (uint32_t)growth);
        move_plain(rt, object, 0, growth, splice.start);
    } else if (splice.start < rest_count && growth < 0) {
        move_plain(rt, object, -growth, 0, splice.start);
        js_array_drop_front(rt, array, (uint32_t)-growth);
    } else if (growth > 0) {
        js_reserve_elements(rt, object, (uint64_t)splice.new_length);
        array->length = (uint32_t)splice.new_length;
        move_plain(rt, object, rest + growth, rest, rest_count);
    } else if (growth < 0) {
        move_plain(rt, object, rest + growth, rest, rest_count);
        js_array_resize(rt, array, (uint32_t)splice.new_length);
    }
}

static void apply_splice(js_runtime *rt, js_sequence self, js_splice splice, const js_value *values)
{
    js_array *array = js_as_dense_array(rt, js_cell(self.object));
    if (JS_UNLIKELY(!array || array->length != self.length)) {
        splice_any(rt, self, splice, values);
        return;
    }
    change_dense_room(rt, array, splice);
    js_value *items = js_items(self.object) + splice.start;
    for (int64_t i = 0; i < splice.added; i++)
        js_store(rt, self.object->elements, &items[i], values[i]);
}

js_value js_array_unshift(js_runtime *rt, js_frame *call)
{
    js_sequence self = js_this_array_like(rt, call);
    js_splice splice = {.added = call->argument_count};
    splice.new_length = self.length + splice.added;
    js_require_safe_length(rt, splice.new_length);
    apply_splice(rt, self, splice, js_arguments(call));
    return js_integer(splice.new_length);
}

js_value js_array_splice(js_runtime *rt, js_frame *call)
{
    js_sequence self = js_this_array_like(rt, call);
    js_splice splice = js_read_splice(rt, call, self.length);
    js_object *removed =
        js_array_species_slice(rt, self.object, splice.start, splice.start + splice.removed);
    apply_splice(rt, self, splice, js_arguments(call) + 2);
    return js_cell(removed);
}

/* ---- The others ---- */

js_value js_array_reverse(js_runtime *rt, js_frame *call)
{
    js_sequence self = js_this_array_like(rt, call);
    js_object *object = self.object;
    bool is_plain = self.length <= plain_count(rt, object);
    for (int64_t low = 0, high = self.length - 1; low < high; low++, high--) {
        js_poll(rt);
        if (is_plain) {
            js_value *items = js_items(object), lower = items[low];
            js_store(rt, object->elements, &items[low], items[high]);
            js_store(rt, object->elements, &items[high], lower);
            continue;
        }
        js_value lower = js_find_element(rt, object, low),
                 upper = js_find_element(rt, object, high);
        if (lower || upper) {
            put_element(rt, object, low, upper);
            put_element(rt, object, high, lower);
        }
    }
    return js_cell(object);
}

/* Stores the first few, and copies from those: a range takes one barrier. */
static void fill_plain(js_runtime *rt, js_object *object, int64_t start, int64_t count,
                       js_value value)
{
    enum { STORED = 32, LONGEST_COPY = 1024 };
    js_value *items = js_items(object) + start;
    int64_t done = 0;
    for (; done < JS_MIN(count, STORED); done++)
        js_store(rt, object->elements, &items[done], value);
    while (done < count) {
        int64_t step = JS_MIN(JS_MIN(done, LONGEST_COPY), count - done);
        js_store_values(rt, object->elements, items + done, items, (size_t)step);
        done += step;
        js_poll(rt);
    }
}

js_value js_array_fill(js_runtime *rt, js_frame *call)
{
    js_sequence self = js_this_array_like(rt, call);
    js_value value = js_argument(call, 0);
    int64_t start = js_to_relative(rt, js_argument(call, 1), self.length, 0);
    int64_t end = js_to_relative(rt, js_argument(call, 2), self.length, self.length);
    js_array *array = js_as_plain_array(rt, js_cell(self.object));
    if (array && start < end && end <= array->length && start <= self.object->elements->capacity) {
        js_reserve_elements(rt, self.object, (uint64_t)end);
        fill_plain(rt, self.object, start, end - start, value);
    } else {
        for (int64_t i = start; i < end; i++)
            put_element(rt, self.object, i, value);
    }
    return js_cell(self.object);
}

js_value js_array_copy_within(js_runtime *rt, js_frame *call)
{
    js_sequence self = js_this_sequence(rt, call);
    int64_t to = js_to_relative(rt, js_argument(call, 0), self.length, 0);
    int64_t from = js_to_relative(rt, js_argument(call, 1), self.length, 0);
    int64_t end = js_to_relative(rt, js_argument(call, 2), self.length, self.length);
    int64_t count = JS_MIN(end - from, self.length - to);
    if (count > 0 && js_has_variant(call, JS_FOR_TYPED_ARRAY)) {
        js_typed_array *array = (js_typed_array *)self.object;
        js_require_attached(rt, array->buffer);
        js_typed_copy(rt, array, to, array, from, count);
    } else if (count > 0) {
        move_elements(rt, self.object, to, from, count, from < to && to < from + count);
    }
    return js_cell(self.object);
}
