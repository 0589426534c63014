/* Declaring names: which declarations clash, and Annex B's vars for functions in blocks.
 *
 * A name's `declared` is its innermost open variable, whose `position` is that of the latest
 * declaration to reach it or to pass through it. So one comparison with a scope's start finds a
 * clash with anything that was declared in that scope, a var in a nested block included.
 */
#include "syntax/parser.h"

typedef struct js_hoisting {
    struct js_hoisting *earlier;
    js_function *function;
} js_hoisting;

_Noreturn static void fail_redeclared(js_parser *p, const js_name *name, uint32_t position)
{
    js_syntax_error_about(p, position, "'%s' has already been declared", name->text);
}

/* `link` is where it belongs in its name's chain. */
static js_variable *add_declared(js_parser *p, js_scope *scope, js_name *name,
                                 js_variable_kind kind, uint32_t position, js_variable **link)
{
    js_variable *variable = js_scope_add(p, scope, name, kind);
    variable->position = position;
    variable->shadowed = *link;
    return *link = variable;
}

static js_variable *declare_var(js_parser *p, js_name *name, js_variable_kind kind,
                                uint32_t position)
{
    js_scope *scope = p->context->var_scope;
    js_variable **link = &name->declared, *found;
    for (; (found = *link) && found->scope->depth >= scope->depth; link = &found->shadowed) {
        if (js_variable_is_lexical(found))
            fail_redeclared(p, name, position);
        found->position = position;
        if (found->scope == scope)
            return found;
    }
    js_variable *variable = add_declared(p, scope, name, kind, position, link);
    if (scope->kind == JS_SCOPE_BODY && found && found->scope == scope->parent)
        variable->source = found;
    else if (scope->kind == JS_SCOPE_BODY && name == p->arguments_name)
        p->context->body_arguments = variable;
    return variable;
}

/* Whether `found` is a parameter of the function or the catch clause whose body is `scope`. */
static bool is_parameter_of(const js_variable *found, const js_scope *scope)
{
    return found->scope == scope->parent &&
           (scope->kind == JS_SCOPE_BODY ||
            (scope->kind == JS_SCOPE_BLOCK && scope->parent->kind == JS_SCOPE_CATCH));
}

js_variable *js_declare(js_parser *p, js_name *name, js_variable_kind kind, uint32_t position)
{
    if (kind == JS_VARIABLE_VAR)
        return declare_var(p, name, kind, position);
    js_scope *scope = p->scope;
    js_variable *found = name->declared;
    if (found && (found->position >= scope->start || is_parameter_of(found, scope))) {
        if (kind != JS_VARIABLE_PARAMETER)
            fail_redeclared(p, name, position);
        p->context->last_duplicate_parameter = position;
        return found;
    }
    js_variable *variable = add_declared(p, scope, name, kind, position, &name->declared);
    if (kind == JS_VARIABLE_LET || kind == JS_VARIABLE_CONST) {
        if (name->token == JS_TOKEN_LET && scope->kind != JS_SCOPE_CATCH)
            js_syntax_error(p, position, "'let' cannot be the name of a let or a const");
        variable->initialized_at = JS_NO_POSITION;
    }
    return variable;
}

void js_mark_initialized(js_scope *scope, js_variable *last, uint32_t position)
{
    if (scope->kind == JS_SCOPE_SWITCH) /* a later case can be reached past the declaration */
        return;
    for (js_variable *variable = last ? last->next : scope->variables; variable;
         variable = variable->next)
        variable->initialized_at = position;
}

/* ---- Functions ---- */

js_variable *js_declare_function(js_parser *p, js_name *name, bool is_plain, uint32_t position)
{
    js_scope *scope = p->scope;
    if (scope == p->context->var_scope && scope->kind != JS_SCOPE_MODULE) {
        js_variable *variable = declare_var(p, name, JS_VARIABLE_FUNCTION, position);
        if (variable->kind == JS_VARIABLE_PARAMETER)
            variable->is_assigned = true;
        else
            variable->kind = JS_VARIABLE_FUNCTION;
        return variable;
    }
    bool may_repeat = is_plain && !p->is_strict;
    js_variable *variable = name->declared;
    if (!(may_repeat && variable && variable->scope == scope && variable->may_repeat))
        variable = js_declare(p, name, JS_VARIABLE_BLOCK_FUNCTION, position);
    variable->may_repeat = may_repeat;
    return variable;
}

void js_add_declared_function(js_parser *p, js_function *function, js_variable *variable)
{
    js_scope *scope = p->scope;
    function->variable = variable;
    *(scope->last_function ? &scope->last_function->next_declared : &scope->functions) = function;
    scope->last_function = function;
    if (!variable->may_repeat)
        return;
    js_hoisting *hoisting = js_parser_new(p, sizeof *hoisting);
    *hoisting = (js_hoisting){p->context->hoisting, function};
    p->context->hoisting = hoisting;
}

/* Whether the current scope, which is closing, keeps a function in a block from having a var. */
static bool blocks_hoisting(js_parser *p, const js_variable *variable)
{
    js_scope *scope = p->scope;
    js_name *name = variable->name;
    const js_variable *found = name->declared;
    if (found && found != variable && found->scope == scope && js_variable_is_lexical(found))
        return true;
    if (scope != p->context->var_scope)
        return false;
    const js_function *function = p->context->function;
    if (function->kind == JS_KIND_EVAL)
        return js_eval_var_clashes(p, name);
    if (name == p->arguments_name && function->kind > JS_KIND_ARROW)
        return true;
    if (found && found->source)
        found = found->source;
    return found && found->kind == JS_VARIABLE_PARAMETER && found->scope == function->code->scope;
}

/* In the source's order, which is that of the globals' creation. */
static void hoist_all(js_parser *p)
{
    js_hoisting *first = NULL;
    while (p->context->hoisting) {
        js_hoisting *hoisting = p->context->hoisting;
        p->context->hoisting = hoisting->earlier;
        hoisting->earlier = first;
        first = hoisting;
    }
    for (; first; first = first->earlier) {
        js_function *function = first->function;
        function->hoisted_to =
            declare_var(p, function->variable->name, JS_VARIABLE_HOISTED, function->start);
        function->hoisted_to->is_assigned = true;
        function->variable->is_used = true;
    }
}

void js_settle_hoisting(js_parser *p)
{
    js_hoisting **link = &p->context->hoisting;
    while (*link && (*link)->function->start >= p->scope->start) {
        if (blocks_hoisting(p, (*link)->function->variable))
            *link = (*link)->earlier;
        else
            link = &(*link)->earlier;
    }
    if (p->scope == p->context->var_scope)
        hoist_all(p);
}
