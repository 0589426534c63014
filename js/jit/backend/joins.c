/* What the registers hold as a block starts. */
#include "jit/backend/allocator.h"

enum { LEFT_FREE_IN_LOOPS = 3 };

static const jit_holders *exit_of(const jit_allocator *a, const jit_block *block)
{
    return a->placement->blocks[block->number].exit;
}

static bool is_live_in(const jit_allocator *a, const jit_node *value)
{
    return value && jit_set_has(a->placement->blocks[a->block->number].live_in,
                                jit_placed_of(a->placement, value)->number);
}

static js_reg find(const jit_allocator *a, const jit_holders *holders, const jit_node *value)
{
    JIT_EACH_REG (jit_registers_for(a, value), reg)
        if (holders->of[reg] == value)
            return reg;
    return JS_NO_REG;
}

static void inherit(jit_allocator *a, const jit_block *predecessor)
{
    const jit_holders *holders = exit_of(a, predecessor);
    JIT_EACH_REG (a->placement->registers.free, reg)
        if (is_live_in(a, holders->of[reg]))
            jit_hold(a, reg, holders->of[reg]);
}

/* A phi with no register lives in its slot. */
static void place_phis(jit_allocator *a, uint32_t way)
{
    const jit_holders *holders = exit_of(a, a->block->predecessors[way]);
    JIT_EACH_PHI (a->block, phi) {
        js_reg reg = find(a, holders, phi->inputs[way]);
        if (reg != JS_NO_REG && !a->holders.of[reg] && !jit_placed_of(a->placement, phi)->phi)
            jit_hold(a, jit_placed_of(a->placement, phi)->result = reg, phi);
    }
    JIT_EACH_PHI (a->block, phi) {
        jit_placed *placed = jit_placed_of(a->placement, phi);
        js_reg_set usable = jit_registers_for(a, phi), others = 0;
        if (placed->result != JS_NO_REG)
            continue;
        JIT_EACH_REG (usable & a->held, reg)
            if (a->holders.of[reg]->block != a->block)
                others |= JS_REG_BIT(reg);
        if (!(usable & ~a->held) && others &&
            jit_next_use(a, a->holders.of[jit_farthest(a, others)]) > jit_next_use(a, phi))
            jit_evict(a, jit_farthest(a, others));
        if (usable & ~a->held && placed->use_count)
            jit_hold(a,
                     placed->result =
                         jit_pick(a, phi, usable & ~a->held, find(a, holders, phi->inputs[way])),
                     phi);
        else
            placed->has_slot = true;
    }
}

/* ---- Loops ---- */

static bool always_calls(const jit_allocator *a, const jit_loop *loop)
{
    for (const jit_block *block = loop->last;; block = block->dominator) {
        for (const jit_node *node = block->begin; node; node = node->next)
            if (node->op == JIT_CALL || (jit_clobbers(node) && !a->block->is_cold))
                return true;
        if (block == loop->header)
            return false;
    }
}

static void preload(jit_allocator *a, uint32_t end)
{
    const jit_placement *placement = a->placement;
    const uint64_t *live = placement->blocks[a->block->number].live_in;
    for (uint32_t word = 0; word <= placement->number_count / 64; word++)
        for (uint64_t left = live[word]; left; left &= left - 1) {
            jit_node *value = placement->numbered[word * 64 + (uint32_t)__builtin_ctzll(left)];
            js_reg_set free = jit_registers_for(a, value) & ~a->held;
            if (__builtin_popcountll(free) > LEFT_FREE_IN_LOOPS &&
                jit_register_of(a, value) == JS_NO_REG && jit_next_use(a, value) <= end)
                jit_hold(a, jit_pick(a, value, free, JS_NO_REG), value);
        }
}

/* What the loop does not use, or would lose in each round, is put away before it. */
static void enter_loop(jit_allocator *a)
{
    const jit_loop *loop = a->block->loop;
    uint32_t end = loop->last->end->position;
    bool calls = always_calls(a, loop);
    inherit(a, a->block->predecessors[0]);
    JIT_EACH_REG (a->held, reg)
        if (calls || jit_next_use(a, a->holders.of[reg]) > end)
            jit_evict(a, reg);
    place_phis(a, 0);
    if (!calls)
        preload(a, end);
}

/* ---- Other joins ---- */

static uint32_t best_way_in(const jit_allocator *a)
{
    uint32_t best = 0, best_score = 0;
    for (uint32_t way = 0; way < a->block->predecessor_count; way++) {
        const jit_block *predecessor = a->block->predecessors[way];
        uint32_t score = predecessor->is_cold ? 0 : JS_REG_COUNT;
        JIT_EACH_REG (a->placement->registers.free, reg)
            score += is_live_in(a, exit_of(a, predecessor)->of[reg]);
        if (score >= best_score) {
            best = way;
            best_score = score;
        }
    }
    return best;
}

static bool is_held_on_hot_ways(const jit_allocator *a, const jit_node *value)
{
    for (uint32_t way = 0; way < a->block->predecessor_count; way++) {
        const jit_block *predecessor = a->block->predecessors[way];
        if (!predecessor->is_cold && find(a, exit_of(a, predecessor), value) == JS_NO_REG)
            return false;
    }
    return true;
}

/* Within a loop, the ways that have lost a value load it back, so that the others need not. */
static void enter_join(jit_allocator *a)
{
    uint32_t way = best_way_in(a), end = a->block->loop ? a->block->loop->last->end->position : 0;
    inherit(a, a->block->predecessors[way]);
    JIT_EACH_REG (a->held, reg)
        if (jit_next_use(a, a->holders.of[reg]) > end &&
            !is_held_on_hot_ways(a, a->holders.of[reg]))
            jit_evict(a, reg);
    place_phis(a, way);
}

void jit_enter_block(jit_allocator *a)
{
    a->holders = (jit_holders){0};
    a->held = a->locked = 0;
    if (a->block->is_header)
        enter_loop(a);
    else if (a->block->predecessor_count > 1)
        enter_join(a);
    else if (a->block->predecessor_count)
        inherit(a, a->block->predecessors[0]);
}
