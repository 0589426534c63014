/* Set.prototype.union and its kin. The other operand is anything with `size`, `has` and `keys`, and
 * any call to it may change the receiver. Where it can, each goes through the smaller of the two.
 */
#include "builtins/map.h"
#include "builtins/properties.h"

typedef struct operands {
    js_map *self;
    js_value other, has, keys;
    double other_size;
} operands;

static operands operands_of(js_runtime *rt, const js_frame *call)
{
    operands both = {.self = js_this_of_class(rt, call, JS_CLASS_SET, "a Set"),
                     .other = js_argument(call, 0)};
    js_object *other = js_require_object(rt, both.other, "The other set");
    double size = js_to_number(rt, js_get(rt, other, JS_KEY(rt, size)));
    if (isnan(size))
        js_throw_type_error(rt, "The other set's size is not a number");
    both.other_size = trunc(size);
    if (both.other_size < 0)
        js_throw_range_error(rt, "The other set's size is negative");
    both.has = js_require_callable(rt, js_get(rt, other, JS_KEY(rt, has)));
    both.keys = js_require_callable(rt, js_get(rt, other, js_key_of_ascii(rt, "keys")));
    return both;
}

static bool is_self_smaller(const operands *both)
{
    return both->self->size <= both->other_size;
}

static js_iteration open_other(js_runtime *rt, const operands *both)
{
    return js_iteration_open_with(rt, both->other, both->keys);
}

static js_value next_of_other(js_runtime *rt, js_iteration *keys)
{
    js_poll(rt);
    return js_iteration_step(rt, keys);
}

/* The next key of `set` that the other has, or lacks; or the hole. */
static js_value next_where(js_runtime *rt, const operands *both, const js_map *set,
                           js_map_cursor *cursor, bool is_in_other)
{
    for (const js_map_entry *entry; (entry = js_map_step(set, cursor));) {
        js_value key = entry->key;
        if (js_to_boolean(js_call(rt, both->has, both->other, JS_ARGUMENTS(key))) == is_in_other)
            return key;
    }
    return JS_HOLE;
}

static js_map *copy_of(js_runtime *rt, const js_map *set)
{
    js_map *copy = js_new_builtin(rt, JS_SET);
    js_map_copy(rt, copy, set);
    return copy;
}

static js_value set_union(js_runtime *rt, js_frame *call)
{
    operands both = operands_of(rt, call);
    js_iteration keys = open_other(rt, &both);
    js_map *result = copy_of(rt, both.self);
    for (js_value key; (key = next_of_other(rt, &keys));)
        js_set_add(rt, result, key);
    return js_cell(result);
}

static js_value symmetric_difference(js_runtime *rt, js_frame *call)
{
    operands both = operands_of(rt, call);
    js_iteration keys = open_other(rt, &both);
    js_map *result = copy_of(rt, both.self);
    for (js_value key; (key = next_of_other(rt, &keys));) {
        if (js_map_find(rt, both.self, key))
            js_map_delete(rt, result, key);
        else
            js_set_add(rt, result, key);
    }
    return js_cell(result);
}

static js_value intersection(js_runtime *rt, js_frame *call)
{
    operands both = operands_of(rt, call);
    js_map *result = js_new_builtin(rt, JS_SET);
    if (is_self_smaller(&both)) {
        js_map_cursor cursor = js_map_open(both.self);
        for (js_value key; (key = next_where(rt, &both, both.self, &cursor, true));)
            js_set_add(rt, result, key);
    } else {
        js_iteration keys = open_other(rt, &both);
        for (js_value key; (key = next_of_other(rt, &keys));)
            if (js_map_find(rt, both.self, key))
                js_set_add(rt, result, key);
    }
    return js_cell(result);
}

static js_value difference(js_runtime *rt, js_frame *call)
{
    operands both = operands_of(rt, call);
    js_map *result = copy_of(rt, both.self);
    if (is_self_smaller(&both)) {
        js_map_cursor cursor = js_map_open(result);
        for (js_value key; (key = next_where(rt, &both, result, &cursor, true));)
            js_map_delete(rt, result, key);
    } else {
        js_iteration keys = open_other(rt, &both);
        for (js_value key; (key = next_of_other(rt, &keys));)
            js_map_delete(rt, result, key);
    }
    return js_cell(result);
}

static bool is_all_of_self(js_runtime *rt, const operands *both, bool is_in_other)
{
    js_map_cursor cursor = js_map_open(both->self);
    return !next_where(rt, both, both->self, &cursor, !is_in_other);
}

static bool is_all_of_other(js_runtime *rt, const operands *both, bool is_in_self)
{
    js_iteration keys = open_other(rt, both);
    for (js_value key; (key = next_of_other(rt, &keys));) {
        if ((js_map_find(rt, both->self, key) != NULL) != is_in_self) {
            js_iteration_close(rt, keys);
            return false;
        }
    }
    return true;
}

static js_value is_subset_of(js_runtime *rt, js_frame *call)
{
    operands both = operands_of(rt, call);
    return js_boolean(is_self_smaller(&both) && is_all_of_self(rt, &both, true));
}

static js_value is_superset_of(js_runtime *rt, js_frame *call)
{
    operands both = operands_of(rt, call);
    return js_boolean(both.self->size >= both.other_size && is_all_of_other(rt, &both, true));
}

static js_value is_disjoint_from(js_runtime *rt, js_frame *call)
{
    operands both = operands_of(rt, call);
    return js_boolean(is_self_smaller(&both) ? is_all_of_self(rt, &both, false)
                                             : is_all_of_other(rt, &both, false));
}

const js_member js_set_operations[] = {JS_METHOD("union", set_union, 1),
                                       JS_METHOD("intersection", intersection, 1),
                                       JS_METHOD("difference", difference, 1),
                                       JS_METHOD("symmetricDifference", symmetric_difference, 1),
                                       JS_METHOD("isSubsetOf", is_subset_of, 1),
                                       JS_METHOD("isSupersetOf", is_superset_of, 1),
                                       JS_METHOD("isDisjointFrom", is_disjoint_from, 1),
                                       {0}};
