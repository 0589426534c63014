/* Runs of property reads and calls, such as a.b[c](d)?.e, from the leftmost operand on. */
#include "bytecode/compiler.h"

typedef struct link_chain {
    js_register value;
    js_register receiver; /* `this` for a call of `value`, or JS_NO_REGISTER */
    js_register spare;    /* a temporary for results along the way */
    js_label skip;        /* where an optional link goes */
} link_chain;

static bool is_call(const js_node *node)
{
    return node->kind == JS_NODE_CALL || node->kind == JS_NODE_TAGGED_TEMPLATE;
}

static bool is_property(const js_node *node)
{
    return node->kind >= JS_NODE_MEMBER && node->kind <= JS_NODE_PRIVATE_MEMBER;
}

static bool is_link(const js_node *node)
{
    return is_call(node) || is_property(node);
}

static void follow_links(js_compiler *c, link_chain *chain, const js_node *last, bool is_called,
                         js_register to);

/* In `(a?.b)()` the receiver outlives the optional chain. */
static void start_at_optional_callee(js_compiler *c, link_chain *chain, const js_node *node)
{
    js_draft *draft = c->draft;
    js_label end = js_new_label(draft);
    chain->value = js_take_register(draft);
    chain->receiver = chain->spare;
    link_chain inner = {.spare = chain->spare, .skip = js_new_label(draft)};
    follow_links(c, &inner, node->left, true, chain->value);
    js_emit_move(draft, inner.receiver, chain->receiver);
    JS_EMIT(draft, jump, end);
    js_place(draft, inner.skip);
    JS_EMIT(draft, load_special, JS_SPECIAL_UNDEFINED, chain->value);
    JS_EMIT(draft, load_special, JS_SPECIAL_UNDEFINED, chain->receiver);
    js_place(draft, end);
}

static void start_chain(js_compiler *c, link_chain *chain, const js_node *first_link)
{
    const js_node *node = first_link->left;
    chain->receiver = JS_NO_REGISTER;
    if (node->kind == JS_NODE_SUPER)
        return;
    if (is_call(first_link) && node->kind == JS_NODE_OPTIONAL_CHAIN && is_property(node->left)) {
        js_check_depth(c, node);
        start_at_optional_callee(c, chain, node);
        return;
    }
    if (is_call(first_link) && node->kind == JS_NODE_IDENTIFIER)
        chain->receiver = js_resolve_name(c, node);
    if (chain->receiver == JS_NO_REGISTER) {
        chain->value = js_compile_operand(c, node, chain->spare);
        return;
    }
    chain->value = chain->spare;
    js_load_name(c, node, chain->receiver, chain->value);
    JS_EMIT(c->draft, implicit_this, chain->receiver, chain->receiver);
}

static void test_optional(js_compiler *c, const link_chain *chain, const js_node *link)
{
    if (link->flags & JS_NODE_IS_OPTIONAL)
        JS_EMIT(c->draft, jump_if_nullish, chain->value, chain->skip);
}

static void read_property(js_compiler *c, link_chain *chain, const js_node *link, js_register to)
{
    bool is_super = link->left->kind == JS_NODE_SUPER;
    js_reference reference = is_super ? js_compile_reference(c, link, NULL)
                                      : js_compile_property(c, link, chain->value, NULL);
    js_load_reference(c, &reference, to);
    chain->receiver = is_super ? reference.receiver : reference.object;
}

/* If the last link is a property that `is_called`, its receiver's register stays taken. */
static void follow_links(js_compiler *c, link_chain *chain, const js_node *last, bool is_called,
                         js_register to)
{
    const js_node *link = last;
    while (is_link(link->left))
        link = link->left;
    js_register top = c->draft->top;
    start_chain(c, chain, link);
    for (;; link = link->next) {
        bool is_method = is_property(link) && (link == last ? is_called : is_call(link->next));
        js_register result = link == last ? to
                             : is_method  ? js_take_register(c->draft)
                                          : chain->spare;
        test_optional(c, chain, link);
        if (is_call(link))
            js_compile_call(c, link, chain->value, chain->receiver, result);
        else
            read_property(c, chain, link, result);
        chain->value = result;
        if (!is_method) {
            chain->receiver = JS_NO_REGISTER;
            c->draft->top = top;
        }
        if (link == last)
            return;
    }
}

static void end_optional_chain(js_compiler *c, js_label skip, js_special result, js_register to)
{
    js_label end = js_new_label(c->draft);
    JS_EMIT(c->draft, jump, end);
    js_place(c->draft, skip);
    JS_EMIT(c->draft, load_special, result, to);
    js_place(c->draft, end);
}

void js_compile_chain(js_compiler *c, const js_node *node, js_register to)
{
    link_chain chain = {.spare = js_temporary(c, to)};
    if (node->kind != JS_NODE_OPTIONAL_CHAIN) {
        follow_links(c, &chain, node, false, to);
        return;
    }
    chain.skip = js_new_label(c->draft);
    follow_links(c, &chain, node->left, false, to);
    end_optional_chain(c, chain.skip, JS_SPECIAL_UNDEFINED, to);
}

static void delete_property(js_compiler *c, const js_node *node, js_label skip, js_register to)
{
    if (node->left->kind == JS_NODE_SUPER) {
        js_compile_reference(c, node, NULL);
        js_point_at(c, node->caret);
        js_emit_error(c, JS_THROWN_REFERENCE_ERROR, NULL, "A property of super cannot be deleted");
        return;
    }
    link_chain chain = {.spare = js_temporary(c, to), .skip = skip};
    if (is_link(node->left))
        follow_links(c, &chain, node->left, false, chain.spare);
    else
        start_chain(c, &chain, node);
    test_optional(c, &chain, node);
    js_register object = js_keep(c, chain.value, node->kind == JS_NODE_INDEX ? node->right : NULL);
    js_register key = js_compile_property_key(c, node);
    js_point_at(c, node->caret);
    js_emit(c->draft, js_with_strictness(c, JS_OP_delete_element), object, key, to, 0);
}

void js_compile_delete(js_compiler *c, const js_node *operand, js_register to)
{
    if (operand->kind == JS_NODE_IDENTIFIER) {
        js_delete_name(c, operand, to);
    } else if (is_property(operand)) {
        delete_property(c, operand, JS_NO_LABEL, to);
    } else if (operand->kind == JS_NODE_OPTIONAL_CHAIN && is_property(operand->left)) {
        js_label skip = js_new_label(c->draft);
        delete_property(c, operand->left, skip, to);
        end_optional_chain(c, skip, JS_SPECIAL_TRUE, to);
    } else {
        js_compile_effects(c, operand);
        JS_EMIT(c->draft, load_special, JS_SPECIAL_TRUE, to);
    }
}
