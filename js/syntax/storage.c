/* The last steps: resolving what is still free, and deciding where each variable lives. */
#include "syntax/parser.h"

void js_give_slot(js_parser *p, js_variable *variable)
{
    js_scope *scope = variable->scope;
    variable->storage = JS_IN_SLOT;
    variable->index = scope->slot_count;
    scope->slot_count += variable->kind == JS_VARIABLE_PRIVATE_ACCESSORS ? 2 : 1;
    if (scope->slot_count > JS_MAX_SLOTS)
        js_fail_limit(p, variable->position,
                      "Inner functions use too many of one scope's variables");
}

/* ---- The top level of a script or an eval ---- */

static bool holds_vars(const js_scope *scope)
{
    return scope->kind == JS_SCOPE_FUNCTION || scope->kind == JS_SCOPE_BODY || !scope->parent;
}

bool js_eval_var_clashes(js_parser *p, js_name *name)
{
    for (js_scope *scope = p->scope->parent; scope; scope = scope->parent) {
        const js_variable *found = js_find_described(p, scope, name);
        /* A var of an eval among the parameters lies outside them. */
        if (found && (js_variable_is_lexical(found) ||
                      (scope->has_separate_body && found->kind != JS_VARIABLE_OWN_NAME)))
            return true;
        if (holds_vars(scope))
            break;
    }
    return false;
}

static void place_eval_var(js_parser *p, js_variable *variable)
{
    if (js_eval_var_clashes(p, variable->name))
        js_syntax_error_about(p, variable->position, "'%s' has already been declared",
                              variable->name->text);
    js_scope *scope = p->scope->parent;
    while (!holds_vars(scope))
        scope = scope->parent;
    if (!scope->object) {
        variable->storage = JS_IN_GLOBAL;
        return;
    }
    js_variable *found = js_find_described(p, scope, variable->name);
    variable->storage = JS_IN_CALLER;
    variable->source = found && found->kind != JS_VARIABLE_OWN_NAME ? found : scope->object;
}

void js_place_top_level(js_parser *p)
{
    for (js_variable *variable = p->scope->variables; variable; variable = variable->next) {
        if (p->scope->kind == JS_SCOPE_SCRIPT)
            variable->storage = JS_IN_GLOBAL;
        else if (!p->is_strict && !js_variable_is_lexical(variable))
            place_eval_var(p, variable);
    }
}

/* ---- Free names ---- */

static void resolve_free_name(js_parser *p, js_name *name)
{
    js_variable *variable = NULL;
    for (js_scope *scope = p->scope; scope && !variable; scope = scope->parent)
        variable = js_find_described(p, scope, name);
    uint32_t position = 0;
    for (js_node *use = name->uses; use; use = use->earlier_use) {
        use->variable = variable;
        position = use->start;
    }
    name->uses = NULL;
    if (!variable && js_chars_at(name->text, 0) == '#')
        js_syntax_error_about(p, position, "No class around this declares the private name '%s'",
                              name->text);
}

void js_resolve_free_names(js_parser *p)
{
    const js_used_name *used = p->used.items;
    for (uint32_t i = 0; i < p->used.count; i++)
        if (used[i].name->uses)
            resolve_free_name(p, used[i].name);
}

/* ---- Registers and slots ---- */

/* Code that is not in view may read it and write it. */
static void expose(js_variable *variable)
{
    variable->is_used = variable->is_captured = variable->is_assigned = true;
}

static js_arguments_kind choose_arguments(const js_function *function)
{
    const js_code *code = function->code;
    const js_variable *arguments = code->arguments_variable;
    bool is_hidden = !arguments->is_exposed && !arguments->is_captured && !arguments->is_assigned &&
                     code->has_simple_parameters;
    for (const js_node *node = code->parameters; node && is_hidden; node = node->next)
        is_hidden = !node->variable->is_assigned;
    bool suspends = function->flags & (JS_FUNCTION_GENERATOR | JS_FUNCTION_ASYNC);
    if (is_hidden && arguments->is_forwarded && !arguments->is_read_from && !suspends)
        return JS_ARGUMENTS_FORWARDED;
    if (function->flags & JS_FUNCTION_STRICT || !code->has_simple_parameters)
        return JS_ARGUMENTS_UNMAPPED;
    if (!code->parameters || (is_hidden && !arguments->is_forwarded))
        return JS_ARGUMENTS_UNSHARED;
    return JS_ARGUMENTS_MAPPED;
}

static void drop_variable(js_variable *variable)
{
    js_variable **link = &variable->scope->variables;
    while (*link != variable)
        link = &(*link)->next;
    *link = variable->next;
}

static void settle_function(js_function *function)
{
    js_code *code = function->code;
    if (code->callee_variable && !code->callee_variable->is_used) {
        drop_variable(code->callee_variable);
        code->callee_variable = NULL;
    }
    if (code->arguments_variable)
        code->arguments = (uint8_t)choose_arguments(function);
    if (code->arguments == JS_ARGUMENTS_MAPPED)
        for (js_node *node = code->parameters; node; node = node->next)
            expose(node->variable);
}

static void assign_scope(js_parser *p, js_scope *scope)
{
    if (scope->contains_eval)
        for (js_variable *variable = scope->variables; variable; variable = variable->next)
            expose(variable);
    if (scope->kind == JS_SCOPE_FUNCTION)
        settle_function(scope->function);
    for (js_variable *variable = scope->variables; variable; variable = variable->next) {
        if (variable->storage == JS_IN_REGISTER && variable->is_captured)
            js_give_slot(p, variable);
        if (variable->storage != JS_IN_REGISTER)
            variable->needs_hole = false;
        if (variable->source)
            variable->source->is_used = true;
    }
    scope->is_in_heap = scope->slot_count || scope->kind == JS_SCOPE_MODULE;
}

void js_scope_place(js_scope *scope, js_scope *parent)
{
    scope->parent = parent;
    scope->depth = parent->depth + 1;
    scope->heap_depth = parent->heap_depth + scope->is_in_heap;
    scope->dynamic = scope->object ? scope : parent->dynamic;
    if (!scope->function)
        scope->function = parent->function;
}

void js_assign_storage(js_parser *p)
{
    for (js_scope *scope = p->closed; scope; scope = scope->closed_before) {
        assign_scope(p, scope);
        js_scope_place(scope, js_scope_true_parent(scope));
    }
}
