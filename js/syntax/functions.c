/* Functions and arrows: their parameters, their bodies, and whether their trees are kept. */
#include "syntax/parser.h"

enum { MAX_PARAMETERS = 0xfff0 };

js_node *js_function_node(js_parser *p, js_function *function, uint32_t start)
{
    js_node *node = js_node_begin(p, JS_NODE_FUNCTION, start);
    node->function = function;
    function->start = start;
    function->end = node->end = p->previous_end;
    return node;
}

/* ---- Parameters ---- */

/* `last` was the scope's last variable before the parameter. */
static void count_parameter(js_parser *p, const js_node *parameter, js_variable *last)
{
    js_function *function = p->context->function;
    js_code *code = function->code;
    js_mark_initialized(code->scope, last, parameter->end);
    if (parameter->kind != JS_NODE_IDENTIFIER)
        code->has_simple_parameters = false;
    if (parameter->kind == JS_NODE_REST)
        return;
    if (code->parameter_count == MAX_PARAMETERS)
        js_fail_limit(p, parameter->start, "The function has too many parameters");
    if (function->length == code->parameter_count++ && parameter->kind != JS_NODE_DEFAULT)
        function->length++;
}

static void parse_parameters(js_parser *p, js_code *code)
{
    js_node **tail = &code->parameters;
    js_expect(p, JS_TOKEN_OPEN_PAREN);
    while (p->token.kind != JS_TOKEN_CLOSE_PAREN) {
        js_variable *last = code->scope->last_variable;
        *tail = p->token.kind == JS_TOKEN_ELLIPSIS
                    ? js_parse_binding_rest(p, JS_VARIABLE_PARAMETER, JS_TOKEN_CLOSE_PAREN)
                    : js_parse_default(p, js_parse_binding(p, JS_VARIABLE_PARAMETER));
        count_parameter(p, *tail, last);
        tail = &(*tail)->next;
        js_expect_separator(p, JS_TOKEN_CLOSE_PAREN);
    }
    if (p->owner == p->dynamic_owner && p->token.start != p->options->parameters_end)
        js_syntax_error(p, p->token.start, "The text of the parameters is not valid on its own");
    js_lex(p);
}

static void check_accessor(js_parser *p, const js_code *code, unsigned accessor, uint32_t start)
{
    if (accessor == JS_PROPERTY_GETTER && code->parameters)
        js_syntax_error(p, start, "A getter cannot have parameters");
    if (accessor == JS_PROPERTY_SETTER && (code->parameter_count != 1 || code->parameters->next))
        js_syntax_error(p, start, "A setter must have exactly one parameter, and no rest");
}

static void check_suspension(js_parser *p, const js_context *context, uint32_t start)
{
    if (context->last_suspension > start)
        js_syntax_error(p, context->last_suspension - 1, "Parameters cannot yield or await");
}

/* These depend on the body's directives. */
static void check_parameters(js_parser *p, const js_function *function)
{
    const js_context *context = p->context;
    bool is_lenient =
        !p->is_strict && function->code->has_simple_parameters &&
        (function->kind == JS_KIND_DECLARATION || function->kind == JS_KIND_EXPRESSION);
    if (context->last_duplicate_parameter && !is_lenient)
        js_syntax_error(p, context->last_duplicate_parameter, "Two parameters have the same name");
    if (p->is_strict && !context->outer_is_strict)
        for (const js_node *node = function->code->parameters; node; node = node->next)
            js_check_name(p, node->name, node->start, true);
}

/* ---- Bodies ---- */

/* If a sloppy direct eval stands in `scope`, gives it the object for that eval's vars. */
static void add_eval_object(js_parser *p, js_scope *scope)
{
    if (p->context->last_sloppy_eval > scope->start)
        scope->object = js_scope_add_slot(p, scope, JS_NAME_OBJECT, JS_VARIABLE_EVAL_OBJECT);
}

static void parse_expression_body(js_parser *p, js_code *code, unsigned place)
{
    js_node *node = js_node_begin(p, JS_NODE_RETURN, p->token.start);
    node->left = js_parse_assignment(p, place & JS_NO_IN);
    code->body = js_node_end(p, node);
}

static void parse_body(js_parser *p, js_function *function, unsigned place)
{
    js_context *context = p->context;
    js_code *code = function->code;
    if (context->has_parameter_expressions) {
        add_eval_object(p, code->scope);
        code->scope->has_separate_body = true;
        context->var_scope = code->body_scope = js_scope_open(p, JS_SCOPE_BODY, p->token.start);
    }
    if (function->kind == JS_KIND_ARROW && p->token.kind != JS_TOKEN_OPEN_BRACE) {
        parse_expression_body(p, code, place);
    } else {
        js_expect(p, JS_TOKEN_OPEN_BRACE);
        js_parse_body(p);
        js_expect(p, JS_TOKEN_CLOSE_BRACE);
    }
    check_parameters(p, function);
    add_eval_object(p, context->var_scope);
    if (code->body_scope)
        js_scope_close(p);
}

static void add_own_name(js_parser *p, js_code *code, js_name *name)
{
    if (p->context->hoisting) /* a var of that name would hide it */
        js_settle_hoisting(p);
    if (name != p->arguments_name && !(name->declared && name->declared->scope == code->scope))
        code->callee_variable = js_scope_add(p, code->scope, name, JS_VARIABLE_OWN_NAME);
}

/* Returns the function, or what is left of it if it is only scanned. */
static js_function *finish(js_parser *p, const js_checkpoint *checkpoint, uint32_t start,
                           bool is_eager)
{
    js_function *function = p->context->function;
    js_scope_close(p);
    js_context_leave(p);
    js_checkpoint_close(p, checkpoint);
    bool is_root = !p->context->function; /* of a second reading: its home scope exists */
    if (function->kind >= JS_KIND_METHOD && !is_root)
        js_resolve_home(p, function, checkpoint->position);
    if (!is_eager && !p->keeps_all)
        function = js_summarize(p, checkpoint, function, start);
    if (function->home_scope && function->kind == JS_KIND_METHOD)
        js_scope_list(p, function->home_scope);
    return function;
}

/* ---- Functions ---- */

static js_function *skip_function(js_parser *p, js_name *own_name)
{
    js_function *function = js_skip_function(p);
    if (own_name)
        function->name = own_name->text;
    if (function->home_scope)
        js_scope_list(p, function->home_scope);
    return function;
}

js_function *js_parse_function(js_parser *p, js_function_kind kind, unsigned flags,
                               unsigned accessor, bool is_eager)
{
    uint32_t start = p->token.start;
    bool is_named = kind == JS_KIND_EXPRESSION && js_token_is_word(p->token.kind);
    js_name *own_name = is_named ? p->token.name : NULL;
    if (start == p->skip_at)
        return skip_function(p, own_name);

    js_checkpoint checkpoint;
    js_checkpoint_open(p, &checkpoint, start);
    js_function *function = js_function_new(p, kind, flags);
    js_context context;
    js_context_enter(p, &context, function, start);
    if (own_name)
        function->name = js_parse_binding_name(p)->text;
    parse_parameters(p, function->code);
    check_accessor(p, function->code, accessor, start);
    check_suspension(p, &context, start);
    parse_body(p, function, 0);
    js_add_implicit_variables(p, start);
    if (own_name) {
        js_check_name(p, own_name, start, true);
        if (p->owner != p->dynamic_owner)
            add_own_name(p, function->code, own_name);
    }
    return finish(p, &checkpoint, start, is_eager);
}

bool js_at_async_function(js_parser *p)
{
    if (p->token.kind != JS_TOKEN_ASYNC)
        return false;
    js_token next = js_lex_peek(p);
    return next.kind == JS_TOKEN_FUNCTION && !next.follows_newline;
}

/* Reads up to the name, and returns the flags. */
static unsigned parse_keywords(js_parser *p)
{
    unsigned flags = js_accept(p, JS_TOKEN_ASYNC) ? JS_FUNCTION_ASYNC : 0;
    js_expect(p, JS_TOKEN_FUNCTION);
    if (js_accept(p, JS_TOKEN_MULTIPLY))
        flags |= JS_FUNCTION_GENERATOR;
    return flags ? flags : JS_FUNCTION_CONSTRUCTOR;
}

js_node *js_parse_function_expression(js_parser *p)
{
    uint32_t start = p->token.start;
    bool is_eager = start == p->eager_at;
    unsigned flags = parse_keywords(p);
    return js_function_node(p, js_parse_function(p, JS_KIND_EXPRESSION, flags, 0, is_eager), start);
}

js_node *js_parse_function_declaration(js_parser *p, js_name *default_name)
{
    uint32_t start = p->token.start;
    unsigned flags = parse_keywords(p);
    uint32_t name_start = p->token.start;
    bool is_anonymous = default_name && p->token.kind == JS_TOKEN_OPEN_PAREN;
    js_name *name = is_anonymous ? default_name : js_parse_binding_name(p);
    js_variable *variable = js_declare_function(p, name, flags == JS_FUNCTION_CONSTRUCTOR, start);
    js_function *function = js_parse_function(p, JS_KIND_DECLARATION, flags, 0, false);
    function->name = is_anonymous ? js_chars_of_ascii("default") : name->text;
    if (function->flags & JS_FUNCTION_STRICT && !p->is_strict) {
        p->is_strict = true;
        js_check_name(p, name, name_start, true);
        p->is_strict = false;
    }
    js_node *node = js_function_node(p, function, start);
    node->kind = JS_NODE_FUNCTION_DECLARATION;
    js_add_declared_function(p, function, variable);
    return node;
}

/* ---- Arrows ---- */

/* What was read as an expression of the outer function now belongs to the arrow. */
static void adopt_parameters(js_parser *p, const js_checkpoint *checkpoint)
{
    js_context *context = p->context;
    for (js_scope *scope = p->closed; scope != checkpoint->closed; scope = scope->closed_before)
        if (js_scope_true_parent(scope) == context->outer_scope)
            scope->parent = p->scope;

    const js_used_name *used = p->used.items;
    for (uint32_t i = checkpoint->used_count; i < p->used.count; i++) {
        js_name *name = used[i].name;
        js_node *use = name->is_visited ? NULL : name->uses;
        for (; use && use->start >= checkpoint->position; use = use->earlier_use)
            if (use->owner == context->outer_owner)
                use->owner = p->owner;
        name->is_visited = true;
    }
    for (uint32_t i = checkpoint->used_count; i < p->used.count; i++)
        used[i].name->is_visited = false;

    context->last_sloppy_eval = context->outer->last_sloppy_eval;
    context->outer->last_sloppy_eval = checkpoint->last_sloppy_eval;
}

js_node *js_parse_arrow(js_parser *p, const js_checkpoint *checkpoint, uint32_t start,
                        js_node *parameters, unsigned flags, unsigned place)
{
    bool is_eager = start == p->eager_at;
    if (p->token.follows_newline)
        js_syntax_error(p, p->token.start, "A line cannot end before '=>'");
    check_suspension(p, p->context, start);
    if (flags & JS_FUNCTION_ASYNC && p->context->last_await_name > start)
        js_syntax_error(p, p->context->last_await_name - 1,
                        "'await' cannot be a name in an async arrow's parameters");
    p->cover_position = 0;

    js_function *function = js_function_new(p, JS_KIND_ARROW, flags);
    js_context context;
    js_context_enter(p, &context, function, checkpoint->position);
    adopt_parameters(p, checkpoint);
    function->code->parameters = parameters;
    for (js_node *parameter = parameters; parameter; parameter = parameter->next) {
        js_variable *last = p->scope->last_variable;
        js_make_parameter(p, parameter);
        count_parameter(p, parameter, last);
    }
    js_lex(p);
    parse_body(p, function, place);
    return js_function_node(p, finish(p, checkpoint, start, is_eager), start);
}

js_node *js_parse_simple_arrow(js_parser *p, js_node *parameter, uint32_t start, unsigned flags,
                               unsigned place)
{
    js_checkpoint checkpoint;
    js_checkpoint_open(p, &checkpoint, parameter->start);
    return js_parse_arrow(p, &checkpoint, start, parameter, flags, place);
}
