/* Opening and closing scopes, which resolves the uses inside them. */
#include "syntax/parser.h"

js_scope *js_scope_new(js_parser *p, js_scope_kind kind, js_scope *parent, uint32_t start)
{
    js_scope *scope = js_parser_new(p, sizeof *scope);
    scope->kind = (uint8_t)kind;
    scope->parent = parent;
    scope->depth = parent ? parent->depth + 1 : 0;
    scope->start = start;
    return scope;
}

js_scope *js_scope_open(js_parser *p, js_scope_kind kind, uint32_t start)
{
    return p->scope = js_scope_new(p, kind, p->scope, start);
}

js_variable *js_scope_add(js_parser *p, js_scope *scope, js_name *name, js_variable_kind kind)
{
    js_variable *variable = js_parser_new(p, sizeof *variable);
    variable->name = name;
    variable->scope = scope;
    variable->kind = (uint8_t)kind;
    *(scope->last_variable ? &scope->last_variable->next : &scope->variables) = variable;
    scope->last_variable = variable;
    return variable;
}

js_variable *js_scope_add_slot(js_parser *p, js_scope *scope, js_internal_name name,
                               js_variable_kind kind)
{
    js_variable *variable = js_scope_add(p, scope, &p->internal_names[name], kind);
    js_give_slot(p, variable);
    return variable;
}

js_node *js_implied_use(js_parser *p, js_node_kind kind, js_name *name, uint32_t position)
{
    js_node *node = js_node_begin(p, kind, position);
    node->end = position;
    return js_node_use(p, node, name);
}

void js_resolve_uses(js_parser *p, js_variable *variable, uint32_t start)
{
    js_node *use = variable->name->uses;
    for (; use && use->start >= start; use = use->earlier_use) {
        use->variable = variable;
        if (use->flags & JS_NODE_IS_BINDING)
            continue;
        variable->is_used = true;
        if (use->flags & JS_NODE_IS_WRITTEN)
            variable->is_assigned = true;
        if (use->owner != p->owner) {
            variable->is_captured = true;
        } else if (use->start < variable->initialized_at) {
            use->flags |= JS_NODE_NEEDS_CHECK;
            variable->needs_hole = true;
        }
    }
    variable->name->uses = use;
}

void js_scope_list(js_parser *p, js_scope *scope)
{
    scope->closed_before = p->closed;
    p->closed = scope;
}

static bool may_be_elided(const js_scope *scope)
{
    return scope->kind >= JS_SCOPE_BLOCK && !scope->variables && !scope->contains_eval;
}

js_scope *js_scope_close(js_parser *p)
{
    js_scope *scope = p->scope;
    scope->contains_eval = p->last_eval > scope->start;
    scope->is_strict = p->is_strict;
    if (p->context->hoisting)
        js_settle_hoisting(p);
    if (scope->kind == JS_SCOPE_SCRIPT || scope->kind == JS_SCOPE_EVAL)
        js_place_top_level(p);
    for (js_variable *variable = scope->variables; variable; variable = variable->next) {
        if (variable->name->declared == variable)
            variable->name->declared = variable->shadowed;
        if (variable->storage <= JS_IN_SLOT)
            js_resolve_uses(p, variable, scope->start);
    }
    p->scope = scope->parent;
    scope->is_elided = may_be_elided(scope);
    if (scope->is_elided)
        return NULL;
    js_scope_list(p, scope);
    return scope;
}
