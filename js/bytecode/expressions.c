/* The ways into an expression. Each gives back the temporaries that it took, but for an operand's
 * own. */
#include "bytecode/compiler.h"

static bool is_assignment(const js_node *node)
{
    return node->kind == JS_NODE_ASSIGN || node->kind == JS_NODE_COMPOUND_ASSIGN ||
           node->kind == JS_NODE_LOGICAL_ASSIGN || node->kind == JS_NODE_UPDATE;
}

const js_node *js_compile_leading_effects(js_compiler *c, const js_node *node)
{
    while (node->kind == JS_NODE_SEQUENCE)
        for (node = node->list; node->next; node = node->next)
            js_compile_effects(c, node);
    return node;
}

static void compile_this(js_compiler *c, const js_node *node, js_register to)
{
    if (node->variable)
        js_load_name(c, node, JS_NO_REGISTER, to);
    else if (c->job->program->is_in_module)
        JS_EMIT(c->draft, load_special, JS_SPECIAL_UNDEFINED, to);
    else
        JS_EMIT(c->draft, load_global, to);
}

static void compile_prefixed(js_compiler *c, const js_node *node, js_opcode opcode, js_register to)
{
    js_register operand = js_compile_operand(c, node->left, to);
    js_point_at(c, node->start);
    js_emit(c->draft, opcode, operand, to, 0, 0);
}

static void compile_literal(js_compiler *c, const js_node *node, js_register to)
{
    switch (node->kind) {
    case JS_NODE_BIGINT:
        JS_EMIT(c->draft, load_constant,
                js_add_entry(c->draft, (js_pool_entry){JS_POOL_BIGINT, .text = node->text}), to);
        break;
    case JS_NODE_REGEXP:
        js_compile_regexp(c, node, to);
        break;
    case JS_NODE_TEMPLATE:
        js_compile_template(c, node, to);
        break;
    case JS_NODE_ARRAY:
        js_compile_array(c, node->list, to);
        break;
    case JS_NODE_HOLE:
        JS_EMIT(c->draft, load_special, JS_SPECIAL_HOLE, to);
        break;
    case JS_NODE_OBJECT:
        js_compile_object(c, node, to);
        break;
    case JS_NODE_FUNCTION:
        js_compile_closure(c, node->function, JS_NO_REGISTER, to);
        break;
    case JS_NODE_CLASS:
        js_compile_class(c, node, JS_NO_REGISTER, to);
        break;
    default:
        JS_UNREACHABLE();
    }
}

static void compile_keyword_form(js_compiler *c, const js_node *node, js_register to)
{
    switch (node->kind) {
    case JS_NODE_THIS:
    case JS_NODE_NEW_TARGET:
        compile_this(c, node, to);
        break;
    case JS_NODE_NEW:
        js_compile_new(c, node, to);
        break;
    case JS_NODE_SUPER_CALL:
        js_compile_super_call(c, node, to);
        break;
    case JS_NODE_IMPORT_META:
        JS_EMIT(c->draft, load_import_meta, to);
        break;
    case JS_NODE_IMPORT_CALL:
        compile_prefixed(c, node, JS_OP_import_module, to);
        break;
    case JS_NODE_AWAIT:
        compile_prefixed(c, node, JS_OP_await, to);
        break;
    case JS_NODE_YIELD:
        js_compile_yield(c, node, to);
        break;
    case JS_NODE_YIELD_ALL:
        js_compile_yield_all(c, node, to);
        break;
    case JS_NODE_PRIVATE_IN:
        js_compile_private_in(c, node, to);
        break;
    default:
        compile_literal(c, node, to);
    }
}

static void compile_by_kind(js_compiler *c, const js_node *node, js_register to)
{
    switch (node->kind) {
    case JS_NODE_IDENTIFIER:
        js_load_name(c, node, js_resolve_name(c, node), to);
        break;
    case JS_NODE_MEMBER ... JS_NODE_CALL:
    case JS_NODE_TAGGED_TEMPLATE:
    case JS_NODE_OPTIONAL_CHAIN:
        js_compile_chain(c, node, to);
        break;
    case JS_NODE_UNARY:
        js_compile_unary(c, node, to);
        break;
    case JS_NODE_BINARY:
        js_compile_binary(c, node, to);
        break;
    case JS_NODE_LOGICAL:
        js_compile_logical(c, node, to);
        break;
    case JS_NODE_CONDITIONAL:
        js_compile_conditional(c, node, to);
        break;
    case JS_NODE_ASSIGN ... JS_NODE_LOGICAL_ASSIGN:
    case JS_NODE_UPDATE:
        js_compile_assignment(c, node, to);
        break;
    default:
        compile_keyword_form(c, node, to);
    }
}

void js_compile_into(js_compiler *c, const js_node *node, js_register to)
{
    js_check_depth(c, node);
    node = js_compile_leading_effects(c, node);
    js_register top = c->draft->top;
    js_constant constant = js_fold(c, node);
    if (constant.kind)
        js_load_constant(c, constant, to);
    else
        compile_by_kind(c, node, to);
    c->draft->top = top;
}

js_register js_compile_operand(js_compiler *c, const js_node *node, js_register spare)
{
    node = js_compile_leading_effects(c, node);
    js_register r = js_readable_register(c, node);
    if (r != JS_NO_REGISTER)
        return r;
    bool gives_old_value = node->kind == JS_NODE_UPDATE && !(node->flags & JS_NODE_IS_PREFIX);
    if (is_assignment(node) && !gives_old_value)
        r = js_writable_register(c, node->left);
    if (r != JS_NO_REGISTER) {
        js_compile_effects(c, node);
    } else {
        r = js_temporary(c, spare);
        js_compile_into(c, node, r);
    }
    return r;
}

void js_compile_effects(js_compiler *c, const js_node *node)
{
    js_check_depth(c, node);
    node = js_compile_leading_effects(c, node);
    js_register top = c->draft->top;
    if (is_assignment(node))
        js_compile_assignment(c, node, JS_NO_REGISTER);
    else if (node->kind == JS_NODE_LOGICAL)
        js_compile_logical(c, node, JS_NO_REGISTER);
    else if (node->kind == JS_NODE_CONDITIONAL)
        js_compile_conditional(c, node, JS_NO_REGISTER);
    else if (node->kind == JS_NODE_SUPER_CALL)
        js_compile_super_call(c, node, JS_NO_REGISTER);
    else if (node->kind == JS_NODE_UNARY &&
             (node->op == JS_OPERATOR_NOT || node->op == JS_OPERATOR_VOID))
        js_compile_effects(c, node->left);
    else if (!js_fold(c, node).kind)
        js_compile_value(c, node);
    c->draft->top = top;
}
