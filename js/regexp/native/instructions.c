/* Each instruction, as machine.inc has it. Those that consume are in characters.c. */
#include "regexp/native/translator.h"

typedef js_regexp_instruction instruction;

static js_label label_at(const js_regexp_translator *t, const instruction *this, uint32_t offset)
{
    return offset == JS_REGEXP_AT_FAIL ? failure_of(t, this) : t->steps[index_at(offset)].label;
}

static bool is_next(const js_regexp_translator *t, const instruction *this, uint32_t offset)
{
    return t->code + index_at(offset) == this + 1;
}

/* Returns whether the code goes on into that of the next instruction. */
static bool write_go_to(js_regexp_translator *t, const instruction *this, uint32_t offset)
{
    if (!is_next(t, this, offset))
        js_asm_jump(t->a, label_at(t, this, offset));
    return is_next(t, this, offset);
}

/* ---- The stack ---- */

static void write_growth(js_regexp_translator *t, const js_regexp_aside *aside)
{
    js_regexp_write_call(t, JS_REGEXP_GROW_STACK);
    branch(t, UNIT, JS_IF_NOT_EQUAL, js_immediate(0), aside->back);
    js_asm_jump(t->a, t->overflowed);
}

/* The frame on top has been filled. There is always room for one more. */
static void write_push(js_regexp_translator *t)
{
    add(t, TOP, TOP, sizeof(js_regexp_frame));
    if (!t->may_fill_stack)
        return;
    js_label back = js_asm_label(t->a);
    js_asm_branch_on(t->a, JS_IF_EQUAL, JS_ACCESS_64, LOCAL(machine.frames_end), in(t, TOP),
                     js_regexp_put_aside(t, (js_regexp_aside){write_growth, .back = back}));
    js_asm_bind(t->a, back);
    t->known.is_loaded = false;
}

void js_regexp_write_choice(js_regexp_translator *t, js_label resume, bool has_bound)
{
    js_asm_label_address(t->a, t->regs[SPARE], resume);
    js_asm_store(t->a, JS_ACCESS_64, ON_TOP(t, resume), in(t, SPARE));
    js_asm_store(t->a, JS_ACCESS_32, ON_TOP(t, position), in(t, AT));
    if (has_bound)
        js_asm_store(t->a, JS_ACCESS_32, ON_TOP(t, bound), in(t, BOUND));
    write_push(t);
}

static void write_store(js_regexp_translator *t, const instruction *this, uint32_t slot,
                        js_operand value)
{
    if (step_of(t, this)->may_have_choices && !step_of(t, this)->is_sure) {
        js_asm_load(t->a, JS_ACCESS_32, t->regs[SPARE], register_at(slot));
        js_asm_store(t->a, JS_ACCESS_64, ON_TOP(t, resume), js_immediate(0));
        js_asm_store(t->a, JS_ACCESS_32, ON_TOP(t, slot), js_immediate(slot));
        js_asm_store(t->a, JS_ACCESS_32, ON_TOP(t, value), in(t, SPARE));
        write_push(t);
    }
    js_asm_store(t->a, JS_ACCESS_32, register_at(slot), value);
}

/* ---- Choices ---- */

static bool write_fork(js_regexp_translator *t, const instruction *this)
{
    bool pushes = this->opcode == JS_REGEXP_OP_FORK && !t->steps[index_at(this->target)].is_sure;
    if (!pushes && !is_next(t, this, this->target)) {
        js_regexp_write_test(t, this->test, true, label_at(t, this, this->target));
        return write_go_to(t, this, this->miss);
    }
    js_regexp_write_test(t, this->test, false, label_at(t, this, this->miss));
    if (pushes) {
        js_label has_no_choice = js_asm_label(t->a);
        js_regexp_knowledge known = t->known;
        js_regexp_write_test(t, this->other, false, has_no_choice);
        js_regexp_write_choice(t, label_at(t, this, this->retry), false);
        js_asm_bind(t->a, has_no_choice);
        t->known = known;
        t->known.is_loaded = false;
    }
    return write_go_to(t, this, this->target);
}

/* The table covers the Latin-1 units from the first to the last that differ from the highest. */
static void write_switch(js_regexp_translator *t, const instruction *this)
{
    const uint32_t *entries = js_regexp_data_at(t->image, this->data);
    uint32_t first = 0, end = JS_REGEXP_WIDE, usual = entries[UINT8_MAX];
    while (end > 1 && entries[end - 1] == usual)
        end--;
    while (first < end - 1 && entries[first] == usual)
        first++;
    js_label targets[JS_REGEXP_WIDE];
    for (uint32_t unit = first; unit < end; unit++)
        targets[unit - first] = label_at(t, this, entries[unit]);

    js_regexp_write_need(t, 1, label_at(t, this, entries[JS_REGEXP_END]));
    js_regexp_write_load(t);
    if (t->is_wide)
        branch(t, UNIT, JS_IF_ABOVE, js_immediate(UINT8_MAX),
               label_at(t, this, entries[JS_REGEXP_WIDE]));
    add(t, SPARE, UNIT, -(int64_t)first);
    branch(t, SPARE, JS_IF_NOT_BELOW, js_immediate(end - first), label_at(t, this, usual));
    js_asm_jump_table(t->a, t->regs[SPARE], targets, end - first);
}

/* ---- Registers ---- */

static void branch_on_register(js_regexp_translator *t, uint32_t slot, js_condition condition,
                               js_operand right, js_label target)
{
    js_asm_branch_on(t->a, condition, JS_ACCESS_32, register_at(slot), right, target);
}

static void write_clear(js_regexp_translator *t, const instruction *this)
{
    for (uint32_t slot = this->slot; slot < this->slot + this->length; slot++) {
        js_label is_unset = js_asm_label(t->a);
        branch_on_register(t, slot, JS_IF_LESS, js_immediate(0), is_unset);
        write_store(t, this, slot, js_immediate(-1));
        js_asm_bind(t->a, is_unset);
    }
}

static void write_count_next(js_regexp_translator *t, const instruction *this)
{
    js_asm_load(t->a, JS_ACCESS_32, t->regs[BOUND], register_at(this->slot));
    if (this->needs_progress) {
        js_label is_required = js_asm_label(t->a);
        branch(t, BOUND, JS_IF_BELOW, js_immediate(this->min), is_required);
        branch_on_register(t, this->slot + 1, JS_IF_EQUAL, in(t, AT), failure_of(t, this));
        js_asm_bind(t->a, is_required);
    }
    add(t, BOUND, BOUND, 1);
    write_store(t, this, this->slot, in(t, BOUND));
}

/* ---- Assertions. A lookaround's register holds the stack's depth in bytes. ---- */

static void write_look(js_regexp_translator *t, const instruction *this)
{
    js_label failure = label_at(t, this, this->target);
    js_regexp_write_test(t, this->test, false, failure);
    js_asm_load(t->a, JS_ACCESS_64, t->regs[SPARE], LOCAL(machine.frames));
    js_asm_integer(t->a, JS_INTEGER_SUBTRACT, JS_WIDTH_32, t->regs[BOUND], t->regs[TOP],
                   in(t, SPARE));
    js_asm_store(t->a, JS_ACCESS_32, register_at(this->slot), in(t, BOUND));
    js_regexp_write_choice(t, failure, false);
}

static void write_find_look(js_regexp_translator *t, const instruction *this, role to)
{
    js_asm_load(t->a, JS_ACCESS_64, t->regs[to], LOCAL(machine.frames));
    js_asm_load(t->a, JS_ACCESS_32, t->regs[UNIT], register_at(this->slot));
    compute(t, JS_INTEGER_ADD, to, in(t, UNIT));
}

static void write_look_accept(js_regexp_translator *t, const instruction *this)
{
    role look = this->keeps_captures ? SPARE : TOP;
    write_find_look(t, this, look);
    js_asm_load(t->a, JS_ACCESS_32, t->regs[AT],
                js_at(t->regs[look], offsetof(js_regexp_frame, position)));
    if (this->keeps_captures)
        js_regexp_write_call(t, JS_REGEXP_DROP_CHOICES);
    js_regexp_write_interrupt_check(t);
    new_join(t);
}

static void write_look_reject(js_regexp_translator *t, const instruction *this)
{
    write_find_look(t, this, BOUND);
    js_label again = new_join(t);
    branch(t, TOP, JS_IF_EQUAL, in(t, BOUND), t->backtrack);
    add(t, TOP, TOP, -(int64_t)sizeof(js_regexp_frame));
    js_asm_branch_on(t->a, JS_IF_NOT_EQUAL, JS_ACCESS_64, ON_TOP(t, resume), js_immediate(0),
                     again);
    js_regexp_write_undo(t);
    js_asm_jump(t->a, again);
}

static void write_line_edge(js_regexp_translator *t, const instruction *this, bool is_start)
{
    js_label holds = js_asm_label(t->a);
    branch(t, AT, JS_IF_EQUAL, is_start ? js_immediate(0) : in(t, LENGTH), holds);
    js_regexp_write_if_at_line_end(t, is_start ? -1 : 0, holds);
    js_asm_jump(t->a, failure_of(t, this));
    js_asm_bind(t->a, holds);
}

/* Goes to one label or the other, according to whether a word goes on from the position. */
static void write_word_ahead(js_regexp_translator *t, const instruction *this,
                             js_regexp_knowledge known, js_label word, js_label other)
{
    t->known = known;
    js_regexp_write_need(t, 1, other);
    js_regexp_write_member(t, this, 0, other);
    js_asm_jump(t->a, word);
}

static void write_boundary(js_regexp_translator *t, const instruction *this)
{
    js_label holds = js_asm_label(t->a), after_other = js_asm_label(t->a);
    js_label differs = this->is_negated ? failure_of(t, this) : holds;
    js_label agrees = this->is_negated ? holds : failure_of(t, this);
    t->known.is_loaded = false;
    js_regexp_knowledge known = t->known;
    branch(t, AT, JS_IF_EQUAL, js_immediate(0), after_other);
    js_regexp_write_member(t, this, -1, after_other);
    write_word_ahead(t, this, known, agrees, differs);
    js_asm_bind(t->a, after_other);
    write_word_ahead(t, this, known, differs, agrees);
    js_asm_bind(t->a, holds);
    t->known = known;
}

/* ---- The whole ---- */

/* Returns whether the code goes on into that of the next instruction. */
static bool write_instruction(js_regexp_translator *t, const instruction *this)
{
    js_label failure = failure_of(t, this);
    switch ((js_regexp_opcode)this->opcode) {
    case JS_REGEXP_OP_FAIL:
    case JS_REGEXP_OP_NEXT_START:
        JS_UNREACHABLE();
    case JS_REGEXP_OP_MATCH:
        if (this != t->code + t->count - 1)
            js_asm_jump(t->a, t->matched);
        return false;
    case JS_REGEXP_OP_UNIT:
    case JS_REGEXP_OP_TEXT:
    case JS_REGEXP_OP_SET:
    case JS_REGEXP_OP_SET_BACKWARD:
    case JS_REGEXP_OP_BACKREFERENCE:
    case JS_REGEXP_OP_SPAN:
    case JS_REGEXP_OP_GREEDY:
    case JS_REGEXP_OP_RETREAT:
    case JS_REGEXP_OP_LAZY:
    case JS_REGEXP_OP_ADVANCE:
        js_regexp_write_consumer(t, this);
        break;
    case JS_REGEXP_OP_JUMP:
        return write_go_to(t, this, this->target);
    case JS_REGEXP_OP_BRANCH:
    case JS_REGEXP_OP_FORK:
        return write_fork(t, this);
    case JS_REGEXP_OP_SWITCH:
        write_switch(t, this);
        return false;
    case JS_REGEXP_OP_SAVE:
        write_store(t, this, this->slot, in(t, AT));
        break;
    case JS_REGEXP_OP_SAVE_FOR_GOOD:
        js_asm_store(t->a, JS_ACCESS_32, register_at(this->slot), in(t, AT));
        break;
    case JS_REGEXP_OP_CLEAR:
        write_clear(t, this);
        break;
    case JS_REGEXP_OP_PROGRESS:
        branch_on_register(t, this->slot, JS_IF_EQUAL, in(t, AT), failure);
        break;
    case JS_REGEXP_OP_COUNT_FIRST:
        write_store(t, this, this->slot, js_immediate(0));
        return write_go_to(t, this, this->target);
    case JS_REGEXP_OP_COUNT_NEXT:
        write_count_next(t, this);
        break;
    case JS_REGEXP_OP_COUNT_TEST:
        branch_on_register(t, this->slot, JS_IF_BELOW, js_immediate(this->min),
                           label_at(t, this, this->target));
        branch_on_register(t, this->slot, JS_IF_NOT_BELOW, js_immediate(this->max),
                           step_of(t, this + 2)->label);
        break;
    case JS_REGEXP_OP_LOOK:
        write_look(t, this);
        break;
    case JS_REGEXP_OP_LOOK_ACCEPT:
        write_look_accept(t, this);
        break;
    case JS_REGEXP_OP_LOOK_REJECT:
        write_look_reject(t, this);
        return false;
    case JS_REGEXP_OP_START:
        branch(t, AT, JS_IF_NOT_EQUAL, js_immediate(0), failure);
        break;
    case JS_REGEXP_OP_END:
        branch(t, AT, JS_IF_BELOW, in(t, LENGTH), failure);
        break;
    case JS_REGEXP_OP_LINE_START:
    case JS_REGEXP_OP_LINE_END:
        write_line_edge(t, this, this->opcode == JS_REGEXP_OP_LINE_START);
        break;
    case JS_REGEXP_OP_BOUNDARY:
        write_boundary(t, this);
        break;
    }
    return true;
}

/* The last is a MATCH, which goes on into `matched`. */
void js_regexp_write_instructions(js_regexp_translator *t)
{
    bool goes_on = true;
    for (uint32_t i = JS_REGEXP_AT_ENTRY; i < t->count; i++) {
        const js_regexp_step *step = &t->steps[i];
        if (!goes_on || step->way_count > 1)
            js_regexp_join(t, step->label);
        else
            js_asm_bind(t->a, step->label);
        if (step->is_loop_head)
            js_regexp_write_interrupt_check(t);
        goes_on = write_instruction(t, &t->code[i]);
    }
}
