/* The registers, the states that exits need, and what the stack of frames is told.
 *
 * The outermost frame always has the registers that are never written, and those that a handler may
 * read, which are stored as they are set. A throw finds the handler by the frame's `pc`, and the
 * interpreter goes on from there. An inlined frame gets a header only once something may look.
 */
#include "jit/build/builder.h"

static bool is_in_frame(const jit_activation *at, uint32_t number)
{
    return !at->caller &&
           (!jit_set_has(at->flow->written, number) || jit_set_has(at->flow->caught, number));
}

void jit_set_register(jit_builder *b, uint32_t number, jit_node *value)
{
    b->at->registers[number] = value;
    b->at->state = NULL;
    if (jit_set_has(b->at->flow->caught, number))
        jit_store_frame(b, jit_register_offset(number), value);
}

static uint32_t last_operand(const jit_activation *at)
{
    return at->pc[at->next_offset - at->offset - 1];
}

void jit_finish(jit_builder *b, jit_node *value)
{
    jit_set_register(b, last_operand(b->at), value);
}

/* ---- States ---- */

static void keep(jit_state *state, ptrdiff_t offset, jit_node *value)
{
    state->places[state->count] = (uint16_t)((state->frame->start_bytes + offset) / 8);
    state->values[state->count++] = value;
}

static ptrdiff_t argument_offset(const jit_call *call, uint32_t index)
{
    return ((ptrdiff_t)index - call->count) * 8;
}

static jit_state *new_state(jit_builder *b, uint32_t index, uint32_t skipped)
{
    const jit_activation *at = b->at;
    const jit_call *call = &at->call;
    const uint64_t *live = jit_live_at(at->flow, index);
    uint32_t kept_count = at->caller && at->code->unit->keeps_arguments ? call->count : 0;
    uint32_t capacity = kept_count + (at->caller ? 3 : 0);
    for (uint32_t i = 0; i < at->flow->set_words; i++)
        capacity += (uint32_t)__builtin_popcountll(live[i]);

    jit_state *state = JIT_NEW(b->graph, jit_state, 1);
    *state = (jit_state){.outer = at->caller_state,
                         .frame = at->frame,
                         .offset = at->flow->instructions[index].offset,
                         .values = JIT_NEW(b->graph, jit_node *, capacity),
                         .places = JIT_NEW(b->graph, uint16_t, capacity)};
    for (uint32_t i = 0; i < at->flow->set_words; i++)
        for (uint64_t left = live[i]; left; left &= left - 1) {
            uint32_t number = i * 64 + (uint32_t)__builtin_ctzll(left);
            if (number != skipped && at->registers[number] && !is_in_frame(at, number))
                keep(state, jit_register_offset(number), at->registers[number]);
        }
    if (!at->caller)
        return state;

    keep(state, offsetof(js_frame, callee), call->callee);
    if (call->new_target)
        keep(state, offsetof(js_frame, new_target), call->new_target);
    if (call->new_target && (!jit_set_has(live, 0) || !skipped))
        keep(state, jit_register_offset(0), call->receiver);
    for (uint32_t i = 0; i < kept_count; i++)
        keep(state, argument_offset(call, i), call->arguments[i]);
    return state;
}

jit_state *jit_state_here(jit_builder *b)
{
    if (!b->at->state)
        b->at->state = new_state(b, b->at->index, UINT32_MAX);
    return b->at->state;
}

jit_state *jit_state_after(jit_builder *b, bool has_result)
{
    return new_state(b, b->at->index + 1, has_result ? last_operand(b->at) : UINT32_MAX);
}

/* ---- The stack ---- */

static jit_place place_in(jit_builder *b, const jit_frame *frame, ptrdiff_t offset)
{
    return jit_word_at(b->graph->frame, (size_t)(frame->start_bytes + offset), JIT_FIELD_VOLATILE);
}

jit_node *jit_load_frame(jit_builder *b, js_access access, ptrdiff_t offset)
{
    jit_place place = place_in(b, b->at->frame, offset);
    place.access = access;
    return jit_load(b, place);
}

void jit_store_frame(jit_builder *b, ptrdiff_t offset, jit_node *value)
{
    jit_store_plain(b, place_in(b, b->at->frame, offset), value);
}

static void store_pc(jit_builder *b, const jit_frame *frame, uint32_t offset)
{
    jit_store_plain(b, place_in(b, frame, offsetof(js_frame, pc)),
                    jit_word(b->graph, js_hide(frame->code->unit->instructions + offset)));
}

void jit_store_pc(jit_builder *b, uint32_t offset)
{
    store_pc(b, b->at->frame, offset);
}

static void publish(jit_builder *b, const jit_activation *at)
{
    if (at->frame->depth <= b->path.published)
        return;
    publish(b, at->caller);
    store_pc(b, at->caller->frame, at->frame->return_offset);
    jit_emit(b, jit_new_unary(b->graph, JIT_PUBLISH, JIT_NONE, at->call.callee))->frame = at->frame;
    if (at->call.new_target)
        jit_store_plain(b, place_in(b, at->frame, offsetof(js_frame, new_target)),
                        at->call.new_target);
}

void jit_publish(jit_builder *b)
{
    publish(b, b->at);
    store_pc(b, b->at->frame, b->at->next_offset);
    b->path.published = b->at->frame->depth;
    b->path.may_be_deeper = false;
}

void jit_unpublish(jit_builder *b)
{
    const jit_frame *frame = b->at->frame;
    if (b->path.published < frame->depth && !b->path.may_be_deeper)
        return;
    do
        frame = frame->caller;
    while (frame->depth > b->path.published);

    jit_emit(b, jit_new_node(b->graph, JIT_RETRACT, JIT_NONE, 0))->frame = frame;
    b->path.published = frame->depth;
    b->path.may_be_deeper = false;
}
