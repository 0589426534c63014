/* Making objects, arrays and closures. */
#include "jit/build/builder.h"
#include "runtime/link.h"

enum { MOST_INLINE_ITEMS = 64 };

static jit_node **listed(jit_builder *b, const uint16_t *list)
{
    jit_node **values = JIT_NEW(b->graph, jit_node *, *list);
    for (uint32_t i = 0; i < *list; i++)
        values[i] = b->at->registers[list[1 + i]];
    return values;
}

static jit_node *make_object(jit_builder *b, js_shape *shape, jit_node **values)
{
    jit_node *object = jit_new_object(b, shape, shape->root->inline_capacity, NULL);
    for (const js_shape *step = shape; step->parent; step = step->parent)
        jit_store(b,
                  jit_word_at(object,
                              offsetof(js_plain_object, slots) + step->slot * sizeof(js_value),
                              jit_named_field(step->key)),
                  values[step->slot]);
    return object;
}

static jit_node *make_array(jit_builder *b, uint32_t count, jit_node **values)
{
    jit_graph *graph = b->graph;
    jit_node *elements = NULL, *length = jit_int(graph, (int32_t)count);
    if (count) {
        elements = jit_new_cell(b, JS_CLASS_ELEMENTS, count);
        jit_store_plain(b, JIT_MEMBER(elements, js_elements, head, ELEMENTS), jit_int(graph, 0));
        jit_store_plain(b, JIT_MEMBER(elements, js_elements, capacity, ELEMENTS), length);
        for (uint32_t i = 0; i < count; i++)
            jit_store(b,
                      jit_word_at(elements, offsetof(js_elements, items) + i * sizeof(js_value),
                                  JIT_FIELD_ITEM),
                      values[i]);
    }
    jit_node *array =
        jit_new_object(b, js_builtin_in(b->rt, jit_realm(b), JS_ARRAY)->shape, 0, elements);
    jit_store_plain(b, JIT_MEMBER(array, js_array, length, LENGTH), length);
    return array;
}

jit_node *jit_construct_array(jit_builder *b, jit_call call)
{
    const js_builtin_objects *builtin = &jit_realm(b)->builtins[JS_ARRAY];
    if (!builtin->shape || jit_cell_of(b, call.callee) != builtin->constructor ||
        call.count > MOST_INLINE_ITEMS)
        return NULL;
    if (call.count != 1)
        return make_array(b, call.count, call.arguments);
    if (jit_failures(b))
        return NULL;
    jit_node *length = jit_to_int(b, call.arguments[0]);
    jit_guard(b, jit_compare_int(b, length, JS_IF_BELOW, JS_MAX_DENSE_LENGTH), JS_GUARD_BOUNDS);
    jit_node *array =
        JIT_CALL_HELPER(b, JIT_ALLOCATING(js_new_array_with_length, JIT_TAGGED, IMMUTABLE),
                        jit_pointer(b, builtin->shape), jit_widen(b, length));
    array->type = JIT_IS_OTHER_OBJECT;
    array->class = JS_CLASS_ARRAY;
    return array;
}

/* Its notes are its code, if that has been compiled. */
static jit_node *new_closure(jit_builder *b, js_routine *routine, jit_node *scope)
{
    js_code *code =
        js_class_of(routine->current) == JS_CLASS_CODE ? (js_code *)routine->current : NULL;
    jit_node *current =
        code ? jit_pointer(b, code)
             : jit_load_cell(b, JIT_MEMBER(jit_pointer(b, routine), js_routine, current, RARE));
    jit_node *closure = jit_new_object(b, routine->shape, 0, NULL);
    jit_store(b, JIT_MEMBER(closure, js_function, routine, IMMUTABLE), current);
    jit_store(b, JIT_MEMBER(closure, js_function, scope, IMMUTABLE), scope);
    closure->notes = code;
    return closure;
}

static jit_node *build_linked(jit_builder *b, js_opcode opcode, js_value word)
{
    switch (opcode) {
    case JS_OP_make_object:
        return make_object(b, js_as_cell(word), listed(b, b->at->pc + 3));
    case JS_OP_new_closure:
        return new_closure(b, js_as_cell(word), jit_scope_or_null(b, jit_operand(b, 3)));
    case JS_OP_new_outer_closure:
        return new_closure(b, js_as_cell(word), jit_outer_scope(b, 0));
    default:
        return jit_constant(b, word);
    }
}

static jit_node *prototype_of(jit_builder *b, jit_node *object)
{
    jit_guard_type(b, object, JIT_IS_OBJECT);
    jit_node *prototype =
        jit_load(b, JIT_MEMBER(jit_shape_of(b, object), js_shape, prototype, IMMUTABLE));
    return jit_guard_initialized(b, prototype);
}

bool jit_build_literal(jit_builder *b, js_opcode opcode)
{
    const uint16_t *pc = b->at->pc;
    const jit_call *call = &b->at->call;
    switch (opcode) {
    case JS_OP_make_object:
    case JS_OP_new_closure:
    case JS_OP_new_outer_closure:
    case JS_OP_load_template:
        if (js_is_unlinked(*jit_pool_word(b, 1)))
            return jit_exit_unreached(b);
        jit_finish(b, build_linked(b, opcode, *jit_pool_word(b, 1)));
        return true;
    case JS_OP_new_object: {
        js_shape *root = js_plain_shape(b->rt, pc[1]);
        jit_finish(b, jit_new_object(b, root, root->inline_capacity, NULL));
        return true;
    }
    case JS_OP_make_array:
        if (pc[1] > MOST_INLINE_ITEMS)
            return false;
        jit_finish(b, make_array(b, pc[1], listed(b, pc + 1)));
        return true;
    case JS_OP_new_rest:
        if (!b->at->caller || call->count > MOST_INLINE_ITEMS)
            return false;
        jit_finish(b, pc[1] < call->count
                          ? make_array(b, call->count - pc[1], call->arguments + pc[1])
                          : make_array(b, 0, NULL));
        return true;
    case JS_OP_load_prototype:
        if (jit_failures(b))
            return false;
        jit_finish(b, prototype_of(b, jit_operand(b, 1)));
        return true;
    default:
        return false;
    }
}
