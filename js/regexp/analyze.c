/* Two walks over the tree. One goes up with what each node can start with and how long it can be,
 * and one comes down with what can follow it. Filters look ahead, so they tell nothing of a node
 * that reads backward. */
#include "regexp/tree.h"

static uint32_t saturate(uint64_t length)
{
    return (uint32_t)JS_MIN(length, JS_REGEXP_UNBOUNDED);
}

js_regexp_filter js_regexp_filter_of_set(const js_regexp_set *set)
{
    js_regexp_filter filter = {{0}};
    for (uint32_t i = 0; i < set->count; i++) {
        uint32_t first = JS_MIN(set->ranges[i].first, JS_REGEXP_WIDE);
        uint32_t last = JS_MIN(set->ranges[i].last, JS_REGEXP_WIDE);
        for (; first <= last; first = (first | 63) + 1) {
            uint32_t count = JS_MIN(last, first | 63) - first + 1;
            filter.words[first / 64] |= UINT64_MAX >> (64 - count) << first % 64;
        }
        if (last == JS_REGEXP_WIDE)
            break;
    }
    return filter;
}

static js_regexp_facts facts_of_character(const js_regexp_node *node)
{
    js_regexp_range storage;
    js_regexp_set set = js_regexp_members(node, &storage);
    bool may_be_pair = set.count && set.ranges[set.count - 1].last > UINT16_MAX;
    return (js_regexp_facts){
        .first = js_regexp_filter_of_set(&set), .min_length = 1, .max_length = 1u + may_be_pair};
}

static js_regexp_filter filter_of_end(const js_regexp_compiler *compiler)
{
    js_regexp_filter filter = {{0}};
    js_regexp_filter_add(&filter, JS_REGEXP_END);
    if (compiler->flags & JS_REGEXP_MULTILINE) {
        js_regexp_filter_add(&filter, '\n');
        js_regexp_filter_add(&filter, '\r');
        js_regexp_filter_add(&filter, JS_REGEXP_WIDE);
    }
    return filter;
}

js_regexp_facts js_regexp_facts_of(const js_regexp_compiler *compiler, const js_regexp_node *node)
{
    switch (node->kind) {
    case JS_REGEXP_NODE_CHARACTER:
    case JS_REGEXP_NODE_SET:
        return facts_of_character(node);
    case JS_REGEXP_NODE_START:
    case JS_REGEXP_NODE_BOUNDARY:
        return (js_regexp_facts){.pass = js_regexp_filter_all()};
    case JS_REGEXP_NODE_END:
        return (js_regexp_facts){.pass = filter_of_end(compiler)};
    case JS_REGEXP_NODE_BACKREFERENCE:
        return (js_regexp_facts){.first = js_regexp_filter_all(),
                                 .pass = js_regexp_filter_all(),
                                 .max_length = JS_REGEXP_UNBOUNDED};
    default:
        return *node->facts;
    }
}

js_regexp_filter js_regexp_entry_filter(const js_regexp_compiler *compiler,
                                        const js_regexp_node *node, js_regexp_filter follow)
{
    if (node->is_backward)
        return js_regexp_filter_all();
    js_regexp_facts facts = js_regexp_facts_of(compiler, node);
    return js_regexp_filter_union(facts.first, js_regexp_filter_common(facts.pass, follow));
}

/* ---- Upward ---- */

static void add_to_sequence(js_regexp_facts *facts, const js_regexp_facts *next)
{
    facts->first =
        js_regexp_filter_union(facts->first, js_regexp_filter_common(facts->pass, next->first));
    facts->pass = js_regexp_filter_common(facts->pass, next->pass);
    facts->min_length = saturate((uint64_t)facts->min_length + next->min_length);
    facts->max_length = saturate((uint64_t)facts->max_length + next->max_length);
    facts->has_captures |= next->has_captures;
    facts->may_skip_captures |= next->may_skip_captures;
}

static void add_to_alternation(js_regexp_facts *facts, const js_regexp_facts *next)
{
    facts->first = js_regexp_filter_union(facts->first, next->first);
    facts->pass = js_regexp_filter_union(facts->pass, next->pass);
    facts->min_length = JS_MIN(facts->min_length, next->min_length);
    facts->max_length = JS_MAX(facts->max_length, next->max_length);
    facts->has_captures |= next->has_captures;
    facts->may_skip_captures = facts->has_captures;
}

static void apply_repeat(js_regexp_facts *facts, js_regexp_node *node)
{
    /* An iteration that consumes nothing counts only while it is required, and one is like many. */
    if (!facts->max_length)
        node->min = node->max = node->min > 0;
    if (!node->min) {
        facts->pass = js_regexp_filter_all();
        facts->may_skip_captures = facts->has_captures;
    }
    facts->min_length = saturate((uint64_t)facts->min_length * node->min);
    facts->max_length = saturate((uint64_t)facts->max_length * node->max);
}

static js_regexp_filter filter_of_look(const js_regexp_compiler *compiler,
                                       const js_regexp_node *node)
{
    JS_ASSERT(node->child);
    js_regexp_filter filter = js_regexp_filter_all();
    js_regexp_filter body = js_regexp_entry_filter(compiler, node->child, filter);
    if (!node->is_negated)
        return body;
    if (js_regexp_is_one_character(node->child) && !node->child->is_backward)
        for (int i = 0; i < JS_REGEXP_WIDE / 64; i++)
            filter.words[i] = ~body.words[i];
    return filter;
}

static void gather_facts(js_regexp_compiler *compiler, js_regexp_node *node)
{
    if (node->kind < JS_REGEXP_NODE_SEQUENCE)
        return;
    js_regexp_check_depth(compiler);
    for (js_regexp_node *child = node->child; child; child = child->next)
        gather_facts(compiler, child);

    js_regexp_facts *facts = node->facts = js_regexp_allocate(compiler, 1, sizeof *facts);
    facts->pass = js_regexp_filter_all();
    for (js_regexp_node *child = node->child; child; child = child->next) {
        js_regexp_facts next = js_regexp_facts_of(compiler, child);
        if (node->kind == JS_REGEXP_NODE_ALTERNATION && child->previous)
            add_to_alternation(facts, &next);
        else
            add_to_sequence(facts, &next);
    }
    if (node->kind == JS_REGEXP_NODE_CAPTURE)
        facts->has_captures = true;
    else if (node->kind == JS_REGEXP_NODE_REPEAT)
        apply_repeat(facts, node);
    else if (node->kind == JS_REGEXP_NODE_LOOK)
        *facts = (js_regexp_facts){.pass = filter_of_look(compiler, node),
                                   .has_captures = facts->has_captures,
                                   .may_skip_captures = facts->may_skip_captures};
}

/* ---- Downward ---- */

/* The run's `follow` is left empty, so that it gives nothing back. */
static void turn_into_run(js_regexp_compiler *compiler, js_regexp_node *node)
{
    js_regexp_node *character = js_regexp_allocate(compiler, 1, sizeof *character);
    *character = *node;
    character->next = character->previous = NULL;
    node->kind = JS_REGEXP_NODE_REPEAT;
    node->child = node->last_child = character;
    node->capture = node->capture_end = 0;
    node->min = 1;
    node->max = JS_REGEXP_UNBOUNDED;
    gather_facts(compiler, node);
}

/* In a loop such as (?:[^"\\]|\\.)*" there is but one way to take a plain character, so that
 * alternative may as well take a whole run of them. */
static JS_NOINLINE void widen_sole_ways(js_regexp_compiler *compiler, const js_regexp_node *loop)
{
    const js_regexp_node *body = loop->child;
    if (loop->min > 1 || loop->max != JS_REGEXP_UNBOUNDED || loop->is_backward ||
        body->kind != JS_REGEXP_NODE_ALTERNATION || !body->facts->min_length)
        return;
    js_regexp_filter taken = loop->facts->follow, contested = {{0}};
    for (const js_regexp_node *way = body->child; way; way = way->next) {
        js_regexp_filter first = js_regexp_facts_of(compiler, way).first;
        contested = js_regexp_filter_union(contested, js_regexp_filter_common(taken, first));
        taken = js_regexp_filter_union(taken, first);
    }
    for (js_regexp_node *way = body->child; way; way = way->next)
        if (js_regexp_is_one_character(way) &&
            !js_regexp_filters_overlap(facts_of_character(way).first, contested))
            turn_into_run(compiler, way);
}

static void spread_follow(js_regexp_compiler *compiler, js_regexp_node *node,
                          js_regexp_filter follow)
{
    if (node->kind < JS_REGEXP_NODE_SEQUENCE)
        return;
    js_regexp_check_depth(compiler);
    node->facts->follow = follow;
    if (node->kind == JS_REGEXP_NODE_LOOK)
        follow = js_regexp_filter_all();
    else if (node->kind == JS_REGEXP_NODE_REPEAT && node->max > 1)
        follow = js_regexp_filter_union(follow, node->facts->first);
    for (js_regexp_node *child = node->last_child; child; child = child->previous) {
        spread_follow(compiler, child, follow);
        if (node->kind == JS_REGEXP_NODE_SEQUENCE)
            follow = js_regexp_entry_filter(compiler, child, follow);
    }
    if (node->kind == JS_REGEXP_NODE_REPEAT)
        widen_sole_ways(compiler, node);
}

void js_regexp_analyze(js_regexp_compiler *compiler, js_regexp_tree *tree)
{
    gather_facts(compiler, tree->root);
    spread_follow(compiler, tree->root, js_regexp_filter_all());
}
