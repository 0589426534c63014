/* Writing the exits, and the table that says where their values are. See jit/exits.h. */
#include "jit/backend/emitter.h"

static void put(jit_emitter *e, uint32_t unit)
{
    jit_exit_table *table = &e->exits;
    if (unit > UINT16_MAX)
        jit_give_up(e->graph);
    table->data = jit_make_room(e->graph, table->data, table->data_count, &table->data_capacity,
                                sizeof *table->data);
    table->data[table->data_count++] = (uint16_t)unit;
}

static uint32_t word_number(jit_emitter *e, uint64_t word)
{
    jit_exit_table *table = &e->exits;
    for (uint32_t i = table->word_count; i--;)
        if (table->words[i] == word)
            return i;
    table->words = jit_make_room(e->graph, table->words, table->word_count, &table->word_capacity,
                                 sizeof word);
    table->words[table->word_count] = word;
    return table->word_count++;
}

static uint32_t object_number(const jit_node *node, const jit_node *object)
{
    uint32_t number = 0;
    const jit_state *state = node->state;
    for (; state && state->object != object; state = state->outer)
        number++;
    JS_ASSERT(state);
    return number;
}

static void put_location(jit_emitter *e, unsigned kind, uint64_t number)
{
    if (number >> JIT_LOCATION_BITS)
        jit_give_up(e->graph);
    put(e, kind << JIT_LOCATION_BITS | (uint32_t)number);
}

static void put_value(jit_emitter *e, const jit_node *node, const jit_node *value, js_reg reg)
{
    if (reg != JS_NO_REG)
        put_location(e, JIT_IN_REGISTER + value->rep, reg);
    else if (value->op == JIT_CONSTANT)
        put_location(e, JIT_IN_WORDS,
                     word_number(e, value->rep == JIT_TAGGED ? value->bits
                                                             : js_number(jit_number_of(value))));
    else if (value->op == JIT_CELL)
        put_location(e, JIT_IN_CELLS, value->bits);
    else if (value->op == JIT_PARAMETER)
        put_location(e, JIT_IN_FRAME, (uint32_t)value->offset / sizeof(js_value));
    else if (!value->block)
        put_location(e, JIT_IN_OBJECTS, object_number(node, value));
    else
        put_location(e, JIT_IN_SLOT + value->rep, jit_placed_in(e, value)->slot);
}

static void put_state(jit_emitter *e, const jit_node *node)
{
    uint32_t object_count = 0, value_count = 0;
    for (const jit_state *state = node->state; state; state = state->outer) {
        object_count += state->object != NULL;
        value_count += state->object ? 0 : state->count;
    }
    if (object_count > JIT_MOST_OBJECTS)
        jit_give_up(e->graph);
    put(e, object_count);

    const js_reg *reg = jit_placed_in(e, node)->state;
    uint32_t number = 0;
    for (const jit_state *state = node->state; state; state = state->outer, number++) {
        if (state->object) {
            put(e, state->object->class);
            put(e, (uint32_t)state->object->offset);
        }
        if (number <= object_count)
            put(e, state->object ? state->count : value_count);
        for (uint32_t i = 0; i < state->count; i++) {
            put(e, state->places[i]);
            put_value(e, node, state->values[i], *reg++);
        }
    }
}

/* The guards of one instruction mostly have the same. */
static uint32_t data_for(jit_emitter *e, const jit_node *node)
{
    jit_exit_table *table = &e->exits;
    if (table->node == node)
        return table->node_data;
    uint32_t last = table->node_data, start = table->data_count;
    put_state(e, node);
    uint32_t size = table->data_count - start;
    if (size == start - last &&
        !memcmp(table->data + last, table->data + start, size * sizeof *table->data))
        table->data_count = start;
    else
        table->node_data = start;
    table->node = node;
    return table->node_data;
}

static js_label add_point(jit_emitter *e, const jit_node *node, js_guard_kind reason,
                          bool is_forced)
{
    jit_exit_table *table = &e->exits;
    const jit_exit_point point = {.data = data_for(e, node),
                                  .frame = node->state->frame->number,
                                  .offset = (uint16_t)node->state->offset,
                                  .origin_frame = node->frame->number,
                                  .origin_offset = (uint16_t)node->origin,
                                  .reason = (uint8_t)reason,
                                  .is_hoisted = node->is_hoisted,
                                  .is_forced = is_forced};
    uint32_t count = table->point_count;
    if (count && !memcmp(&table->points[count - 1], &point, sizeof point))
        return table->labels[count - 1];
    table->points =
        jit_make_room(e->graph, table->points, count, &table->point_capacity, sizeof point);
    table->labels =
        jit_make_room(e->graph, table->labels, count, &table->label_capacity, sizeof(js_label));
    table->points[table->point_count++] = point;
    return table->labels[count] = js_asm_label(e->a);
}

js_label jit_exit_label(jit_emitter *e, const jit_node *node, js_guard_kind reason)
{
    bool is_off = e->graph->options.guards_off >> reason & 1 && node->op != JIT_EXIT;
    return is_off ? jit_node_end(e) : add_point(e, node, reason, false);
}

void jit_emit_forced_exit(jit_emitter *e, const jit_node *node)
{
    js_address counter = js_at(e->runtime, offsetof(js_runtime, guards_until_exit));
    js_asm_load(e->a, JS_ACCESS_32, e->temporary, counter);
    js_asm_integer(e->a, JS_INTEGER_SUBTRACT, JS_WIDTH_32, e->temporary, e->temporary,
                   js_immediate(1));
    js_asm_store(e->a, JS_ACCESS_32, counter, js_in(e->temporary));
    js_asm_branch(e->a, JS_IF_NOT_GREATER, JS_WIDTH_32, e->temporary, js_immediate(0),
                  add_point(e, node, node->reason, true));
}

/* ---- The whole ---- */

static void emit_jumps(jit_emitter *e)
{
    js_asm *a = e->a;
    js_label common = js_asm_label(a);
    js_asm_bind(a, common);
    js_asm_store(a, JS_ACCESS_64, jit_stub_word(e, 0), js_in(e->temporary));
    js_asm_store(a, JS_ACCESS_64, jit_stub_word(e, 1), js_immediate((int64_t)e->target->compiled));
    js_asm_store(a, JS_ACCESS_64, jit_stub_word(e, 2), js_in(e->frame));
    js_asm_address(a, e->temporary, jit_slot_address(0));
    js_asm_store(a, JS_ACCESS_64, jit_stub_word(e, 3), js_in(e->temporary));
    jit_call_keeping(e, true, (uintptr_t)jit_take_exit);
    js_asm_move(a, JS_WIDTH_64, js_this_machine.result, e->temporary);
    jit_emit_return(e);
    for (uint32_t i = 0; i < e->exits.point_count; i++) {
        js_asm_bind(a, e->exits.labels[i]);
        js_asm_constant(a, e->temporary, i);
        js_asm_jump(a, common);
    }
}

static void copy_part(char *block, uint32_t offset, const void *items, size_t size)
{
    if (size)
        memcpy(block + offset, items, size);
}

void jit_emit_exits(jit_emitter *e, jit_output *output)
{
    const jit_exit_table *table = &e->exits;
    if (table->point_count)
        emit_jumps(e);

    jit_exits header = {.frames = sizeof header};
    header.words = header.frames + e->graph->frame_count * (uint32_t)sizeof(jit_exit_frame);
    header.points = header.words + table->word_count * (uint32_t)sizeof *table->words;
    header.data = header.points + table->point_count * (uint32_t)sizeof *table->points;
    output->exit_bytes = header.data + table->data_count * sizeof *table->data;
    char *block = JIT_NEW(e->graph, char, output->exit_bytes);
    output->exits = memcpy(block, &header, sizeof header);

    jit_exit_frame *frames = (void *)(block + header.frames);
    for (const jit_frame *frame = e->graph->frames; frame; frame = frame->next)
        frames[frame->number] =
            (jit_exit_frame){.code = frame->code,
                             .start_bytes = frame->start_bytes,
                             .end_bytes = frame->end_bytes,
                             .argument_count = frame->argument_count,
                             .flags = frame->flags,
                             .return_offset = frame->return_offset,
                             .caller = frame->caller ? frame->caller->number : 0};
    copy_part(block, header.words, table->words, header.points - header.words);
    copy_part(block, header.points, table->points, header.data - header.points);
    copy_part(block, header.data, table->data, output->exit_bytes - header.data);
}
