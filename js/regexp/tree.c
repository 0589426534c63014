#include "regexp/tree.h"

js_regexp_node *js_regexp_new_node(js_regexp_compiler *compiler, js_regexp_node_kind kind,
                                   bool is_backward)
{
    js_regexp_node *node = js_regexp_allocate(compiler, 1, sizeof *node);
    node->kind = (uint8_t)kind;
    node->is_backward = is_backward;
    return node;
}

js_regexp_node *js_regexp_new_set(js_regexp_compiler *compiler, js_regexp_set set, bool is_backward)
{
    bool is_single = set.count == 1 && set.ranges->first == set.ranges->last;
    js_regexp_node *node = js_regexp_new_node(
        compiler, is_single ? JS_REGEXP_NODE_CHARACTER : JS_REGEXP_NODE_SET, is_backward);
    if (is_single)
        node->code = set.ranges->first;
    else
        node->set = set;
    return node;
}

js_regexp_node *js_regexp_new_character(js_regexp_compiler *compiler, uint32_t code,
                                        bool is_backward)
{
    js_regexp_range range = {code, code};
    js_regexp_set set = {.ranges = &range, .count = 1};
    if (compiler->flags & JS_REGEXP_IGNORE_CASE) {
        set = (js_regexp_set){0};
        js_regexp_set_add(compiler, &set, code, code);
        js_regexp_set_close_over_case(compiler, &set);
    }
    return js_regexp_new_set(compiler, set, is_backward);
}

void js_regexp_append(js_regexp_node *parent, js_regexp_node *child)
{
    child->next = NULL;
    child->previous = parent->last_child;
    *(parent->child ? &parent->last_child->next : &parent->child) = child;
    parent->last_child = child;
}
