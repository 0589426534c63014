/* The instructions that consume characters, singly or in runs. */
#include "regexp/native/translator.h"
#include "regexp/tree.h"

typedef js_regexp_instruction instruction;

/* A run that ends at one unit is left to memchr once it is this long. */
enum { LONG_RUN = 16 };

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
    js_regexp_write_choice(t, back, true);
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
        js_regexp_write_choice(t, forward, is_bounded);
}

void js_regexp_write_consumer(js_regexp_translator *t, const instruction *this)
{
    switch (this->opcode) {
    case JS_REGEXP_OP_UNIT:
        write_letters(t, this, &(js_regexp_letter){this->unit, 0}, 1);
        break;
    case JS_REGEXP_OP_TEXT:
        write_letters(t, this, js_regexp_data_at(t->image, this->data), this->length);
        break;
    case JS_REGEXP_OP_SET:
        write_room_for(t, this, 1);
        write_consume(t, this, failure_of(t, this));
        break;
    case JS_REGEXP_OP_SET_BACKWARD:
        write_set_backward(t, this);
        break;
    case JS_REGEXP_OP_BACKREFERENCE:
        js_regexp_write_call_on(t, JS_REGEXP_MATCH_AGAIN, (uint32_t)(this - t->code));
        branch(t, UNIT, JS_IF_EQUAL, js_immediate(0), failure_of(t, this));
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
    default:
        JS_UNREACHABLE();
    }
}
