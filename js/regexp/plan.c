/* Chooses how a program finds the positions where a match could start. */
#include "regexp/pool.h"

/* Whether every match passes ^ before it consumes anything, or $ after it has consumed all. */
static bool is_anchored(js_regexp_compiler *compiler, const js_regexp_node *node,
                        js_regexp_node_kind anchor)
{
    js_regexp_check_depth(compiler);
    switch (node->kind) {
    case JS_REGEXP_NODE_SEQUENCE:
    case JS_REGEXP_NODE_CAPTURE:
        node = anchor == JS_REGEXP_NODE_START ? node->child : node->last_child;
        return node && is_anchored(compiler, node, anchor);
    case JS_REGEXP_NODE_ALTERNATION:
        for (node = node->child; node; node = node->next)
            if (!is_anchored(compiler, node, anchor))
                return false;
        return true;
    default:
        return node->kind == anchor;
    }
}

/* A pattern that opens with an unbounded run tries every way on from that run at its first start.
 * A later start in the run can only try some of them again, unless it matters what was captured. */
static js_regexp_filter find_futile_run(js_regexp_compiler *compiler, const js_regexp_tree *tree)
{
    const js_regexp_node *node = tree->root;
    while (node && (node->kind == JS_REGEXP_NODE_SEQUENCE || node->kind == JS_REGEXP_NODE_CAPTURE))
        node = node->child;
    if (!node || node->kind != JS_REGEXP_NODE_REPEAT || node->max != JS_REGEXP_UNBOUNDED ||
        !js_regexp_is_one_character(node->child) || tree->has_backreferences)
        return (js_regexp_filter){{0}};
    js_regexp_filter filter = js_regexp_facts_of(compiler, node->child).first;
    filter.words[JS_REGEXP_WIDE / 64] = 0; /* only of Latin-1 is the filter exact */
    return filter;
}

/* ---- The prefix ----
 *
 * `offsets` has a bit for each distance from the start of a match at which a node can begin, and
 * each function returns those at which it can end. */

typedef struct {
    js_regexp_compiler *compiler;
    js_regexp_filter at[JS_REGEXP_MAX_PREFIX];
    uint32_t length; /* nothing is known from here on */
} prefix;

static uint32_t add_to_prefix(prefix *p, const js_regexp_node *node, uint32_t offsets);

static void cut_prefix(prefix *p, uint32_t offsets)
{
    p->length = (uint32_t)__builtin_ctz(offsets | 1u << p->length);
}

static uint32_t add_character(prefix *p, const js_regexp_node *node, uint32_t offsets)
{
    js_regexp_facts facts = js_regexp_facts_of(p->compiler, node);
    for (uint32_t i = 0; i < p->length; i++)
        if (offsets >> i & 1)
            p->at[i] = js_regexp_filter_union(p->at[i], facts.first);
    if (facts.max_length > 1)
        cut_prefix(p, offsets << 1);
    return offsets << 1;
}

static uint32_t add_repeat(prefix *p, const js_regexp_node *node, uint32_t offsets)
{
    /* To go round any other body more than once would take time exponential in the nesting. */
    uint32_t rounds = js_regexp_is_one_character(node->child) ? JS_REGEXP_MAX_PREFIX : 1;
    uint32_t ends = node->min ? 0 : offsets;
    for (uint32_t count = 1; count <= JS_MIN(node->max, rounds); count++) {
        offsets = add_to_prefix(p, node->child, offsets);
        if (count >= node->min)
            ends |= offsets;
    }
    if (node->max > rounds)
        cut_prefix(p, offsets);
    return ends;
}

static uint32_t add_to_prefix(prefix *p, const js_regexp_node *node, uint32_t offsets)
{
    js_regexp_check_depth(p->compiler);
    offsets &= (1u << p->length) - 1;
    if (!offsets)
        return 0;
    uint32_t ends = 0;
    switch (node->kind) {
    case JS_REGEXP_NODE_CHARACTER:
    case JS_REGEXP_NODE_SET:
        return add_character(p, node, offsets);
    case JS_REGEXP_NODE_BACKREFERENCE:
        cut_prefix(p, offsets);
        return 0;
    case JS_REGEXP_NODE_SEQUENCE:
    case JS_REGEXP_NODE_CAPTURE:
        for (node = node->child; node; node = node->next)
            offsets = add_to_prefix(p, node, offsets);
        return offsets;
    case JS_REGEXP_NODE_ALTERNATION:
        for (node = node->child; node; node = node->next)
            ends |= add_to_prefix(p, node, offsets);
        return ends;
    case JS_REGEXP_NODE_REPEAT:
        return add_repeat(p, node, offsets);
    default:
        return offsets;
    }
}

/* ---- The key ---- */

/* A guess at how far apart a unit's occurrences lie in ordinary text. */
static uint32_t guess_spacing(uint32_t unit)
{
    if (unit == ' ' || (unit < 0x80 && strchr("etaoinsr", (int)unit)))
        return 12;
    if (unit - 'a' < 26)
        return 32;
    return unit < 0x80 && strchr("0123456789\"'(),-./:=_", (int)unit) ? 64 : 128;
}

typedef struct {
    js_regexp_compiler *compiler;
    js_regexp_image *image;
    uint32_t best_spacing;
    uint32_t least, most; /* units that a match has consumed by now */
} key_search;

/* A key that may lie at several offsets gives that many starts to try. */
static void consider_key(key_search *k, js_regexp_filter filter, uint32_t least, uint32_t most)
{
    uint32_t unit, another;
    if (!js_regexp_filter_take(&filter, &unit) || js_regexp_filter_take(&filter, &another) ||
        unit >= JS_REGEXP_WIDE)
        return;
    uint32_t spacing = guess_spacing(unit) * 4 / (4 + most - least);
    if (spacing <= k->best_spacing)
        return;
    k->best_spacing = spacing;
    k->image->search = JS_REGEXP_SEARCH_UNIT;
    k->image->key = (uint8_t)unit;
    k->image->key_offset = (uint8_t)least;
    k->image->key_slack = (uint8_t)(most - least);
}

/* Goes through the characters that no match can do without. */
static void consider_keys_in(key_search *k, const js_regexp_node *node)
{
    js_regexp_check_depth(k->compiler);
    for (; node && k->most <= UINT8_MAX; node = node->next) {
        if (node->kind == JS_REGEXP_NODE_SEQUENCE || node->kind == JS_REGEXP_NODE_CAPTURE) {
            consider_keys_in(k, node->child);
            continue;
        }
        js_regexp_facts facts = js_regexp_facts_of(k->compiler, node);
        if (facts.min_length)
            consider_key(k, facts.first, k->least, k->most);
        k->least += facts.min_length;
        k->most += facts.max_length;
    }
}

/* Picks the rarest unit that every match has at about one offset, if memchr would pay its way. */
static void choose_key(const prefix *p, const js_regexp_node *root, js_regexp_image *image)
{
    key_search k = {p->compiler, image, .best_spacing = 3 * p->length};
    for (uint32_t i = 0; i < p->length; i++)
        consider_key(&k, p->at[i], i, i);
    consider_keys_in(&k, root);
}

static void plan_prefix(js_regexp_pool *pool, const js_regexp_node *root, js_regexp_filter first,
                        js_regexp_image *image)
{
    prefix p = {pool->compiler, .length = JS_MIN(image->min_length, JS_REGEXP_MAX_PREFIX)};
    add_to_prefix(&p, root, 1);
    p.at[0] = first;
    image->search = p.length > 1 ? JS_REGEXP_SEARCH_PREFIX : JS_REGEXP_SEARCH_FILTER;
    choose_key(&p, root, image);
    if (p.length < 2)
        return;
    image->prefix_length = (uint8_t)p.length;
    image->prefix = js_regexp_pool_add(pool, NULL, JS_REGEXP_SYMBOL_COUNT);
    for (uint32_t i = 0, symbol; i < p.length; i++)
        while (js_regexp_filter_take(&p.at[i], &symbol))
            pool->bytes[image->prefix + symbol] |= (uint8_t)(1 << i);
}

void js_regexp_plan_search(js_regexp_pool *pool, const js_regexp_tree *tree, js_regexp_image *image)
{
    js_regexp_compiler *compiler = pool->compiler;
    bool is_multiline = compiler->flags & JS_REGEXP_MULTILINE;
    js_regexp_facts facts = js_regexp_facts_of(compiler, tree->root);
    js_regexp_filter first = js_regexp_filter_union(facts.first, facts.pass);
    image->first = js_regexp_pool_add_test(pool, first);
    image->futile = js_regexp_pool_add_test(pool, find_futile_run(compiler, tree));
    image->min_length = facts.min_length;
    image->max_distance_to_end =
        !is_multiline && is_anchored(compiler, tree->root, JS_REGEXP_NODE_END)
            ? facts.max_length
            : JS_REGEXP_UNBOUNDED;
    if (is_anchored(compiler, tree->root, JS_REGEXP_NODE_START))
        image->search = is_multiline ? JS_REGEXP_SEARCH_LINE_START : JS_REGEXP_SEARCH_START;
    else
        plan_prefix(pool, tree->root, first, image);
}
