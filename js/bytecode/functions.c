/* A function's frame, prologue and end; and likewise for scripts, evals and modules. */
#include "bytecode/compiler.h"

js_register js_compile_closure(js_compiler *c, const js_function *function, js_register home,
                               js_register to)
{
    js_draft *draft = c->draft;
    js_scope_mark mark = js_enter_scope(c, function->home_scope);
    js_draft_function *inner = js_job_allocate(c->job, 1, sizeof *inner);
    *inner = (js_draft_function){function, c->scope, NULL};
    if (function->code)
        inner->draft = js_compile_function(c->job, function);
    uint32_t entry = js_add_entry(draft, (js_pool_entry){JS_POOL_FUNCTION, .enclosing = inner});
    js_register scope = c->heap_scopes.count ? js_innermost_scope(c) : JS_NO_REGISTER;
    if (function->home_scope && home != JS_NO_REGISTER)
        JS_EMIT(draft, init_slot, scope, JS_SLOT_HOME, home);
    if (scope == JS_NO_REGISTER)
        JS_EMIT(draft, new_outer_closure, entry, to);
    else
        JS_EMIT(draft, new_closure, entry, scope, to);
    js_leave_scope(c, mark);
    return scope;
}

/* Forwarded arguments are undefined until their object is needed. */
static void place_vars(js_compiler *c, const js_scope *scope)
{
    for (js_variable *variable = scope->variables; variable; variable = variable->next) {
        bool is_forwarded =
            variable == c->code->arguments_variable && c->code->arguments == JS_ARGUMENTS_FORWARDED;
        if (variable->storage == JS_IN_REGISTER && !variable->index &&
            (js_is_var(variable) || is_forwarded)) {
            variable->index = js_take_register(c->draft);
            c->draft->var_count++;
        }
    }
}

static void lay_out_frame(js_compiler *c)
{
    js_take_register(c->draft);
    js_take_registers(c->draft, c->code->parameter_count);
    c->draft->unit.parameter_count = (uint16_t)c->code->parameter_count;
    js_place_parameters(c);
    place_vars(c, c->code->scope);
    if (c->code->body_scope)
        place_vars(c, c->code->body_scope);
    c->variable_top = c->draft->top;
}

static void start_async(js_compiler *c)
{
    if (js_function_is(c, JS_FUNCTION_ASYNC) && !js_function_is(c, JS_FUNCTION_GENERATOR)) {
        JS_EMIT(c->draft, async_start);
        c->draft->handler = c->outermost_handler = js_new_label(c->draft);
    }
}

static void end_async(js_compiler *c)
{
    if (!c->outermost_handler)
        return;
    js_register reason = js_take_register(c->draft);
    c->draft->handler = JS_NO_LABEL;
    js_place(c->draft, c->outermost_handler);
    JS_EMIT(c->draft, catch_value, reason);
    JS_EMIT(c->draft, async_reject, reason);
}

static void bind_this(js_compiler *c)
{
    const js_variable *variable = c->code->this_variable;
    if (!variable)
        return;
    if (js_function_is(c, JS_FUNCTION_DERIVED)) {
        if (variable->storage == JS_IN_REGISTER)
            JS_EMIT(c->draft, load_special, JS_SPECIAL_HOLE, 0);
        c->this_may_be_hole = true;
        return;
    }
    if (!c->is_strict)
        JS_EMIT(c->draft, coerce_this);
    js_initialize_variable(c, variable, 0);
}

static js_register register_for(js_compiler *c, const js_variable *variable)
{
    return variable->storage == JS_IN_REGISTER ? variable->index : js_take_register(c->draft);
}

static void bind_from_frame(js_compiler *c, const js_variable *variable, js_opcode load)
{
    if (!variable)
        return;
    js_register value = register_for(c, variable);
    js_emit(c->draft, load, value, 0, 0, 0);
    js_initialize_variable(c, variable, value);
}

static void bind_implicit_variables(js_compiler *c)
{
    const js_code *code = c->code;
    bind_this(c);
    bind_from_frame(c, code->new_target_variable, JS_OP_load_new_target);
    bind_from_frame(c, code->callee_variable, JS_OP_load_callee);
    if (code->arguments > JS_ARGUMENTS_FORWARDED) {
        js_register arguments = register_for(c, code->arguments_variable);
        js_make_arguments(c, arguments);
        js_initialize_variable(c, code->arguments_variable, arguments);
    }
    if (c->function->kind == JS_KIND_CONSTRUCTOR && !js_function_is(c, JS_FUNCTION_DERIVED))
        js_initialize_fields(c, 0);
    c->draft->top = c->variable_top;
}

static void compile_prologue(js_compiler *c)
{
    if (js_function_is(c, JS_FUNCTION_CLASS))
        JS_EMIT(c->draft, require_new);
    start_async(c);
    js_open_scope(c, c->code->scope);
    bind_implicit_variables(c);
    js_bind_parameters(c);
    js_make_declared_functions(c, c->code->scope);
    js_enter_scope(c, c->code->body_scope);
    if (js_function_is(c, JS_FUNCTION_GENERATOR))
        JS_EMIT(c->draft, generator_start);
}

static void forward_to_parent_class(js_compiler *c)
{
    js_draft *draft = c->draft;
    js_register instance = js_take_register(draft), new_target = js_take_register(draft);
    JS_EMIT(draft, load_callee, instance);
    JS_EMIT(draft, load_prototype, instance, instance);
    JS_EMIT(draft, load_new_target, new_target);
    JS_EMIT(draft, construct_forwarding, instance, new_target, instance);
    draft->unit.keeps_arguments = true;
    js_initialize_fields(c, instance);
    JS_EMIT(draft, return_value, instance);
}

static void compile_body(js_compiler *c)
{
    for (const js_node *statement = c->code->body; statement; statement = statement->next) {
        js_compile_statement(c, statement);
        if (statement->kind == JS_NODE_EXPRESSION && statement->left->kind == JS_NODE_SUPER_CALL)
            c->this_may_be_hole = false;
    }
}

static void compile_callable(js_compiler *c)
{
    js_function_kind kind = c->function->kind;
    compile_prologue(c);
    if (kind == JS_KIND_INSTANCE_INITIALIZER || kind == JS_KIND_STATIC_INITIALIZER)
        js_compile_initializer(c);
    else if (c->code->is_default_constructor && js_function_is(c, JS_FUNCTION_DERIVED))
        forward_to_parent_class(c);
    else
        compile_body(c);
    js_emit_return(c, JS_NO_REGISTER);
}

static void compile_module(js_compiler *c)
{
    c->draft->unit.module = c->job->program->module;
    js_enter_scope(c, c->code->scope);
    JS_EMIT(c->draft, module_start, js_innermost_scope(c));
    start_async(c);
    compile_body(c);
    js_emit_return(c, JS_NO_REGISTER);
}

static bool always_sets_completion(const js_node *statement)
{
    switch (statement->kind) {
    case JS_NODE_EXPRESSION:
    case JS_NODE_IF:
    case JS_NODE_WHILE ... JS_NODE_SWITCH:
    case JS_NODE_TRY:
    case JS_NODE_WITH:
        return true;
    default:
        return false;
    }
}

static void compile_script(js_compiler *c)
{
    js_register completion = js_take_register(c->draft);
    c->draft->var_count++;
    c->draft->unit.is_eval = c->function->kind == JS_KIND_EVAL;
    js_open_scope(c, c->code->scope);
    js_declare_outside(c, c->code->scope);
    js_make_declared_functions(c, c->code->scope);

    const js_node *first_that_counts = c->code->body;
    for (const js_node *statement = c->code->body; statement; statement = statement->next)
        if (always_sets_completion(statement))
            first_that_counts = statement;
    for (const js_node *statement = c->code->body; statement; statement = statement->next) {
        if (statement == first_that_counts)
            c->completion = completion;
        js_compile_statement(c, statement);
    }
    JS_EMIT(c->draft, return_value, completion);
}

static uint32_t start_of(const js_job *job, const js_function *function)
{
    bool is_late = job->compilation->goal == JS_GOAL_FUNCTION && function == job->program->function;
    return is_late ? job->compilation->function->start : function->start;
}

js_draft *js_compile_function(js_job *job, const js_function *function)
{
    if (js_stack_is_past(job->compilation->stack_limit))
        js_job_fail(job, JS_FAULT_LIMIT, function->start, "The code is nested too deeply");
    js_draft *draft = js_job_allocate(job, 1, sizeof *draft);
    draft->job = job;
    draft->unit.flags = function->flags;
    draft->position.caret = start_of(job, function);
    js_scope *outer = function->code->scope->parent;
    js_compiler c = {
        .job = job,
        .draft = draft,
        .function = function,
        .code = function->code,
        .scope = outer,
        .outer_heap_depth = outer ? outer->heap_depth : 0,
        .completion = JS_NO_REGISTER,
        .is_strict = function->flags & JS_FUNCTION_STRICT,
    };
    if (c.outer_heap_depth > UINT16_MAX)
        js_job_fail(job, JS_FAULT_LIMIT, function->start, "The code is nested too deeply");
    lay_out_frame(&c);
    if (function->kind == JS_KIND_MODULE)
        compile_module(&c);
    else if (function->kind == JS_KIND_SCRIPT || function->kind == JS_KIND_EVAL)
        compile_script(&c);
    else
        compile_callable(&c);
    end_async(&c);
    js_simplify_jumps(draft);
    js_order_variables(draft);
    js_encode(draft);
    return draft;
}
