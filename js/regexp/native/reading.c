/* Tests of the subject's units. What earlier tests have shown is not tested again. */
#include "regexp/native/translator.h"

enum { LATIN1_WORDS = JS_REGEXP_WIDE / 64, MAX_INLINE_RANGES = 12 };

js_regexp_filter js_regexp_filter_of_test(const js_regexp_translator *t, js_regexp_test test)
{
    js_regexp_filter filter = {{0}};
    const uint8_t *table = js_regexp_data_at(t->image, test.table);
    unsigned bit = (unsigned)__builtin_ctz(test.mask);
    for (uint32_t symbol = 0; symbol < JS_REGEXP_WIDE; symbol += 8) {
        uint64_t bytes;
        memcpy(&bytes, table + symbol, sizeof bytes);
        /* The product gathers the low bit of each byte into the top one. */
        uint64_t eight = (bytes >> bit & 0x0101010101010101) * 0x0102040810204080 >> 56;
        filter.words[symbol / 64] |= eight << symbol % 64;
    }
    for (uint32_t symbol = JS_REGEXP_WIDE; symbol < JS_REGEXP_SYMBOL_COUNT; symbol++)
        if (table[symbol] & test.mask)
            js_regexp_filter_add(&filter, symbol);
    return filter;
}

static js_regexp_filter without(js_regexp_filter filter, js_regexp_filter removed)
{
    for (int i = 0; i < JS_REGEXP_FILTER_WORDS; i++)
        filter.words[i] &= ~removed.words[i];
    return filter;
}

static void rule_out(js_regexp_filter *filter, uint32_t symbol)
{
    filter->words[symbol / 64] &= ~((uint64_t)1 << symbol % 64);
}

/* ---- The position ---- */

static void know_only(js_regexp_translator *t, uint32_t room)
{
    t->known = (js_regexp_knowledge){js_regexp_filter_all(), room, false};
    if (room)
        rule_out(&t->known.symbols, JS_REGEXP_END);
    if (!t->is_wide)
        rule_out(&t->known.symbols, JS_REGEXP_WIDE);
}

void js_regexp_join_with_room(js_regexp_translator *t, js_label label, uint32_t room)
{
    js_asm_bind(t->a, label);
    know_only(t, room);
}

void js_regexp_write_need(js_regexp_translator *t, uint32_t room, js_label too_few)
{
    if (room <= t->known.room)
        return;
    if (room == 1) {
        branch(t, AT, JS_IF_NOT_BELOW, in(t, LENGTH), too_few);
    } else {
        add(t, SPARE, AT, room);
        branch(t, SPARE, JS_IF_ABOVE, in(t, LENGTH), too_few);
    }
    t->known.room = room;
    rule_out(&t->known.symbols, JS_REGEXP_END);
}

void js_regexp_write_load(js_regexp_translator *t)
{
    if (!t->known.is_loaded)
        load_unit(t, UNIT, 0);
    t->known.is_loaded = true;
}

void js_regexp_write_advance(js_regexp_translator *t, int32_t count)
{
    add(t, AT, AT, count);
    know_only(t, (uint32_t)JS_MAX((int64_t)t->known.room - count, 0));
}

/* ---- Symbols ---- */

/* How many Latin-1 units a filter has, up to 2, and the first. */
static int count_latin1(js_regexp_filter filter, uint32_t *first)
{
    int count = 0;
    for (uint32_t i = LATIN1_WORDS; i--;) {
        if (filter.words[i])
            *first = 64 * i + (uint32_t)__builtin_ctzll(filter.words[i]);
        count += (filter.words[i] != 0) + ((filter.words[i] & (filter.words[i] - 1)) != 0);
    }
    return JS_MIN(count, 2);
}

/* The unit is one of Latin-1, and is among those that jump or those that stay. */
static void write_latin1_test(js_regexp_translator *t, js_regexp_test test, bool passing,
                              js_regexp_filter jumping, js_regexp_filter staying, js_label target)
{
    uint32_t jumper = 0, stayer = 0;
    int jump_count = count_latin1(jumping, &jumper), stay_count = count_latin1(staying, &stayer);
    if (!jump_count)
        return;
    if (!stay_count) {
        js_asm_jump(t->a, target);
        return;
    }
    js_regexp_write_load(t);
    if (jump_count == 1)
        branch(t, UNIT, JS_IF_EQUAL, js_immediate(jumper), target);
    else if (stay_count == 1)
        branch(t, UNIT, JS_IF_NOT_EQUAL, js_immediate(stayer), target);
    else
        js_asm_branch_on(t->a, passing ? JS_IF_ANY_BIT : JS_IF_NO_BIT, JS_ACCESS_UINT8,
                         table_at(t, test.table, UNIT), js_immediate(test.mask), target);
}

void js_regexp_write_test(js_regexp_translator *t, js_regexp_test test, bool passing,
                          js_label target)
{
    js_regexp_filter possible = t->known.symbols;
    js_regexp_filter failing = without(possible, js_regexp_filter_of_test(t, test));
    js_regexp_filter staying = passing ? failing : without(possible, failing);
    js_regexp_filter jumping = without(possible, staying);
    if (!js_regexp_filters_overlap(jumping, jumping))
        return;

    js_label stay = js_asm_label(t->a);
    js_regexp_knowledge before = t->known;
    bool stays_at_end = js_regexp_filter_has(&staying, JS_REGEXP_END);
    if (js_regexp_filter_has(&possible, JS_REGEXP_END))
        js_regexp_write_need(t, 1, stays_at_end ? stay : target);
    if (js_regexp_filter_has(&possible, JS_REGEXP_WIDE)) {
        js_regexp_write_load(t);
        branch(t, UNIT, JS_IF_ABOVE, js_immediate(UINT8_MAX),
               js_regexp_filter_has(&staying, JS_REGEXP_WIDE) ? stay : target);
    }
    write_latin1_test(t, test, passing, jumping, staying, target);
    js_asm_bind(t->a, stay);
    if (stays_at_end)
        t->known = before;
    t->known.symbols = staying;
}

/* ---- Sets ---- */

static bool goes_by_code_point(const js_regexp_translator *t, const js_regexp_instruction *set)
{
    return t->is_wide && set->is_by_code_point;
}

/* The ranges are in order, so the first that does not end below the unit decides. */
static void write_ranges(js_regexp_translator *t, const js_regexp_wide_set *wide, js_label member,
                         js_label miss)
{
    for (uint32_t i = 0; i < wide->count && wide->ranges[i].first <= UINT16_MAX; i++) {
        if (wide->ranges[i].first > JS_REGEXP_WIDE)
            branch(t, UNIT, JS_IF_BELOW, js_immediate(wide->ranges[i].first), miss);
        branch(t, UNIT, JS_IF_NOT_ABOVE, js_immediate(wide->ranges[i].last), member);
    }
    js_asm_jump(t->a, miss);
}

static void write_wide_member(js_regexp_translator *t, const js_regexp_aside *aside)
{
    const js_regexp_wide_set *wide = js_regexp_data_at(t->image, aside->set->wide);
    bool is_by_code_point = goes_by_code_point(t, aside->set);
    if (wide->count <= MAX_INLINE_RANGES) {
        js_label ranges = js_asm_label(t->a), measure = js_asm_label(t->a);
        if (is_by_code_point) {
            branch(t, UNIT, JS_IF_BELOW, js_immediate(0xd800), ranges);
            branch(t, UNIT, JS_IF_BELOW, js_immediate(0xdc00), measure);
        }
        js_asm_bind(t->a, ranges);
        write_ranges(t, wide, aside->back, aside->miss);
        js_asm_bind(t->a, measure);
        if (!is_by_code_point)
            return;
    }
    add(t, AT, AT, aside->offset);
    js_regexp_write_call_on(t, JS_REGEXP_MEASURE, (uint32_t)(aside->set - t->code));
    add(t, AT, AT, -aside->offset);
    branch(t, UNIT, JS_IF_EQUAL, js_immediate(0), aside->miss);
    js_asm_address(t->a, t->regs[AT], js_at_index(t->regs[AT], t->regs[UNIT], 0, -1));
    js_asm_jump(t->a, aside->back);
}

/* Where a unit beyond Latin-1 goes. */
static js_label way_of_wide_units(js_regexp_translator *t, const js_regexp_instruction *set,
                                  int32_t offset, js_label member, js_label miss)
{
    const js_regexp_wide_set *wide = js_regexp_data_at(t->image, set->wide);
    if (!wide->count)
        return miss;
    if (wide->ranges->first == JS_REGEXP_WIDE && wide->ranges->last >= UINT16_MAX &&
        !set->is_by_code_point)
        return member;
    return js_regexp_put_aside(
        t, (js_regexp_aside){write_wide_member, .back = member, .miss = miss, set, offset});
}

void js_regexp_write_member(js_regexp_translator *t, const js_regexp_instruction *set,
                            int32_t offset, js_label miss)
{
    js_regexp_knowledge before = t->known;
    if (offset) {
        know_only(t, 1);
        load_unit(t, UNIT, offset);
        t->known.is_loaded = true;
    }
    js_label member = js_asm_label(t->a);
    js_regexp_filter missing = without(t->known.symbols, js_regexp_filter_of_test(t, set->test));
    if (js_regexp_filter_has(&t->known.symbols, JS_REGEXP_WIDE)) {
        js_regexp_write_load(t);
        branch(t, UNIT, JS_IF_ABOVE, js_immediate(UINT8_MAX),
               way_of_wide_units(t, set, offset, member, miss));
    }
    write_latin1_test(t, set->test, false, missing, without(t->known.symbols, missing), miss);
    js_asm_bind(t->a, member);
    t->known = before;
    t->known.is_loaded = false;
    if (goes_by_code_point(t, set))
        know_only(t, 1);
}

/* ---- Pairs and lines ---- */

static void write_unless_surrogate(js_regexp_translator *t, int32_t offset, uint32_t kind,
                                   js_label target)
{
    load_unit(t, SPARE, offset);
    compute(t, JS_INTEGER_AND, SPARE, js_immediate(0xfc00));
    branch(t, SPARE, JS_IF_NOT_EQUAL, js_immediate(kind), target);
}

void js_regexp_write_if_in_pair(js_regexp_translator *t, js_label target)
{
    js_label outside = js_asm_label(t->a);
    if (!t->known.room)
        branch(t, AT, JS_IF_NOT_BELOW, in(t, LENGTH), outside);
    write_unless_surrogate(t, 0, 0xdc00, outside);
    branch(t, AT, JS_IF_EQUAL, js_immediate(0), outside);
    write_unless_surrogate(t, -1, 0xd800, outside);
    js_asm_jump(t->a, target);
    js_asm_bind(t->a, outside);
}

void js_regexp_write_back_out_of_pair(js_regexp_translator *t)
{
    js_label inside = js_asm_label(t->a), done = js_asm_label(t->a);
    js_regexp_write_if_in_pair(t, inside);
    js_asm_jump(t->a, done);
    js_asm_bind(t->a, inside);
    add(t, AT, AT, -1);
    js_regexp_join_with_room(t, done, t->known.room);
}

void js_regexp_write_if_at_line_end(js_regexp_translator *t, int32_t offset, js_label target)
{
    load_unit(t, SPARE, offset);
    branch(t, SPARE, JS_IF_EQUAL, js_immediate('\n'), target);
    branch(t, SPARE, JS_IF_EQUAL, js_immediate('\r'), target);
    if (t->is_wide) {
        compute(t, JS_INTEGER_OR, SPARE, js_immediate(1));
        branch(t, SPARE, JS_IF_EQUAL, js_immediate(0x2029), target); /* or 0x2028 */
    }
}
