/* The way in: sets the parser up for a goal, and runs its steps. */
#include "syntax/parser.h"

/* A direct eval may use what the code around it may. */
static void inherit_from_caller(js_parser *p)
{
    p->is_strict = p->scope->is_strict;
    for (const js_scope *scope = p->scope; scope; scope = scope->parent) {
        if (scope->kind == JS_SCOPE_FUNCTION && scope->function_kind != JS_KIND_ARROW) {
            p->context->rules = js_function_rules(scope->function_kind, scope->function_flags);
            return;
        }
    }
}

static void parse_dynamic_function(js_parser *p, js_code *code)
{
    js_node *node = js_node_begin(p, JS_NODE_RETURN, p->token.start);
    bool is_parenthesized = js_accept(p, JS_TOKEN_OPEN_PAREN);
    p->eager_at = p->token.start;
    p->dynamic_owner = p->owner_count + 1;
    node->left = js_parse_function_expression(p);
    code->body = js_node_end(p, node);
    if ((is_parenthesized && !js_accept(p, JS_TOKEN_CLOSE_PAREN)) || p->token.kind != JS_TOKEN_END)
        js_syntax_error(p, node->left->end - 1, "This '}' closes nothing in the function's body");
}

static void parse_source(js_parser *p, js_program *program)
{
    js_goal goal = p->options->goal;
    js_function_kind kind = goal == JS_GOAL_MODULE ? JS_KIND_MODULE
                            : goal == JS_GOAL_DIRECT_EVAL || goal == JS_GOAL_INDIRECT_EVAL
                                ? JS_KIND_EVAL
                                : JS_KIND_SCRIPT;
    p->is_module = goal == JS_GOAL_MODULE;
    p->is_strict = p->is_module || goal == JS_GOAL_STRICT_SCRIPT;
    if (goal == JS_GOAL_DIRECT_EVAL)
        inherit_from_caller(p);
    js_function *function = program->function = js_function_new(p, kind, 0);
    function->end = p->source.length;
    js_context context;
    js_context_enter(p, &context, function, 0);
    js_lex_from(p, 0);
    if (goal == JS_GOAL_MODULE)
        program->module = js_parse_module_body(p);
    else if (goal == JS_GOAL_DYNAMIC_FUNCTION)
        parse_dynamic_function(p, function->code);
    else
        js_parse_body(p);
    if (p->token.kind != JS_TOKEN_END)
        js_fail_expecting(p, "a statement");
    js_scope_close(p);
    js_context_leave(p);
}

/* The first reading found no error, so nothing needs to be forbidden. */
static void parse_again(js_parser *p, js_program *program)
{
    js_function known = js_recall_function(p);
    p->context->rules = JS_ALLOWS_NEW_TARGET | JS_ALLOWS_SUPER | JS_ALLOWS_SUPER_CALL;
    js_lex_from(p, known.start);
    if (known.kind == JS_KIND_ARROW)
        program->function = js_parse_assignment(p, 0)->function;
    else
        program->function = js_parse_function(p, known.kind, known.flags, 0, true);
    program->function->end = p->previous_end;
    js_recall_captures(p);
}

static bool is_in_module(const js_scope *scope)
{
    while (scope && scope->kind != JS_SCOPE_MODULE)
        scope = scope->parent;
    return scope;
}

static js_program *run(js_parser *p)
{
    const js_parse_options *options = p->options;
    js_program *program = js_parser_new(p, sizeof *program);
    js_context outermost = {0};
    p->context = &outermost;
    js_names_start(p);
    bool is_inner = options->goal == JS_GOAL_FUNCTION || options->goal == JS_GOAL_DIRECT_EVAL;
    js_rebuild_scopes(p, is_inner ? options->enclosing : NULL);
    if (options->goal == JS_GOAL_FUNCTION)
        parse_again(p, program);
    else
        parse_source(p, program);
    p->context = NULL;
    js_resolve_free_names(p);
    js_assign_storage(p);

    if (options->print & JS_PRINT_AST)
        js_print_tree(p, program->function);
    if (options->print & JS_PRINT_SCOPES)
        js_print_scopes(p, program->function);
    program->is_in_module = is_in_module(program->function->code->scope);
    program->kept_bytes = js_measure_summaries(p) + js_measure_descriptions(p);
    program->parser = p;
    return program;
}

js_program *js_parse(const js_parse_options *options, js_compile_error *error)
{
    *error = (js_compile_error){.fault = JS_FAULT_MEMORY, .message = "Out of memory"};
    js_parser *p = TN_ZONE_NEW(options->name_zone, js_parser);
    if (!p)
        return NULL;
    p->source = options->source;
    p->keeps_all = options->print;
    p->tokens_to = options->print & JS_PRINT_TOKENS ? options->print_to : NULL;
    p->zone = options->zone;
    p->name_zone = options->name_zone;
    p->stack_limit = options->stack_limit;
    p->halt = options->halt;
    p->eager_at = p->skip_at = JS_NO_POSITION;
    p->options = options;
    p->error = error;
    if (setjmp(p->escape))
        return NULL;
    return run(p);
}

void js_program_keep(js_program *program, void *block)
{
    const js_parser *p = program->parser;
    size_t summary_bytes = js_measure_summaries(p);
    program->summaries = js_keep_summaries(p, block);
    js_keep_descriptions(p, summary_bytes ? (char *)block + summary_bytes : block);
}
