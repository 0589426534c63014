/* The structure of a pattern, by recursive descent: alternatives, groups and quantifiers. */
#include "regexp/classes.h"
#include "regexp/tree.h"

/* A \k, whose group may come later. */
typedef struct named_reference {
    struct named_reference *next;
    js_regexp_node *node;
    js_chars name;
} named_reference;

typedef struct {
    js_regexp_reader reader;
    js_regexp_tree *tree;
    uint32_t total_captures;
    js_regexp_name **name_table; /* open addressing, never more than half full */
    uint32_t name_table_size;
    named_reference *references;
    bool is_backward;
} parser;

static js_regexp_node *parse_disjunction(parser *p);

/* ---- Nodes ---- */

static js_regexp_node *new_node(parser *p, js_regexp_node_kind kind)
{
    return js_regexp_new_node(p->reader.compiler, kind, p->is_backward);
}

static void prepend(js_regexp_node *parent, js_regexp_node *child)
{
    child->previous = NULL;
    child->next = parent->child;
    *(parent->child ? &parent->child->previous : &parent->last_child) = child;
    parent->child = child;
}

static js_regexp_node *new_parent(parser *p, js_regexp_node_kind kind, js_regexp_node *child)
{
    js_regexp_node *node = new_node(p, kind);
    js_regexp_append(node, child);
    return node;
}

static js_regexp_node *new_set(parser *p, js_regexp_set set)
{
    return js_regexp_new_set(p->reader.compiler, set, p->is_backward);
}

static js_regexp_node *new_character(parser *p, uint32_t code)
{
    return js_regexp_new_character(p->reader.compiler, code, p->is_backward);
}

static bool has_unicode_sets(const parser *p)
{
    return p->reader.compiler->flags & JS_REGEXP_UNICODE_SETS;
}

static js_regexp_node *parse_nested_class(parser *p)
{
    js_regexp_class class = js_regexp_read_nested_class(&p->reader);
    return js_regexp_new_class(p->reader.compiler, &class, p->is_backward);
}

/* ---- Groups and their names ---- */

/* What \1 and \k mean depends on groups that may lie further on. */
static void count_groups(parser *p)
{
    js_regexp_reader reader = p->reader;
    uint32_t name_count = 0;
    bool is_in_class = false;
    for (; reader.at < reader.pattern.length; reader.at++) {
        uint32_t unit = js_regexp_peek(&reader, 0);
        if (unit == '\\') {
            reader.at++;
        } else if (unit == '[' || unit == ']') {
            is_in_class = unit == '[';
        } else if (unit == '(' && !is_in_class) {
            bool is_plain = js_regexp_peek(&reader, 1) != '?';
            bool is_named = !is_plain && js_regexp_peek(&reader, 2) == '<' &&
                            js_regexp_peek(&reader, 3) != '=' && js_regexp_peek(&reader, 3) != '!';
            p->total_captures += is_plain || is_named;
            name_count += is_named;
        }
    }
    if (p->total_captures > JS_REGEXP_MAX_CAPTURES)
        js_regexp_reject(&reader, "too many capture groups");
    p->reader.has_named_references = reader.is_unicode || name_count;
    p->tree->names = js_regexp_allocate(reader.compiler, name_count, sizeof(js_regexp_name));
    p->name_table_size = 2 * name_count + 1;
    p->name_table = js_regexp_allocate(reader.compiler, p->name_table_size, sizeof(void *));
}

static js_regexp_name **find_name(parser *p, js_chars text)
{
    uint32_t index = js_chars_hash(text) % p->name_table_size;
    while (p->name_table[index] && !js_chars_equal(p->name_table[index]->text, text))
        index = (index + 1) % p->name_table_size;
    return &p->name_table[index];
}

static void declare_name(parser *p)
{
    js_chars text = js_regexp_read_group_name(&p->reader);
    js_regexp_name **entry = find_name(p, text);
    if (*entry)
        js_regexp_reject(&p->reader, "duplicate capture group name");
    *entry = &p->tree->names[p->tree->name_count++];
    **entry = (js_regexp_name){text, p->tree->capture_count};
}

static void resolve_references(parser *p)
{
    for (named_reference *reference = p->references; reference; reference = reference->next) {
        const js_regexp_name *name = *find_name(p, reference->name);
        if (!name)
            js_regexp_reject(&p->reader, "no capture group has the name referred to");
        reference->node->capture = name->capture;
    }
}

static js_regexp_node *parse_group_body(parser *p)
{
    js_regexp_node *body = parse_disjunction(p);
    if (!js_regexp_accept(&p->reader, ')'))
        js_regexp_reject(&p->reader, "unterminated group");
    return body;
}

static js_regexp_node *parse_capture(parser *p)
{
    js_regexp_node *node = new_node(p, JS_REGEXP_NODE_CAPTURE);
    node->capture = p->tree->capture_count++;
    js_regexp_append(node, parse_group_body(p));
    return node;
}

static js_regexp_node *parse_look(parser *p, bool is_behind)
{
    js_regexp_node *node = new_node(p, JS_REGEXP_NODE_LOOK);
    node->is_negated = js_regexp_read_character(&p->reader) == '!';
    p->is_backward = is_behind;
    js_regexp_append(node, parse_group_body(p));
    p->is_backward = node->is_backward;
    return node;
}

static js_regexp_node *parse_group(parser *p, bool *may_repeat)
{
    js_regexp_reader *reader = &p->reader;
    if (!js_regexp_accept(reader, '?'))
        return parse_capture(p);
    if (js_regexp_accept(reader, ':'))
        return parse_group_body(p);
    bool has_angle = js_regexp_accept(reader, '<');
    if (js_regexp_peek(reader, 0) == '=' || js_regexp_peek(reader, 0) == '!') {
        *may_repeat = !has_angle && !reader->is_unicode;
        return parse_look(p, has_angle);
    }
    if (!has_angle)
        js_regexp_reject(reader, "invalid group");
    declare_name(p);
    return parse_capture(p);
}

/* ---- Atoms ---- */

static js_regexp_node *new_backreference(parser *p, uint32_t capture)
{
    js_regexp_node *node = new_node(p, JS_REGEXP_NODE_BACKREFERENCE);
    node->capture = capture;
    p->tree->has_backreferences = true;
    return node;
}

static js_regexp_node *parse_named_reference(parser *p)
{
    if (!js_regexp_accept(&p->reader, '<'))
        js_regexp_reject(&p->reader, "invalid named reference");
    named_reference *reference = js_regexp_allocate(p->reader.compiler, 1, sizeof *reference);
    reference->name = js_regexp_read_group_name(&p->reader);
    reference->node = new_backreference(p, 0);
    reference->next = p->references;
    p->references = reference;
    return reference->node;
}

static js_regexp_node *parse_escape(parser *p, bool *may_repeat)
{
    js_regexp_reader *reader = &p->reader;
    uint32_t unit = js_regexp_peek(reader, 0), start = reader->at;
    if (js_regexp_accept(reader, 'b') || js_regexp_accept(reader, 'B')) {
        js_regexp_node *node = new_node(p, JS_REGEXP_NODE_BOUNDARY);
        node->is_negated = unit == 'B';
        *may_repeat = false;
        return node;
    }
    if (reader->has_named_references && js_regexp_accept(reader, 'k'))
        return parse_named_reference(p);
    uint64_t number;
    if (unit != '0' && js_regexp_read_decimal(reader, &number) && number < p->total_captures)
        return new_backreference(p, (uint32_t)number);
    reader->at = start;
    js_regexp_class class = {0};
    if (has_unicode_sets(p) && js_regexp_read_string_property(reader, &class))
        return js_regexp_new_class(reader->compiler, &class, p->is_backward);
    js_regexp_set set;
    if (js_regexp_read_class_escape(reader, &set))
        return new_set(p, set);
    return new_character(p, js_regexp_read_character_escape(reader, false));
}

static bool parse_braces(js_regexp_reader *reader, uint64_t *min, uint64_t *max)
{
    uint32_t start = reader->at;
    if (js_regexp_accept(reader, '{') && js_regexp_read_decimal(reader, min)) {
        *max = *min;
        if (js_regexp_accept(reader, ',') && !js_regexp_read_decimal(reader, max))
            *max = UINT64_MAX;
        if (js_regexp_accept(reader, '}'))
            return true;
    }
    reader->at = start;
    return false;
}

static bool parse_quantifier(js_regexp_reader *reader, uint64_t *min, uint64_t *max)
{
    uint32_t unit = js_regexp_peek(reader, 0);
    if (unit != '*' && unit != '+' && unit != '?')
        return parse_braces(reader, min, max);
    reader->at++;
    *min = unit == '+';
    *max = unit == '?' ? 1 : UINT64_MAX;
    return true;
}

static js_regexp_node *parse_atom(parser *p, bool *may_repeat)
{
    js_regexp_reader *reader = &p->reader;
    uint64_t min, max;
    if (parse_quantifier(reader, &min, &max))
        js_regexp_reject(reader, "nothing to repeat");
    uint32_t code = js_regexp_read_character(reader);
    switch (code) {
    case '^':
    case '$':
        *may_repeat = false;
        return new_node(p, code == '^' ? JS_REGEXP_NODE_START : JS_REGEXP_NODE_END);
    case '.':
        return new_set(p, js_regexp_set_of_class(reader->compiler, '.'));
    case '[':
        return has_unicode_sets(p) ? parse_nested_class(p)
                                   : new_set(p, js_regexp_read_class(reader));
    case '(':
        return parse_group(p, may_repeat);
    case '\\':
        return parse_escape(p, may_repeat);
    default:
        if (reader->is_unicode && (code == '{' || code == '}' || code == ']'))
            js_regexp_reject(reader, "lone bracket or brace");
        return new_character(p, code);
    }
}

/* ---- Terms and alternatives ---- */

static js_regexp_node *parse_term(parser *p)
{
    uint32_t first_capture = p->tree->capture_count;
    bool may_repeat = true;
    js_regexp_node *atom = parse_atom(p, &may_repeat);
    uint64_t min, max;
    if (!may_repeat || !parse_quantifier(&p->reader, &min, &max))
        return atom;
    if (min > max)
        js_regexp_reject(&p->reader, "numbers out of order in quantifier");
    js_regexp_node *node = new_parent(p, JS_REGEXP_NODE_REPEAT, atom);
    node->is_lazy = js_regexp_accept(&p->reader, '?');
    node->min = (uint32_t)JS_MIN(min, JS_REGEXP_UNBOUNDED);
    node->max = (uint32_t)JS_MIN(max, JS_REGEXP_UNBOUNDED);
    node->capture = first_capture;
    node->capture_end = p->tree->capture_count;
    return node;
}

static js_regexp_node *parse_alternative(parser *p)
{
    js_regexp_node *sequence = new_node(p, JS_REGEXP_NODE_SEQUENCE);
    for (;;) {
        uint32_t unit = js_regexp_peek(&p->reader, 0);
        if (unit == '|' || unit == ')' || unit == JS_REGEXP_NO_UNIT)
            return js_regexp_unwrap_only_child(sequence);
        (p->is_backward ? prepend : js_regexp_append)(sequence, parse_term(p));
    }
}

/* Alternatives of one character each leave nothing to try again, so they make one set. */
static js_regexp_node *merge_characters(parser *p, js_regexp_node *alternation)
{
    for (js_regexp_node *child = alternation->child; child; child = child->next)
        if (!js_regexp_is_one_character(child))
            return alternation;
    js_regexp_set set = {0};
    for (js_regexp_node *child = alternation->child; child; child = child->next) {
        js_regexp_range storage;
        js_regexp_set members = js_regexp_members(child, &storage);
        js_regexp_set_add_all(p->reader.compiler, &set, &members);
    }
    js_regexp_set_tidy(&set);
    return new_set(p, set);
}

static js_regexp_node *parse_disjunction(parser *p)
{
    js_regexp_check_depth(p->reader.compiler);
    js_regexp_node *first = parse_alternative(p);
    if (js_regexp_peek(&p->reader, 0) != '|')
        return first;
    js_regexp_node *alternation = new_parent(p, JS_REGEXP_NODE_ALTERNATION, first);
    while (js_regexp_accept(&p->reader, '|'))
        js_regexp_append(alternation, parse_alternative(p));
    return merge_characters(p, alternation);
}

void js_regexp_parse(js_regexp_compiler *compiler, js_chars pattern, js_regexp_tree *tree)
{
    *tree = (js_regexp_tree){.capture_count = 1};
    parser p = {.reader = {compiler, pattern, .is_unicode = compiler->flags & JS_REGEXP_UNICODE},
                .tree = tree,
                .total_captures = 1};
    if (pattern.length > JS_REGEXP_MAX_PATTERN_LENGTH)
        js_regexp_reject(&p.reader, "pattern is too large");
    count_groups(&p);
    tree->root = parse_disjunction(&p);
    if (p.reader.at < pattern.length)
        js_regexp_reject(&p.reader, "unmatched ')'");
    JS_ASSERT(tree->capture_count == p.total_captures);
    resolve_references(&p);
}
