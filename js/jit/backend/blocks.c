/* The function as a whole: its entry, the order of its blocks and the jumps between them. */
#include "interp/tiers.h"
#include "jit/backend/emitter.h"
#include "runtime/errors.h"

js_label jit_put_off(jit_emitter *e, const jit_node *node, jit_detour_writer *write, js_label back,
                     js_label other)
{
    jit_detour *detour = JIT_NEW(e->graph, jit_detour, 1);
    *detour = (jit_detour){e->detours, write, node, js_asm_label(e->a), back, other};
    e->detours = detour;
    return detour->start;
}

js_label jit_node_end(jit_emitter *e)
{
    if (!e->node_end)
        e->node_end = js_asm_label(e->a);
    return e->node_end;
}

void jit_emit_return(jit_emitter *e)
{
    js_asm_leave(e->a, e->placement.slot_count * 8);
    js_asm_return(e->a);
}

/* ---- Jumps. A block's notes are the one that it only passes on to, or NULL. ---- */

static const jit_block *destination(const jit_block *block)
{
    while (block->notes)
        block = block->notes;
    return block;
}

static js_label label_of(const jit_emitter *e, const jit_block *block)
{
    return e->block_labels[destination(block)->number];
}

static void jump(jit_emitter *e, const jit_block *to, const jit_block *next)
{
    if (destination(to) != next)
        js_asm_jump(e->a, label_of(e, to));
}

static void emit_branch(jit_emitter *e, const jit_node *node, const jit_block *next)
{
    const jit_block *taken = node->block->successors[0], *other = node->block->successors[1];
    bool is_inverted = destination(taken) == next || (destination(other) != next && other->is_cold);
    jit_emit_test(e, node, node->sense != is_inverted, label_of(e, is_inverted ? other : taken));
    jump(e, is_inverted ? taken : other, next);
}

static void emit_switch(jit_emitter *e, const jit_node *node)
{
    const jit_block *block = node->block;
    uint32_t count = (uint32_t)node->bits;
    js_label *labels = JIT_NEW(e->graph, js_label, count + 1);
    for (uint32_t i = 0; i <= count; i++)
        labels[i] = label_of(e, block->successors[block->cases[i]]);
    js_asm_branch(e->a, JS_IF_NOT_BELOW, JS_WIDTH_32, jit_input(e, node, 0), js_immediate(count),
                  labels[count]);
    js_asm_jump_table(e->a, jit_input(e, node, 0), labels, count);
}

static void emit_edge(jit_emitter *e, const jit_block *block)
{
    uint32_t count;
    jit_move *moves = jit_plan_edge(e, block, &count);
    jit_emit_moves(e, moves, count);
}

/* Code that is entered midway tends to stay in one loop, which never overwrites what it has no use
 * for. */
static bool clears_dead_places(const jit_emitter *e, const jit_block *block)
{
    const jit_block *next = block->successors[0];
    return e->target->is_entered_midway && next->is_header && !next->loop->outer;
}

static void note_slot(const jit_emitter *e, bool *is_live, const jit_node *value)
{
    const jit_placed *placed = jit_placed_in(e, value);
    if (placed->has_slot)
        is_live[placed->slot] = true;
}

static void clear_dead_places(jit_emitter *e, const jit_block *header)
{
    const jit_placement *placement = &e->placement;
    const jit_placed_block *placed = &placement->blocks[header->number];
    JIT_EACH_REG (placement->registers.free &JS_GENERAL_REGS, reg)
        if (!placed->entry->of[reg])
            js_asm_constant(e->a, reg, 0);

    bool *is_live = JIT_NEW(e->graph, bool, placement->slot_count);
    for (uint32_t number = 1; number <= placement->number_count; number++)
        if (jit_set_has(placed->live_in, number))
            note_slot(e, is_live, placement->numbered[number]);
    JIT_EACH_PHI (header, phi)
        note_slot(e, is_live, phi);
    for (uint32_t slot = 0; slot < placement->slot_count - 1; slot++)
        if (!is_live[slot])
            js_asm_store(e->a, JS_ACCESS_64, jit_slot_address(slot), js_immediate(0));
}

static void emit_loop(jit_emitter *e, const jit_block *block)
{
    if (!e->interrupted)
        e->interrupted = js_asm_label(e->a);
    emit_edge(e, block);
    js_asm_branch_on(e->a, JS_IF_EQUAL, JS_ACCESS_32,
                     js_at(e->runtime, offsetof(js_runtime, interrupt)), js_immediate(0),
                     label_of(e, block->successors[0]));
    js_asm_jump(e->a, e->interrupted);
}

static void emit_end(jit_emitter *e, const jit_node *node, const jit_block *next)
{
    switch (node->op) {
    case JIT_JUMP:
        emit_edge(e, node->block);
        if (clears_dead_places(e, node->block))
            clear_dead_places(e, node->block->successors[0]);
        jump(e, node->block->successors[0], next);
        break;
    case JIT_LOOP:
        emit_loop(e, node->block);
        break;
    case JIT_BRANCH:
        emit_branch(e, node, next);
        break;
    case JIT_SWITCH:
        emit_switch(e, node);
        break;
    case JIT_RETURN:
        jit_load_value(e, js_this_machine.result, node->inputs[0], jit_input(e, node, 0));
        jit_emit_return(e);
        break;
    case JIT_EXIT:
        js_asm_jump(e->a, jit_exit_label(e, node, node->reason));
        break;
    default:
        js_asm_trap(e->a);
    }
}

/* ---- Blocks ---- */

static void emit_node(jit_emitter *e, const jit_node *node, const jit_block *next)
{
    const jit_placed *placed = jit_placed_in(e, node);
    for (const jit_reload *reload = placed->reloads; reload; reload = reload->next)
        jit_load_value(e, reload->to, reload->value, JS_NO_REG);
    if (node->state && node->op != JIT_EXIT && e->graph->options.exit_period)
        jit_emit_forced_exit(e, node);

    e->node_end = 0;
    if (jit_has(node, JIT_ENDS))
        emit_end(e, node, next);
    else if (node->op == JIT_GUARD)
        jit_emit_test(e, node, !node->sense, jit_exit_label(e, node, node->reason));
    else if (node->op == JIT_BOOLEAN)
        jit_emit_boolean(e, node);
    else if (node->op >= JIT_PUBLISH)
        jit_emit_call(e, node);
    else if (node->op >= JIT_ADDRESS)
        jit_emit_access(e, node);
    else if (node->op >= JIT_TAG)
        jit_emit_number(e, node);
    if (e->node_end)
        js_asm_bind(e->a, e->node_end);
    if (placed->has_slot && placed->result != JS_NO_REG)
        js_asm_store(e->a, JS_ACCESS_64, jit_slot_address(placed->slot), js_in(placed->result));
}

static bool only_jumps(const jit_block *block)
{
    const jit_node *node = block->begin->next;
    while (node->op == JIT_ANCHOR)
        node = node->next;
    return node->op == JIT_JUMP && block->number;
}

/* A way from a branch that only moves values lies out of line, unless its join follows it. */
static bool is_aside(const jit_block *block)
{
    return block->is_cold || (only_jumps(block) && block->predecessor_count == 1 &&
                              block->predecessors[0]->successor_count > 1 &&
                              block->successors[0]->number != block->number + 1);
}

static const jit_block **lay_out(jit_emitter *e)
{
    jit_graph *graph = e->graph;
    const jit_block **order = JIT_NEW(graph, const jit_block *, graph->block_count + 1),
                    **at = order;
    JIT_EACH_BLOCK (graph, block) {
        uint32_t move_count = 1;
        if (only_jumps(block) && !clears_dead_places(e, block))
            jit_plan_edge(e, block, &move_count);
        block->notes = move_count ? NULL : block->successors[0];
        e->block_labels[block->number] = js_asm_label(e->a);
    }
    for (int aside = 0; aside < 2; aside++)
        JIT_EACH_BLOCK (graph, block)
            if (!block->notes && is_aside(block) == aside)
                *at++ = block;
    return order;
}

/* ---- The function ---- */

static void write_interpreted(jit_emitter *e, const jit_detour *detour)
{
    (void)detour;
    js_asm_jump_to(e->a, js_immediate((int64_t)e->target->stubs.at[JIT_STUB_INTERPRET]));
}

static void emit_entry(jit_emitter *e)
{
    if (e->target->is_called) {
        js_asm_address(e->a, e->temporary,
                       js_at(js_this_machine.stack, -JS_INTERPRETER_STACK_BYTES));
        js_asm_branch_on(e->a, JS_IF_ABOVE, JS_ACCESS_64,
                         js_at(e->runtime, offsetof(js_runtime, c_stack_limit)),
                         js_in(e->temporary), jit_put_off(e, NULL, write_interpreted, 0, 0));
        js_asm_store(e->a, JS_ACCESS_64, js_at(e->runtime, offsetof(js_runtime, frame)),
                     js_in(e->frame));
    }
    js_asm_enter(e->a, e->placement.slot_count * 8);
    js_asm_store(e->a, JS_ACCESS_64, jit_slot_address(e->placement.slot_count - 1),
                 js_immediate((int64_t)e->target->compiled));
}

static void emit_shared_ends(jit_emitter *e)
{
    if (e->interrupted) {
        js_asm_bind(e->a, e->interrupted);
        js_asm_move(e->a, JS_WIDTH_64, js_this_machine.arguments[0], e->runtime);
        js_asm_constant(e->a, js_this_machine.arguments[1], JS_TERMINATION);
        js_asm_call(e->a, js_immediate((int64_t)(uintptr_t)js_throw));
    }
    for (int floats = 0; floats < 2; floats++) {
        if (!e->keeping[floats])
            continue;
        js_asm_bind(e->a, e->keeping[floats]);
        js_asm_jump_to(e->a, js_immediate((int64_t)e->target->stubs.at[JIT_STUB_KEEPING + floats]));
    }
}

jit_output jit_generate(jit_graph *graph, const jit_target *target)
{
    const jit_registers registers = jit_choose_registers();
    jit_emitter e = {.a = js_asm_create(graph->zone),
                     .graph = graph,
                     .target = target,
                     .placement = {.graph = graph, .registers = registers},
                     .frame = registers.frame,
                     .runtime = registers.runtime,
                     .int_tag = registers.int_tag,
                     .temporary = registers.temporary,
                     .float_temporary = registers.float_temporary,
                     .block_labels = JIT_NEW(graph, js_label, graph->block_count)};
    if (!e.a)
        jit_give_up(graph);
    jit_find_lifetimes(&e.placement);
    jit_allocate_registers(&e.placement);
    jit_assign_slots(&e.placement);
    e.placement.slot_count++; /* the last keeps the code alive while it runs */

    emit_entry(&e);
    for (const jit_block **order = lay_out(&e); *order; order++) {
        if ((*order)->is_header && !(*order)->is_cold)
            js_asm_align(e.a);
        js_asm_bind(e.a, e.block_labels[(*order)->number]);
        for (const jit_node *node = (*order)->begin; node; node = node->next)
            emit_node(&e, node, order[1]);
    }
    while (e.detours) {
        const jit_detour *detour = e.detours;
        e.detours = detour->next;
        js_asm_bind(e.a, detour->start);
        detour->write(&e, detour);
    }

    jit_output output = {0};
    jit_emit_exits(&e, &output);
    emit_shared_ends(&e);
    output.code = js_asm_finish(e.a, &output.code_bytes);
    if (!output.code)
        jit_give_up(graph);
    return output;
}
