/* Registers, scopes and globals. */
#include "jit/build/builder.h"
#include "runtime/globals.h"

enum { MOST_INLINE_SLOTS = 128 };

static jit_place slot_of(jit_node *scope, uint32_t slot)
{
    return jit_word_at(scope, offsetof(js_scope, slots) + slot * sizeof(js_value),
                       JIT_FIELD_SLOT + slot % (JIT_FIELD_BOX - JIT_FIELD_SLOT));
}

jit_node *jit_outer_scope(jit_builder *b, unsigned depth)
{
    const js_function *function = jit_cell_of(b, b->at->call.callee);
    if (function) {
        const js_scope *scope = function->scope;
        while (depth--)
            scope = scope->parent;
        return jit_pointer(b, scope);
    }
    jit_node *anchor = b->path.anchor;
    b->path.anchor = b->at->anchor;
    jit_node *scope = jit_load(b, JIT_MEMBER(b->at->call.callee, js_function, scope, IMMUTABLE));
    while (depth--)
        scope = jit_load(b, JIT_MEMBER(scope, js_scope, parent, IMMUTABLE));
    b->path.anchor = anchor;
    return scope;
}

static jit_node *replace_word(jit_builder *b, jit_node *value, js_value from, js_value to)
{
    jit_join join = {0};
    jit_arrive_from(b, &join, jit_if(b, jit_is_word(b, value, from)), value);
    jit_arrive(b, &join, jit_word(b->graph, to));
    return jit_meet(b, &join);
}

jit_node *jit_scope_or_null(jit_builder *b, jit_node *scope_or_undefined)
{
    return replace_word(b, scope_or_undefined, JS_UNDEFINED, JS_HOLE);
}

static bool new_scope(jit_builder *b, jit_node *parent, uint32_t slot_count)
{
    if (slot_count > MOST_INLINE_SLOTS)
        return false;
    jit_node *scope = jit_new_cell(b, JS_CLASS_SCOPE, slot_count);
    jit_store(b, JIT_MEMBER(scope, js_scope, parent, IMMUTABLE), parent);
    jit_finish(b, scope);
    return true;
}

static bool get_slot(jit_builder *b, jit_node *scope)
{
    if (jit_failures(b) >= JIT_GENERIC)
        return false;
    jit_finish(b, jit_guard_initialized(b, jit_load(b, slot_of(scope, b->at->pc[2]))));
    return true;
}

static bool assign(jit_builder *b, jit_place place, jit_node *value)
{
    if (jit_failures(b) >= JIT_GENERIC)
        return false;
    jit_guard_initialized(b, jit_load(b, place));
    jit_store(b, place, value);
    return true;
}

static bool build_scope(jit_builder *b, js_opcode opcode)
{
    const uint16_t *pc = b->at->pc;
    switch (opcode) {
    case JS_OP_new_scope:
        return new_scope(b, jit_scope_or_null(b, jit_operand(b, 1)), pc[2]);
    case JS_OP_new_first_scope:
        return new_scope(b, jit_outer_scope(b, 0), pc[1]);
    case JS_OP_copy_scope:
        jit_finish(b, JIT_CALL_HELPER(b, JIT_ALLOCATING(js_copy_scope, JIT_TAGGED, IMMUTABLE),
                                      jit_operand(b, 1)));
        return true;
    case JS_OP_load_outer_scope:
        jit_finish(b, replace_word(b, jit_outer_scope(b, pc[1]), JS_HOLE, JS_UNDEFINED));
        return true;
    case JS_OP_get_slot:
        return get_slot(b, jit_operand(b, 1));
    case JS_OP_peek_slot:
        jit_finish(b, jit_load(b, slot_of(jit_operand(b, 1), pc[2])));
        return true;
    case JS_OP_set_slot:
        return assign(b, slot_of(jit_operand(b, 1), pc[2]), jit_operand(b, 3));
    case JS_OP_init_slot:
        jit_store(b, slot_of(jit_operand(b, 1), pc[2]), jit_operand(b, 3));
        return true;
    case JS_OP_clear_slots:
        for (uint32_t i = 0; i < pc[3]; i++)
            jit_store_plain(b, slot_of(jit_operand(b, 1), pc[2] + i), jit_undefined(b));
        return true;
    case JS_OP_get_outer:
    case JS_OP_get_outer_0:
    case JS_OP_get_outer_1:
        return get_slot(b, jit_outer_scope(b, pc[1]));
    case JS_OP_set_outer:
        return assign(b, slot_of(jit_outer_scope(b, pc[1]), pc[2]), jit_operand(b, 3));
    default:
        return false;
    }
}

/* ---- Globals. A site is a key and a box. ---- */

static jit_place place_of_global(jit_builder *b, const js_value *site)
{
    return jit_word_at(jit_constant(b, site[1]), offsetof(js_box, value),
                       JIT_FIELD_BOX + js_name_hash(site[0]) % (JIT_FIELD_COUNT - JIT_FIELD_BOX));
}

static bool build_global(jit_builder *b, js_opcode opcode)
{
    const js_value *site = jit_pool_word(b, 1);
    const js_box *box = js_as_cell(site[1]);
    if (!box->value || jit_failures(b) >= JIT_GENERIC)
        return opcode != JS_OP_get_global_or_undefined && jit_exit_unreached(b);
    if (opcode == JS_OP_set_global)
        return assign(b, place_of_global(b, site), jit_operand(b, 3));
    if (js_box_varies(box)) {
        jit_finish(b, jit_guard_initialized(b, jit_load(b, place_of_global(b, site))));
    } else {
        jit_assume(b, box, JS_WHOLE);
        jit_finish(b, jit_constant(b, box->value));
    }
    return true;
}

/* ---- The frame ---- */

static jit_node *new_target(jit_builder *b)
{
    if (b->at->caller)
        return b->at->call.new_target ? b->at->call.new_target : jit_undefined(b);
    jit_join join = {0};
    jit_node *flags = jit_load_frame(b, JS_ACCESS_32, offsetof(js_frame, flags));
    jit_path plain = jit_if(b, jit_compare_int(b, flags, JS_IF_ANY_BIT, JS_FRAME_CONSTRUCTS));
    jit_arrive(b, &join, jit_load_frame(b, JS_ACCESS_64, offsetof(js_frame, new_target)));
    jit_arrive_from(b, &join, plain, jit_undefined(b));
    return jit_meet(b, &join);
}

static bool coerce_this(jit_builder *b)
{
    jit_node *receiver = b->at->registers[0];
    if (!jit_set_has(b->at->flow->written, 0) || !(jit_seen(b) & JS_SEEN_OTHER)) {
        jit_guard_type(b, receiver, JIT_IS_OBJECT);
        return true;
    }
    if (jit_failures(b))
        return false;
    jit_join join = {0};
    jit_arrive_from(b, &join, jit_if(b, jit_not(jit_has_type(b, receiver, JIT_IS_OBJECT))),
                    receiver);
    jit_guard_type(b, receiver, JIT_IS_NULLISH);
    jit_arrive(b, &join, jit_pointer(b, jit_realm(b)->global));
    jit_set_register(b, 0, jit_meet(b, &join));
    return true;
}

static jit_node *value_moved(jit_builder *b, js_opcode opcode)
{
    switch (opcode) {
    case JS_OP_move:
        return jit_operand(b, 1);
    case JS_OP_load_int:
        return jit_int_operand(b, 1);
    case JS_OP_load_constant:
        return jit_constant(b, *jit_pool_word(b, 1));
    case JS_OP_load_special:
        return jit_word(b->graph, b->at->pc[1]);
    case JS_OP_load_callee:
        return b->at->call.callee;
    case JS_OP_load_new_target:
        return new_target(b);
    default:
        return jit_pointer(b, jit_realm(b)->global);
    }
}

bool jit_build_variable(jit_builder *b, js_opcode opcode)
{
    switch (opcode) {
    case JS_OP_move ... JS_OP_load_new_target:
    case JS_OP_load_global:
        jit_finish(b, value_moved(b, opcode));
        return true;
    case JS_OP_coerce_this:
        return coerce_this(b);
    case JS_OP_check_initialized:
    case JS_OP_check_uninitialized:
        if (jit_failures(b) >= JIT_GENERIC)
            return false;
        jit_node *test = jit_is_word(b, jit_operand(b, 1), JS_HOLE);
        jit_guard(b, opcode == JS_OP_check_initialized ? jit_not(test) : test, JS_GUARD_HOLE);
        return true;
    case JS_OP_get_global ... JS_OP_set_global:
        return build_global(b, opcode);
    default:
        return build_scope(b, opcode);
    }
}
