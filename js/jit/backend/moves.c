/* Moving values between registers, slots and the places that constants come from. */
#include "jit/backend/emitter.h"

void jit_load_value(jit_emitter *e, js_reg to, const jit_node *value, js_reg reg)
{
    if (reg != JS_NO_REG) {
        js_asm_move(e->a, JS_WIDTH_64, to, reg);
    } else if (value->op == JIT_CONSTANT) {
        js_asm_constant(e->a, to, value->bits);
    } else if (value->op == JIT_CELL) {
        js_asm_constant(e->a, to, e->target->cells + value->bits * sizeof(js_value));
        js_asm_load(e->a, JS_ACCESS_64, to, js_at(to, 0));
    } else if (value->op == JIT_PARAMETER) {
        js_asm_load(e->a, JS_ACCESS_64, to, js_at(e->frame, value->offset));
    } else {
        JS_ASSERT(jit_placed_in(e, value)->has_slot);
        js_asm_load(e->a, JS_ACCESS_64, to, jit_slot_address(jit_placed_in(e, value)->slot));
    }
}

void jit_store_value(jit_emitter *e, js_address to, const jit_node *value, js_reg reg)
{
    if (reg == JS_NO_REG && value->op == JIT_CONSTANT) {
        js_asm_store(e->a, JS_ACCESS_64, to, js_immediate((int64_t)value->bits));
        return;
    }
    if (reg == JS_NO_REG)
        jit_load_value(e, reg = e->temporary, value, JS_NO_REG);
    js_asm_store(e->a, JS_ACCESS_64, to, js_in(reg));
}

jit_move jit_plan_move(const jit_emitter *e, uint32_t to, const jit_node *value, js_reg reg)
{
    const jit_placed *placed = jit_placed_in(e, value);
    JS_ASSERT(reg != JS_NO_REG || placed->has_slot || value->op <= JIT_PARAMETER);
    return (jit_move){value, to,
                      reg != JS_NO_REG   ? reg
                      : placed->has_slot ? JS_REG_COUNT + placed->slot
                                         : JIT_NO_PLACE};
}

static void emit_move(jit_emitter *e, jit_move move)
{
    js_reg from = move.from < JS_REG_COUNT ? (js_reg)move.from : JS_NO_REG;
    if (move.to < JS_REG_COUNT)
        jit_load_value(e, (js_reg)move.to, move.value, from);
    else
        jit_store_value(e, jit_slot_address(move.to - JS_REG_COUNT), move.value, from);
}

static bool is_still_read(const jit_move *moves, uint32_t count, uint32_t place)
{
    for (uint32_t i = 0; i < count; i++)
        if (moves[i].from == place && moves[i].to != place)
            return true;
    return false;
}

/* The floating temporary can hold any word, and leaves the other for moves between slots. */
static void break_cycle(jit_emitter *e, jit_move *moves, uint32_t count)
{
    uint32_t place = moves[0].from;
    emit_move(e, (jit_move){moves[0].value, e->float_temporary, place});
    for (uint32_t i = 0; i < count; i++)
        if (moves[i].from == place)
            moves[i].from = e->float_temporary;
}

void jit_emit_moves(jit_emitter *e, jit_move *moves, uint32_t count)
{
    while (count) {
        uint32_t before = count;
        for (uint32_t i = count; i--;) {
            if (moves[i].from != moves[i].to && is_still_read(moves, count, moves[i].to))
                continue;
            if (moves[i].from != moves[i].to)
                emit_move(e, moves[i]);
            moves[i] = moves[--count];
        }
        if (count == before)
            break_cycle(e, moves, count);
    }
}

static jit_move plan_from(const jit_emitter *e, const jit_holders *holders, uint32_t to,
                          const jit_node *value)
{
    js_reg from = to < JS_REG_COUNT && holders->of[to] == value ? (js_reg)to : JS_NO_REG;
    for (js_reg reg = 0; from == JS_NO_REG && reg < JS_REG_COUNT; reg++)
        if (holders->of[reg] == value)
            from = reg;
    return jit_plan_move(e, to, value, from);
}

jit_move *jit_plan_edge(jit_emitter *e, const jit_block *block, uint32_t *count)
{
    const jit_block *join = block->successors[0];
    const jit_holders *before = e->placement.blocks[block->number].exit;
    const jit_holders *after = e->placement.blocks[join->number].entry;
    *count = 0;
    if (!after)
        return NULL;

    size_t capacity = JS_REG_COUNT;
    JIT_EACH_PHI (join, phi)
        capacity++;
    if (capacity > e->move_capacity)
        e->moves = JIT_NEW(e->graph, jit_move, e->move_capacity = 2 * capacity);
    jit_move *moves = e->moves;
    uint32_t way = jit_way_into(join, block);
    JIT_EACH_PHI (join, phi) {
        const jit_placed *placed = jit_placed_in(e, phi);
        moves[*count] = plan_from(
            e, before, placed->result != JS_NO_REG ? placed->result : JS_REG_COUNT + placed->slot,
            phi->inputs[way]);
        *count += moves[*count].from != moves[*count].to;
    }
    for (uint32_t reg = 0; reg < JS_REG_COUNT; reg++)
        if (after->of[reg] && after->of[reg]->block != join && after->of[reg] != before->of[reg])
            moves[(*count)++] = plan_from(e, before, reg, after->of[reg]);
    return moves;
}
