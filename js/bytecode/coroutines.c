/* yield, yield*, and the iterators that are called by hand because they may have to be awaited. */
#include "bytecode/compiler.h"

static void load_field(js_compiler *c, js_register object, const char *name, js_register to)
{
    js_load_field(c, object, js_chars_of_ascii(name), to);
}

static void await_if(js_compiler *c, bool is_async, js_register value)
{
    if (is_async)
        JS_EMIT(c->draft, await, value, value);
}

/* Calls one of an iterator's methods, for an object. */
static void call_for_result(js_compiler *c, js_register method, js_register iterator,
                            js_register argument, bool is_async, js_register result)
{
    js_emit_method_call(c, method, iterator, argument, result);
    await_if(c, is_async, result);
    JS_EMIT(c->draft, require_object, result);
}

static void jump_if_done(js_compiler *c, js_register result, js_label done)
{
    js_register is_done = js_take_register(c->draft);
    load_field(c, result, "done", is_done);
    JS_EMIT(c->draft, jump_if_true, is_done, done);
    c->draft->top = is_done;
}

void js_step_async_iteration(js_compiler *c, js_register iteration, js_label done, js_register to)
{
    js_register result = js_take_register(c->draft);
    call_for_result(c, iteration + 1, iteration, JS_NO_REGISTER, true, result);
    jump_if_done(c, result, done);
    load_field(c, result, "value", to);
    c->draft->top = result;
}

void js_close_iterator(js_compiler *c, js_register iterator, bool is_async)
{
    js_register method = js_take_register(c->draft);
    js_label closed = js_new_label(c->draft);
    load_field(c, iterator, "return", method);
    JS_EMIT(c->draft, jump_if_nullish, method, closed);
    call_for_result(c, method, iterator, JS_NO_REGISTER, is_async, method);
    js_place(c->draft, closed);
    c->draft->top = method;
}

/* Two registers in a row, of which the first is `to` if that can be. */
static js_register take_pair_at(js_compiler *c, js_register to)
{
    if (js_is_temporary(c, to) && to + 1 == c->draft->top)
        return js_take_register(c->draft) - 1;
    return js_take_registers(c->draft, 2);
}

void js_compile_yield(js_compiler *c, const js_node *node, js_register to)
{
    js_draft *draft = c->draft;
    bool is_async = js_function_is(c, JS_FUNCTION_ASYNC);
    js_register sent = take_pair_at(c, to), resumption = sent + 1, value = sent;
    js_label goes_on = js_new_label(draft), returns = js_new_label(draft);
    if (node->left)
        value = js_compile_operand(c, node->left, sent);
    else
        JS_EMIT(draft, load_special, JS_SPECIAL_UNDEFINED, value);
    js_point_at(c, node->start);
    if (is_async)
        JS_EMIT(draft, await, value, sent);
    JS_EMIT(draft, yield, is_async ? sent : value, sent);
    JS_EMIT(draft, jump_if_same_int, resumption, JS_RESUME_NEXT, goes_on);
    JS_EMIT(draft, jump_if_same_int, resumption, JS_RESUME_RETURN, returns);
    JS_EMIT(draft, throw_value, sent);
    js_place(draft, returns);
    await_if(c, is_async, sent);
    js_emit_return(c, sent);
    js_place(draft, goes_on);
    js_emit_move(draft, sent, to);
}

/* ---- yield* ---- */

typedef struct delegation {
    js_register iterator, next, sent, resumption, result;
    js_label has_result, done;
    bool is_async;
} delegation;

static void pass_on(js_compiler *c, const delegation *d, js_register method, js_label done)
{
    call_for_result(c, method, d->iterator, d->sent, d->is_async, d->result);
    jump_if_done(c, d->result, done);
    JS_EMIT(c->draft, jump, d->has_result);
}

static void pass_on_throw(js_compiler *c, const delegation *d)
{
    js_label no_method = js_new_label(c->draft);
    load_field(c, d->iterator, "throw", d->result);
    JS_EMIT(c->draft, jump_if_nullish, d->result, no_method);
    pass_on(c, d, d->result, d->done);
    js_place(c->draft, no_method);
    js_close_iterator(c, d->iterator, d->is_async);
    js_emit_error(c, JS_THROWN_TYPE_ERROR, NULL, "The iterator of yield* has no throw method");
}

static void pass_on_return(js_compiler *c, const delegation *d)
{
    js_draft *draft = c->draft;
    js_label no_method = js_new_label(draft), done = js_new_label(draft);
    js_label leave = js_new_label(draft);
    load_field(c, d->iterator, "return", d->result);
    JS_EMIT(draft, jump_if_nullish, d->result, no_method);
    pass_on(c, d, d->result, done);
    js_place(draft, no_method);
    await_if(c, d->is_async, d->sent);
    JS_EMIT(draft, jump, leave);
    js_place(draft, done);
    load_field(c, d->result, "value", d->sent);
    js_place(draft, leave);
    js_emit_return(c, d->sent);
}

/* A value to return is awaited first, and if it is rejected the reason is thrown in instead. */
static void yield_asynchronously(js_compiler *c, const delegation *d)
{
    js_draft *draft = c->draft;
    js_label outer_handler = draft->handler, resumed = js_new_label(draft);
    load_field(c, d->result, "value", d->result);
    JS_EMIT(draft, yield, d->result, d->sent);
    JS_EMIT(draft, jump_unless_same_int, d->resumption, JS_RESUME_RETURN, resumed);
    js_label rejected = draft->handler = js_new_label(draft);
    JS_EMIT(draft, await, d->sent, d->sent);
    draft->handler = outer_handler;
    JS_EMIT(draft, jump, resumed);
    js_place(draft, rejected);
    JS_EMIT(draft, catch_value, d->sent);
    JS_EMIT(draft, load_int, JS_RESUME_THROW, d->resumption);
    js_place(draft, resumed);
}

static void delegate(js_compiler *c, const delegation *d)
{
    js_draft *draft = c->draft;
    js_label head = js_place_loop_head(draft);
    js_label is_next = js_new_label(draft), is_return = js_new_label(draft);
    JS_EMIT(draft, jump_if_same_int, d->resumption, JS_RESUME_NEXT, is_next);
    JS_EMIT(draft, jump_if_same_int, d->resumption, JS_RESUME_RETURN, is_return);
    pass_on_throw(c, d);
    js_place(draft, is_return);
    pass_on_return(c, d);
    js_place(draft, is_next);
    pass_on(c, d, d->next, d->done);
    js_place(draft, d->has_result);
    if (d->is_async)
        yield_asynchronously(c, d);
    else
        JS_EMIT(draft, yield_result, d->result, d->sent);
    JS_EMIT(draft, loop, head);
    js_place(draft, d->done);
}

void js_compile_yield_all(js_compiler *c, const js_node *node, js_register to)
{
    js_draft *draft = c->draft;
    js_register first = js_take_registers(draft, 5);
    delegation d = {first,     first + 1, first + 2,
                    first + 3, first + 4, .is_async = js_function_is(c, JS_FUNCTION_ASYNC)};
    d.has_result = js_new_label(draft);
    d.done = js_new_label(draft);
    js_register iterable = js_compile_operand(c, node->left, d.iterator);
    js_point_at_subject(c, node->start, node->left);
    js_emit(draft, d.is_async ? JS_OP_get_async_iterator : JS_OP_get_iterator, iterable, d.iterator,
            0, 0);
    js_point_at(c, node->start);
    JS_EMIT(draft, load_special, JS_SPECIAL_UNDEFINED, d.sent);
    JS_EMIT(draft, load_int, JS_RESUME_NEXT, d.resumption);
    delegate(c, &d);
    load_field(c, d.result, "value", to);
}
