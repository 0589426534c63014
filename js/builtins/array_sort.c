/* A stable merge sort, and Array's sort and toSorted.
 *
 * It orders indices rather than values. Moving those takes no barrier, and whatever a comparator
 * does or answers, they stay a permutation. Input that is in order, or in strictly reverse order,
 * takes about one comparison an element. */
#include "builtins/arrays.h"

enum { LONGEST_INSERTION_SORT = 32 };

typedef struct sorter {
    js_runtime *rt;
    const js_value *keys; /* strings, if there is no comparator */
    js_value comparator;
    uint32_t *spare; /* room for half of the indices */
} sorter;

/* `later` was after `earlier`, and stays so unless this is true. */
static bool goes_before(const sorter *job, uint32_t later, uint32_t earlier)
{
    js_runtime *rt = job->rt;
    js_value a = job->keys[later], b = job->keys[earlier];
    if (job->comparator == JS_UNDEFINED) {
        js_poll(rt);
        return js_string_compare(rt, js_as_string(a), js_as_string(b)) < 0;
    }
    js_value order = js_call(rt, job->comparator, JS_UNDEFINED, JS_ARGUMENTS(a, b));
    return js_is_int(order) ? js_as_int(order) < 0 : js_to_number(rt, order) < 0;
}

/* Returns how many at the front are in order, having reversed them if they were falling. */
static uint32_t take_first_run(const sorter *job, uint32_t *order, uint32_t count)
{
    bool is_falling = goes_before(job, order[1], order[0]);
    uint32_t length = 2;
    while (length < count && goes_before(job, order[length], order[length - 1]) == is_falling)
        length++;
    for (uint32_t low = 0, high = length - 1; is_falling && low < high; low++, high--) {
        uint32_t lower = order[low];
        order[low] = order[high];
        order[high] = lower;
    }
    return length;
}

static void insertion_sort(const sorter *job, uint32_t *order, uint32_t count)
{
    for (uint32_t done = take_first_run(job, order, count); done < count; done++) {
        uint32_t next = order[done], low = 0, high = done;
        while (low < high) {
            uint32_t middle = (low + high) / 2;
            if (goes_before(job, next, order[middle]))
                high = middle;
            else
                low = middle + 1;
        }
        memmove(order + low + 1, order + low, (done - low) * sizeof *order);
        order[low] = next;
    }
}

static void merge(const sorter *job, uint32_t *order, uint32_t half, uint32_t count)
{
    if (!goes_before(job, order[half], order[half - 1]))
        return;
    uint32_t *spare = job->spare, left = 0, right = half, out = 0;
    js_move_bytes(job->rt, spare, order, half * sizeof *order);
    if (goes_before(job, order[count - 1], order[0])) {
        out = count - half;
        js_move_bytes(job->rt, order, order + half, out * sizeof *order);
    } else {
        while (left < half && right < count)
            order[out++] =
                goes_before(job, order[right], spare[left]) ? order[right++] : spare[left++];
    }
    js_move_bytes(job->rt, order + out, spare + left, (half - left) * sizeof *order);
}

/* Fills `order` with the `count` indices from `first`, which are two or more, sorted. */
static void merge_sort(const sorter *job, uint32_t *order, uint32_t first, uint32_t count)
{
    if (count <= LONGEST_INSERTION_SORT) {
        for (uint32_t i = 0; i < count; i++)
            order[i] = first + i;
        insertion_sort(job, order, count);
        return;
    }
    uint32_t half = count / 2;
    merge_sort(job, order, first, half);
    merge_sort(job, order + half, first + half, count - half);
    merge(job, order, half, count);
}

static const js_value *strings_of(js_runtime *rt, const js_value *values, uint32_t count)
{
    js_value *strings = js_new_values(rt, count);
    for (uint32_t i = 0; i < count; i++) {
        js_poll(rt);
        js_store(rt, strings, &strings[i], js_cell(js_to_string(rt, values[i])));
    }
    return strings;
}

const uint32_t *js_sorted_order(js_runtime *rt, const js_value *values, uint32_t count,
                                js_value comparator)
{
    uint32_t *order = js_new_bytes(rt, ((size_t)count + count / 2) * sizeof *order);
    if (count < 2)
        return order;
    sorter job = {.rt = rt,
                  .keys = comparator == JS_UNDEFINED ? strings_of(rt, values, count) : values,
                  .comparator = comparator,
                  .spare = order + count};
    merge_sort(&job, order, 0, count);
    return order;
}

js_value js_comparator_of(js_runtime *rt, const js_frame *call)
{
    js_value comparator = js_argument(call, 0);
    return comparator == JS_UNDEFINED ? comparator : js_require_callable(rt, comparator);
}

/* ---- Arrays ---- */

/* What there is to sort. Undefined goes last without being compared, so it is only counted. */
typedef struct contents {
    js_list values;
    int64_t undefined_count;
} contents;

static contents read_contents(js_runtime *rt, js_sequence self, bool skips_holes)
{
    contents found = {0};
    found.values.capacity = (uint32_t)JS_MIN(self.length, self.object->elements->capacity);
    if (found.values.capacity)
        found.values.items = js_new_values(rt, found.values.capacity);
    for (int64_t i = 0; i < self.length; i++) {
        js_poll(rt);
        js_value value =
            skips_holes ? js_find_element(rt, self.object, i) : js_get_element(rt, self.object, i);
        if (value == JS_UNDEFINED)
            found.undefined_count++;
        else if (value)
            js_list_add(rt, &found.values, value);
    }
    return found;
}

js_value js_array_sort(js_runtime *rt, js_frame *call)
{
    js_value comparator = js_comparator_of(rt, call);
    js_sequence self = js_this_array_like(rt, call);
    bool gives_copy = js_has_variant(call, JS_GIVES_COPY);
    js_object *result = gives_copy ? js_new_dense_array(rt, self.length) : self.object;
    contents found = read_contents(rt, self, !gives_copy);
    uint32_t count = found.values.count;
    const uint32_t *order = js_sorted_order(rt, found.values.items, count, comparator);
    for (int64_t i = 0; i < self.length; i++) {
        js_poll(rt);
        js_value value = i < count ? found.values.items[order[i]] : JS_UNDEFINED;
        if (gives_copy)
            js_create_element(rt, result, i, value);
        else if (i < count + found.undefined_count)
            js_set_index(rt, result, i, value);
        else
            js_delete_or_throw(rt, result, js_key_of_integer(rt, i));
    }
    return js_cell(result);
}
