/* The walk over a function's instructions. */
#include "jit/build/builder.h"
#include "runtime/compiled.h"

static const jit_flow *flow_of(jit_builder *b, const js_unit *unit)
{
    jit_flow *flow = b->flows;
    while (flow && flow->unit != unit)
        flow = flow->next;
    if (!flow) {
        flow = jit_analyze(b->graph, unit);
        flow->next = b->flows;
        b->flows = flow;
    }
    return flow;
}

jit_activation *jit_new_activation(jit_builder *b, js_code *code, jit_frame *frame)
{
    jit_graph *graph = b->graph;
    frame->code = code;
    frame->next_bytes = frame->start_bytes + code->frame_bytes;
    frame->end_bytes = frame->next_bytes + frame->argument_count * 8;
    frame->number = (uint16_t)graph->frame_count++;
    if (frame->end_bytes / 8 > UINT16_MAX)
        jit_give_up(graph);
    jit_frame **link = &graph->frames;
    while (*link)
        link = &(*link)->next;
    *link = frame;

    jit_activation *at = JIT_NEW(graph, jit_activation, 1);
    at->caller = b->at;
    at->frame = frame;
    at->code = code;
    at->flow = flow_of(b, code->unit);
    at->registers = JIT_NEW(graph, jit_node *, code->unit->register_count);
    at->joins = JIT_NEW(graph, jit_join, at->flow->count + 1);
    at->headers = JIT_NEW(graph, jit_block *, at->flow->count);
    jit_pointer(b, code);
    return at;
}

static void move_to(jit_activation *at, uint32_t index)
{
    at->index = index;
    at->offset = at->flow->instructions[index].offset;
    at->next_offset = at->flow->instructions[index + 1].offset;
    at->pc = at->code->unit->instructions + at->offset;
    at->state = NULL;
}

/* ---- Jumps ---- */

static void go_to(jit_builder *b, uint32_t index)
{
    jit_activation *at = b->at;
    if (!b->path.block)
        return;
    size_t count = at->code->unit->register_count;
    jit_arrive_with(
        b, &at->joins[index],
        memcpy(JIT_NEW(b->graph, jit_node *, count), at->registers, count * sizeof(jit_node *)));
}

void jit_jump(jit_builder *b, int32_t distance)
{
    go_to(b, b->at->flow->index_at[b->at->offset + (uint32_t)distance]);
}

void jit_jump_if(jit_builder *b, jit_node *test, unsigned at)
{
    jit_path other = jit_if(b, test);
    jit_jump(b, (int32_t)js_wide_operand(b->at->pc + at));
    jit_take(b, other);
}

/* ---- Loops. Each phi's `origin` is its register. ---- */

static void open_loop(jit_builder *b)
{
    jit_activation *at = b->at;
    jit_node *way_in = jit_may_exit(b, jit_new_node(b->graph, JIT_JUMP, JIT_NONE, 0), JS_GUARD_INT);
    jit_block *header = at->headers[at->index] = jit_new_block(b->graph);
    header->is_header = true;
    jit_link(b->graph, jit_end_path(b, way_in, 1), header);
    jit_start_block(b, header);
    b->path.may_be_deeper = b->path.published < at->frame->depth;
    at->loop_depth++;
    at->state = NULL;

    const uint64_t *written = jit_written_in_loop(b->graph, at->flow, at->index);
    for (uint32_t i = 0; i < at->code->unit->register_count; i++) {
        if (!jit_set_has(written, i) || !jit_set_has(jit_live_at(at->flow, at->index), i))
            continue;
        jit_node *phi = jit_new_node(b->graph, JIT_PHI, JIT_TAGGED, 2);
        phi->inputs[0] = at->registers[i] ? at->registers[i] : jit_undefined(b);
        phi->input_count = 1;
        phi->origin = i;
        jit_append(header, phi);
        at->registers[i] = phi;
    }
}

static uint32_t head_of(const jit_activation *at)
{
    return at->flow->index_at[at->offset + js_wide_operand(at->pc + 1)];
}

/* If the walk began inside this loop, it goes round once more, from the head. */
void jit_build_loop(jit_builder *b)
{
    jit_activation *at = b->at;
    uint32_t head = head_of(at), last = at->flow->instructions[head].loop_end - 1;
    jit_block *header = at->headers[head];
    if (at->index != last || !header) {
        go_to(b, at->index != last ? last : head);
        return;
    }
    jit_link(b->graph, jit_end_path(b, jit_new_node(b->graph, JIT_LOOP, JIT_NONE, 0), 1), header);
    JIT_EACH_PHI (header, phi)
        phi->inputs[phi->input_count++] =
            at->registers[phi->origin] ? at->registers[phi->origin] : jit_undefined(b);
}

/* ---- Instructions ---- */

static void check_assumptions(jit_builder *b)
{
    jit_place flags = JIT_MEMBER(b->graph->frame, js_frame, flags, VOLATILE);
    jit_guard(b, jit_compare_int(b, jit_load(b, flags), JS_IF_NO_BIT, JS_FRAME_INVALIDATED),
              JS_GUARD_ASSUMPTION);
    b->path.has_called = false;
}

static bool starts_or_ends_a_handler(const jit_activation *at)
{
    const js_unit *unit = at->code->unit;
    for (uint32_t i = 0; i < unit->handler_count; i++)
        if (unit->handlers[i].start == at->offset || unit->handlers[i].end == at->offset)
            return true;
    return false;
}

static bool build_by_subject(jit_builder *b, js_opcode opcode)
{
    if (opcode < JS_OP_add || opcode >= JS_OP_get_outer_0)
        return jit_build_variable(b, opcode);
    if (opcode < JS_OP_equal)
        return jit_build_arithmetic(b, opcode);
    if (opcode < JS_OP_get_field)
        return jit_build_comparison(b, opcode);
    if (opcode >= JS_OP_call && opcode < JS_OP_get_field_inline)
        return opcode < JS_OP_keys_open ? jit_build_call(b, opcode)
                                        : jit_build_iteration(b, opcode);
    return jit_build_field(b, opcode) || jit_build_element(b, opcode) ||
           jit_build_literal(b, opcode);
}

/* These neither use an assumption nor enter a loop, so the check may wait. */
static bool is_idle(js_opcode opcode)
{
    return opcode <= JS_OP_load_special || opcode == JS_OP_return_value ||
           opcode == JS_OP_return_undefined || opcode == JS_OP_jump;
}

static void build_instruction(jit_builder *b)
{
    jit_activation *at = b->at;
    const jit_instruction *instruction = &at->flow->instructions[at->index];
    js_opcode opcode = js_opcode_at(at->pc);
    b->path.anchor = NULL;
    if (b->path.has_called && (instruction->loop_end || !is_idle(opcode)))
        check_assumptions(b);
    if (instruction->loop_end)
        open_loop(b);
    if (at->code->unit->handler_count && (instruction->is_target || starts_or_ends_a_handler(at)))
        jit_store_pc(b, at->next_offset);

    b->path.anchor = NULL;
    if (!build_by_subject(b, opcode))
        jit_build_generic(b);
}

void jit_walk(jit_builder *b, jit_activation *at, uint32_t start)
{
    b->at = at;
    for (uint32_t index = start; index < at->flow->count; index++) {
        move_to(at, index);
        if (at->joins[index].count) {
            go_to(b, index);
            jit_meet_with(b, &at->joins[index], at->registers, at->code->unit->register_count,
                          jit_live_at(at->flow, index));
        }
        if (b->path.block)
            build_instruction(b);

        if (js_opcode_at(at->pc) != JS_OP_loop)
            continue;
        uint32_t head = head_of(at);
        if (at->flow->instructions[head].loop_end != index + 1)
            continue;
        at->loop_depth -= at->headers[head] != NULL;
        at->headers[head] = NULL;
        if (at->joins[head].count)
            index = head - 1;
    }
}

/* ---- The outermost function ---- */

static jit_node *parameter(jit_builder *b, ptrdiff_t offset)
{
    jit_node *node = jit_new_node(b->graph, JIT_PARAMETER, JIT_TAGGED, 0);
    node->offset = (int32_t)offset;
    return jit_emit(b, node);
}

static void load_registers(jit_builder *b, uint32_t start, bool is_call)
{
    jit_activation *at = b->at;
    const js_unit *unit = at->code->unit;
    for (uint32_t i = 0; i < unit->register_count; i++) {
        if (!jit_set_has(jit_live_at(at->flow, start), i))
            continue;
        if (is_call && i > unit->parameter_count) {
            /* A compiled caller clears nothing. */
            at->registers[i] = jit_undefined(b);
            if (!jit_set_has(at->flow->written, i))
                jit_store_frame(b, jit_register_offset(i), at->registers[i]);
            continue;
        }
        at->registers[i] = jit_set_has(at->flow->written, i)
                               ? jit_load_frame(b, JS_ACCESS_64, jit_register_offset(i))
                               : parameter(b, jit_register_offset(i));
        if (is_call)
            at->registers[i]->type &= (uint16_t)~JIT_IS_HOLE;
    }
}

/* The code never updates these words of the frame, so what they held at entry would live as long as
 * its loops ran: for a cursor in a queue, everything that has since passed through. */
static void clear_stale_registers(jit_builder *b, bool is_call)
{
    const jit_flow *flow = b->at->flow;
    uint32_t end = is_call ? flow->unit->parameter_count + 1u : flow->unit->register_count;
    for (uint32_t i = 1; i < end; i++)
        if (jit_set_has(flow->written, i) && !jit_set_has(flow->caught, i))
            jit_store_frame(b, jit_register_offset(i), jit_undefined(b));
}

static void remove_assumption_checks(jit_graph *graph)
{
    JIT_EACH_BLOCK (graph, block)
        JIT_EACH_NODE (block, node)
            if (node->op == JIT_GUARD && node->reason == JS_GUARD_ASSUMPTION) {
                jit_unlink(node->inputs[0]);
                jit_unlink(node);
            }
}

void jit_build(js_runtime *rt, jit_graph *graph, js_code *code, uint32_t entry,
               jit_references *references)
{
    jit_builder b = {.rt = rt, .graph = graph, .references = references};
    graph->frame = jit_new_node(graph, JIT_FRAME, JIT_TAGGED, 0);
    graph->runtime = jit_new_node(graph, JIT_RUNTIME, JIT_TAGGED, 0);
    b.nowhere = jit_new_block(graph);
    jit_start_block(&b, jit_new_block(graph));
    b.path.anchor = NULL;

    jit_activation *at = jit_new_activation(&b, code, JIT_NEW(graph, jit_frame, 1));
    uint32_t start = entry == JS_CALL_ENTRY ? 0 : at->flow->index_at[entry - 1];
    b.at = b.outermost = at;
    move_to(at, start);
    at->call.callee = parameter(&b, offsetof(js_frame, callee));
    at->call.callee->type = JIT_IS_FUNCTION;
    at->call.callee->class = JS_CLASS_FUNCTION;
    load_registers(&b, start, entry == JS_CALL_ENTRY);
    if (at->flow->has_loop)
        clear_stale_registers(&b, entry == JS_CALL_ENTRY);
    if (code->unit->handler_count)
        jit_store_pc(&b, at->next_offset);

    jit_walk(&b, at, start);
    if (!references->assumptions.count)
        remove_assumption_checks(graph);
}
