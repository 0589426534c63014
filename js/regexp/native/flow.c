/* What the ways through a program imply. */
#include "regexp/native/translator.h"

/* `has_pushed` tells that the instruction may have left a choice on its way to `to`. */
typedef void way_visitor(js_regexp_translator *t, uint32_t from, uint32_t to, bool has_pushed);

/* A choice is taken with the stack as it was before the push. */
static void visit_ways(js_regexp_translator *t, uint32_t from, way_visitor *visit)
{
    const js_regexp_instruction *this = &t->code[from];
    uint32_t next = from + 1, target = index_at(this->target);
    switch (this->opcode) {
    case JS_REGEXP_OP_MATCH:
    case JS_REGEXP_OP_LOOK_REJECT:
        break;
    case JS_REGEXP_OP_RETREAT:
    case JS_REGEXP_OP_ADVANCE:
        visit(t, from, next, !t->steps[next].is_sure);
        break;
    case JS_REGEXP_OP_JUMP:
    case JS_REGEXP_OP_COUNT_FIRST:
        visit(t, from, target, false);
        break;
    case JS_REGEXP_OP_FORK:
        visit(t, from, index_at(this->retry), false);
        JS_FALLTHROUGH;
    case JS_REGEXP_OP_BRANCH:
        visit(t, from, target, this->opcode == JS_REGEXP_OP_FORK && !t->steps[target].is_sure);
        visit(t, from, index_at(this->miss), false);
        break;
    case JS_REGEXP_OP_SWITCH: {
        const uint32_t *entries = js_regexp_data_at(t->image, this->data);
        for (uint32_t symbol = 0; symbol < JS_REGEXP_SYMBOL_COUNT; symbol++)
            if (!symbol || entries[symbol] != entries[symbol - 1])
                visit(t, from, index_at(entries[symbol]), false);
        break;
    }
    case JS_REGEXP_OP_COUNT_TEST:
        visit(t, from, target, false);
        visit(t, from, next, false);
        visit(t, from, next + 1, false);
        break;
    case JS_REGEXP_OP_LOOK:
        visit(t, from, target, false);
        visit(t, from, next, true);
        break;
    default:
        visit(t, from, next, false);
    }
}

static void count_way(js_regexp_translator *t, uint32_t from, uint32_t to, bool has_pushed)
{
    t->has_stack |= has_pushed;
    t->steps[to].way_count++;
    if (to >= JS_REGEXP_AT_ENTRY && to <= from)
        t->steps[to].is_loop_head = true;
}

static void spread_choices(js_regexp_translator *t, uint32_t from, uint32_t to, bool has_pushed)
{
    js_regexp_step *step = &t->steps[to];
    if (to < JS_REGEXP_AT_ENTRY || step->may_have_choices ||
        !(has_pushed || t->steps[from].may_have_choices))
        return;
    step->may_have_choices = true;
    step->next_to_visit = t->steps->next_to_visit;
    t->steps->next_to_visit = to;
}

/* The step of FAIL heads the list of those that have yet to pass the news on. */
static void find_choices(js_regexp_translator *t)
{
    for (uint32_t i = JS_REGEXP_AT_ENTRY; i < t->count; i++)
        visit_ways(t, i, spread_choices);
    for (uint32_t i; (i = t->steps->next_to_visit);) {
        t->steps->next_to_visit = t->steps[i].next_to_visit;
        visit_ways(t, i, spread_choices);
    }
}

static bool is_sure(const js_regexp_translator *t, uint32_t index)
{
    const js_regexp_instruction *this = &t->code[index];
    if (this->opcode == JS_REGEXP_OP_SAVE || this->opcode == JS_REGEXP_OP_SAVE_FOR_GOOD)
        return t->steps[index + 1].is_sure;
    if (this->opcode == JS_REGEXP_OP_JUMP)
        return t->steps[index_at(this->target)].is_sure;
    return this->opcode == JS_REGEXP_OP_MATCH;
}

/* Outside loops, each instruction adds at most one frame, and a CLEAR is always within one. */
static void sum_up(js_regexp_translator *t)
{
    uint32_t capture_count = t->image->head.capture_count;
    t->optional_captures = (UINT64_MAX >> (64 - capture_count)) - 1;
    t->may_fill_stack = t->count >= JS_REGEXP_LOCAL_FRAMES;
    for (uint32_t i = JS_REGEXP_AT_ENTRY; i < t->count; i++) {
        const js_regexp_instruction *this = &t->code[i];
        uint64_t capture = this->slot < 2 * capture_count ? (uint64_t)1 << this->slot / 2 : 0;
        if (this->opcode == JS_REGEXP_OP_SAVE_FOR_GOOD)
            t->optional_captures &= ~capture;
        if (this->opcode == JS_REGEXP_OP_SAVE && !t->steps[i].may_have_choices)
            t->stale_captures |= capture;
        t->may_fill_stack |= t->steps[i].is_loop_head;
    }
    t->may_fill_stack &= t->has_stack;
}

bool js_regexp_trace_flow(js_regexp_translator *t)
{
    t->steps = TN_ZONE_NEW_ARRAY(t->zone, js_regexp_step, t->count);
    if (!t->steps)
        return false;
    t->steps[JS_REGEXP_AT_ENTRY].way_count = 1;
    for (uint32_t i = t->count; i-- > JS_REGEXP_AT_ENTRY;) {
        t->steps[i].label = js_asm_label(t->a);
        t->steps[i].is_sure = is_sure(t, i);
    }
    for (uint32_t i = JS_REGEXP_AT_ENTRY; i < t->count; i++)
        visit_ways(t, i, count_way);
    if (t->has_stack)
        find_choices(t);
    sum_up(t);
    return true;
}
