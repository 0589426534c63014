/* at, includes, indexOf and lastIndexOf, of an array or of a typed array. */
#include "builtins/arrays.h"

js_value js_array_at(js_runtime *rt, js_frame *call)
{
    js_sequence self = js_this_sequence(rt, call);
    int64_t index = js_to_offset(rt, js_argument(call, 0), self.length);
    return index < 0 || index >= self.length ? JS_UNDEFINED
                                             : js_get_element(rt, self.object, index);
}

/* Each search looks at `count` elements from `start`, and returns an index or -1. */
typedef struct search {
    js_object *object;
    js_value wanted;
    int64_t step;     /* 1 or -1 */
    bool is_includes; /* NaN is itself, and a hole is undefined */
} search;

typedef int64_t searcher(js_runtime *rt, const search *job, int64_t start, int64_t count);

static int64_t search_any(js_runtime *rt, const search *job, int64_t start, int64_t count)
{
    for (int64_t i = start; count--; i += job->step) {
        js_poll(rt);
        js_value value = job->is_includes ? js_get_element(rt, job->object, i)
                                          : js_find_element(rt, job->object, i);
        if (value && (job->is_includes ? js_same_value_zero(rt, value, job->wanted)
                                       : js_strictly_equal(rt, value, job->wanted)))
            return i;
    }
    return -1;
}

/* For plain elements, and a value that has no more than two forms. */
static int64_t search_bits(js_runtime *rt, const search *job, int64_t start, int64_t count)
{
    (void)rt;
    const js_value *items = js_items(job->object);
    js_value wanted = job->wanted, other = wanted;
    if (js_is_number(wanted)) {
        other = js_double(js_as_number(wanted));
        wanted = js_number(js_as_number(wanted));
    } else if (wanted == JS_UNDEFINED && job->is_includes) {
        other = JS_HOLE;
    }
    for (int64_t i = start, step = job->step, end = start + count * step; i != end; i += step)
        if (items[i] == wanted || items[i] == other)
            return i;
    return -1;
}

static int64_t search_zero(js_runtime *rt, const search *job, int64_t start, int64_t count)
{
    (void)rt;
    const js_value *items = js_items(job->object);
    for (int64_t i = start; count--; i += job->step)
        if (js_is_number(items[i]) && js_as_number(items[i]) == 0)
            return i;
    return -1;
}

static int64_t search_strings(js_runtime *rt, const search *job, int64_t start, int64_t count)
{
    js_string *wanted = js_as_string(job->wanted);
    for (int64_t i = start; count--; i += job->step) {
        js_value value = js_items(job->object)[i];
        if (value && js_is_string(value) && js_string_equal(rt, js_as_string(value), wanted))
            return i;
        js_poll(rt);
    }
    return -1;
}

/* For a typed array of numbers, and a number that is not NaN. */
static int64_t search_typed(js_runtime *rt, const search *job, int64_t start, int64_t count)
{
    const js_typed_array *array = (js_typed_array *)job->object;
    const uint8_t *bytes = js_typed_bytes(rt, array);
    double wanted = js_as_number(job->wanted);
    if (array->kind == JS_UINT8 && job->step > 0 && wanted == (uint8_t)js_double_to_int32(wanted)) {
        const uint8_t *found = memchr(bytes + start, (int)wanted, (size_t)count);
        return found ? found - bytes : -1;
    }
    for (int64_t i = start; count--; i += job->step)
        if (js_as_number(js_load_number(array->kind, bytes, (uint32_t)i)) == wanted)
            return i;
    return -1;
}

/* The quickest that is right for the elements below `length`. */
static searcher *choose_searcher(js_runtime *rt, const search *job, int64_t length)
{
    js_value wanted = job->wanted;
    bool is_number = js_is_number(wanted);
    if (is_number ? isnan(js_as_number(wanted)) : js_is_bigint(wanted))
        return search_any;
    if (js_class_of(job->object) == JS_CLASS_TYPED_ARRAY) {
        const js_typed_array *array = (js_typed_array *)job->object;
        bool has_numbers =
            !js_holds_bigints(array->kind) && js_typed_has(array, (uint64_t)length - 1);
        return is_number && has_numbers ? search_typed : search_any;
    }
    if (length > job->object->elements->capacity || !js_has_plain_elements(rt, job->object))
        return search_any;
    if (is_number)
        return js_as_number(wanted) == 0 ? search_zero : search_bits;
    return js_is_string(wanted) ? search_strings : search_bits;
}

static int64_t find_index(js_runtime *rt, const js_frame *call, js_sequence self)
{
    search job = {.object = self.object,
                  .wanted = js_argument(call, 0),
                  .step = js_has_variant(call, JS_FROM_END) ? -1 : 1,
                  .is_includes = !js_has_variant(call, JS_GIVES_INDEX)};
    int64_t start = job.step > 0 ? 0 : self.length - 1;
    if (call->argument_count > 1) {
        int64_t given = js_to_offset(rt, js_argument(call, 1), self.length);
        start = job.step > 0 ? JS_MAX(given, start) : JS_MIN(given, start);
    }
    searcher *look = choose_searcher(rt, &job, self.length);
    for (int64_t left = job.step > 0 ? self.length - start : start + 1; left > 0;
         left -= JS_BULK_STEP) {
        int64_t found = look(rt, &job, start, JS_MIN(left, JS_BULK_STEP));
        if (found >= 0)
            return found;
        start += job.step * JS_BULK_STEP;
        js_poll(rt);
    }
    return -1;
}

js_value js_array_search(js_runtime *rt, js_frame *call)
{
    js_sequence self = js_this_sequence(rt, call);
    int64_t index = self.length ? find_index(rt, call, self) : -1;
    return js_has_variant(call, JS_GIVES_INDEX) ? js_integer(index) : js_boolean(index >= 0);
}
