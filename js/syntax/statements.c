/* Lists of statements, declarations, and the statements that are no jump's target. */
#include "syntax/parser.h"

void js_expect_statement_end(js_parser *p)
{
    if (js_accept(p, JS_TOKEN_SEMICOLON) || p->token.follows_newline ||
        p->token.kind == JS_TOKEN_CLOSE_BRACE || p->token.kind == JS_TOKEN_END)
        return;
    js_fail_expecting_token(p, JS_TOKEN_SEMICOLON);
}

static js_node *end_statement(js_parser *p, js_node *node)
{
    js_expect_statement_end(p);
    return js_node_end(p, node);
}

/* ---- Declarations ---- */

static js_node *parse_declarator(js_parser *p, js_variable_kind kind, unsigned place)
{
    js_variable *last = p->scope->last_variable;
    js_node *node = js_node_begin(p, JS_NODE_DECLARATOR, p->token.start);
    node->left = js_parse_binding(p, kind);
    if (js_accept(p, JS_TOKEN_ASSIGN)) {
        node->right = js_parse_assignment(p, place);
        js_name_after_target(node->left, node->right);
    } else if (node->left->kind == JS_NODE_IDENTIFIER && p->token.kind != JS_TOKEN_IN &&
               p->token.kind != JS_TOKEN_OF) {
        node->left->flags = JS_NODE_IS_BINDING; /* `var x;` assigns nothing */
    }
    if (kind != JS_VARIABLE_VAR)
        js_mark_initialized(p->scope, last, p->previous_end);
    return js_node_end(p, node);
}

js_node *js_parse_declarations(js_parser *p, unsigned place)
{
    js_variable_kind kind = p->token.kind == JS_TOKEN_VAR   ? JS_VARIABLE_VAR
                            : p->token.kind == JS_TOKEN_LET ? JS_VARIABLE_LET
                                                            : JS_VARIABLE_CONST;
    js_node *node = js_node_take(p, kind == JS_VARIABLE_VAR ? JS_NODE_VAR : JS_NODE_LEXICAL);
    js_node **tail = &node->list;
    do {
        js_node *declarator = parse_declarator(p, kind, place);
        tail = js_node_append(node, tail, declarator);
        bool is_iterated =
            place & JS_NO_IN && (p->token.kind == JS_TOKEN_IN || p->token.kind == JS_TOKEN_OF);
        if (declarator->right || is_iterated)
            continue;
        if (declarator->left->kind != JS_NODE_IDENTIFIER)
            js_syntax_error(p, declarator->start, "A destructuring declaration needs a value");
        if (kind == JS_VARIABLE_CONST)
            js_syntax_error(p, declarator->start, "A const declaration needs a value");
    } while (js_accept(p, JS_TOKEN_COMMA));
    return js_node_end(p, node);
}

js_node *js_initialization(js_parser *p, js_node *name, js_node *value, js_variable *last)
{
    js_mark_initialized(p->scope, last, p->previous_end);
    js_node *declarator = js_node_begin(p, JS_NODE_DECLARATOR, name->start);
    declarator->left = name;
    declarator->right = value;
    js_node *node = js_node_begin(p, JS_NODE_LEXICAL, name->start);
    js_node_append(node, &node->list, js_node_end(p, declarator));
    return js_node_end(p, node);
}

bool js_at_let_declaration(js_parser *p)
{
    if (p->token.kind != JS_TOKEN_LET)
        return false;
    js_token_kind next = js_lex_peek(p).kind;
    return js_token_is_identifier(next) || next == JS_TOKEN_OPEN_BRACKET ||
           next == JS_TOKEN_OPEN_BRACE;
}

static void require_list(js_parser *p, js_statement_place place)
{
    if (place != JS_IN_LIST)
        js_syntax_error(p, p->token.start, "A declaration here needs braces around it");
}

/* Annex B lets a plain function follow a label, or be the branch of an `if`. */
static js_node *parse_function_statement(js_parser *p, js_statement_place place)
{
    if (place != JS_IN_LIST &&
        (place == JS_IN_BODY || p->is_strict || p->token.kind == JS_TOKEN_ASYNC ||
         js_lex_peek(p).kind == JS_TOKEN_MULTIPLY))
        require_list(p, place);
    if (place != JS_IN_BRANCH)
        return js_parse_function_declaration(p, NULL);
    js_node *block = js_node_begin(p, JS_NODE_BLOCK, p->token.start);
    js_scope_open(p, JS_SCOPE_BLOCK, block->start);
    js_node_append(block, &block->list, js_parse_function_declaration(p, NULL));
    block->scope = js_scope_close(p);
    return js_node_end(p, block);
}

/* Where no declaration may stand, `let` at the end of a line is a name. */
static bool is_let_statement(js_parser *p, js_statement_place place)
{
    if (place == JS_IN_LIST)
        return js_at_let_declaration(p);
    js_token next = js_lex_peek(p);
    return next.kind == JS_TOKEN_OPEN_BRACKET ||
           (!next.follows_newline && js_at_let_declaration(p));
}

/* ---- Statements ---- */

js_node *js_parse_block(js_parser *p, js_scope_kind kind)
{
    js_node *node = js_node_begin(p, JS_NODE_BLOCK, p->token.start);
    js_scope *scope = js_scope_open(p, kind, node->start);
    if (kind == JS_SCOPE_BODY)
        p->context->var_scope = scope;
    js_expect(p, JS_TOKEN_OPEN_BRACE);
    js_parse_statements(p, node);
    js_expect(p, JS_TOKEN_CLOSE_BRACE);
    node->scope = js_scope_close(p);
    return js_node_end(p, node);
}

static js_node *parse_return(js_parser *p)
{
    if (!(p->context->rules & JS_ALLOWS_RETURN))
        js_syntax_error(p, p->token.start, "'return' is only valid in a function");
    js_node *node = js_node_take(p, JS_NODE_RETURN);
    if (!p->token.follows_newline && !js_token_ends_expression(p->token.kind))
        node->left = js_parse_expression(p, 0);
    return end_statement(p, node);
}

static js_node *parse_throw(js_parser *p)
{
    js_node *node = js_node_take(p, JS_NODE_THROW);
    if (p->token.follows_newline)
        js_syntax_error(p, node->start, "What is thrown must begin on the same line as 'throw'");
    node->left = js_parse_expression(p, 0);
    return end_statement(p, node);
}

static js_node *parse_catch(js_parser *p)
{
    js_node *node = js_node_take(p, JS_NODE_CATCH);
    js_scope *scope = js_scope_open(p, JS_SCOPE_CATCH, node->start);
    if (js_accept(p, JS_TOKEN_OPEN_PAREN)) {
        bool is_name = js_token_is_word(p->token.kind);
        node->subject =
            js_parse_binding(p, is_name ? JS_VARIABLE_CATCH_PARAMETER : JS_VARIABLE_LET);
        js_mark_initialized(scope, NULL, p->previous_end);
        js_expect(p, JS_TOKEN_CLOSE_PAREN);
    }
    node->body = js_parse_block(p, JS_SCOPE_BLOCK);
    node->scope = js_scope_close(p);
    return js_node_end(p, node);
}

static js_node *parse_try(js_parser *p)
{
    js_node *node = js_node_take(p, JS_NODE_TRY);
    node->block = js_parse_block(p, JS_SCOPE_BLOCK);
    if (p->token.kind == JS_TOKEN_CATCH)
        node->handler = parse_catch(p);
    if (js_accept(p, JS_TOKEN_FINALLY))
        node->finalizer = js_parse_block(p, JS_SCOPE_BLOCK);
    else if (!node->handler)
        js_fail_expecting(p, "'catch' or 'finally'");
    return js_node_end(p, node);
}

static js_node *parse_with(js_parser *p)
{
    if (p->is_strict)
        js_syntax_error(p, p->token.start, "'with' is not allowed in strict mode");
    js_node *node = js_node_take(p, JS_NODE_WITH);
    node->subject = js_parse_condition(p);
    js_scope *scope = js_scope_open(p, JS_SCOPE_WITH, p->token.start);
    scope->object = js_scope_add_slot(p, scope, JS_NAME_OBJECT, JS_VARIABLE_WITH_OBJECT);
    p->with_count++;
    node->body = js_parse_statement(p, JS_IN_BODY);
    p->with_count--;
    node->scope = js_scope_close(p);
    return js_node_end(p, node);
}

static js_node *parse_expression_statement(js_parser *p, js_statement_place place)
{
    uint32_t start = p->token.start;
    js_node *expression = js_parse_expression(p, 0);
    if (p->token.kind == JS_TOKEN_COLON && js_node_is_bare(expression, JS_NODE_IDENTIFIER))
        return js_parse_labelled(p, expression, place);
    js_node *node = js_node_begin(p, JS_NODE_EXPRESSION, start);
    node->left = expression;
    return end_statement(p, node);
}

js_node *js_parse_statement(js_parser *p, js_statement_place place)
{
    js_check_depth(p);
    switch (p->token.kind) {
    case JS_TOKEN_OPEN_BRACE:
        return js_parse_block(p, JS_SCOPE_BLOCK);
    case JS_TOKEN_SEMICOLON:
        return js_node_take(p, JS_NODE_EMPTY);
    case JS_TOKEN_DEBUGGER:
        return end_statement(p, js_node_take(p, JS_NODE_EMPTY));
    case JS_TOKEN_LET:
        if (!is_let_statement(p, place))
            break;
        JS_FALLTHROUGH;
    case JS_TOKEN_CONST:
        require_list(p, place);
        JS_FALLTHROUGH;
    case JS_TOKEN_VAR:
        return end_statement(p, js_parse_declarations(p, 0));
    case JS_TOKEN_ASYNC:
        if (!js_at_async_function(p))
            break;
        JS_FALLTHROUGH;
    case JS_TOKEN_FUNCTION:
        return parse_function_statement(p, place);
    case JS_TOKEN_CLASS:
        require_list(p, place);
        return js_parse_class_declaration(p, NULL);
    case JS_TOKEN_IF:
        return js_parse_if(p);
    case JS_TOKEN_WHILE:
        return js_parse_while(p);
    case JS_TOKEN_DO:
        return js_parse_do_while(p);
    case JS_TOKEN_FOR:
        return js_parse_for(p);
    case JS_TOKEN_SWITCH:
        return js_parse_switch(p);
    case JS_TOKEN_BREAK:
    case JS_TOKEN_CONTINUE:
        return end_statement(p, js_parse_jump(p));
    case JS_TOKEN_RETURN:
        return parse_return(p);
    case JS_TOKEN_THROW:
        return parse_throw(p);
    case JS_TOKEN_TRY:
        return parse_try(p);
    case JS_TOKEN_WITH:
        return parse_with(p);
    case JS_TOKEN_EXPORT:
        js_syntax_error(p, p->token.start, "'export' is only valid at the top level of a module");
    default:
        break;
    }
    return parse_expression_statement(p, place);
}

/* ---- Lists ---- */

static void parse_list(js_parser *p, js_node *parent, js_node **tail)
{
    for (js_token_kind kind; (kind = p->token.kind) != JS_TOKEN_CLOSE_BRACE &&
                             kind != JS_TOKEN_END && kind != JS_TOKEN_CASE &&
                             kind != JS_TOKEN_DEFAULT;)
        tail = js_node_append(parent, tail, js_parse_statement(p, JS_IN_LIST));
}

void js_parse_statements(js_parser *p, js_node *parent)
{
    parse_list(p, parent, &parent->list);
}

static void apply_directive(js_parser *p, const js_node *string, uint32_t body_start)
{
    js_chars text = js_chars_slice(p->source, string->start + 1, string->end - 1);
    if (!js_chars_equal(text, js_chars_of_ascii("use strict")))
        return;
    if (!p->context->function->code->has_simple_parameters)
        js_syntax_error(
            p, string->start,
            "'use strict' is not allowed after default, rest or destructured parameters");
    if (p->last_legacy_escape > body_start)
        js_syntax_error(p, p->last_legacy_escape,
                        "Octal escapes, \\8 and \\9 are not allowed in strict mode");
    p->is_strict = true;
}

void js_parse_body(js_parser *p)
{
    uint32_t start = p->token.start;
    js_node body = {0};
    js_node **tail = &body.list;
    while (p->token.kind == JS_TOKEN_STRING) {
        js_node *statement = js_parse_statement(p, JS_IN_LIST);
        tail = js_node_append(&body, tail, statement);
        if (statement->left->kind != JS_NODE_STRING)
            break;
        apply_directive(p, statement->left, start);
    }
    parse_list(p, &body, tail);
    p->context->function->code->body = body.list;
}
