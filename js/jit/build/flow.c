#include "jit/build/flow.h"

#include "interp/feedback.h"

enum { MOST_UNITS = 60000, MOST_SET_WORDS = 1 << 18 };

typedef struct jump {
    uint32_t from, to; /* indices */
} jump;

typedef struct analysis {
    jit_graph *graph;
    jit_flow *flow;
    uint64_t *reads;
    jump *jumps; /* in order of `from` */
    uint32_t jump_count, jump_capacity;
} analysis;

static void add(uint64_t *set, uint32_t first, uint32_t count)
{
    for (uint32_t member = first; member < first + count; member++)
        jit_set_add(set, member);
}

static void find_instructions(jit_graph *graph, jit_flow *flow)
{
    const js_unit *unit = flow->unit;
    flow->index_at = JIT_NEW(graph, uint32_t, unit->instruction_units + 1);
    for (uint32_t at = 0; at < unit->instruction_units;
         at += js_instruction_size(unit->instructions + at))
        flow->index_at[at] = ++flow->count;

    flow->instructions = JIT_NEW(graph, jit_instruction, flow->count + 1);
    flow->index_at[unit->instruction_units] = flow->count + 1;
    for (uint32_t at = 0; at <= unit->instruction_units; at++)
        if (flow->index_at[at])
            flow->instructions[--flow->index_at[at]].offset = at;
}

static void add_jump(analysis *a, uint32_t from, int32_t distance)
{
    jit_flow *flow = a->flow;
    uint32_t to = flow->index_at[flow->instructions[from].offset + (uint32_t)distance];
    a->jumps = jit_make_room(a->graph, a->jumps, a->jump_count, &a->jump_capacity, sizeof(jump));
    a->jumps[a->jump_count++] = (jump){from, to};
    flow->instructions[to].is_target = true;
    if (to <= from) {
        flow->instructions[to].loop_end = from + 1;
        flow->has_loop = true;
    }
}

static void read_instruction(analysis *a, uint32_t index)
{
    jit_flow *flow = a->flow;
    const uint16_t *pc = flow->unit->instructions + flow->instructions[index].offset;
    uint64_t *reads = a->reads + (size_t)index * flow->set_words;
    uint64_t *writes = flow->writes + (size_t)index * flow->set_words;
    for (js_operand_reader reader = js_operands_of(pc); js_next_operand(&reader);) {
        int lower = reader.letter | ' ';
        uint32_t count = lower == reader.letter ? 1 : 2;
        if (lower == 'r' || lower == 'm')
            add(reads, reader.value, count);
        if (lower == 'w' || lower == 'm')
            add(writes, reader.value, count);
        if (lower == 'j')
            add_jump(a, index, (int32_t)reader.value);
    }
    if (js_opcode_at(pc) == JS_OP_coerce_this) {
        add(reads, 0, 1);
        add(writes, 0, (*pc >> 8 & JS_SEEN_OTHER) != 0);
    }
    for (uint32_t i = 0; i < flow->set_words; i++)
        flow->written[i] |= writes[i];
}

/* An instruction that jumps writes only if it does not. */
static bool update_liveness(const analysis *a)
{
    const jit_flow *flow = a->flow;
    size_t words = flow->set_words;
    uint32_t jump_end = a->jump_count;
    bool has_changed = false;
    for (uint32_t index = flow->count; index--;) {
        uint32_t jump_start = jump_end;
        while (jump_start && a->jumps[jump_start - 1].from == index)
            jump_start--;
        const uint16_t *pc = flow->unit->instructions + flow->instructions[index].offset;
        uint64_t goes_on = js_opcode_falls_through(js_opcode_at(pc)) ? UINT64_MAX : 0;
        for (size_t i = 0, at = index * words; i < words; i++, at++) {
            uint64_t live = a->reads[at] | (flow->live[at + words] & ~flow->writes[at] & goes_on);
            for (uint32_t j = jump_start; j < jump_end; j++)
                live |= flow->live[a->jumps[j].to * words + i];
            has_changed |= live != flow->live[at] && flow->instructions[index].loop_end;
            flow->live[at] = live;
        }
        jump_end = jump_start;
    }
    return has_changed;
}

static void require_nested_loops(const analysis *a)
{
    const jit_flow *flow = a->flow;
    uint32_t *head_over = JIT_NEW(a->graph, uint32_t, flow->count); /* the innermost, plus 1 */
    for (uint32_t head = 0; head < flow->count; head++)
        for (uint32_t index = head + 1; index < flow->instructions[head].loop_end; index++)
            head_over[index] = head + 1;
    for (uint32_t i = 0; i < a->jump_count; i++) {
        uint32_t head = head_over[a->jumps[i].to], from = a->jumps[i].from;
        if (head && (from + 1 < head || from >= flow->instructions[head - 1].loop_end))
            jit_give_up(a->graph);
    }
}

jit_flow *jit_analyze(jit_graph *graph, const js_unit *unit)
{
    if (unit->instruction_units > MOST_UNITS)
        jit_give_up(graph);
    jit_flow *flow = JIT_NEW(graph, jit_flow, 1);
    flow->unit = unit;
    flow->set_words = unit->register_count / 64u + 1;
    find_instructions(graph, flow);
    size_t words = (size_t)(flow->count + 1) * flow->set_words;
    if (words > MOST_SET_WORDS)
        jit_give_up(graph);
    flow->live = JIT_NEW(graph, uint64_t, words);
    flow->writes = JIT_NEW(graph, uint64_t, words);
    flow->written = JIT_NEW(graph, uint64_t, flow->set_words);
    flow->caught = JIT_NEW(graph, uint64_t, flow->set_words);

    analysis a = {.graph = graph, .flow = flow, .reads = JIT_NEW(graph, uint64_t, words)};
    for (uint32_t index = 0; index < flow->count; index++)
        read_instruction(&a, index);
    require_nested_loops(&a);
    while (update_liveness(&a))
        continue;
    for (uint32_t h = 0; h < unit->handler_count; h++)
        for (uint32_t i = 0; i < flow->set_words; i++)
            flow->caught[i] |= jit_live_at(flow, flow->index_at[unit->handlers[h].target])[i];
    return flow;
}

const uint64_t *jit_written_in_loop(jit_graph *graph, const jit_flow *flow, uint32_t head)
{
    uint64_t *set = JIT_NEW(graph, uint64_t, flow->set_words);
    for (size_t index = head; index < flow->instructions[head].loop_end; index++)
        for (uint32_t i = 0; i < flow->set_words; i++)
            set[i] |= flow->writes[index * flow->set_words + i];
    return set;
}
