/* Finds which vars a frame must clear on entry: those that some path reads before it writes them.
 * One forward sweep is exact, since going round a loop only adds to what is written. */
#include "bytecode/draft.h"

/* A set of the first vars. Any beyond them are always cleared. */
typedef uint64_t var_set;
enum { TRACKED_VARS = 64 };

typedef struct analysis {
    js_draft *draft;
    js_register first_var;
    uint32_t tracked_count;
    var_set unwritten, to_clear;
    var_set *unwritten_at; /* for each label */
} analysis;

static var_set set_of(const analysis *a, js_register r)
{
    return r - a->first_var < a->tracked_count ? (var_set)1 << (r - a->first_var) : 0;
}

/* Pairs of registers are always temporaries. */
static void follow(analysis *a, js_instruction *instruction)
{
    var_set read = 0, written = 0;
    const char *format = js_draft_format(instruction);
    for (unsigned i = 0; format[i]; i++) {
        uint32_t operand = instruction->operands[i];
        if (format[i] == 'r' || format[i] == 'm') {
            read |= set_of(a, operand);
        } else if (format[i] == 'w') {
            written |= set_of(a, operand);
        } else if (format[i] == 'v') {
            const uint32_t *list = &a->draft->lists.items[operand];
            for (uint32_t k = 1; k <= *list; k++)
                read |= set_of(a, list[k]);
        }
    }
    a->to_clear |= read & a->unwritten;
    js_label *targets = NULL;
    for (uint32_t k = js_targets_of(a->draft, instruction, &targets); k--;)
        a->unwritten_at[targets[k]] |= a->unwritten;
    a->unwritten_at[instruction->handler] |= a->unwritten;
    a->unwritten &= ~written;
    if (!js_opcode_falls_through(js_opcode_of(instruction->first_unit)))
        a->unwritten = 0;
}

static void rename_register(const analysis *a, const js_register *renamed, js_register *r)
{
    if (*r - a->first_var < a->draft->var_count)
        *r = renamed[*r - a->first_var];
}

static void rename_operands(const analysis *a, const js_register *renamed,
                            js_instruction *instruction)
{
    const char *format = js_draft_format(instruction);
    for (unsigned i = 0; format[i]; i++) {
        if (format[i] == 'r' || format[i] == 'm' || format[i] == 'w') {
            rename_register(a, renamed, &instruction->operands[i]);
        } else if (format[i] == 'v') {
            uint32_t *list = &a->draft->lists.items[instruction->operands[i]];
            for (uint32_t k = 1; k <= *list; k++)
                rename_register(a, renamed, &list[k]);
        }
    }
}

static void put_cleared_first(const analysis *a)
{
    js_draft *draft = a->draft;
    js_register *renamed = js_job_allocate(draft->job, draft->var_count, sizeof *renamed);
    js_register cleared = a->first_var, other = cleared + draft->unit.cleared_count;
    bool has_moved = false;
    for (uint32_t i = 0; i < draft->var_count; i++) {
        renamed[i] = i >= TRACKED_VARS || (a->to_clear >> i & 1) ? cleared++ : other++;
        has_moved |= renamed[i] != a->first_var + i;
    }
    for (uint32_t i = 0; has_moved && i < draft->code.count; i++)
        if (!js_is_label(&draft->code.items[i]))
            rename_operands(a, renamed, &draft->code.items[i]);
}

void js_order_variables(js_draft *draft)
{
    if (!draft->var_count)
        return;
    analysis a = {
        .draft = draft,
        .first_var = 1U + draft->unit.parameter_count,
        .tracked_count = JS_MIN(draft->var_count, TRACKED_VARS),
        .unwritten = ~(var_set)0,
        .unwritten_at = js_job_allocate(draft->job, draft->last_label + 1, sizeof(var_set)),
    };
    for (uint32_t i = 0; i < draft->code.count; i++) {
        js_instruction *instruction = &draft->code.items[i];
        if (js_is_label(instruction))
            a.unwritten |= a.unwritten_at[instruction->operands[0]];
        else
            follow(&a, instruction);
    }
    uint32_t untracked_count = draft->var_count - a.tracked_count;
    draft->unit.cleared_count =
        (uint16_t)((uint32_t)__builtin_popcountll(a.to_clear) + untracked_count);
    put_cleared_first(&a);
}
