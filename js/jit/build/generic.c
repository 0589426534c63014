/* Leaving work to C, and to the interpreter. */
#include "jit/build/builder.h"

jit_node *jit_call_helper(jit_builder *b, jit_helper helper, uint32_t count, jit_node **arguments)
{
    if (!helper.is_silent)
        jit_publish(b);
    jit_node *node = jit_new_node(b->graph, JIT_CALL_C, helper.result, count);
    for (uint32_t i = 0; i < count; i++)
        node->inputs[i] = arguments[i];
    node->bits = helper.function;
    node->effects = (uint8_t)helper.effects;
    node->field = (uint8_t)helper.writes;
    node->is_unpublished = helper.is_silent && helper.effects == JIT_COLLECTS;
    node->type &= (uint16_t)~JIT_IS_HOLE;
    if (helper.effects == JIT_ANY_EFFECT) {
        b->path.has_called = true;
        b->call_count++;
    }
    return jit_emit(b, node);
}

jit_node *jit_pc(jit_builder *b)
{
    return jit_word(b->graph, (uintptr_t)b->at->pc);
}

static void store_register(jit_builder *b, uint32_t number)
{
    const jit_activation *at = b->at;
    if (at->registers[number] && (at->caller || jit_set_has(at->flow->written, number)))
        jit_store_frame(b, jit_register_offset(number), at->registers[number]);
}

static void load_register(jit_builder *b, uint32_t number)
{
    b->at->registers[number] = jit_load_frame(b, JS_ACCESS_64, jit_register_offset(number));
    b->at->state = NULL;
}

/* Visits the registers that the operands with those letters name. */
static void each_register(jit_builder *b, const char *letters, void visit(jit_builder *, uint32_t))
{
    for (js_operand_reader reader = js_operands_of(b->at->pc); js_next_operand(&reader);) {
        if (!strchr(letters, reader.letter))
            continue;
        visit(b, reader.value);
        if (reader.letter <= 'Z')
            visit(b, reader.value + 1);
    }
}

static void store_kept_arguments(jit_builder *b)
{
    const jit_call *call = &b->at->call;
    if (b->at->caller && b->at->code->unit->keeps_arguments)
        for (uint32_t i = 0; i < call->count; i++)
            jit_store_frame(b, ((ptrdiff_t)i - call->count) * 8, call->arguments[i]);
}

/* Returns where its jump lies in the instruction, or 0. */
static unsigned find_jump(const uint16_t *pc)
{
    for (js_operand_reader reader = js_operands_of(pc); js_next_operand(&reader);)
        if (reader.letter == 'j')
            return (unsigned)(reader.at - pc) - js_operand_size('j');
    return 0;
}

void jit_build_generic(jit_builder *b)
{
    const jit_activation *at = b->at;
    js_opcode opcode = js_opcode_at(at->pc);
    jit_publish(b);
    /* A jump may lead where going on does, and then what was not written is loaded back. */
    unsigned jump_at = find_jump(at->pc);
    each_register(b, jump_at ? "rRmMw" : "rRmM", store_register);
    if (opcode == JS_OP_coerce_this)
        store_register(b, 0);
    store_kept_arguments(b);

    jit_helper step = JIT_SLOWLY(js_step, JIT_TAGGED);
    step.is_silent = true; /* all is published */
    jit_node *next = JIT_CALL_HELPER(b, step, jit_pc(b));
    if (!js_opcode_falls_through(opcode)) {
        jit_block *last = jit_end_path(b, jit_new_node(b->graph, JIT_TRAP, JIT_NONE, 0), 0);
        if (last && last->number)
            last->is_cold = true;
        return;
    }

    each_register(b, "mM", load_register);
    uintptr_t following = (uintptr_t)(at->code->unit->instructions + at->next_offset);
    if (jump_at)
        jit_jump_if(b, jit_not(jit_is_word(b, next, following)), jump_at);
    each_register(b, "wW", load_register);
    if (opcode == JS_OP_coerce_this)
        load_register(b, 0);
}

void jit_build_suspension(jit_builder *b)
{
    const jit_activation *at = b->at;
    for (uint32_t i = 0; i < at->code->unit->register_count; i++)
        if (jit_set_has(jit_live_at(at->flow, at->index), i))
            store_register(b, i);
    jit_store_pc(b, at->offset);
    jit_end_path(b, jit_new_unary(b->graph, JIT_RETURN, JIT_NONE, jit_word(b->graph, JS_HOLE)), 0);
}
