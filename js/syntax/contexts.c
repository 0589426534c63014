/* Entering and leaving a function's code, and the variables that it has without declaring them. */
#include "syntax/parser.h"

js_function *js_function_new(js_parser *p, js_function_kind kind, unsigned flags)
{
    js_function *function = js_parser_new(p, sizeof *function);
    function->name = js_chars_of_ascii("");
    function->kind = (uint8_t)kind;
    function->flags = (uint8_t)flags;
    function->code = js_parser_new(p, sizeof *function->code);
    function->code->has_simple_parameters = true;
    return function;
}

unsigned js_function_rules(js_function_kind kind, unsigned flags)
{
    if (kind == JS_KIND_MODULE)
        return JS_ALLOWS_AWAIT | JS_RESERVES_AWAIT;
    if (kind < JS_KIND_ARROW)
        return 0;
    if (kind >= JS_KIND_INSTANCE_INITIALIZER)
        return JS_ALLOWS_NEW_TARGET | JS_ALLOWS_SUPER | JS_FORBIDS_ARGUMENTS;
    return JS_ALLOWS_RETURN | (kind > JS_KIND_ARROW ? JS_ALLOWS_NEW_TARGET : 0) |
           (kind >= JS_KIND_METHOD ? JS_ALLOWS_SUPER : 0) |
           (flags & JS_FUNCTION_DERIVED ? JS_ALLOWS_SUPER_CALL : 0) |
           (flags & JS_FUNCTION_GENERATOR ? JS_ALLOWS_YIELD : 0) |
           (flags & JS_FUNCTION_ASYNC ? JS_ALLOWS_AWAIT | JS_RESERVES_AWAIT : 0);
}

static js_scope_kind scope_kind_of(js_function_kind kind)
{
    return kind == JS_KIND_SCRIPT   ? JS_SCOPE_SCRIPT
           : kind == JS_KIND_MODULE ? JS_SCOPE_MODULE
           : kind == JS_KIND_EVAL   ? JS_SCOPE_EVAL
                                    : JS_SCOPE_FUNCTION;
}

void js_context_enter(js_parser *p, js_context *context, js_function *function, uint32_t start)
{
    js_code *code = function->code;
    if (!code->scope) { /* an initializer is entered once for each field */
        code->scope = js_scope_new(p, scope_kind_of(function->kind), p->scope, start);
        code->scope->function = function;
    }
    code->scope->start = start;
    *context = (js_context){.outer = p->context,
                            .function = function,
                            .var_scope = code->scope,
                            .rules = js_function_rules(function->kind, function->flags),
                            .outer_scope = p->scope,
                            .outer_is_strict = p->is_strict,
                            .outer_owner = p->owner,
                            .outer_last_assignment = p->last_assignment};
    if (function->kind == JS_KIND_ARROW || function->kind == JS_KIND_EVAL)
        context->rules |= p->context->rules & JS_INHERITED_RULES;
    p->context = context;
    p->scope = code->scope;
    p->owner = ++p->owner_count;
}

void js_context_leave(js_parser *p)
{
    const js_context *context = p->context;
    js_function *function = context->function;
    if (p->is_strict)
        function->flags |= JS_FUNCTION_STRICT;
    function->code->scope->function_kind = function->kind;
    function->code->scope->function_flags = function->flags;
    p->context = context->outer;
    p->scope = context->outer_scope;
    p->is_strict = context->outer_is_strict;
    p->owner = context->outer_owner;
    p->last_assignment = context->outer_last_assignment;
}

/* ---- Implicit variables ---- */

js_variable **js_implicit_field(js_code *code, js_implicit which)
{
    return which == JS_IMPLICIT_THIS          ? &code->this_variable
           : which == JS_IMPLICIT_NEW_TARGET  ? &code->new_target_variable
           : which == JS_IMPLICIT_CONSTRUCTOR ? &code->callee_variable
                                              : &code->arguments_variable;
}

static js_name *implicit_name(js_parser *p, js_implicit which)
{
    return which == JS_IMPLICIT_ARGUMENTS ? p->arguments_name : &p->internal_names[which];
}

js_variable *js_implicit_variable(js_parser *p, js_function *function, js_implicit which)
{
    js_variable **field = js_implicit_field(function->code, which);
    if (*field)
        return *field;
    js_variable_kind kind = which == JS_IMPLICIT_THIS        ? JS_VARIABLE_THIS
                            : which == JS_IMPLICIT_ARGUMENTS ? JS_VARIABLE_ARGUMENTS
                                                             : JS_VARIABLE_INTERNAL;
    *field = js_scope_add(p, function->code->scope, implicit_name(p, which), kind);
    if (which == JS_IMPLICIT_THIS && function->flags & JS_FUNCTION_DERIVED) {
        (*field)->initialized_at = JS_NO_POSITION;
        (*field)->needs_hole = true;
    }
    return *field;
}

static void classify_uses(js_variable *arguments, uint32_t start)
{
    for (js_node *use = arguments->name->uses; use && use->start >= start; use = use->earlier_use) {
        if (use->flags & JS_NODE_FORWARDS)
            arguments->is_forwarded = true;
        else if (use->flags & JS_NODE_IS_ONLY_READ_FROM)
            arguments->is_read_from = true;
        else
            arguments->is_exposed = true;
    }
}

static void add_arguments(js_parser *p, js_function *function, uint32_t start)
{
    js_variable *declared = p->arguments_name->declared, *copy = p->context->body_arguments;
    if (declared && declared->scope == function->code->scope) {
        if (declared->kind != JS_VARIABLE_VAR)
            return;
        declared->kind = JS_VARIABLE_ARGUMENTS;
        function->code->arguments_variable = declared;
    } else if (!copy && !js_name_is_used_since(p->arguments_name, start)) {
        return;
    }
    js_variable *arguments = js_implicit_variable(p, function, JS_IMPLICIT_ARGUMENTS);
    classify_uses(arguments, start);
    if (copy) {
        copy->source = arguments;
        arguments->is_exposed = true;
    }
}

void js_add_implicit_variables(js_parser *p, uint32_t start)
{
    js_function *function = p->context->function;
    if (function->kind >= JS_KIND_CONSTRUCTOR)
        js_implicit_variable(p, function, JS_IMPLICIT_THIS);
    for (js_implicit which = 0; which < JS_IMPLICIT_ARGUMENTS; which++)
        if (js_name_is_used_since(implicit_name(p, which), start))
            js_implicit_variable(p, function, which);
    add_arguments(p, function, start);
}

void js_add_home_scope(js_parser *p, js_function *function)
{
    if (function->home_scope)
        return;
    function->home_scope = js_scope_new(p, JS_SCOPE_HOME, p->scope, p->scope->start);
    js_scope_add_slot(p, function->home_scope, JS_NAME_HOME, JS_VARIABLE_INTERNAL);
    if (function->code)
        function->code->scope->parent = function->home_scope;
}

void js_resolve_home(js_parser *p, js_function *function, uint32_t start)
{
    if (!js_name_is_used_since(&p->internal_names[JS_NAME_HOME], start))
        return;
    js_add_home_scope(p, function);
    js_resolve_uses(p, function->home_scope->variables, start);
}

/* The code of a direct eval might use any of them. */
void js_note_direct_eval(js_parser *p, uint32_t position)
{
    unsigned rules = p->context->rules;
    js_name *names = p->internal_names;
    p->last_eval = position;
    if (!p->is_strict)
        p->context->last_sloppy_eval = position;
    js_implied_use(p, JS_NODE_THIS, &names[JS_NAME_THIS], position);
    if (rules & JS_ALLOWS_NEW_TARGET)
        js_implied_use(p, JS_NODE_NEW_TARGET, &names[JS_NAME_NEW_TARGET], position);
    if (rules & JS_ALLOWS_SUPER)
        js_implied_use(p, JS_NODE_IDENTIFIER, &names[JS_NAME_HOME], position);
    if (rules & JS_ALLOWS_SUPER_CALL)
        js_implied_use(p, JS_NODE_IDENTIFIER, &names[JS_NAME_CONSTRUCTOR], position);
    if (!(rules & JS_FORBIDS_ARGUMENTS))
        js_implied_use(p, JS_NODE_IDENTIFIER, p->arguments_name, position);
}
