/* The elements of typed arrays. Their address goes through the cage's mask, as js_buffer_bytes has
 * it: now for a constant array, and otherwise at run time. */
#include "jit/build/builder.h"

static const uint8_t accesses[] = {
    [JS_INT8] = JS_ACCESS_INT8,           [JS_UINT8] = JS_ACCESS_UINT8,
    [JS_UINT8_CLAMPED] = JS_ACCESS_UINT8, [JS_INT16] = JS_ACCESS_INT16,
    [JS_UINT16] = JS_ACCESS_UINT16,       [JS_INT32] = JS_ACCESS_32,
    [JS_UINT32] = JS_ACCESS_32,           [JS_FLOAT32] = JS_ACCESS_FLOAT32,
    [JS_FLOAT64] = JS_ACCESS_64};

typedef struct view {
    jit_node *array, *kind, *length, *bytes;
} view;

static const js_typed_array *constant_array(jit_builder *b, const jit_node *array)
{
    const js_typed_array *constant = jit_cell_of(b, array);
    if (!constant || js_class_of(constant) != JS_CLASS_TYPED_ARRAY || !constant->buffer->data)
        return NULL;
    jit_assume(b, constant->buffer, JS_WHOLE);
    return constant;
}

static jit_node *attached_data(jit_builder *b, jit_node *array)
{
    jit_node *buffer = jit_load_cell(b, JIT_MEMBER(array, js_typed_array, buffer, IMMUTABLE));
    jit_node *data = jit_load(b, JIT_MEMBER(buffer, js_array_buffer, data, RARE));
    jit_guard(b, jit_not(jit_is_word(b, data, 0)), JS_GUARD_DETACHED);
    return data;
}

jit_node *jit_typed_length(jit_builder *b, jit_node *array)
{
    const js_typed_array *constant = constant_array(b, array);
    if (constant)
        return jit_int(b->graph, (int32_t)constant->length);
    attached_data(b, array);
    return jit_load(b, JIT_MEMBER(array, js_typed_array, length, IMMUTABLE));
}

static view open_view(jit_builder *b, jit_node *array)
{
    jit_graph *graph = b->graph;
    const js_typed_array *constant = constant_array(b, array);
    if (constant)
        return (view){NULL, jit_int(graph, (int32_t)constant->kind),
                      jit_int(graph, (int32_t)constant->length),
                      jit_word(graph, (uintptr_t)js_typed_bytes(b->rt, constant))};

    const tn_cage *cage = tn_cage_of(TN_KIND_PRIMITIVE);
    jit_node *data = attached_data(b, array);
    jit_node *offset = jit_load(b, JIT_MEMBER(array, js_typed_array, offset_bytes, IMMUTABLE));
    jit_node *bytes = jit_on_words(b, data, JS_INTEGER_ADD, jit_widen(b, offset));
    bytes = jit_on_words(b, bytes, JS_INTEGER_AND, jit_word(graph, cage->mask));
    bytes = jit_on_words(b, bytes, JS_INTEGER_ADD, jit_word(graph, cage->base));
    jit_node *kind = jit_load(b, JIT_MEMBER(array, js_typed_array, kind, IMMUTABLE));
    return (view){array, kind, jit_load(b, JIT_MEMBER(array, js_typed_array, length, IMMUTABLE)),
                  bytes};
}

static jit_node *clamp(jit_builder *b, jit_node *value)
{
    jit_join join = {0};
    jit_path other = jit_if(b, jit_has_type(b, value, JIT_IS_INT));
    jit_node *whole = jit_to_int(b, value);
    jit_path outside = jit_if(b, jit_compare_int(b, whole, JS_IF_NOT_ABOVE, UINT8_MAX));
    jit_arrive(b, &join, whole);
    jit_take(b, outside);
    jit_node *sign = jit_integer(b, whole, JS_INTEGER_SHIFT_RIGHT, jit_int(b->graph, 31));
    jit_arrive(b, &join, jit_integer(b, sign, JS_INTEGER_XOR, jit_int(b->graph, -1)));
    jit_take(b, other);
    jit_guard_type(b, value, JIT_IS_NUMBER);
    jit_arrive(b, &join, JIT_CALL_HELPER(b, JIT_PURELY(jit_clamp, JIT_INT), value));
    jit_node *byte = jit_meet(b, &join);
    return byte->rep == JIT_INT ? byte : jit_int(b->graph, 0); /* the latter is never reached */
}

static jit_node *read(jit_builder *b, js_element_kind kind, jit_place place)
{
    jit_node *value = jit_load(b, place);
    if (kind == JS_UINT32)
        return jit_unsigned(b, value, jit_failures(b));
    return kind >= JS_FLOAT32 ? jit_emit(b, jit_new_unary(b->graph, JIT_PURIFY, JIT_DOUBLE, value))
                              : value;
}

static jit_node *access_kind(jit_builder *b, const view *open, js_element_kind kind, jit_node *key,
                             jit_node *value)
{
    jit_node *index = jit_to_int(b, key);
    if (value)
        value = kind >= JS_FLOAT32         ? jit_to_double(b, value)
                : kind == JS_UINT8_CLAMPED ? clamp(b, value)
                                           : jit_to_bits(b, value);

    jit_join done = {0};
    jit_node *is_within = jit_compare(b, index, JS_IF_BELOW, open->length);
    jit_path outside = {0};
    if (jit_seen(b) & JS_SEEN_HOLE)
        outside = jit_if(b, is_within);
    else
        jit_guard(b, is_within, JS_GUARD_BOUNDS);
    jit_place place = {
        .base = open->bytes, .index = index, .access = accesses[kind], .field = JIT_FIELD_BYTES};
    if (value)
        jit_store_plain(b, place, value);
    jit_node *result = value ? NULL : read(b, kind, place);

    /* Its bytes are freed when it dies. */
    if (open->array)
        jit_emit(b, jit_new_unary(b->graph, JIT_KEEP, JIT_NONE, open->array));
    jit_arrive(b, &done, result);
    jit_arrive_from(b, &done, outside, value ? NULL : jit_undefined(b));
    return jit_meet(b, &done);
}

jit_node *jit_access_typed(jit_builder *b, jit_node *array, unsigned kinds, jit_node *index,
                           jit_node *value)
{
    const view open = open_view(b, array);
    jit_join done = {0};
    while (kinds) {
        js_element_kind kind = (js_element_kind)__builtin_ctz(kinds);
        jit_node *test = jit_compare_int(b, open.kind, JS_IF_EQUAL, (int32_t)kind);
        jit_path other = {0};
        kinds &= kinds - 1;
        if (kinds)
            other = jit_if(b, test);
        else
            jit_guard(b, test, JS_GUARD_CLASS);
        jit_arrive(b, &done, access_kind(b, &open, kind, index, value));
        jit_take(b, other);
    }
    return jit_meet(b, &done);
}
