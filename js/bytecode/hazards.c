/* An operand stays in its variable's register unless what is evaluated before its use may assign
 * that variable. The search gives up after a few nodes, which costs only a move. */
#include "bytecode/compiler.h"

enum { SEARCH_BUDGET = 64 };

typedef struct search {
    js_register wanted;
    int budget;
} search;

static bool may_assign(search *s, const js_node *node);

static bool list_may_assign(search *s, const js_node *list, uint32_t count)
{
    for (; count--; list = list->next)
        if (may_assign(s, list))
            return true;
    return false;
}

static bool target_may_assign(search *s, const js_node *target);

static bool pattern_may_assign(search *s, const js_node *pattern)
{
    for (const js_node *item = pattern->list; item; item = item->next) {
        const js_node *element = item->kind == JS_NODE_PROPERTY ? item->value : item;
        if (--s->budget < 0 || (element != item && may_assign(s, item->key)) ||
            (element->kind == JS_NODE_DEFAULT && may_assign(s, element->right)))
            return true;
        bool is_wrapped = element->kind == JS_NODE_DEFAULT || element->kind == JS_NODE_REST;
        if (target_may_assign(s, is_wrapped ? element->left : element))
            return true;
    }
    return false;
}

static bool target_may_assign(search *s, const js_node *target)
{
    if (target->kind != JS_NODE_IDENTIFIER)
        return may_assign(s, target);
    const js_variable *variable = target->variable;
    return variable && variable->storage == JS_IN_REGISTER && variable->index == s->wanted;
}

static bool parts_may_assign(search *s, const js_node *node)
{
    switch (node->kind) {
    case JS_NODE_UPDATE:
        return target_may_assign(s, node->left);
    case JS_NODE_ASSIGN:
    case JS_NODE_COMPOUND_ASSIGN:
    case JS_NODE_LOGICAL_ASSIGN:
        return target_may_assign(s, node->left) || may_assign(s, node->right);
    case JS_NODE_MEMBER:
    case JS_NODE_PRIVATE_MEMBER:
    case JS_NODE_UNARY:
    case JS_NODE_AWAIT:
    case JS_NODE_OPTIONAL_CHAIN:
        return may_assign(s, node->left);
    case JS_NODE_INDEX:
    case JS_NODE_BINARY:
    case JS_NODE_LOGICAL:
        return may_assign(s, node->left) || may_assign(s, node->right);
    case JS_NODE_CALL:
    case JS_NODE_NEW:
        return may_assign(s, node->left) || list_may_assign(s, node->arguments, node->count);
    case JS_NODE_CONDITIONAL:
        return may_assign(s, node->test) || may_assign(s, node->then) ||
               may_assign(s, node->otherwise);
    case JS_NODE_ARRAY:
    case JS_NODE_OBJECT:
    case JS_NODE_SEQUENCE:
        return list_may_assign(s, node->list, node->count);
    default:
        return true;
    }
}

static bool may_assign(search *s, const js_node *node)
{
    if (node->kind == JS_NODE_PROPERTY)
        return may_assign(s, node->key) || may_assign(s, node->value);
    if (node->kind == JS_NODE_SPREAD)
        return may_assign(s, node->left);
    if (js_is_pattern(node))
        return pattern_may_assign(s, node);
    if (!(node->flags & JS_NODE_ASSIGNS))
        return false;
    return --s->budget < 0 || parts_may_assign(s, node);
}

static js_register copy_of(js_compiler *c, js_register r)
{
    js_register copy = js_take_register(c->draft);
    JS_EMIT(c->draft, move, r, copy);
    return copy;
}

/* Register 0, `this`, cannot be assigned. */
static bool may_be_variable(const js_compiler *c, js_register r)
{
    return r && r < c->variable_top;
}

js_register js_keep(js_compiler *c, js_register r, const js_node *later)
{
    search s = {r, SEARCH_BUDGET};
    return later && may_be_variable(c, r) && may_assign(&s, later) ? copy_of(c, r) : r;
}

js_register js_keep_over_list(js_compiler *c, js_register r, const js_node *later, uint32_t count)
{
    search s = {r, SEARCH_BUDGET};
    return may_be_variable(c, r) && list_may_assign(&s, later, count) ? copy_of(c, r) : r;
}
