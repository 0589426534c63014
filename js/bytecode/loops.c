/* Loops. Each is entered only at its head. */
#include "bytecode/compiler.h"

static void compile_head(js_compiler *c, const js_node *head)
{
    js_register completion = c->completion;
    c->completion = JS_NO_REGISTER;
    js_compile_statement(c, head);
    c->completion = completion;
}

static void renew_scope(js_compiler *c, const js_scope *scope)
{
    if (scope && scope->is_in_heap && scope->variables->kind != JS_VARIABLE_CONST)
        JS_EMIT(c->draft, copy_scope, js_innermost_scope(c));
}

void js_compile_loop(js_compiler *c, const js_node *node)
{
    js_draft *draft = c->draft;
    const js_loop *loop = node->loop;
    js_scope_mark mark = js_enter_scope(c, loop->scope);
    if (loop->head)
        compile_head(c, loop->head);
    renew_scope(c, loop->scope);
    js_clear_completion(c);

    js_exit exit = {.node = node, .continue_label = js_new_label(draft)};
    js_push_exit(c, &exit);
    js_label head = js_place_loop_head(draft);
    if (loop->test && node->kind != JS_NODE_DO_WHILE)
        js_compile_branch(c, loop->test, false, exit.break_label);
    js_compile_statement(c, loop->body);
    js_place(draft, exit.continue_label);
    renew_scope(c, loop->scope);
    if (loop->update)
        js_compile_effects(c, loop->update);
    if (node->kind == JS_NODE_DO_WHILE)
        js_compile_branch(c, loop->test, false, exit.break_label);
    js_point_at(c, node->start);
    JS_EMIT(draft, loop, head);
    js_pop_exit(c, &exit);
    js_leave_scope(c, mark);
}

/* ---- for-in, for-of and for-await ---- */

static const js_node *target_of(const js_node *head)
{
    return head->kind == JS_NODE_VAR || head->kind == JS_NODE_LEXICAL ? head->list->left : head;
}

static js_register open_iteration(js_compiler *c, const js_node *node)
{
    const js_loop *loop = node->loop;
    js_register iteration = js_take_registers(c->draft, 2);
    js_scope_mark mark = js_enter_scope(c, loop->scope);
    js_register subject = js_compile_operand(c, loop->subject, iteration);
    js_opcode open = node->kind == JS_NODE_FOR_IN   ? JS_OP_keys_open
                     : node->kind == JS_NODE_FOR_OF ? JS_OP_iterator_open
                                                    : JS_OP_get_async_iterator;
    js_point_at_subject(c, loop->subject->start, loop->subject);
    js_emit(c->draft, open, subject, iteration, 0, 0);
    js_leave_scope(c, mark);
    c->draft->top = iteration + 2;
    return iteration;
}

static void step(js_compiler *c, const js_node *node, js_register iteration, js_label done,
                 js_register to)
{
    js_point_at(c, node->loop->subject->start);
    if (node->kind == JS_NODE_FOR_AWAIT)
        js_step_async_iteration(c, iteration, done, to);
    else
        js_emit(c->draft, node->kind == JS_NODE_FOR_IN ? JS_OP_keys_step : JS_OP_iterator_step,
                iteration, done, to, 0);
}

/* A scope that costs nothing is entered before the step, which can then write the variable. */
void js_compile_iteration(js_compiler *c, const js_node *node)
{
    js_draft *draft = c->draft;
    const js_loop *loop = node->loop;
    const js_node *target = target_of(loop->head);
    js_binding_mode mode = loop->head->kind == JS_NODE_LEXICAL ? JS_INITIALIZING : JS_ASSIGNING;
    js_scope *heap_scope = loop->scope && loop->scope->is_in_heap ? loop->scope : NULL;
    if (loop->head->kind == JS_NODE_VAR)
        compile_head(c, loop->head);
    js_exit exit = {
        .node = node,
        .continue_label = js_new_label(draft),
        .closes_iteration = node->kind != JS_NODE_FOR_IN,
        .is_async = node->kind == JS_NODE_FOR_AWAIT,
        .iteration = open_iteration(c, node),
    };
    js_clear_completion(c);

    js_label head = js_place_loop_head(draft), done = js_new_label(draft);
    js_scope_mark mark = js_enter_scope(c, heap_scope ? NULL : loop->scope);
    js_register value = heap_scope ? JS_NO_REGISTER : js_target_register(c, target, mode);
    if (value == JS_NO_REGISTER)
        value = js_take_register(draft);
    step(c, node, exit.iteration, done, value);
    js_push_exit(c, &exit);
    js_enter_scope(c, heap_scope);
    js_bind_element(c, target, value, NULL, mode);
    draft->top = JS_MAX(c->variable_top, exit.iteration + 2);
    js_compile_statement(c, loop->body);
    js_leave_scope(c, mark);
    js_place(draft, exit.continue_label);
    js_point_at(c, node->start);
    JS_EMIT(draft, loop, head);
    js_pop_exit(c, &exit);
    js_place(draft, done);
}
