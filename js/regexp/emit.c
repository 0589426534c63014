/* An analyzed tree becomes a program. Each node is emitted once, so the size stays linear.
 *
 * The filters decide most choices by the next symbol. A choice is pushed only where two ways are
 * both open, and a run of characters is given back only if what follows could use them. */
#include "regexp/pool.h"

typedef js_regexp_instruction instruction;

enum { SWITCH_MIN_ALTERNATIVES = 5 };

typedef struct {
    js_regexp_compiler *compiler;
    const js_regexp_tree *tree;
    js_regexp_pool pool;
    instruction *code;
    uint32_t count, capacity;
    uint32_t register_count;
    uint32_t optional_depth; /* how many of the enclosing nodes a match can do without */
} emitter;

static void emit_node(emitter *e, const js_regexp_node *node);

static uint32_t here(const emitter *e)
{
    return e->count * (uint32_t)sizeof(instruction);
}

/* The pointer lasts until the next instruction is emitted. */
static instruction *instruction_at(const emitter *e, uint32_t offset)
{
    return &e->code[offset / sizeof(instruction)];
}

static instruction *emit(emitter *e, js_regexp_opcode opcode)
{
    e->code = js_regexp_reserve(e->compiler, e->code, &e->capacity, e->count + 1, sizeof *e->code);
    instruction *added = memset(&e->code[e->count++], 0, sizeof *added);
    added->opcode = (uint8_t)opcode;
    return added;
}

static instruction *emit_on_slot(emitter *e, js_regexp_opcode opcode, uint32_t slot)
{
    instruction *added = emit(e, opcode);
    added->slot = slot;
    return added;
}

/* For an instruction that is completed later. Returns its offset. */
static uint32_t emit_pending(emitter *e, js_regexp_opcode opcode)
{
    uint32_t offset = here(e);
    emit(e, opcode);
    return offset;
}

static void emit_optional(emitter *e, const js_regexp_node *node)
{
    e->optional_depth++;
    emit_node(e, node);
    e->optional_depth--;
}

/* ---- Characters ---- */

static bool involves_surrogates(const js_regexp_set *set)
{
    for (uint32_t i = 0; i < set->count; i++)
        if (set->ranges[i].last > UINT16_MAX ||
            (set->ranges[i].last >= 0xd800 && set->ranges[i].first <= 0xdfff))
            return true;
    return false;
}

static void choose_scan(instruction *added, js_regexp_filter filter)
{
    int missing = 0;
    for (int i = 0; i < JS_REGEXP_WIDE / 64; i++) {
        missing += __builtin_popcountll(~filter.words[i]);
        if (~filter.words[i])
            added->stop = (uint8_t)(i * 64 + __builtin_ctzll(~filter.words[i]));
    }
    if (missing < 2)
        added->scan = missing ? JS_REGEXP_SCAN_UNTIL : JS_REGEXP_SCAN_ALL;
}

static instruction *emit_on_set(emitter *e, js_regexp_opcode opcode, const js_regexp_set *set)
{
    js_regexp_filter filter = js_regexp_filter_of_set(set);
    instruction *added = emit(e, opcode);
    added->test = js_regexp_pool_add_test(&e->pool, filter);
    added->wide = js_regexp_pool_add_wide_set(&e->pool, set);
    added->is_by_code_point = e->compiler->flags & JS_REGEXP_UNICODE && involves_surrogates(set);
    if (opcode == JS_REGEXP_OP_SPAN || opcode == JS_REGEXP_OP_GREEDY)
        choose_scan(added, filter);
    return added;
}

static instruction *emit_on_members(emitter *e, js_regexp_opcode opcode, const js_regexp_node *node)
{
    js_regexp_range storage;
    js_regexp_set set = js_regexp_members(node, &storage);
    return emit_on_set(e, opcode, &set);
}

/* Whether `node` is one unit, or two that differ in one bit, as most pairs of cases do. */
static bool is_letter(const js_regexp_node *node, js_regexp_letter *letter)
{
    if (!node || !js_regexp_is_one_character(node) || node->is_backward)
        return false;
    js_regexp_range storage;
    js_regexp_set set = js_regexp_members(node, &storage);
    if (set.count - 1 > 1 || involves_surrogates(&set))
        return false;
    js_regexp_range low = set.ranges[0], high = set.ranges[set.count - 1];
    uint32_t difference = low.first ^ high.first;
    *letter = (js_regexp_letter){(uint16_t)high.first, (uint16_t)difference};
    return low.first == low.last && high.first == high.last && !(difference & (difference - 1));
}

static void emit_character(emitter *e, const js_regexp_node *node)
{
    js_regexp_letter letter;
    if (is_letter(node, &letter) && !letter.case_bit)
        emit(e, JS_REGEXP_OP_UNIT)->unit = letter.unit;
    else
        emit_on_members(e, node->is_backward ? JS_REGEXP_OP_SET_BACKWARD : JS_REGEXP_OP_SET, node);
}

static void emit_sequence(emitter *e, const js_regexp_node *node)
{
    js_regexp_letter letter;
    for (node = node->child; node;) {
        if (!is_letter(node, &letter) || !is_letter(node->next, &letter)) {
            emit_node(e, node);
            node = node->next;
            continue;
        }
        instruction *text = emit(e, JS_REGEXP_OP_TEXT);
        text->data = e->pool.size;
        for (; is_letter(node, &letter); node = node->next, text->length++)
            js_regexp_pool_add(&e->pool, &letter, sizeof letter);
    }
}

static instruction *emit_span(emitter *e, js_regexp_opcode opcode, const js_regexp_node *character,
                              uint32_t min, uint32_t max)
{
    instruction *span = emit_on_members(e, opcode, character);
    span->min = min;
    span->max = max;
    return span;
}

static void emit_run(emitter *e, const js_regexp_node *node)
{
    const js_regexp_facts *facts = node->facts;
    if (node->min == node->max || !js_regexp_filters_overlap(facts->first, facts->follow)) {
        emit_span(e, JS_REGEXP_OP_SPAN, node->child, node->min, node->max);
        return;
    }
    if (!node->is_lazy) {
        emit_span(e, JS_REGEXP_OP_GREEDY, node->child, node->min, node->max);
    } else {
        if (node->min)
            emit_span(e, JS_REGEXP_OP_SPAN, node->child, node->min, node->min);
        emit_span(e, JS_REGEXP_OP_LAZY, node->child, 0, node->max - node->min);
    }
    emit(e, node->is_lazy ? JS_REGEXP_OP_ADVANCE : JS_REGEXP_OP_RETREAT)->test =
        js_regexp_pool_add_test(&e->pool, facts->follow);
}

/* ---- Choices ---- */

typedef struct {
    js_regexp_filter filter;
    uint32_t offset;
} way;

/* `miss` is where to go if the first way is not open. */
static void complete_fork(emitter *e, uint32_t offset, const way *first, const way *second,
                          uint32_t miss)
{
    instruction *fork = instruction_at(e, offset);
    fork->test = js_regexp_pool_add_test(&e->pool, first->filter);
    fork->target = first->offset;
    fork->miss = miss;
    if (js_regexp_filters_overlap(first->filter, second->filter)) {
        fork->opcode = JS_REGEXP_OP_FORK;
        fork->other = js_regexp_pool_add_test(&e->pool, second->filter);
        fork->retry = second->offset;
    }
}

/* Enters `entry` in a switch's table for the symbols in `filter`. Returns the earliest of the
 * entries replaced, which is the next alternative to share a symbol with this one. */
static uint32_t claim_symbols(uint32_t *table, js_regexp_filter filter, uint32_t entry)
{
    uint32_t earliest = UINT32_MAX;
    for (uint32_t symbol; js_regexp_filter_take(&filter, &symbol);) {
        if (table[symbol] != JS_REGEXP_AT_FAIL)
            earliest = JS_MIN(earliest, table[symbol]);
        table[symbol] = entry;
    }
    return earliest;
}

/* A switch has seen the symbol, so it need not send it to be tested again. */
static void skip_branches(const emitter *e, uint32_t *table)
{
    for (uint32_t symbol = 0; symbol < JS_REGEXP_SYMBOL_COUNT; symbol++) {
        const instruction *entry =
            table[symbol] < here(e) ? instruction_at(e, table[symbol]) : NULL;
        if (entry && entry->opcode == JS_REGEXP_OP_BRANCH &&
            e->pool.bytes[entry->test.table + symbol] & entry->test.mask)
            table[symbol] = entry->target;
    }
}

/* Each alternative but the last lies between a BRANCH and a JUMP. `entries` has their offsets. */
static JS_NOINLINE void link_alternatives(emitter *e, const js_regexp_node *node,
                                          const uint32_t *entries, uint32_t count)
{
    bool has_switch = count >= SWITCH_MIN_ALTERNATIVES;
    uint32_t table = 0;
    if (has_switch) {
        table = js_regexp_pool_add(&e->pool, NULL, JS_REGEXP_SYMBOL_COUNT * sizeof(uint32_t));
        instruction_at(e, entries[0])[-1].data = table;
    }
    way later = {{{0}}, 0};
    for (const js_regexp_node *child = node->last_child; count--; child = child->previous) {
        way this = {js_regexp_entry_filter(e->compiler, child, node->facts->follow),
                    entries[count] + (uint32_t)sizeof(instruction)};
        if (has_switch)
            later.offset =
                claim_symbols((uint32_t *)(e->pool.bytes + table), this.filter, entries[count]);
        if (child->next) {
            instruction_at(e, entries[count + 1])[-1].target = here(e);
            complete_fork(e, entries[count], &this, &later, entries[count + 1]);
        }
        later = (way){js_regexp_filter_union(later.filter, this.filter), entries[count]};
    }
    if (has_switch)
        skip_branches(e, (uint32_t *)(e->pool.bytes + table));
}

static void emit_alternation(emitter *e, const js_regexp_node *node)
{
    uint32_t count = 0;
    for (const js_regexp_node *child = node->child; child; child = child->next)
        count++;
    if (count >= SWITCH_MIN_ALTERNATIVES)
        emit(e, JS_REGEXP_OP_SWITCH);
    uint32_t *entries = js_regexp_allocate(e->compiler, count, sizeof *entries), *entry = entries;
    for (const js_regexp_node *child = node->child; child; child = child->next) {
        *entry++ = here(e);
        if (child->next)
            emit(e, JS_REGEXP_OP_BRANCH);
        emit_optional(e, child);
        if (child->next)
            emit(e, JS_REGEXP_OP_JUMP);
    }
    link_alternatives(e, node, entries, count);
}

/* ---- Loops ---- */

/* Completes the choice at `offset` between the iteration at `body` and leaving to here. */
static JS_NOINLINE void complete_loop(emitter *e, const js_regexp_node *node, uint32_t offset,
                                      uint32_t body)
{
    way enter = {node->is_backward ? js_regexp_filter_all() : node->facts->first, body};
    way leave = {node->facts->follow, here(e)};
    if (node->is_lazy)
        complete_fork(e, offset, &leave, &enter, enter.offset);
    else
        complete_fork(e, offset, &enter, &leave, leave.offset);
}

static void emit_iteration(emitter *e, const js_regexp_node *node)
{
    /* A capture that each iteration sets before anything reads it need not be cleared. */
    bool may_be_stale = e->tree->has_backreferences
                            ? node->facts->has_captures
                            : node->facts->has_captures && node->child->facts->may_skip_captures;
    if (may_be_stale && node->max > 1)
        emit_on_slot(e, JS_REGEXP_OP_CLEAR, 2 * node->capture)->length =
            2 * (node->capture_end - node->capture);
    emit_optional(e, node->child);
}

/* For ?, * and, if every iteration consumes something, +. */
static void emit_plain_loop(emitter *e, const js_regexp_node *node, bool may_be_empty)
{
    uint32_t entry = node->min ? 0 : emit_pending(e, JS_REGEXP_OP_BRANCH);
    uint32_t body = here(e), slot = may_be_empty ? e->register_count++ : 0;
    if (may_be_empty)
        emit_on_slot(e, JS_REGEXP_OP_SAVE, slot);
    emit_iteration(e, node);
    if (may_be_empty)
        emit_on_slot(e, JS_REGEXP_OP_PROGRESS, slot);
    if (node->max > 1)
        complete_loop(e, node, emit_pending(e, JS_REGEXP_OP_BRANCH), body);
    if (entry)
        complete_loop(e, node, entry, body);
}

static void emit_counted_loop(emitter *e, const js_regexp_node *node, bool may_be_empty)
{
    uint32_t slot = e->register_count;
    e->register_count += 1u + may_be_empty;
    uint32_t entry = emit_pending(e, JS_REGEXP_OP_COUNT_FIRST), body = here(e);
    if (may_be_empty)
        emit_on_slot(e, JS_REGEXP_OP_SAVE, slot + 1);
    emit_iteration(e, node);
    instruction *next = emit_on_slot(e, JS_REGEXP_OP_COUNT_NEXT, slot);
    next->min = node->min;
    next->needs_progress = may_be_empty;

    instruction_at(e, entry)->slot = slot;
    instruction_at(e, entry)->target = here(e);
    instruction *test = emit_on_slot(e, JS_REGEXP_OP_COUNT_TEST, slot);
    test->min = node->min;
    test->max = node->max;
    test->target = body;
    complete_loop(e, node, emit_pending(e, JS_REGEXP_OP_BRANCH), body);
}

static JS_NOINLINE bool may_match_empty(const emitter *e, const js_regexp_node *node)
{
    return !js_regexp_facts_of(e->compiler, node).min_length;
}

static void emit_repeat(emitter *e, const js_regexp_node *node)
{
    bool may_be_empty = may_match_empty(e, node->child);
    bool is_unbounded = node->max == JS_REGEXP_UNBOUNDED;
    if (!node->max)
        return;
    if (node->min == 1 && node->max == 1)
        emit_node(e, node->child);
    else if (js_regexp_is_one_character(node->child) && !node->is_backward)
        emit_run(e, node);
    else if (node->max == 1 || (is_unbounded && node->min <= !may_be_empty))
        emit_plain_loop(e, node, may_be_empty);
    else
        emit_counted_loop(e, node, may_be_empty);
}

/* ---- Groups and assertions ---- */

static void emit_capture(emitter *e, const js_regexp_node *node)
{
    js_regexp_opcode save = e->optional_depth || e->tree->has_backreferences
                                ? JS_REGEXP_OP_SAVE
                                : JS_REGEXP_OP_SAVE_FOR_GOOD;
    emit_on_slot(e, save, 2 * node->capture + node->is_backward);
    emit_node(e, node->child);
    emit_on_slot(e, save, 2 * node->capture + !node->is_backward);
}

static JS_NOINLINE js_regexp_test test_of_look(emitter *e, const js_regexp_node *node)
{
    return js_regexp_pool_add_test(
        &e->pool, js_regexp_entry_filter(e->compiler, node->child, js_regexp_filter_all()));
}

static void emit_look(emitter *e, const js_regexp_node *node)
{
    uint32_t slot = e->register_count++, entry = here(e);
    emit_on_slot(e, JS_REGEXP_OP_LOOK, slot)->test = test_of_look(e, node);
    if (node->is_negated) {
        emit_optional(e, node->child);
        emit_on_slot(e, JS_REGEXP_OP_LOOK_REJECT, slot);
        instruction_at(e, entry)->target = here(e);
    } else {
        emit_node(e, node->child);
        emit_on_slot(e, JS_REGEXP_OP_LOOK_ACCEPT, slot)->keeps_captures = node->facts->has_captures;
    }
}

static void emit_boundary(emitter *e, const js_regexp_node *node)
{
    js_regexp_set word = js_regexp_set_of_class(e->compiler, 'w');
    emit_on_set(e, JS_REGEXP_OP_BOUNDARY, &word)->is_negated = node->is_negated;
}

static void emit_node(emitter *e, const js_regexp_node *node)
{
    js_regexp_check_depth(e->compiler);
    bool is_multiline = e->compiler->flags & JS_REGEXP_MULTILINE;
    switch ((js_regexp_node_kind)node->kind) {
    case JS_REGEXP_NODE_CHARACTER:
    case JS_REGEXP_NODE_SET:
        emit_character(e, node);
        break;
    case JS_REGEXP_NODE_START:
        emit(e, is_multiline ? JS_REGEXP_OP_LINE_START : JS_REGEXP_OP_START);
        break;
    case JS_REGEXP_NODE_END:
        emit(e, is_multiline ? JS_REGEXP_OP_LINE_END : JS_REGEXP_OP_END);
        break;
    case JS_REGEXP_NODE_BOUNDARY:
        emit_boundary(e, node);
        break;
    case JS_REGEXP_NODE_BACKREFERENCE:
        emit_on_slot(e, JS_REGEXP_OP_BACKREFERENCE, 2 * node->capture)->is_backward =
            node->is_backward;
        break;
    case JS_REGEXP_NODE_SEQUENCE:
        emit_sequence(e, node);
        break;
    case JS_REGEXP_NODE_ALTERNATION:
        emit_alternation(e, node);
        break;
    case JS_REGEXP_NODE_CAPTURE:
        emit_capture(e, node);
        break;
    case JS_REGEXP_NODE_REPEAT:
        emit_repeat(e, node);
        break;
    case JS_REGEXP_NODE_LOOK:
        emit_look(e, node);
        break;
    }
}

/* ---- The whole ---- */

/* A jump to an instruction that never goes on to the next becomes a copy of it. All jumps go
 * forward, so one pass from the end shortens whole chains. */
static void thread_jumps(emitter *e)
{
    for (uint32_t i = e->count; i--;) {
        if (e->code[i].opcode != JS_REGEXP_OP_JUMP)
            continue;
        const instruction *target = instruction_at(e, e->code[i].target);
        if (target->opcode == JS_REGEXP_OP_MATCH ||
            (target->opcode >= JS_REGEXP_OP_JUMP && target->opcode <= JS_REGEXP_OP_SWITCH))
            e->code[i] = *target;
    }
}

static uint32_t store_names(emitter *e)
{
    const js_regexp_tree *tree = e->tree;
    uint32_t offset =
        js_regexp_pool_add(&e->pool, NULL, tree->name_count * sizeof(js_regexp_stored_name));
    for (uint32_t i = 0; i < tree->name_count; i++) {
        js_chars text = tree->names[i].text;
        js_regexp_stored_name name = {
            js_regexp_pool_add(&e->pool, text.wide, text.length * sizeof *text.wide), text.length,
            tree->names[i].capture};
        ((js_regexp_stored_name *)(e->pool.bytes + offset))[i] = name;
    }
    return offset;
}

const js_regexp_program *js_regexp_emit(js_regexp_compiler *compiler, const js_regexp_tree *tree)
{
    emitter e = {compiler, tree, {.compiler = compiler}, .register_count = 2 * tree->capture_count};
    emit(&e, JS_REGEXP_OP_FAIL);
    emit(&e, JS_REGEXP_OP_NEXT_START);
    emit_node(&e, tree->root);
    emit(&e, JS_REGEXP_OP_MATCH);
    thread_jumps(&e);

    js_regexp_image image = {.names = store_names(&e), .register_count = e.register_count};
    js_regexp_plan_search(&e.pool, tree, &image);
    image.code = e.pool.size;
    image.head = (js_regexp_program){.size_bytes = (uint32_t)sizeof image + image.code + here(&e),
                                     .capture_count = tree->capture_count,
                                     .name_count = tree->name_count,
                                     .flags = compiler->flags};
    js_regexp_image *whole = js_regexp_allocate(compiler, 1, image.head.size_bytes);
    *whole = image;
    memcpy(whole->data, e.pool.bytes, e.pool.size);
    memcpy(whole->data + image.code, e.code, here(&e));
    return &whole->head;
}
