/* Checks a packed unit against the rules of opcodes.h, which the interpreter takes on trust. */
#include "bytecode/draft.h"

/* Only the first registers are checked for being read before they are written. */
enum { TRACKED_WORDS = 4, TRACKED_REGISTERS = TRACKED_WORDS * 64 };

typedef struct register_set {
    uint64_t words[TRACKED_WORDS];
} register_set;

typedef struct verifier {
    js_job *job;
    const js_unit *unit;
    const char *fault;
    uint32_t offset;
    register_set unwritten;
    register_set **unwritten_at; /* for each offset that is jumped to */
    bool *is_start;
} verifier;

static void require(verifier *v, bool condition, const char *fault)
{
    if (!condition && !v->fault)
        v->fault = fault;
}

static void merge(register_set *into, const register_set *from)
{
    for (unsigned i = 0; i < TRACKED_WORDS; i++)
        into->words[i] |= from->words[i];
}

static void read_register(verifier *v, uint32_t r)
{
    require(v, r < v->unit->register_count, "a register beyond the frame is read");
    require(v, r >= TRACKED_REGISTERS || !(v->unwritten.words[r / 64] >> r % 64 & 1),
            "a register is read before it is written");
}

static void write_register(verifier *v, uint32_t r)
{
    require(v, r < v->unit->register_count, "a register beyond the frame is written");
    if (r < TRACKED_REGISTERS)
        v->unwritten.words[r / 64] &= ~((uint64_t)1 << r % 64);
}

static void jump_to(verifier *v, uint32_t target, bool is_backward)
{
    require(v, target < v->unit->instruction_units && v->is_start[target],
            "a jump lands on no instruction");
    require(v, (target <= v->offset) == is_backward, "a jump goes the wrong way");
    if (v->fault || is_backward)
        return;
    if (!v->unwritten_at[target])
        v->unwritten_at[target] = js_job_allocate(v->job, 1, sizeof(register_set));
    merge(v->unwritten_at[target], &v->unwritten);
}

static bool accepts(js_opcode opcode, char letter, js_pool_kind kind)
{
    if (letter != 'k')
        return kind == (letter == 's' ? JS_POOL_PROPERTY_SITE : JS_POOL_GLOBAL_SITE);
    switch (opcode) {
    case JS_OP_load_constant:
        return kind <= JS_POOL_BIGINT;
    case JS_OP_make_object:
        return kind == JS_POOL_KEYS;
    case JS_OP_new_regexp:
        return kind == JS_POOL_REGEXP;
    case JS_OP_load_template:
        return kind == JS_POOL_TEMPLATE;
    case JS_OP_new_closure:
    case JS_OP_new_outer_closure:
        return kind == JS_POOL_FUNCTION;
    case JS_OP_new_mapped_arguments:
        return kind == JS_POOL_SLOTS;
    case JS_OP_direct_eval:
        return kind == JS_POOL_EVAL_SCOPE;
    default:
        return kind == JS_POOL_STRING;
    }
}

static void verify_operand(verifier *v, js_opcode opcode, char letter, uint32_t value)
{
    for (uint32_t i = 0; i < (strchr("RWM", letter) ? 2U : 1U); i++) {
        if (strchr("rmRM", letter))
            read_register(v, value + i);
        else if (strchr("wW", letter))
            write_register(v, value + i);
    }
    if (letter == 'j')
        jump_to(v, v->offset + value, opcode == JS_OP_loop);
    if (letter == 'c')
        require(v, value < v->unit->pool_words && !js_entry_at_word(v->unit, value),
                "a call site is not a word of its own");
    if (strchr("ksg", letter)) {
        const js_pool_entry *entry = js_entry_at_word(v->unit, value);
        require(v, entry && accepts(opcode, letter, entry->kind), "a constant is of a wrong kind");
    }
}

static void verify_instruction(verifier *v, const js_handler *handler)
{
    const uint16_t *instruction = v->unit->instructions + v->offset;
    js_opcode opcode = js_opcode_of(*instruction);
    if (handler && js_opcode_can_throw(opcode)) {
        jump_to(v, handler->target, false);
        require(v, v->fault || v->unit->instructions[handler->target] == JS_OP_catch_value,
                "a handler does not start by catching");
    }
    for (js_operand_reader operand = js_operands_of(instruction); js_next_operand(&operand);)
        verify_operand(v, opcode, operand.letter, operand.value);
}

static void verify_flow(verifier *v)
{
    const js_unit *unit = v->unit;
    const js_handler *handler = unit->handlers, *handlers_end = handler + unit->handler_count;
    bool falls_here = true;
    while (v->offset < unit->instruction_units) {
        const uint16_t *instruction = unit->instructions + v->offset;
        require(v, falls_here || v->unwritten_at[v->offset], "an instruction cannot be reached");
        require(v, !falls_here || *instruction != JS_OP_catch_value, "code runs into a handler");
        if (!falls_here)
            v->unwritten = (register_set){0};
        if (v->unwritten_at[v->offset])
            merge(&v->unwritten, v->unwritten_at[v->offset]);
        while (handler < handlers_end && handler->end <= v->offset)
            handler++;
        verify_instruction(v, handler < handlers_end && handler->start <= v->offset ? handler : 0);
        if (v->fault)
            return;
        falls_here = js_opcode_falls_through(js_opcode_of(*instruction));
        v->offset += js_instruction_size(instruction);
    }
    require(v, !falls_here && v->offset == unit->instruction_units, "code runs past its end");
}

const char *js_verify_unit(js_job *job, const js_unit *unit, uint32_t *offset)
{
    verifier v = {
        .job = job,
        .unit = unit,
        .unwritten_at = js_job_allocate(job, unit->instruction_units, sizeof(register_set *)),
        .is_start = js_job_allocate(job, unit->instruction_units, sizeof(bool)),
    };
    for (uint32_t at = 0; at < unit->instruction_units;
         at += js_instruction_size(unit->instructions + at))
        v.is_start[at] = true;
    memset(&v.unwritten, 0xff, sizeof v.unwritten);
    for (uint32_t r = 0; r <= (uint32_t)unit->parameter_count + unit->cleared_count; r++)
        write_register(&v, r);
    verify_flow(&v);
    *offset = v.offset;
    return v.fault;
}
