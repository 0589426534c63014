/* Statements, but for the loops, `switch` and `try`. */
#include "bytecode/compiler.h"

void js_clear_completion(js_compiler *c)
{
    if (c->completion != JS_NO_REGISTER)
        JS_EMIT(c->draft, load_special, JS_SPECIAL_UNDEFINED, c->completion);
}

void js_compile_statements(js_compiler *c, const js_node *list)
{
    for (; list; list = list->next)
        js_compile_statement(c, list);
}

static void compile_declaration(js_compiler *c, const js_node *node)
{
    js_binding_mode mode = node->kind == JS_NODE_VAR ? JS_ASSIGNING : JS_INITIALIZING;
    for (const js_node *declarator = node->list; declarator; declarator = declarator->next)
        if (declarator->right || mode == JS_INITIALIZING)
            js_compile_binding(c, declarator->left, declarator->right, mode);
}

static void compile_block(js_compiler *c, const js_node *node)
{
    js_scope_mark mark = js_enter_scope(c, node->scope);
    js_compile_statements(c, node->list);
    js_leave_scope(c, mark);
}

static void compile_if(js_compiler *c, const js_node *node)
{
    js_label end = js_new_label(c->draft);
    js_clear_completion(c);
    for (; node && node->kind == JS_NODE_IF; node = node->otherwise) {
        js_label otherwise = js_new_label(c->draft);
        js_compile_branch(c, node->test, false, otherwise);
        js_compile_statement(c, node->then);
        if (node->otherwise)
            JS_EMIT(c->draft, jump, end);
        js_place(c->draft, otherwise);
    }
    if (node)
        js_compile_statement(c, node);
    js_place(c->draft, end);
}

static void compile_labelled(js_compiler *c, const js_node *node)
{
    js_exit exit = {.node = node};
    js_push_exit(c, &exit);
    js_compile_statement(c, node->left);
    js_pop_exit(c, &exit);
}

static void compile_return(js_compiler *c, const js_node *node)
{
    if (!node->left) {
        js_emit_return(c, JS_NO_REGISTER);
        return;
    }
    js_register value = js_compile_value(c, node->left);
    js_point_at(c, node->start);
    if (js_function_is(c, JS_FUNCTION_ASYNC) && js_function_is(c, JS_FUNCTION_GENERATOR)) {
        js_register awaited = js_temporary(c, value);
        JS_EMIT(c->draft, await, value, awaited);
        value = awaited;
    }
    js_emit_return(c, value);
}

static void compile_throw(js_compiler *c, const js_node *node)
{
    js_register value = js_compile_value(c, node->left);
    js_point_at(c, node->start);
    JS_EMIT(c->draft, throw_value, value);
}

static void compile_with(js_compiler *c, const js_node *node)
{
    js_register object = js_take_register(c->draft);
    js_register value = js_compile_operand(c, node->subject, object);
    js_point_at_subject(c, node->subject->start, node->subject);
    JS_EMIT(c->draft, to_object, value, object);
    js_scope_mark mark = js_enter_scope(c, node->scope);
    js_initialize_variable(c, node->scope->object, object);
    js_clear_completion(c);
    js_compile_statement(c, node->body);
    js_leave_scope(c, mark);
}

static void compile_control(js_compiler *c, const js_node *node)
{
    switch (node->kind) {
    case JS_NODE_IF:
        compile_if(c, node);
        break;
    case JS_NODE_WHILE ... JS_NODE_FOR:
        js_compile_loop(c, node);
        break;
    case JS_NODE_FOR_IN ... JS_NODE_FOR_AWAIT:
        js_compile_iteration(c, node);
        break;
    case JS_NODE_SWITCH:
        js_compile_switch(c, node);
        break;
    case JS_NODE_LABELLED:
        compile_labelled(c, node);
        break;
    case JS_NODE_BREAK:
    case JS_NODE_CONTINUE:
        js_compile_jump(c, node);
        break;
    case JS_NODE_RETURN:
        compile_return(c, node);
        break;
    case JS_NODE_THROW:
        compile_throw(c, node);
        break;
    case JS_NODE_TRY:
        js_compile_try(c, node);
        break;
    default:
        JS_UNREACHABLE();
    }
}

void js_compile_statement(js_compiler *c, const js_node *node)
{
    js_check_depth(c, node);
    js_register top = c->draft->top;
    js_point_at(c, node->start);
    switch (node->kind) {
    case JS_NODE_EMPTY:
        break;
    case JS_NODE_EXPRESSION:
        if (c->completion == JS_NO_REGISTER)
            js_compile_effects(c, node->left);
        else
            js_compile_into(c, node->left, c->completion);
        break;
    case JS_NODE_VAR:
    case JS_NODE_LEXICAL:
        compile_declaration(c, node);
        break;
    case JS_NODE_FUNCTION_DECLARATION:
        if (node->function->hoisted_to)
            js_copy_hoisted_function(c, node->function);
        break;
    case JS_NODE_BLOCK:
        compile_block(c, node);
        break;
    case JS_NODE_WITH:
        compile_with(c, node);
        break;
    default:
        compile_control(c, node);
    }
    c->draft->top = top;
}
