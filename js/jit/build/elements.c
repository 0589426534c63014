/* Properties with computed keys. */
#include "jit/build/builder.h"

enum { NUMBER_KINDS = (1 << JS_BIGINT64) - 1 };

jit_node *jit_elements_of(jit_builder *b, jit_node *object)
{
    return jit_load_cell(b, JIT_MEMBER(object, js_object, elements, ELEMENTS));
}

jit_node *jit_capacity_of(jit_builder *b, jit_node *elements)
{
    return jit_load(b, JIT_MEMBER(elements, js_elements, capacity, ELEMENTS));
}

/* Most arrays are never shifted, and a guard on that keeps a load off the way to the item. */
static jit_node *items_of(jit_builder *b, jit_node *elements, bool may_guard)
{
    jit_node *head = jit_load(b, JIT_MEMBER(elements, js_elements, head, ELEMENTS));
    if (may_guard && !jit_failures(b) && !b->outermost->code->has_met_heads) {
        jit_guard(b, jit_compare_int(b, head, JS_IF_EQUAL, 0), JS_GUARD_HEAD);
        return elements;
    }
    jit_node *items = jit_new_node(b->graph, JIT_ADDRESS, JIT_TAGGED, 2);
    items->inputs[JIT_BASE] = elements;
    items->inputs[JIT_INDEX] = head;
    items->shift = 3;
    return jit_emit(b, items);
}

static jit_place place_in(jit_node *elements, jit_node *items, jit_node *index)
{
    jit_place place = jit_word_at(items, offsetof(js_elements, items), JIT_FIELD_ITEM);
    place.index = index;
    place.holder = elements;
    return place;
}

jit_place jit_item(jit_builder *b, jit_node *elements, jit_node *index)
{
    return place_in(elements, items_of(b, elements, true), index);
}

/* What depends on the object alone comes first, so that it can be hoisted. */
static jit_place existing_item(jit_builder *b, jit_node *object, jit_node *key, jit_node **value)
{
    jit_node *elements = jit_elements_of(b, object), *capacity = jit_capacity_of(b, elements);
    jit_node *items = items_of(b, elements, true), *index = jit_to_int(b, key);
    jit_guard(b, jit_compare(b, capacity, JS_IF_ABOVE, index), JS_GUARD_BOUNDS);
    jit_place place = place_in(elements, items, index);
    *value = jit_guard_initialized(b, jit_load(b, place));
    return place;
}

jit_node *jit_dense_at(jit_builder *b, jit_node *object, jit_node *index)
{
    jit_node *value;
    existing_item(b, object, index, &value);
    return value;
}

void jit_guard_plain(jit_builder *b, jit_node *object)
{
    jit_node *shape = jit_shape_of(b, object);
    jit_node *now = jit_load(b, JIT_MEMBER(b->graph->runtime, js_runtime, index_epoch, RARE));
    jit_node *epoch = jit_load(b, JIT_MEMBER(shape, js_shape, plain_epoch, RARE));
    jit_guard(b, jit_identical(b, epoch, now), JS_GUARD_ELEMENTS);
}

void jit_put_item(jit_builder *b, jit_node *object, jit_node *index, jit_node *value)
{
    jit_join join = {0};
    jit_node *elements = jit_elements_of(b, object);
    jit_path full = jit_if(b, jit_compare(b, jit_capacity_of(b, elements), JS_IF_ABOVE, index));
    jit_arrive(b, &join, elements);
    jit_take_rarely(b, full);
    elements = JIT_CALL_HELPER(b, JIT_ALLOCATING(jit_reach_index, JIT_TAGGED, ELEMENTS), object,
                               jit_widen(b, index));
    elements->type = JIT_IS_CELL | JIT_IS_HOLE;
    jit_guard(b, jit_not(jit_is_word(b, elements, JS_HOLE)), JS_GUARD_BOUNDS);
    jit_arrive(b, &join, elements);
    elements = jit_meet(b, &join);
    jit_store(b, place_in(elements, items_of(b, elements, false), index), value);
}

/* ---- Dense elements ---- */

static jit_node *get_perhaps_missing(jit_builder *b, jit_node *object, jit_node *key)
{
    jit_join done = {0}, missing = {0};
    jit_node *elements = jit_elements_of(b, object), *capacity = jit_capacity_of(b, elements);
    jit_node *items = items_of(b, elements, true), *index = jit_to_int(b, key);
    jit_arrive_from(b, &missing, jit_if(b, jit_compare(b, capacity, JS_IF_ABOVE, index)), NULL);
    jit_node *value = jit_load(b, place_in(elements, items, index));
    jit_arrive_from(b, &missing, jit_if(b, jit_not(jit_is_word(b, value, JS_HOLE))), NULL);
    jit_arrive(b, &done, value);

    jit_meet(b, &missing);
    jit_guard(b, jit_compare_int(b, index, JS_IF_NOT_LESS, 0), JS_GUARD_BOUNDS);
    jit_guard_plain(b, object);
    jit_arrive(b, &done, jit_undefined(b));
    return jit_meet(b, &done);
}

static void set_perhaps_missing(jit_builder *b, jit_node *object, jit_node *key, jit_node *value)
{
    jit_guard_plain(b, object);
    jit_node *index = jit_to_int(b, key), *class = jit_class_of(b, object);
    jit_put_item(b, object, index, value);

    jit_join done = {0};
    jit_place length = JIT_MEMBER(object, js_array, length, LENGTH);
    jit_arrive_from(b, &done, jit_if(b, jit_compare_int(b, class, JS_IF_EQUAL, JS_CLASS_ARRAY)),
                    NULL);
    jit_arrive_from(b, &done,
                    jit_if(b, jit_compare(b, jit_load(b, length), JS_IF_NOT_ABOVE, index)), NULL);
    jit_store_plain(b, length, jit_integer(b, index, JS_INTEGER_ADD, jit_int(b->graph, 1)));
    jit_arrive(b, &done, NULL);
    jit_meet(b, &done);
}

static jit_node *access_dense(jit_builder *b, jit_node *base, jit_node *key, jit_node *value)
{
    jit_guard_type(b, base, JIT_IS_OBJECT);
    jit_node *old = NULL;
    if (!(jit_seen(b) & JS_SEEN_HOLE)) {
        jit_place place = existing_item(b, base, key, &old);
        if (value)
            jit_store(b, place, value);
    } else if (value) {
        set_perhaps_missing(b, base, key, value);
    } else {
        old = get_perhaps_missing(b, base, key);
    }
    return value ? NULL : old;
}

/* ---- Any access ---- */

static jit_node *access_slowly(jit_builder *b, jit_node *base, jit_node *key, jit_node *value)
{
    if (!value)
        return JIT_CALL_HELPER(b, JIT_SLOWLY(jit_get_element, JIT_TAGGED), jit_pc(b), base, key);
    JIT_CALL_HELPER(b, JIT_SLOWLY(jit_set_element, JIT_NONE), jit_pc(b), base, key, value);
    return NULL;
}

/* An element that is there is still found at once. */
static jit_node *access_anything(jit_builder *b, jit_node *base, jit_node *key, jit_node *value)
{
    jit_join done = {0}, missed = {0};
    if (jit_seen(b) != JS_SEEN_NAME || jit_is(key, JIT_IS_INT)) {
        jit_arrive_from(b, &missed, jit_if(b, jit_has_type(b, key, JIT_IS_INT)), NULL);
        jit_arrive_from(b, &missed, jit_if(b, jit_has_type(b, base, JIT_IS_OBJECT)), NULL);
        jit_node *elements = jit_elements_of(b, base), *index = jit_to_int(b, key);
        jit_arrive_from(b, &missed,
                        jit_if(b, jit_compare(b, jit_capacity_of(b, elements), JS_IF_ABOVE, index)),
                        NULL);
        jit_place place = place_in(elements, items_of(b, elements, false), index);
        jit_node *old = jit_load(b, place);
        jit_arrive_from(b, &missed, jit_if(b, jit_not(jit_is_word(b, old, JS_HOLE))), NULL);
        if (value)
            jit_store(b, place, value);
        jit_arrive(b, &done, value ? NULL : old);
        jit_meet(b, &missed);
    }
    jit_arrive(b, &done, access_slowly(b, base, key, value));
    return jit_meet(b, &done);
}

/* Whether typed arrays are not all that it meets is learned by failing. */
static jit_node *access_element(jit_builder *b, jit_node *base, jit_node *key, jit_node *value)
{
    unsigned seen = jit_seen(b), failures = jit_failures(b);
    unsigned kinds = jit_note(b, JS_NOTE_KINDS) | jit_note(b, JS_NOTE_KINDS + 1) << 8;
    bool is_odd = seen & (JS_SEEN_NAME | JS_SEEN_OTHER) || kinds & ~(unsigned)NUMBER_KINDS;
    if (seen & JS_SEEN_STRING && !(seen & JS_SEEN_NAME) && failures <= JIT_WARY && !kinds) {
        jit_guard_type(b, base, JIT_IS_STRING);
        return jit_string_at(b, base, key, true, JS_UNDEFINED);
    }
    if (is_odd || seen & JS_SEEN_STRING || failures > JIT_GENERIC)
        return access_anything(b, base, key, value);
    if (!kinds)
        return access_dense(b, base, key, value);
    if (failures <= JIT_WARY) {
        jit_guard_class(b, base, JS_CLASS_TYPED_ARRAY);
        return jit_access_typed(b, base, kinds, key, value);
    }

    jit_join done = {0};
    jit_guard_type(b, base, JIT_IS_CELL);
    jit_path other =
        jit_if(b, jit_compare_int(b, jit_class_of(b, base), JS_IF_EQUAL, JS_CLASS_TYPED_ARRAY));
    jit_arrive(b, &done, jit_access_typed(b, base, kinds, key, value));
    jit_take(b, other);
    jit_arrive(b, &done, access_dense(b, base, key, value));
    return jit_meet(b, &done);
}

bool jit_build_element(jit_builder *b, js_opcode opcode)
{
    switch (opcode) {
    case JS_OP_get_element:
    case JS_OP_get_element_typed:
        jit_finish(b, access_element(b, jit_operand(b, 1), jit_operand(b, 2), NULL));
        return true;
    case JS_OP_get_element_int:
        jit_finish(b, access_element(b, jit_operand(b, 1), jit_int_operand(b, 2), NULL));
        return true;
    case JS_OP_set_element:
    case JS_OP_set_element_typed:
        access_element(b, jit_operand(b, 1), jit_operand(b, 2), jit_operand(b, 3));
        return true;
    default:
        return false;
    }
}
