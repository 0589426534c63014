/* Simplifies a draft's control flow in a few sweeps. Since only `loop` jumps backward, a backward
 * sweep knows where every jump ends up, and a forward one knows what can be reached. */
#include "bytecode/draft.h"

typedef struct label_facts {
    js_label destination;       /* the label that a jump here may as well name */
    const js_instruction *next; /* what follows this one */
    bool is_used;
} label_facts;

uint32_t js_targets_of(js_draft *draft, js_instruction *instruction, js_label **targets)
{
    js_job_check_halt(draft->job);
    if (instruction->first_unit == JS_OP_loop)
        return 0;
    const char *format = js_draft_format(instruction);
    for (unsigned i = 0; format[i]; i++) {
        if (format[i] == 'j') {
            *targets = &instruction->operands[i];
            return 1;
        }
        if (format[i] == 't') {
            uint32_t *list = &draft->lists.items[instruction->operands[i]];
            *targets = list + 1;
            return *list;
        }
    }
    return 0;
}

/* Whether a jump to this instruction is better replaced by a copy of it. */
static bool is_worth_copying(const js_instruction *instruction)
{
    return instruction->first_unit == JS_OP_return_value ||
           instruction->first_unit == JS_OP_return_undefined ||
           instruction->first_unit == JS_OP_loop;
}

static void thread_jumps(js_draft *draft, label_facts *labels)
{
    const js_instruction *next = NULL;
    for (uint32_t i = draft->code.count; i--;) {
        js_instruction *instruction = &draft->code.items[i];
        js_label label = instruction->operands[0];
        if (instruction->first_unit == JS_OP_LABEL) {
            if (next && (next->first_unit == JS_OP_LABEL || next->first_unit == JS_OP_jump))
                labels[label] = labels[next->operands[0]];
            else
                labels[label] = (label_facts){.destination = label};
        } else if (instruction->first_unit != JS_OP_LOOP_HEAD) {
            js_label *targets = NULL;
            for (uint32_t k = js_targets_of(draft, instruction, &targets); k--;)
                targets[k] = labels[targets[k]].destination;
        }
        next = instruction;
    }
}

static bool jumps_to(js_draft *draft, js_instruction *instruction, js_label label)
{
    js_label *target = NULL;
    return js_opcode_opposite(js_opcode_of(instruction->first_unit)) != JS_OPCODE_COUNT &&
           js_targets_of(draft, instruction, &target) && *target == label;
}

/* `label` is about to follow the `count` instructions that are kept. Returns their new count. */
static uint32_t shorten_before(js_draft *draft, uint32_t count, js_label label)
{
    js_instruction *last = &draft->code.items[count - 1];
    if (last->first_unit != JS_OP_jump)
        return count;
    if (last->operands[0] == label)
        return count - 1;
    if (count < 2 || !jumps_to(draft, last - 1, label))
        return count;
    js_label *target = NULL;
    js_targets_of(draft, last - 1, &target);
    *target = last->operands[0];
    last[-1].first_unit = (uint16_t)js_opcode_opposite(js_opcode_of(last[-1].first_unit));
    return count - 1;
}

static void mark_successors(js_draft *draft, js_instruction *instruction, label_facts *labels)
{
    js_label *targets = NULL;
    for (uint32_t k = js_targets_of(draft, instruction, &targets); k--;)
        labels[targets[k]].is_used = true;
    if (instruction->handler && js_opcode_can_throw(js_opcode_of(instruction->first_unit)))
        labels[instruction->handler].is_used = true;
}

static bool returns_a_copy(const js_instruction *instruction, const js_instruction *before)
{
    return instruction->first_unit == JS_OP_return_value && before->first_unit == JS_OP_move &&
           before->operands[1] == instruction->operands[0];
}

static void remove_needless(js_draft *draft, label_facts *labels)
{
    uint32_t kept = 0;
    bool is_reachable = true;
    for (uint32_t i = 0; i < draft->code.count; i++) {
        js_instruction *instruction = &draft->code.items[i];
        if (instruction->first_unit == JS_OP_LABEL) {
            if (!labels[instruction->operands[0]].is_used)
                continue;
            kept = shorten_before(draft, kept, instruction->operands[0]);
            is_reachable = true;
        } else if (!is_reachable) {
            continue;
        } else if (!js_is_label(instruction)) {
            if (kept && returns_a_copy(instruction, &draft->code.items[kept - 1]))
                instruction->operands[0] = draft->code.items[--kept].operands[0];
            mark_successors(draft, instruction, labels);
            is_reachable = js_opcode_falls_through(js_opcode_of(instruction->first_unit));
        }
        draft->code.items[kept++] = *instruction;
    }
    draft->code.count = kept;
}

/* Last, since a jump that could be removed is better than a copy. Returns whether it made one. */
static bool copy_exits(js_draft *draft, label_facts *labels)
{
    bool has_copied = false;
    for (uint32_t i = draft->code.count; i--;) {
        js_instruction *instruction = &draft->code.items[i];
        if (instruction->first_unit == JS_OP_LABEL) {
            labels[instruction->operands[0]].next = instruction + 1;
        } else if (instruction->first_unit == JS_OP_jump) {
            const js_instruction *next = labels[instruction->operands[0]].next;
            if (is_worth_copying(next)) {
                *instruction = *next;
                has_copied = true;
            }
        }
    }
    return has_copied;
}

void js_simplify_jumps(js_draft *draft)
{
    label_facts *labels = js_job_allocate(draft->job, draft->last_label + 1, sizeof *labels);
    thread_jumps(draft, labels);
    remove_needless(draft, labels);
    if (!copy_exits(draft, labels))
        return;
    for (js_label label = 0; label <= draft->last_label; label++)
        labels[label].is_used = false;
    remove_needless(draft, labels);
}
