/* Loops over arrays and keys, and coroutines. See js_iteration for what the two registers hold. */
#include "jit/build/builder.h"
#include "runtime/enumeration.h"

static bool iterates_plainly(jit_builder *b, const js_shape *array_shape)
{
    js_runtime *rt = b->rt;
    js_realm *realm = jit_realm(b);
    const js_shape *iterator = js_builtin_in(rt, realm, JS_ARRAY_ITERATOR)->shape;
    return jit_inherited_constant(b, array_shape, JS_KEY(rt, symbol_iterator)) ==
               realm->slots[JS_REALM_ARRAY_VALUES] &&
           js_is_native(jit_inherited_constant(b, iterator, JS_KEY(rt, next)),
                        rt->library->classes[JS_CLASS_ARRAY_ITERATOR]->next) &&
           jit_inherited_constant(b, iterator, JS_KEY(rt, return )) == JS_UNDEFINED;
}

static js_shape *plain_array_shape(jit_builder *b)
{
    if (jit_failures(b) || jit_seen(b))
        return NULL;
    js_shape *shape = js_builtin_in(b->rt, jit_realm(b), JS_ARRAY)->shape;
    return iterates_plainly(b, shape) ? shape : NULL;
}

static bool open_array(jit_builder *b)
{
    const js_shape *shape = plain_array_shape(b);
    if (!shape)
        return false;
    jit_node *array = jit_operand(b, 1);
    jit_guard_shape(b, array, shape);
    jit_set_register(b, b->at->pc[2], array);
    jit_set_register(b, b->at->pc[2] + 1u, jit_int(b->graph, 0));
    return true;
}

static void leave(jit_builder *b)
{
    jit_jump(b, (int32_t)js_wide_operand(b->at->pc + 2));
}

static void advance(jit_builder *b, jit_node *index, jit_node *value)
{
    jit_set_register(b, b->at->pc[1] + 1u,
                     jit_integer(b, index, JS_INTEGER_ADD, jit_int(b->graph, 1)));
    jit_finish(b, value);
}

static bool step_array(jit_builder *b)
{
    if (jit_seen(b) || jit_failures(b) > JIT_WARY)
        return false;
    uint32_t first = b->at->pc[1];
    jit_node *array = b->at->registers[first], *next = b->at->registers[first + 1];
    jit_jump_if(b, jit_is_word(b, array, JS_UNDEFINED), 2);
    b->path.anchor = NULL;
    jit_guard_type(b, next, JIT_IS_INT);
    jit_guard_class(b, array, JS_CLASS_ARRAY);
    jit_node *index = jit_to_int(b, next),
             *length = jit_load(b, JIT_MEMBER(array, js_array, length, LENGTH));
    jit_node *anchor = b->path.anchor;

    jit_path within = jit_if(b, jit_compare(b, length, JS_IF_NOT_ABOVE, index));
    jit_set_register(b, first, jit_undefined(b));
    leave(b);
    b->at->registers[first] = array;
    jit_take(b, within);
    b->path.anchor = anchor;
    advance(b, index, jit_dense_at(b, array, index));
    return true;
}

static bool close_array(jit_builder *b)
{
    uint32_t first = b->at->pc[1];
    if (jit_is(b->at->registers[first], JIT_IS_UNDEFINED))
        return true;
    jit_join done = {0};
    jit_node *iterator = b->at->registers[first], *next = b->at->registers[first + 1];
    jit_arrive_from(b, &done, jit_if(b, jit_not(jit_is_word(b, iterator, JS_UNDEFINED))), NULL);
    if (plain_array_shape(b))
        jit_arrive_from(b, &done, jit_if(b, jit_not(jit_has_type(b, next, JIT_IS_INT))), NULL);
    jit_build_generic(b);
    jit_arrive(b, &done, NULL);
    jit_meet(b, &done);
    return true;
}

static bool step_keys(jit_builder *b)
{
    if (jit_seen(b) || jit_failures(b))
        return false;
    uint32_t first = b->at->pc[1];
    jit_node *enumeration = b->at->registers[first],
             *index = jit_to_int(b, b->at->registers[first + 1]);
    b->path.anchor = b->path.block ? b->path.block->begin : NULL;
    jit_node *count =
        jit_to_int(b, jit_load(b, JIT_MEMBER(enumeration, js_enumeration, count, IMMUTABLE)));
    jit_jump_if(b, jit_compare(b, index, JS_IF_EQUAL, count), 2);

    jit_node *shape = jit_shape_of(
        b, jit_load_cell(b, JIT_MEMBER(enumeration, js_enumeration, object, IMMUTABLE)));
    jit_guard(b,
              jit_identical(b, shape,
                            jit_load(b, JIT_MEMBER(enumeration, js_enumeration, shape, IMMUTABLE))),
              JS_GUARD_SHAPE);
    jit_place place =
        jit_word_at(jit_load_cell(b, JIT_MEMBER(enumeration, js_enumeration, keys, IMMUTABLE)), 0,
                    JIT_FIELD_IMMUTABLE);
    place.index = index;
    jit_node *key = jit_load(b, place);
    key->type = JIT_IS_STRING;
    advance(b, index, key);
    return true;
}

bool jit_build_iteration(jit_builder *b, js_opcode opcode)
{
    switch (opcode) {
    case JS_OP_keys_step:
        return step_keys(b);
    case JS_OP_iterator_open:
        return open_array(b);
    case JS_OP_iterator_step:
        return step_array(b);
    case JS_OP_iterator_close:
        return close_array(b);
    case JS_OP_generator_start ... JS_OP_yield_result:
    case JS_OP_await ... JS_OP_module_start:
        jit_build_suspension(b);
        return true;
    default:
        return false;
    }
}
