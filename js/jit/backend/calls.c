/* Calls of C and of JavaScript, and the frames that go with them. */
#include "jit/backend/emitter.h"

void jit_call_keeping(jit_emitter *e, bool keeps_floats, uintptr_t function)
{
    if (!e->keeping[keeps_floats])
        e->keeping[keeps_floats] = js_asm_label(e->a);
    js_asm_constant(e->a, e->temporary, function);
    js_asm_call_label(e->a, e->keeping[keeps_floats]);
}

static void store_input(jit_emitter *e, js_address to, const jit_node *node, uint32_t index)
{
    jit_store_value(e, to, node->inputs[index], jit_input(e, node, index));
}

void jit_call_with_inputs(jit_emitter *e, const jit_node *node, uint32_t count, uintptr_t function)
{
    for (uint32_t i = 0; i < count; i++)
        store_input(e, jit_stub_word(e, i), node, i);
    jit_call_keeping(e, jit_placed_in(e, node)->has_live_floats, function);
}

#define PLACE(e, member) js_at((e)->runtime, offsetof(js_runtime, allocating_at.member))

void jit_begin_allocating(jit_emitter *e, const jit_node *node)
{
    _Static_assert(offsetof(js_compiled_place, offset) == offsetof(js_compiled_place, inlined) + 2,
                   "one store sets both");
    js_asm_store(e->a, JS_ACCESS_64, PLACE(e, frame), js_in(e->frame));
    js_asm_store(e->a, JS_ACCESS_64, PLACE(e, compiled),
                 js_immediate((int64_t)e->target->compiled));
    js_asm_store(e->a, JS_ACCESS_32, PLACE(e, inlined),
                 js_immediate((int32_t)(node->origin << 16 | node->frame->number)));
}

void jit_end_allocating(jit_emitter *e)
{
    js_asm_store(e->a, JS_ACCESS_64, PLACE(e, frame), js_immediate(0));
}

static void take_result(jit_emitter *e, const jit_node *node, js_reg from)
{
    if (node->rep)
        js_asm_move(e->a, node->rep == JIT_INT ? JS_WIDTH_32 : JS_WIDTH_64, jit_result(e, node),
                    from);
}

static void call_c(jit_emitter *e, const jit_node *node)
{
    const js_machine *machine = &js_this_machine;
    if (!jit_clobbers(node)) {
        jit_call_with_inputs(e, node, node->input_count, node->bits);
        take_result(e, node, e->temporary);
        return;
    }
    bool is_floating = node->rep == JIT_DOUBLE;
    jit_move moves[JS_COUNT_OF(machine->arguments)];
    uint32_t count = 0;
    for (; count < node->input_count; count++)
        moves[count] = jit_plan_move(
            e, is_floating ? machine->float_arguments[count] : machine->arguments[count + 1],
            node->inputs[count], jit_input(e, node, count));
    if (!is_floating)
        moves[count++] = jit_plan_move(e, machine->arguments[0], e->graph->runtime, e->runtime);
    jit_emit_moves(e, moves, count);
    js_asm_call(e->a, js_immediate((int64_t)node->bits));
    take_result(e, node, is_floating ? machine->float_result : machine->result);
}

static void call_allocator(jit_emitter *e, const jit_node *node)
{
    jit_begin_allocating(e, node);
    call_c(e, node);
    jit_end_allocating(e);
}

/* ---- Frames ---- */

static void write_room(jit_emitter *e, const jit_detour *detour)
{
    js_asm_store(e->a, JS_ACCESS_64, jit_stub_word(e, 0), js_in(e->temporary));
    jit_call_keeping(e, jit_placed_in(e, detour->node)->has_live_floats, (uintptr_t)js_make_room);
    js_asm_jump(e->a, detour->back);
}

static void require_room(jit_emitter *e, const jit_node *node, uint32_t end_bytes)
{
    js_label back = js_asm_label(e->a);
    js_asm_address(e->a, e->temporary, js_at(e->frame, end_bytes));
    js_asm_branch_on(e->a, JS_IF_BELOW, JS_ACCESS_64,
                     js_at(e->runtime, offsetof(js_runtime, frame_limit)), js_in(e->temporary),
                     jit_put_off(e, node, write_room, back, 0));
    js_asm_bind(e->a, back);
}

typedef struct header {
    uint32_t start_bytes;
    const jit_frame *caller;
    uint64_t count_and_flags;
    uintptr_t code; /* or 0 */
} header;

static js_address in_frame(const jit_emitter *e, const header *h, size_t offset)
{
    return js_at(e->frame, (ptrdiff_t)(h->start_bytes + offset));
}

static void write_header(jit_emitter *e, const jit_node *node, const header *h)
{
    js_asm *a = e->a;
    js_asm_address(a, e->temporary, js_at_index(e->frame, e->int_tag, 0, h->caller->start_bytes));
    js_asm_store(a, JS_ACCESS_64, in_frame(e, h, offsetof(js_frame, caller)), js_in(e->temporary));
    js_asm_store(a, JS_ACCESS_64, in_frame(e, h, offsetof(js_frame, count_and_flags)),
                 js_immediate((int64_t)h->count_and_flags));
    if (h->code)
        js_asm_store(a, JS_ACCESS_64, in_frame(e, h, offsetof(js_frame, code)),
                     js_immediate((int64_t)h->code));
    store_input(e, in_frame(e, h, offsetof(js_frame, callee)), node, JIT_CALLEE);
}

static void make_innermost(jit_emitter *e, const jit_frame *frame)
{
    js_reg address = frame->start_bytes ? e->temporary : e->frame;
    if (frame->start_bytes)
        js_asm_address(e->a, address, js_at(e->frame, frame->start_bytes));
    js_asm_store(e->a, JS_ACCESS_64, js_at(e->runtime, offsetof(js_runtime, frame)),
                 js_in(address));
}

static void publish(jit_emitter *e, const jit_node *node)
{
    const jit_frame *frame = node->frame;
    require_room(e, node, frame->end_bytes);
    write_header(e, node,
                 &(header){frame->start_bytes, frame->caller,
                           js_count_and_flags(frame->argument_count, frame->flags),
                           (uintptr_t)frame->code});
    make_innermost(e, frame);
}

static void call_function(jit_emitter *e, const jit_node *node)
{
    js_asm *a = e->a;
    bool constructs = node->inputs[JIT_NEW_TARGET];
    uint32_t count = (uint32_t)node->offset;
    const header h = {node->frame->next_bytes, node->frame,
                      js_count_and_flags(count, constructs ? JS_FRAME_CONSTRUCTS : 0), node->bits};
    require_room(e, node, h.start_bytes + node->footprint_bytes + count * 8);
    write_header(e, node, &h);
    if (constructs)
        store_input(e, in_frame(e, &h, offsetof(js_frame, new_target)), node, JIT_NEW_TARGET);
    for (uint32_t i = JIT_THIS; i < node->input_count; i++)
        store_input(
            e, in_frame(e, &h, offsetof(js_frame, registers) + (i - JIT_THIS) * sizeof(js_value)),
            node, i);

    js_asm_address(a, e->frame, js_at(e->frame, h.start_bytes));
    if (h.code) {
        js_asm_constant(a, e->temporary, h.code);
        js_asm_load(a, JS_ACCESS_64, e->temporary,
                    js_at(e->temporary, offsetof(js_code, machine_entry)));
        js_asm_call(a, js_in(e->temporary));
    } else {
        js_asm_call(
            a, js_immediate(
                   (int64_t)e->target->stubs.at[constructs ? JIT_STUB_CALL_OTHER : JIT_STUB_CALL]));
    }
    js_asm_address(a, e->frame, js_at(e->frame, -(ptrdiff_t)h.start_bytes));
    make_innermost(e, node->frame);
    take_result(e, node, js_this_machine.result);
}

void jit_emit_call(jit_emitter *e, const jit_node *node)
{
    if (node->op == JIT_PUBLISH)
        publish(e, node);
    else if (node->op == JIT_RETRACT)
        make_innermost(e, node->frame);
    else if (node->op == JIT_CALL_C && node->is_unpublished)
        call_allocator(e, node);
    else if (node->op == JIT_CALL_C)
        call_c(e, node);
    else
        call_function(e, node);
}
