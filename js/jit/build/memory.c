/* Loads, stores, allocations, and the guards on what a cell is. */
#include <tenure/gc/jit.h>

#include "jit/build/builder.h"

static const uint8_t shifts[] = {[JS_ACCESS_INT16] = 1,
                                 [JS_ACCESS_UINT16] = 1,
                                 [JS_ACCESS_32] = 2,
                                 [JS_ACCESS_64] = 3,
                                 [JS_ACCESS_FLOAT32] = 2};

static jit_rep rep_at(jit_place place)
{
    if (place.access < JS_ACCESS_64)
        return JIT_INT;
    return place.field == JIT_FIELD_BYTES ? JIT_DOUBLE : JIT_TAGGED;
}

static jit_node *access(jit_builder *b, jit_op op, jit_rep rep, jit_place place)
{
    jit_node *node =
        jit_new_node(b->graph, op, rep, op == JIT_LOAD ? JIT_INDEX + 1 : JIT_HOLDER + 1);
    node->inputs[JIT_BASE] = place.base;
    node->inputs[JIT_INDEX] = place.index;
    node->offset = (int32_t)place.offset;
    node->access = (uint8_t)place.access;
    node->shift = place.index ? shifts[place.access] : 0;
    node->field = (uint8_t)place.field;
    return node;
}

jit_node *jit_load(jit_builder *b, jit_place place)
{
    jit_node *node = access(b, JIT_LOAD, rep_at(place), place);
    node->after = b->path.anchor;
    return jit_emit(b, node);
}

jit_node *jit_load_cell(jit_builder *b, jit_place place)
{
    jit_node *node = jit_load(b, place);
    node->type = JIT_IS_CELL;
    return node;
}

static void store(jit_builder *b, jit_place place, jit_node *value, jit_node *holder)
{
    jit_node *node = access(b, JIT_STORE, JIT_NONE, place);
    node->inputs[JIT_VALUE] = value;
    node->inputs[JIT_HOLDER] = holder;
    node->compared = (uint8_t)rep_at(place);
    jit_emit(b, node);
}

void jit_store(jit_builder *b, jit_place place, jit_node *value)
{
    store(b, place, value, place.holder ? place.holder : place.base);
}

void jit_store_plain(jit_builder *b, jit_place place, jit_node *value)
{
    store(b, place, value, NULL);
}

unsigned jit_named_field(js_key key)
{
    return JIT_FIELD_NAMED + js_name_hash(key) % (JIT_FIELD_SLOT - JIT_FIELD_NAMED);
}

/* ---- What a cell is ---- */

jit_node *jit_class_of(jit_builder *b, jit_node *cell)
{
    return jit_load(b, (jit_place){.base = cell,
                                   .offset = tn_gc_fast_paths()->id_offset,
                                   .access = JS_ACCESS_UINT16});
}

/* A primitive's first word is no shape, and may be read as one. */
jit_node *jit_shape_of(jit_builder *b, jit_node *cell)
{
    return jit_load(b, JIT_MEMBER(cell, js_object, shape, SHAPE));
}

void jit_guard_type(jit_builder *b, jit_node *value, unsigned types)
{
    jit_guard(b, jit_has_type(b, value, types), JS_GUARD_TYPE);
}

void jit_guard_class(jit_builder *b, jit_node *value, js_class class)
{
    jit_guard_type(b, value, JIT_IS_CELL);
    jit_guard(b, jit_compare_int(b, jit_class_of(b, value), JS_IF_EQUAL, (int32_t) class),
              JS_GUARD_CLASS);
}

void jit_guard_shape(jit_builder *b, jit_node *value, const js_shape *shape)
{
    jit_guard_type(b, value, JIT_IS_CELL);
    jit_guard(b, jit_identical(b, jit_shape_of(b, value), jit_pointer(b, shape)), JS_GUARD_SHAPE);
}

jit_node *jit_guard_initialized(jit_builder *b, jit_node *value)
{
    jit_guard(b, jit_not(jit_is_word(b, value, JS_HOLE)), JS_GUARD_HOLE);
    return value;
}

/* ---- Allocation ---- */

jit_node *jit_new_cell(jit_builder *b, js_class class, uint32_t count)
{
    tn_blueprint layout = tn_blueprint_of(b->rt->gc, b->rt->types[class], count);
    if (!layout.footprint_bytes)
        jit_give_up(b->graph);
    jit_node *node = jit_new_node(b->graph, JIT_ALLOCATE, JIT_TAGGED, 0);
    node->bits = layout.header;
    node->offset = (int32_t)count;
    node->footprint_bytes = (uint32_t)layout.footprint_bytes;
    node->class = (uint8_t) class;
    node->effects = JIT_COLLECTS;
    node->type = class == JS_CLASS_FUNCTION                  ? JIT_IS_FUNCTION
                 : b->rt->library->classes[class]->is_object ? JIT_IS_OTHER_OBJECT
                                                             : JIT_IS_CELL;
    return jit_emit(b, node);
}

jit_node *jit_new_object(jit_builder *b, js_shape *shape, uint32_t count, jit_node *elements)
{
    jit_node *object = jit_new_cell(b, shape->class, count);
    jit_store(b, JIT_MEMBER(object, js_object, shape, SHAPE), jit_pointer(b, shape));
    jit_store(b, JIT_MEMBER(object, js_object, elements, ELEMENTS),
              elements ? elements : jit_pointer(b, b->rt->roots.no_elements));
    jit_expect_shape(b, object, shape);
    return object;
}

/* The shape is among the graph's cells, which keep it alive. */
void jit_expect_shape(jit_builder *b, jit_node *object, js_shape *shape)
{
    if (object->op == JIT_ALLOCATE && object->class == JS_CLASS_OBJECT) {
        object->notes = shape;
        object->mark = b->call_count;
    }
}

js_shape *jit_expected_shape(const jit_builder *b, const jit_node *object)
{
    return object->op == JIT_ALLOCATE && object->class == JS_CLASS_OBJECT &&
                   object->mark == b->call_count && !jit_failures(b)
               ? object->notes
               : NULL;
}
