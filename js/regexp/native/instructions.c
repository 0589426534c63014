/* Each instruction, as machine.inc has it. */
#include "regexp/native/translator.h"
#include "regexp/tree.h"

typedef js_regexp_instruction instruction;

/* A run that ends at one unit is left to memchr once it is this long. */
enum { LONG_RUN = 16 };

static const js_regexp_step *step_of(const js_regexp_translator *t, const instruction *this)
{
    return &t->steps[this - t->code];
}

static js_label failure_of(const js_regexp_translator *t, const instruction *this)
{
    return step_of(t, this)->may_have_choices ? t->backtrack : t->next_start;
}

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

static void write_choice(js_regexp_translator *t, js_label resume, bool has_bound)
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

/* ---- Characters ---- */

/* How many units the instructions from here must consume before the first with another way on. */
static uint32_t room_needed(const js_regexp_translator *t, const instruction *this)
{
    enum { FARTHEST = 16 };
    uint32_t room = 0;
    for (const instruction *each = this; each < this + FARTHEST; each++) {
        if (each->opcode == JS_REGEXP_OP_TEXT)
            room += each->length;
        else if (each->opcode == JS_REGEXP_OP_UNIT || each->opcode == JS_REGEXP_OP_SET)
            room++;
        else if (each->opcode != JS_REGEXP_OP_SAVE && each->opcode != JS_REGEXP_OP_SAVE_FOR_GOOD)
            break;
        if (step_of(t, each + 1)->way_count > 1)
            break;
    }
    return room;
}

static void write_room_for(js_regexp_translator *t, const instruction *this, uint32_t count)
{
    if (t->known.room < count)
        js_regexp_write_need(t, room_needed(t, this), failure_of(t, this));
}

/* Whether the position is already known to show `letter`. */
static bool is_known(const js_regexp_translator *t, js_regexp_letter letter)
{
    js_regexp_filter symbols = t->known.symbols;
    for (uint32_t symbol; js_regexp_filter_take(&symbols, &symbol);)
        if (symbol >= JS_REGEXP_WIDE || (symbol | letter.case_bit) != letter.unit)
            return false;
    return true;
}

/* Compares `count` letters, which fill 1, 2 or 4 bytes, at once. */
static void write_letter_group(js_regexp_translator *t, const js_regexp_letter *letters,
                               uint32_t first, uint32_t count, js_label miss)
{
    uint32_t units = 0, case_bits = 0, bits = 8U << t->is_wide, mask = (1U << bits) - 1;
    for (uint32_t i = 0; i < count; i++) {
        js_regexp_letter letter = letters[first + i];
        if ((uint32_t)(letter.unit & ~letter.case_bit) > mask)
            js_asm_jump(t->a, miss);
        units |= (letter.unit & mask) << i * bits;
        case_bits |= (letter.case_bit & mask) << i * bits;
    }
    bits *= count;
    js_access access = bits == 8 ? JS_ACCESS_UINT8 : bits == 16 ? JS_ACCESS_UINT16 : JS_ACCESS_32;
    js_address place = unit_at(t, (int32_t)first);
    if (!case_bits) {
        js_asm_branch_on(t->a, JS_IF_NOT_EQUAL, access, place, js_immediate(units), miss);
        return;
    }
    js_asm_load(t->a, access, t->regs[UNIT], place);
    js_asm_integer(t->a, JS_INTEGER_OR, JS_WIDTH_32, t->regs[UNIT], t->regs[UNIT],
                   js_immediate(case_bits));
    branch(t, UNIT, JS_IF_NOT_EQUAL, js_immediate(units), miss);
}

static void write_letters(js_regexp_translator *t, const instruction *this,
                          const js_regexp_letter *letters, uint32_t length)
{
    write_room_for(t, this, length);
    for (uint32_t at = is_known(t, *letters), count = 4U >> t->is_wide; at < length; at += count) {
        while (count > length - at)
            count /= 2;
        write_letter_group(t, letters, at, count, failure_of(t, this));
    }
    js_regexp_write_advance(t, (int32_t)length);
}

static void write_consume(js_regexp_translator *t, const instruction *set, js_label miss)
{
    js_regexp_write_need(t, 1, miss);
    js_regexp_write_member(t, set, 0, miss);
    js_regexp_write_advance(t, 1);
}

static void write_set_backward(js_regexp_translator *t, const instruction *this)
{
    branch(t, AT, JS_IF_EQUAL, js_immediate(0), failure_of(t, this));
    js_regexp_write_advance(t, -1);
    if (t->is_wide && this->is_by_code_point)
        js_regexp_write_back_out_of_pair(t);
    add(t, BOUND, AT, 0);
    js_regexp_write_member(t, this, 0, failure_of(t, this));
    add(t, AT, BOUND, 0);
    new_join(t);
}

/* ---- Runs ---- */

/* Consumes `count` members, or jumps at the first that is missing. */
static void write_repeat(js_regexp_translator *t, const instruction *set, uint32_t count,
                         js_label miss)
{
    enum { MOST_UNROLLED = 4 };
    if (count <= MOST_UNROLLED) {
        while (count--)
            write_consume(t, set, miss);
        return;
    }
    js_asm_constant(t->a, t->regs[SPARE], count);
    js_label again = new_join(t);
    write_consume(t, set, miss);
    add(t, SPARE, SPARE, -1);
    branch(t, SPARE, JS_IF_NOT_EQUAL, js_immediate(0), again);
}

static void write_span(js_regexp_translator *t, const instruction *this)
{
    write_repeat(t, this, this->min, failure_of(t, this));
    if (this->opcode == JS_REGEXP_OP_GREEDY)
        add(t, BOUND, AT, 0);
    if (this->min == this->max)
        return;

    js_label end = js_asm_label(t->a);
    js_regexp_scan scan = t->is_wide ? JS_REGEXP_SCAN_TABLE : this->scan;
    if (this->max != JS_REGEXP_UNBOUNDED) {
        write_repeat(t, this, this->max - this->min, end);
    } else if (scan == JS_REGEXP_SCAN_ALL) {
        add(t, AT, LENGTH, 0);
    } else if (scan == JS_REGEXP_SCAN_UNTIL) {
        write_repeat(t, this, LONG_RUN, end);
        js_regexp_write_call_on(t, JS_REGEXP_FIND_STOP, this->stop);
    } else {
        js_label again = js_asm_label(t->a);
        js_regexp_write_need(t, 1, end);
        js_regexp_join_with_room(t, again, 1);
        write_consume(t, this, end);
        branch(t, AT, JS_IF_BELOW, in(t, LENGTH), again);
    }
    js_regexp_join(t, end);
}

static void write_retreat(js_regexp_translator *t, const instruction *this)
{
    js_label back = js_asm_label(t->a), check = js_asm_label(t->a), done = js_asm_label(t->a);
    js_regexp_filter follow = js_regexp_filter_of_test(t, this->test);
    branch(t, AT, JS_IF_BELOW, in(t, LENGTH), check);
    if (js_regexp_filter_has(&follow, JS_REGEXP_END))
        js_asm_jump(t->a, done);
    js_regexp_join(t, back);
    branch(t, AT, JS_IF_NOT_ABOVE, in(t, BOUND), failure_of(t, this));
    add(t, AT, AT, -1);
    js_regexp_join_with_room(t, check, 1);
    js_regexp_write_test(t, this->test, false, back);
    if (t->is_wide && this[-1].is_by_code_point)
        js_regexp_write_if_in_pair(t, back);
    if (js_regexp_filter_has(&follow, JS_REGEXP_END))
        js_regexp_join(t, done);
    if (step_of(t, this + 1)->is_sure)
        return;

    js_label is_shortest = js_asm_label(t->a);
    branch(t, AT, JS_IF_EQUAL, in(t, BOUND), is_shortest);
    write_choice(t, back, true);
    js_asm_bind(t->a, is_shortest);
}

static void write_advance(js_regexp_translator *t, const instruction *this)
{
    const instruction *set = this - 1;
    bool is_bounded = set->max < JS_REGEXP_MAX_NATIVE_LENGTH;
    js_label check = js_asm_label(t->a);
    if (is_bounded)
        js_asm_constant(t->a, t->regs[BOUND], set->max);
    js_asm_jump(t->a, check);
    js_label forward = new_join(t);
    if (is_bounded) {
        branch(t, BOUND, JS_IF_EQUAL, js_immediate(0), failure_of(t, this));
        add(t, BOUND, BOUND, -1);
    }
    write_consume(t, set, failure_of(t, this));
    js_regexp_join(t, check);
    js_regexp_write_test(t, this->test, false, forward);
    if (!step_of(t, this + 1)->is_sure)
        write_choice(t, forward, is_bounded);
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
        write_choice(t, label_at(t, this, this->retry), false);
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
    write_choice(t, failure, false);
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
        write_letters(t, this, &(js_regexp_letter){this->unit, 0}, 1);
        break;
    case JS_REGEXP_OP_TEXT:
        write_letters(t, this, js_regexp_data_at(t->image, this->data), this->length);
        break;
    case JS_REGEXP_OP_SET:
        write_room_for(t, this, 1);
        write_consume(t, this, failure);
        break;
    case JS_REGEXP_OP_SET_BACKWARD:
        write_set_backward(t, this);
        break;
    case JS_REGEXP_OP_BACKREFERENCE:
        js_regexp_write_call_on(t, JS_REGEXP_MATCH_AGAIN, (uint32_t)(this - t->code));
        branch(t, UNIT, JS_IF_EQUAL, js_immediate(0), failure);
        new_join(t);
        break;
    case JS_REGEXP_OP_SPAN:
    case JS_REGEXP_OP_GREEDY:
        write_span(t, this);
        break;
    case JS_REGEXP_OP_RETREAT:
        write_retreat(t, this);
        break;
    case JS_REGEXP_OP_LAZY:
        break;
    case JS_REGEXP_OP_ADVANCE:
        write_advance(t, this);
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
