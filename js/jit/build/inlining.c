/* Building a callee in its caller's place. Sizes are in units of bytecode. */
#include "jit/build/builder.h"
#include "runtime/compiled.h"

enum {
    SMALL_UNITS = 72, /* costs about as much as the call */
    LARGEST_UNITS = 700,
    BUDGET_UNITS = 2400,
    SMALL_BUDGET_UNITS = 8000,
    DEEPEST = 8
};

/* Whether it has been hot, or has used up about an eighth of the calls that would make it so. */
static bool is_called_often(const jit_builder *b, const js_code *code)
{
    return code->compiled || code->discard_count ||
           code->call_budget < js_call_budget(b->rt, code) / 8 * 7 + 3;
}

bool jit_should_inline(const jit_builder *b, const js_code *code)
{
    const js_unit *unit = code->unit;
    if (b->graph->options.passes_off >> JS_PASS_INLINING & 1 || !b->path.block ||
        js_needs_the_loop(code) || code->routine.realm != jit_realm(b) ||
        b->at->frame->depth == DEEPEST || js_stack_is_past(b->rt->c_stack_limit))
        return false;

    uint32_t recursions = 0, size = unit->instruction_units;
    for (const jit_activation *at = b->at; at; at = at->caller)
        recursions += at->code == code;
    if (size <= SMALL_UNITS)
        return recursions < 2 && b->inlined_units < SMALL_BUDGET_UNITS;
    uint32_t budget = b->at->loop_depth ? BUDGET_UNITS : BUDGET_UNITS / 2;
    return !recursions && size <= LARGEST_UNITS && b->inlined_units + size <= budget &&
           is_called_often(b, code);
}

static jit_frame *new_frame(jit_builder *b, const js_code *code, const jit_call *call)
{
    jit_frame *caller = b->at->frame, *frame = JIT_NEW(b->graph, jit_frame, 1);
    uint32_t kept_count = code->unit->keeps_arguments ? call->count : 0;
    *frame = (jit_frame){.caller = caller,
                         .start_bytes = caller->next_bytes + kept_count * 8,
                         .argument_count = call->count,
                         .flags = call->new_target ? JS_FRAME_CONSTRUCTS
                                  : call->discards ? JS_FRAME_DISCARDS
                                                   : 0,
                         .return_offset = b->at->next_offset,
                         .depth = (uint16_t)(caller->depth + 1)};
    return frame;
}

jit_node *jit_inline(jit_builder *b, js_code *code, jit_call call)
{
    jit_activation *caller = b->at, *at = jit_new_activation(b, code, new_frame(b, code, &call));
    b->inlined_units += code->unit->instruction_units;
    at->call = call;
    at->anchor = b->path.anchor;
    at->caller_state = jit_state_after(b, !call.discards);
    at->loop_depth = caller->loop_depth;
    at->registers[0] = call.receiver;
    for (uint32_t i = 1; i < code->unit->register_count; i++)
        at->registers[i] = i <= JS_MIN(call.count, code->parameter_count) ? call.arguments[i - 1]
                                                                          : jit_undefined(b);

    jit_walk(b, at, 0);
    b->at = caller;
    return jit_meet(b, &at->returns);
}
