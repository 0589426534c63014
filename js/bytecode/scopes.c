/* What happens on entering a scope: its variables and functions come to be. */
#include "bytecode/compiler.h"

bool js_is_var(const js_variable *variable)
{
    return variable->kind == JS_VARIABLE_VAR || variable->kind == JS_VARIABLE_FUNCTION ||
           variable->kind == JS_VARIABLE_HOISTED;
}

static js_register make_heap_scope(js_compiler *c, const js_scope *scope)
{
    js_register r = js_take_register(c->draft);
    if (c->heap_scopes.count)
        JS_EMIT(c->draft, new_scope, js_innermost_scope(c), scope->slot_count, r);
    else
        JS_EMIT(c->draft, new_first_scope, scope->slot_count, r);
    *JS_PUSH(c->job, c->heap_scopes) = r;
    return r;
}

/* A run of slots passes over those that are about to be set anyway. */
static void clear_var_slots(js_compiler *c, const js_scope *scope, js_register r)
{
    uint32_t first = 0, end = 0, reach = 0;
    for (const js_variable *variable = scope->variables; variable; variable = variable->next) {
        if (variable->storage != JS_IN_SLOT || !js_is_var(variable))
            continue;
        if (variable->kind == JS_VARIABLE_FUNCTION) {
            reach += variable->index == reach;
            continue;
        }
        if (variable->index != reach || first == end) {
            if (first != end)
                JS_EMIT(c->draft, clear_slots, r, first, end - first);
            first = variable->index;
        }
        reach = end = variable->index + 1;
    }
    if (first != end)
        JS_EMIT(c->draft, clear_slots, r, first, end - first);
}

/* `this` has register 0. The frame's parameters and vars have theirs already. */
static void make_register_variables(js_compiler *c, const js_scope *scope)
{
    bool is_frame = scope == c->code->scope || scope == c->code->body_scope;
    for (js_variable *variable = scope->variables; variable; variable = variable->next) {
        if (variable->storage != JS_IN_REGISTER || variable->kind == JS_VARIABLE_THIS ||
            (is_frame && variable->index))
            continue;
        variable->index = js_take_register(c->draft);
        if (variable->needs_hole)
            JS_EMIT(c->draft, load_special, JS_SPECIAL_HOLE, variable->index);
        else if (js_is_var(variable))
            JS_EMIT(c->draft, load_special, JS_SPECIAL_UNDEFINED, variable->index);
    }
}

static void copy_parameters_to_vars(js_compiler *c, const js_scope *scope)
{
    for (const js_variable *variable = scope->variables; variable; variable = variable->next) {
        if (variable->source) {
            js_initialize_variable(c, variable, js_variable_operand(c, variable->source));
            c->draft->top = c->variable_top;
        }
    }
}

js_scope_mark js_open_scope(js_compiler *c, js_scope *scope)
{
    js_scope_mark mark = {c->scope, c->heap_scopes.count, c->variable_top};
    if (!scope)
        return mark;
    if (scope->is_in_heap)
        clear_var_slots(c, scope, make_heap_scope(c, scope));
    make_register_variables(c, scope);
    c->scope = scope;
    c->variable_top = c->draft->top;
    if (scope->object && scope->object->kind == JS_VARIABLE_EVAL_OBJECT) {
        js_register object = js_take_register(c->draft);
        JS_EMIT(c->draft, new_variables, object);
        js_initialize_variable(c, scope->object, object);
        c->draft->top = c->variable_top;
    }
    if (scope == c->code->body_scope)
        copy_parameters_to_vars(c, scope);
    return mark;
}

js_scope_mark js_enter_scope(js_compiler *c, js_scope *scope)
{
    js_scope_mark mark = js_open_scope(c, scope);
    if (scope)
        js_make_declared_functions(c, scope);
    return mark;
}

void js_leave_scope(js_compiler *c, js_scope_mark mark)
{
    c->scope = mark.scope;
    c->heap_scopes.count = mark.heap_scope_count;
    c->variable_top = mark.variable_top;
}

/* ---- Declared functions ---- */

/* Of the functions that share a name, the last gives the global its place in the order. */
static void note_last_functions(const js_scope *scope)
{
    for (js_function *function = scope->functions; function; function = function->next_declared)
        function->variable->name->note = function;
}

void js_make_declared_functions(js_compiler *c, const js_scope *scope)
{
    js_register top = c->draft->top;
    for (const js_function *function = scope->functions; function;
         function = function->next_declared) {
        const js_variable *variable = function->variable;
        js_register closure =
            variable->storage == JS_IN_REGISTER ? variable->index : js_take_register(c->draft);
        js_compile_closure(c, function, JS_NO_REGISTER, closure);
        js_initialize_variable(c, variable, closure);
        c->draft->top = top;
    }
}

void js_copy_hoisted_function(js_compiler *c, const js_function *function)
{
    const js_variable *variable = function->hoisted_to;
    js_register closure = js_variable_operand(c, function->variable);
    if (variable->storage == JS_IN_GLOBAL)
        JS_EMIT(c->draft, set_hoisted_global, js_string_entry(c->draft, variable->name->text),
                closure);
    else
        js_initialize_variable(c, variable, closure);
}

/* ---- Declarations that outlive a script or an eval ---- */

typedef JS_ARRAY(js_global_declaration) global_list;

static void list_globals(js_compiler *c, const js_scope *scope, js_variable_kind kind,
                         js_global_kind global_kind, global_list *globals)
{
    for (const js_variable *variable = scope->variables; variable; variable = variable->next)
        if (variable->storage == JS_IN_GLOBAL && variable->kind == kind)
            *JS_PUSH(c->job, *globals) = (js_global_declaration){variable->name->text, global_kind};
}

static void list_global_functions(js_compiler *c, const js_scope *scope, global_list *globals)
{
    note_last_functions(scope);
    for (const js_function *function = scope->functions; function;
         function = function->next_declared) {
        const js_name *name = function->variable->name;
        if (function->variable->storage == JS_IN_GLOBAL && name->note == function)
            *JS_PUSH(c->job, *globals) = (js_global_declaration){name->text, JS_GLOBAL_FUNCTION};
    }
}

static void declare_globals(js_compiler *c, const js_scope *scope)
{
    global_list globals = {0};
    list_globals(c, scope, JS_VARIABLE_HOISTED, JS_GLOBAL_HOISTED, &globals);
    list_globals(c, scope, JS_VARIABLE_LET, JS_GLOBAL_LET, &globals);
    list_globals(c, scope, JS_VARIABLE_CONST, JS_GLOBAL_CONST, &globals);
    list_global_functions(c, scope, &globals);
    list_globals(c, scope, JS_VARIABLE_VAR, JS_GLOBAL_VAR, &globals);
    c->draft->unit.globals = globals.items;
    c->draft->unit.global_count = globals.count;
    if (globals.count)
        JS_EMIT(c->draft, declare_globals);
}

void js_declare_outside(js_compiler *c, const js_scope *scope)
{
    declare_globals(c, scope);
    for (const js_variable *variable = scope->variables; variable; variable = variable->next) {
        if (variable->storage != JS_IN_CALLER || variable->source->kind != JS_VARIABLE_EVAL_OBJECT)
            continue;
        js_register object = js_variable_operand(c, variable->source);
        JS_EMIT(c->draft, declare_variable, object,
                js_string_entry(c->draft, variable->name->text));
        c->draft->top = c->variable_top;
    }
}
