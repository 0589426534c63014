/* Leaving code early: break, continue, return and throw, and what must run on the way out.
 *
 * An iteration is closed in place by each jump that leaves it. A finalizer is compiled once: each
 * way into it notes in a register which way is to go on afterwards.
 */
#include "bytecode/compiler.h"

enum { WAY_NORMAL, WAY_THROW, WAY_RETURN, WAY_FIRST_JUMP };

struct js_finally {
    js_label start;
    js_register way, value;
    bool has_return;
    JS_ARRAY(const js_node *) jumps; /* the way of each is its index from WAY_FIRST_JUMP */
};

static void close_iteration(js_compiler *c, const js_exit *exit)
{
    if (exit->is_async)
        js_close_iterator(c, exit->iteration, true);
    else
        JS_EMIT(c->draft, iterator_close, exit->iteration);
}

static void close_and_rethrow(js_compiler *c, const js_exit *exit)
{
    js_draft *draft = c->draft;
    js_register error = js_take_register(draft);
    JS_EMIT(draft, catch_value, error);
    if (exit->is_async) {
        js_label ignore = draft->handler = js_new_label(draft), rethrow = js_new_label(draft);
        js_close_iterator(c, exit->iteration, true);
        draft->handler = exit->outer_handler;
        JS_EMIT(draft, jump, rethrow);
        js_place(draft, ignore);
        JS_EMIT(draft, catch_value, js_take_register(draft));
        js_place(draft, rethrow);
    } else {
        JS_EMIT(draft, iterator_close_quietly, exit->iteration);
    }
    JS_EMIT(draft, throw_value, error);
    draft->top = error;
}

void js_push_exit(js_compiler *c, js_exit *exit)
{
    exit->outer = c->exits;
    exit->outer_handler = c->draft->handler;
    exit->break_label = js_new_label(c->draft);
    c->exits = exit;
    if (exit->closes_iteration)
        c->draft->handler = js_new_label(c->draft);
}

void js_pop_exit(js_compiler *c, js_exit *exit)
{
    js_label handler = c->draft->handler;
    c->exits = exit->outer;
    c->draft->handler = exit->outer_handler;
    if (exit->closes_iteration) {
        js_place(c->draft, handler);
        close_and_rethrow(c, exit);
    }
    js_place(c->draft, exit->break_label);
    if (exit->closes_iteration)
        close_iteration(c, exit);
}

/* Closes iterations as far as `target` or a finalizer, and returns that exit; or NULL if there is
 * neither. The caller restores the handler. */
static js_exit *leave_exits(js_compiler *c, const js_node *target)
{
    js_exit *exit = c->exits;
    for (; exit && !exit->finally && (!target || exit->node != target); exit = exit->outer) {
        if (exit->closes_iteration) {
            c->draft->handler = exit->outer_handler;
            close_iteration(c, exit);
        }
    }
    return exit;
}

static void enter_finalizer(js_compiler *c, const js_finally *finally, uint32_t way)
{
    JS_EMIT(c->draft, load_int, way, finally->way);
    JS_EMIT(c->draft, jump, finally->start);
}

void js_compile_jump(js_compiler *c, const js_node *node)
{
    js_label handler = c->draft->handler;
    const js_exit *exit = leave_exits(c, node->left);
    js_finally *finally = exit->finally;
    if (finally) {
        enter_finalizer(c, finally, WAY_FIRST_JUMP + finally->jumps.count);
        *JS_PUSH(c->job, finally->jumps) = node;
    } else {
        JS_EMIT(c->draft, jump,
                node->kind == JS_NODE_BREAK ? exit->break_label : exit->continue_label);
    }
    c->draft->handler = handler;
}

static js_register or_undefined(js_compiler *c, js_register value)
{
    return value == JS_NO_REGISTER ? js_special_operand(c, JS_SPECIAL_UNDEFINED) : value;
}

static void return_from_derived(js_compiler *c, js_register value)
{
    js_register instance = js_peek_variable(c, c->code->this_variable);
    if (value == JS_NO_REGISTER && !c->this_may_be_hole)
        JS_EMIT(c->draft, return_value, instance);
    else
        JS_EMIT(c->draft, return_derived, or_undefined(c, value), instance);
}

static void return_now(js_compiler *c, js_register value)
{
    c->draft->handler = c->outermost_handler;
    if (c->outermost_handler)
        JS_EMIT(c->draft, async_resolve, or_undefined(c, value));
    else if (js_function_is(c, JS_FUNCTION_DERIVED))
        return_from_derived(c, value);
    else if (value == JS_NO_REGISTER)
        JS_EMIT(c->draft, return_undefined);
    else
        JS_EMIT(c->draft, return_value, value);
}

void js_emit_return(js_compiler *c, js_register value)
{
    js_label handler = c->draft->handler;
    const js_exit *exit = leave_exits(c, NULL);
    if (exit) {
        js_emit_move(c->draft, or_undefined(c, value), exit->finally->value);
        exit->finally->has_return = true;
        enter_finalizer(c, exit->finally, WAY_RETURN);
    } else {
        return_now(c, value);
    }
    c->draft->handler = handler;
}

/* ---- try ---- */

static void compile_catch(js_compiler *c, const js_node *clause)
{
    js_draft *draft = c->draft;
    js_register top = draft->top, error = js_take_register(draft);
    JS_EMIT(draft, catch_value, error);
    js_scope_mark mark = js_enter_scope(c, clause->scope);
    if (clause->subject)
        js_bind_element(c, clause->subject, error, NULL, JS_INITIALIZING);
    js_clear_completion(c);
    js_compile_statement(c, clause->body);
    js_leave_scope(c, mark);
    draft->top = top;
}

static void compile_guarded(js_compiler *c, const js_node *node)
{
    js_draft *draft = c->draft;
    js_clear_completion(c);
    if (!node->handler) {
        js_compile_statement(c, node->block);
        return;
    }
    js_label outer_handler = draft->handler, end = js_new_label(draft);
    js_label handler = draft->handler = js_new_label(draft);
    js_compile_statement(c, node->block);
    draft->handler = outer_handler;
    JS_EMIT(draft, jump, end);
    JS_EMIT(draft, LABEL, handler, draft->top); /* with its live_count */
    compile_catch(c, node->handler);
    js_place(draft, end);
}

/* Its value counts only if it jumps out. */
static void compile_finalizer(js_compiler *c, const js_node *finalizer)
{
    if (c->completion == JS_NO_REGISTER) {
        js_compile_statement(c, finalizer);
        return;
    }
    js_register saved = js_take_register(c->draft);
    js_emit_move(c->draft, c->completion, saved);
    js_clear_completion(c);
    js_compile_statement(c, finalizer);
    js_emit_move(c->draft, saved, c->completion);
}

static void go_on_after_finalizer(js_compiler *c, const js_finally *finally)
{
    js_draft *draft = c->draft;
    js_label end = js_new_label(draft);
    JS_EMIT(draft, jump_if_same_int, finally->way, WAY_NORMAL, end);
    for (uint32_t i = 0; i < finally->jumps.count + finally->has_return; i++) {
        bool is_return = i == finally->jumps.count;
        js_label next = js_new_label(draft);
        JS_EMIT(draft, jump_unless_same_int, finally->way,
                is_return ? WAY_RETURN : WAY_FIRST_JUMP + i, next);
        if (is_return)
            js_emit_return(c, finally->value);
        else
            js_compile_jump(c, finally->jumps.items[i]);
        js_place(draft, next);
    }
    JS_EMIT(draft, throw_value, finally->value);
    js_place(draft, end);
}

void js_compile_try(js_compiler *c, const js_node *node)
{
    if (!node->finalizer) {
        compile_guarded(c, node);
        return;
    }
    js_draft *draft = c->draft;
    js_finally finally = {.start = js_new_label(draft), .way = js_take_register(draft)};
    finally.value = js_special_operand(c, JS_SPECIAL_UNDEFINED);
    js_exit exit = {.finally = &finally};
    js_push_exit(c, &exit);
    js_label handler = draft->handler = js_new_label(draft);
    compile_guarded(c, node);
    js_pop_exit(c, &exit);
    enter_finalizer(c, &finally, WAY_NORMAL);

    js_place(draft, handler);
    JS_EMIT(draft, catch_value, finally.value);
    JS_EMIT(draft, load_int, WAY_THROW, finally.way);
    js_place(draft, finally.start);
    compile_finalizer(c, node->finalizer);
    js_point_at(c, node->finalizer->end - 1);
    go_on_after_finalizer(c, &finally);
}
