/* Loads and stores, with the collector's barrier and allocation as gc/jit.h describes them. */
#include <tenure/gc/jit.h>

#include "jit/backend/emitter.h"

static js_address address_of(const jit_emitter *e, const jit_node *node)
{
    return js_at_index(jit_input(e, node, JIT_BASE), jit_input(e, node, JIT_INDEX), node->shift,
                       node->offset);
}

/* ---- Stores ---- */

static js_address header_of(js_reg cell)
{
    return js_at(cell, -(ptrdiff_t)tn_gc_fast_paths()->header_bytes);
}

/* `other` is the plain store. */
static void write_barrier(jit_emitter *e, const jit_detour *detour)
{
    const jit_node *node = detour->node;
    unsigned type = node->inputs[JIT_VALUE]->type;
    js_operand value = jit_input_operand(e, node, JIT_VALUE);
    js_reg cell = value.reg;
    if (cell != JS_NO_REG) {
        if (type & ~(unsigned)(JIT_IS_CELL | JIT_IS_HOLE))
            jit_branch_unless_cell(e, cell, detour->other);
        if (type & JIT_IS_HOLE)
            js_asm_branch(e->a, JS_IF_EQUAL, JS_WIDTH_64, cell, js_immediate(JS_HOLE),
                          detour->other);
        js_asm_constant(e->a, e->temporary, e->target->quiet_mask);
        js_asm_load(e->a, JS_ACCESS_64, e->temporary, js_at(e->temporary, 0));
        js_asm_branch_on(e->a, JS_IF_ANY_BIT, JS_ACCESS_64, header_of(cell), js_in(e->temporary),
                         detour->other);
    }
    js_asm_store(e->a, JS_ACCESS_64, jit_stub_word(e, 0), js_in(jit_input(e, node, JIT_HOLDER)));
    js_asm_address(e->a, e->temporary, address_of(e, node));
    js_asm_store(e->a, JS_ACCESS_64, jit_stub_word(e, 1), js_in(e->temporary));
    js_asm_store(e->a, JS_ACCESS_64, jit_stub_word(e, 2), value);
    jit_call_keeping(e, jit_placed_in(e, node)->has_live_floats, (uintptr_t)jit_store_watched);
    js_asm_jump(e->a, detour->back);
}

static void emit_store(jit_emitter *e, const jit_node *node)
{
    const tn_fast_paths *paths = tn_gc_fast_paths();
    if (node->inputs[JIT_HOLDER]) {
        js_label plain = js_asm_label(e->a);
        js_asm_branch_on(e->a, JS_IF_ANY_BIT, JS_ACCESS_64,
                         header_of(jit_input(e, node, JIT_HOLDER)),
                         js_immediate((int64_t)paths->barrier_mask),
                         jit_put_off(e, node, write_barrier, jit_node_end(e), plain));
        js_asm_bind(e->a, plain);
    }
    js_asm_store(e->a, node->access, address_of(e, node), jit_input_operand(e, node, JIT_VALUE));
}

/* ---- Allocation ---- */

static void write_allocation(jit_emitter *e, const jit_detour *detour)
{
    const jit_node *node = detour->node;
    js_asm_store(e->a, JS_ACCESS_64, jit_stub_word(e, 0), js_immediate(node->class));
    js_asm_store(e->a, JS_ACCESS_64, jit_stub_word(e, 1), js_immediate(node->offset));
    jit_begin_allocating(e, node);
    jit_call_keeping(e, jit_placed_in(e, node)->has_live_floats, (uintptr_t)jit_allocate_cell);
    jit_end_allocating(e);
    js_asm_move(e->a, JS_WIDTH_64, jit_result(e, node), e->temporary);
    js_asm_jump(e->a, detour->back);
}

static void emit_allocation(jit_emitter *e, const jit_node *node)
{
    const tn_fast_paths *paths = tn_gc_fast_paths();
    js_asm *a = e->a;
    js_reg to = jit_result(e, node), mutator = e->temporary;
    js_address cursor = js_at(mutator, (ptrdiff_t)paths->cursor_offset);
    ptrdiff_t size = node->footprint_bytes, header_bytes = (ptrdiff_t)paths->header_bytes;
    js_asm_load(a, JS_ACCESS_64, mutator, js_at(e->runtime, offsetof(js_runtime, mutator)));
    js_asm_load(a, JS_ACCESS_64, to, cursor);
    js_asm_address(a, to, js_at(to, size));
    js_asm_branch_on(a, JS_IF_BELOW, JS_ACCESS_64, js_at(mutator, (ptrdiff_t)paths->limit_offset),
                     js_in(to), jit_put_off(e, node, write_allocation, jit_node_end(e), 0));
    js_asm_store(a, JS_ACCESS_64, cursor, js_in(to));
    js_asm_address(a, to, js_at(to, header_bytes - size));
    js_asm_store(a, JS_ACCESS_64, js_at(to, -header_bytes), js_immediate((int64_t)node->bits));
}

/* ---- Strings ---- */

static void branch_on_string(jit_emitter *e, js_condition condition, js_reg string, int32_t flags,
                             js_label target)
{
    js_asm_branch_on(e->a, condition, JS_ACCESS_32, js_at(string, offsetof(js_string, flags)),
                     js_immediate(flags), target);
}

static void write_unit(jit_emitter *e, const jit_detour *detour)
{
    js_asm *a = e->a;
    const jit_node *node = detour->node;
    js_reg to = jit_result(e, node), string = jit_input(e, node, JIT_BASE), flat = e->temporary;
    js_reg index = jit_input(e, node, JIT_INDEX);
    js_label rope = js_asm_label(a), slice = js_asm_label(a), wide = js_asm_label(a),
             wide_slice = js_asm_label(a);
    branch_on_string(e, JS_IF_NO_BIT, string, JS_STRING_ROPE | JS_STRING_SLICE, wide);
    branch_on_string(e, JS_IF_ANY_BIT, string, JS_STRING_ROPE, rope);

    js_asm_bind(a, slice);
    js_asm_load(a, JS_ACCESS_32, to, js_at(string, offsetof(js_indirect_string, offset)));
    js_asm_integer(a, JS_INTEGER_ADD, JS_WIDTH_32, to, to, js_in(index));
    js_asm_load(a, JS_ACCESS_64, flat, js_at(string, offsetof(js_indirect_string, left)));
    branch_on_string(e, JS_IF_ANY_BIT, flat, JS_STRING_WIDE, wide_slice);
    js_asm_load(a, JS_ACCESS_UINT8, to, js_at_index(flat, to, 0, offsetof(js_string, data)));
    js_asm_jump(a, detour->back);

    js_asm_bind(a, wide_slice);
    js_asm_load(a, JS_ACCESS_UINT16, to, js_at_index(flat, to, 1, offsetof(js_string, data)));
    js_asm_jump(a, detour->back);
    js_asm_bind(a, wide);
    js_asm_load(a, JS_ACCESS_UINT16, to, js_at_index(string, index, 1, offsetof(js_string, data)));
    js_asm_jump(a, detour->back);
    js_asm_bind(a, rope);
    jit_begin_allocating(e, node);
    jit_call_with_inputs(e, node, 1, (uintptr_t)jit_flatten);
    jit_end_allocating(e);
    js_asm_jump(a, slice);
}

static void emit_unit(jit_emitter *e, const jit_node *node)
{
    js_reg string = jit_input(e, node, JIT_BASE);
    branch_on_string(e, JS_IF_ANY_BIT, string, JS_STRING_ROPE | JS_STRING_SLICE | JS_STRING_WIDE,
                     jit_put_off(e, node, write_unit, jit_node_end(e), 0));
    js_asm_load(e->a, JS_ACCESS_UINT8, jit_result(e, node),
                js_at_index(string, jit_input(e, node, JIT_INDEX), 0, offsetof(js_string, data)));
}

void jit_emit_access(jit_emitter *e, const jit_node *node)
{
    if (node->op == JIT_ADDRESS)
        js_asm_address(e->a, jit_result(e, node), address_of(e, node));
    else if (node->op == JIT_LOAD)
        js_asm_load(e->a, node->access, jit_result(e, node), address_of(e, node));
    else if (node->op == JIT_STORE)
        emit_store(e, node);
    else if (node->op == JIT_ALLOCATE)
        emit_allocation(e, node);
    else if (node->op == JIT_STRING_UNIT)
        emit_unit(e, node);
}
