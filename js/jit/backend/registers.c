/* Giving registers to the operands and results of nodes. */
#include "jit/backend/allocator.h"

static js_reg last_of(js_reg_set set)
{
    return (js_reg)(63 - __builtin_clzll(set));
}

jit_registers jit_choose_registers(void)
{
    const js_machine *machine = &js_this_machine;
    js_reg_set scratch = machine->usable & ~machine->preserved;
    jit_registers chosen = {.frame = machine->kept[0],
                            .runtime = machine->kept[1],
                            .int_tag = machine->kept[2],
                            .temporary = last_of(scratch & JS_GENERAL_REGS),
                            .float_temporary = last_of(scratch)};
    chosen.free = machine->usable & ~(JS_REG_BIT(chosen.frame) | JS_REG_BIT(chosen.runtime) |
                                      JS_REG_BIT(chosen.int_tag) | JS_REG_BIT(chosen.temporary) |
                                      JS_REG_BIT(chosen.float_temporary));
    return chosen;
}

js_reg_set jit_registers_for(const jit_allocator *a, const jit_node *value)
{
    return a->placement->registers.free &
           (value->rep == JIT_DOUBLE ? ~JS_GENERAL_REGS : JS_GENERAL_REGS);
}

js_reg jit_register_of(const jit_allocator *a, const jit_node *value)
{
    if (value->op == JIT_FRAME)
        return a->placement->registers.frame;
    if (value->op == JIT_RUNTIME)
        return a->placement->registers.runtime;
    js_reg reg = jit_placed_of(a->placement, value)->now;
    return reg < JS_REG_COUNT && a->holders.of[reg] == value ? reg : JS_NO_REG;
}

void jit_hold(jit_allocator *a, js_reg reg, jit_node *value)
{
    a->holders.of[reg] = value;
    a->held |= JS_REG_BIT(reg);
    jit_placed_of(a->placement, value)->now = reg;
}

static void release(jit_allocator *a, js_reg reg)
{
    JS_ASSERT(reg != JS_NO_REG);
    a->holders.of[reg] = NULL;
    a->held &= ~JS_REG_BIT(reg);
}

void jit_evict(jit_allocator *a, js_reg reg)
{
    const jit_node *value = a->holders.of[reg];
    jit_placed_of(a->placement, value)->has_slot =
        jit_is_value(value) && value->op != JIT_PARAMETER;
    release(a, reg);
}

/* ---- Choosing ---- */

uint32_t jit_next_use(const jit_allocator *a, const jit_node *value)
{
    jit_placed *placed = jit_placed_of(a->placement, value);
    while (placed->next_use < placed->use_count && placed->uses[placed->next_use] < a->position)
        placed->next_use++;
    uint32_t next =
        placed->next_use < placed->use_count ? placed->uses[placed->next_use] : JIT_NEVER;
    const jit_loop *loop = a->block->loop;
    if (!loop || !placed->next_use)
        return next;
    uint32_t start = loop->header->begin->position;
    bool comes_round = value->position < start && placed->uses[placed->next_use - 1] > start;
    return comes_round ? JS_MIN(next, loop->last->end->position) : next;
}

js_reg jit_farthest(const jit_allocator *a, js_reg_set among)
{
    js_reg best = JS_NO_REG;
    uint32_t best_use = 0;
    JIT_EACH_REG (among, reg) {
        uint32_t use = jit_next_use(a, a->holders.of[reg]);
        if (use >= best_use) {
            best = reg;
            best_use = use;
        }
    }
    return best;
}

static bool is_among(js_reg reg, js_reg_set set)
{
    return reg != JS_NO_REG && set & JS_REG_BIT(reg);
}

/* A value that lives long is more likely to meet a call. */
js_reg jit_pick(const jit_allocator *a, const jit_node *value, js_reg_set among, js_reg wish)
{
    enum { DEEPEST_HINT = 3 };
    const jit_placed *placed = jit_placed_of(a->placement, value), *into = placed;
    for (int depth = 0; into->phi && depth < DEEPEST_HINT; depth++) {
        bool is_placed = into->phi->position < a->position;
        into = jit_placed_of(a->placement, into->phi);
        if (is_placed && is_among(into->result, among))
            return into->result;
    }
    if (is_among(wish, among))
        return wish;
    js_reg_set suited =
        among & (placed->number ? js_this_machine.preserved : ~js_this_machine.preserved);
    return (js_reg)__builtin_ctzll(suited ? suited : among);
}

static js_reg take_register(jit_allocator *a, jit_node *value, js_reg wish)
{
    js_reg_set usable = jit_registers_for(a, value) & ~a->locked;
    if (!(usable & ~a->held))
        jit_evict(a, jit_farthest(a, usable));
    js_reg reg = jit_pick(a, value, usable & ~a->held, wish);
    jit_hold(a, reg, value);
    return reg;
}

/* Frees the registers of the values that nothing needs from `position` on. */
static void release_dead(jit_allocator *a, uint32_t position)
{
    const uint64_t *live_out = a->placement->blocks[a->block->number].live_out;
    JIT_EACH_REG (a->held, reg) {
        const jit_placed *placed = jit_placed_of(a->placement, a->holders.of[reg]);
        if (placed->last_use_here < position && !jit_set_has(live_out, placed->number))
            release(a, reg);
    }
}

/* ---- Nodes ---- */

static bool needs_register(const jit_node *node, uint32_t index)
{
    const jit_node *input = node->inputs[index];
    bool is_immediate = input->op == JIT_CONSTANT && input->rep != JIT_DOUBLE;
    if (jit_has(node, JIT_TESTS))
        return !is_immediate || !index || node->test == JIT_TEST_SAME;
    switch (node->op) {
    case JIT_KEEP:
    case JIT_PUBLISH:
    case JIT_CALL_C:
    case JIT_CALL:
    case JIT_RETURN:
        return false;
    case JIT_INTEGER:
    case JIT_CHECKED:
        return !is_immediate || !index;
    case JIT_STORE:
        return !is_immediate || index != JIT_VALUE;
    default:
        return true;
    }
}

static void place_inputs(jit_allocator *a, jit_node *node, jit_placed *placed)
{
    placed->inputs = JIT_NEW(a->placement->graph, js_reg, node->input_count);
    for (uint32_t i = 0; i < node->input_count; i++) {
        placed->inputs[i] = node->inputs[i] ? jit_register_of(a, node->inputs[i]) : JS_NO_REG;
        if (placed->inputs[i] != JS_NO_REG)
            a->locked |= JS_REG_BIT(placed->inputs[i]);
    }
    for (uint32_t i = 0; i < node->input_count; i++) {
        jit_node *input = node->inputs[i];
        if (!input || placed->inputs[i] != JS_NO_REG || !needs_register(node, i))
            continue;
        js_reg reg = jit_register_of(a, input);
        if (reg == JS_NO_REG) {
            reg = take_register(a, input, JS_NO_REG);
            jit_reload *reload = JIT_NEW(a->placement->graph, jit_reload, 1);
            *reload = (jit_reload){placed->reloads, input, reg};
            placed->reloads = reload;
        }
        placed->inputs[i] = reg;
        a->locked |= JS_REG_BIT(reg);
    }
}

static void place_state(jit_allocator *a, const jit_node *node, jit_placed *placed)
{
    size_t count = 0;
    for (const jit_state *state = node->state; state; state = state->outer)
        count += state->count;
    js_reg *at = placed->state = JIT_NEW(a->placement->graph, js_reg, count);
    JIT_EACH_STATE_VALUE (node, value)
        *at++ = jit_is_value(value) ? jit_register_of(a, value) : JS_NO_REG;
}

static void place_node(jit_allocator *a, jit_node *node)
{
    jit_placed *placed = jit_placed_of(a->placement, node);
    a->position = node->position;
    a->locked = 0;
    place_inputs(a, node, placed);
    if (jit_has(node, JIT_EARLY))
        placed->result = take_register(a, node, JS_NO_REG);
    if (node->state)
        place_state(a, node, placed);
    placed->has_live_floats = a->held & ~JS_GENERAL_REGS;
    if (jit_has(node, JIT_ENDS))
        return;

    a->position++;
    a->locked = 0;
    release_dead(a, a->position);
    js_reg wish = node->input_count ? placed->inputs[0] : JS_NO_REG;
    if (jit_clobbers(node)) {
        JIT_EACH_REG (a->held & ~(node->op == JIT_CALL ? 0 : js_this_machine.preserved), reg)
            jit_evict(a, reg);
        wish = node->rep == JIT_DOUBLE ? js_this_machine.float_result : js_this_machine.result;
    }
    if (node->rep && !jit_has(node, JIT_EARLY)) {
        placed->result = take_register(a, node, wish);
        if (placed->end <= node->position)
            release(a, placed->result);
    }
}

static void note_use(jit_allocator *a, const jit_node *value, const jit_node *user)
{
    if (value)
        jit_placed_of(a->placement, value)->last_use_here = user->position;
}

/* A constant stays in a register as far as its last use in the block. */
static void find_last_uses(jit_allocator *a, const jit_block *block)
{
    for (const jit_node *node = block->begin; node; node = node->next) {
        for (uint32_t i = 0; node->op > JIT_PHI && i < node->input_count; i++)
            note_use(a, node->inputs[i], node);
        JIT_EACH_STATE_VALUE (node, value)
            note_use(a, jit_is_value(value) ? value : NULL, node);
    }
    if (block->successor_count != 1)
        return;
    uint32_t way = jit_way_into(block->successors[0], block);
    JIT_EACH_PHI (block->successors[0], phi)
        note_use(a, phi->inputs[way], block->end);
}

static jit_holders *copy_holders(jit_allocator *a)
{
    jit_holders *copy = JIT_NEW(a->placement->graph, jit_holders, 1);
    *copy = a->holders;
    return copy;
}

void jit_allocate_registers(jit_placement *placement)
{
    jit_allocator a = {.placement = placement};
    JIT_EACH_BLOCK (placement->graph, block) {
        a.block = block;
        a.position = block->begin->position;
        jit_enter_block(&a);
        if (block->predecessor_count > 1)
            placement->blocks[block->number].entry = copy_holders(&a);
        find_last_uses(&a, block);
        release_dead(&a, a.position);
        JIT_EACH_NODE (block, node)
            if (node->op > JIT_PARAMETER)
                place_node(&a, node);
        placement->blocks[block->number].exit = copy_holders(&a);
    }
}
