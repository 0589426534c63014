/* Branches, loops, labels and the jumps to them. */
#include "syntax/parser.h"

typedef struct js_label {
    struct js_label *outer;
    js_node *statement; /* the LABELLED */
    js_node *loop;      /* NULL unless that is what it labels */
    uint32_t body_start;
} js_label;

js_node *js_parse_condition(js_parser *p)
{
    js_expect(p, JS_TOKEN_OPEN_PAREN);
    js_node *node = js_parse_expression(p, 0);
    js_expect(p, JS_TOKEN_CLOSE_PAREN);
    return node;
}

js_node *js_parse_if(js_parser *p)
{
    js_node *first, **tail = &first;
    bool has_else;
    do {
        js_node *node = *tail = js_node_take(p, JS_NODE_IF);
        tail = &node->otherwise;
        node->test = js_parse_condition(p);
        node->then = js_parse_statement(p, JS_IN_BRANCH);
        has_else = js_accept(p, JS_TOKEN_ELSE);
    } while (has_else && p->token.kind == JS_TOKEN_IF);
    js_node *last = has_else ? js_parse_statement(p, JS_IN_BRANCH) : NULL;
    for (js_node *node = first; node; node = node->otherwise)
        js_node_end(p, node);
    *tail = last;
    return first;
}

/* ---- Loops ---- */

static js_node *begin_loop(js_parser *p, js_node_kind kind)
{
    js_node *node = js_node_take(p, kind);
    node->loop = js_parser_new(p, sizeof *node->loop);
    uint32_t start = node->start;
    for (js_label *label = p->context->labels; label && label->body_start == start;
         label = label->outer) {
        label->loop = node;
        start = label->statement->start;
    }
    return node;
}

static void parse_loop_body(js_parser *p, js_node *node)
{
    js_context *context = p->context;
    js_node *outer_loop = context->loop, *outer_breakable = context->breakable;
    context->loop = context->breakable = node;
    node->loop->body = js_parse_statement(p, JS_IN_BODY);
    context->loop = outer_loop;
    context->breakable = outer_breakable;
}

js_node *js_parse_while(js_parser *p)
{
    js_node *node = begin_loop(p, JS_NODE_WHILE);
    node->loop->test = js_parse_condition(p);
    parse_loop_body(p, node);
    return js_node_end(p, node);
}

js_node *js_parse_do_while(js_parser *p)
{
    js_node *node = begin_loop(p, JS_NODE_DO_WHILE);
    parse_loop_body(p, node);
    js_expect(p, JS_TOKEN_WHILE);
    node->loop->test = js_parse_condition(p);
    js_accept(p, JS_TOKEN_SEMICOLON);
    return js_node_end(p, node);
}

static bool at_iteration_word(const js_parser *p)
{
    return p->token.kind == JS_TOKEN_IN || p->token.kind == JS_TOKEN_OF;
}

static void check_iterated_declaration(js_parser *p, const js_node *head)
{
    const js_node *declarator = head->list;
    if (head->count > 1)
        js_syntax_error(p, declarator->next->start, "A for-in or a for-of declares one binding");
    bool allows_value = head->kind == JS_NODE_VAR && p->token.kind == JS_TOKEN_IN &&
                        !p->is_strict && declarator->left->kind == JS_NODE_IDENTIFIER;
    if (declarator->right && !allows_value)
        js_syntax_error(p, declarator->right->start,
                        "The binding of a for-in or a for-of cannot have a value");
}

static js_node *parse_head_expression(js_parser *p, bool is_await)
{
    uint32_t start = p->token.start, outer_cover = p->cover_position;
    bool starts_with_let = p->token.kind == JS_TOKEN_LET;
    p->cover_position = 0;
    js_node *node =
        is_await ? js_parse_left_side(p) : js_parse_assignment(p, JS_NO_IN | JS_MAY_BE_PATTERN);
    if (at_iteration_word(p)) {
        if (starts_with_let && p->token.kind == JS_TOKEN_OF)
            js_syntax_error(p, start, "The target of a for-of cannot begin with 'let'");
        js_make_target_or_pattern(p, node, "a loop");
    } else {
        js_node *statement = js_node_begin(p, JS_NODE_EXPRESSION, start);
        statement->left = js_parse_sequence(p, node, start, JS_NO_IN);
        node = js_node_end(p, statement);
    }
    js_require_expression(p);
    p->cover_position = outer_cover;
    return node;
}

static void parse_iteration_head(js_parser *p, js_node *node)
{
    js_loop *loop = node->loop;
    if (loop->head->kind == JS_NODE_VAR || loop->head->kind == JS_NODE_LEXICAL)
        check_iterated_declaration(p, loop->head);
    if (node->kind != JS_NODE_FOR_AWAIT)
        node->kind = p->token.kind == JS_TOKEN_IN ? JS_NODE_FOR_IN : JS_NODE_FOR_OF;
    js_lex(p);
    loop->subject =
        node->kind == JS_NODE_FOR_IN ? js_parse_expression(p, 0) : js_parse_assignment(p, 0);
    if (loop->head->kind == JS_NODE_LEXICAL)
        js_mark_initialized(p->scope, NULL, p->previous_end);
}

static void parse_counting_head(js_parser *p, js_loop *loop)
{
    js_expect(p, JS_TOKEN_SEMICOLON);
    if (p->token.kind != JS_TOKEN_SEMICOLON)
        loop->test = js_parse_expression(p, 0);
    js_expect(p, JS_TOKEN_SEMICOLON);
    if (p->token.kind != JS_TOKEN_CLOSE_PAREN)
        loop->update = js_parse_expression(p, 0);
}

js_node *js_parse_for(js_parser *p)
{
    js_node *node = begin_loop(p, JS_NODE_FOR);
    js_loop *loop = node->loop;
    if (p->token.kind == JS_TOKEN_AWAIT) {
        if (!(p->context->rules & JS_ALLOWS_AWAIT))
            js_fail_await(p, p->token.start);
        node->kind = JS_NODE_FOR_AWAIT;
        p->context->function->flags |= JS_FUNCTION_ASYNC;
        js_lex(p);
    }
    js_expect(p, JS_TOKEN_OPEN_PAREN);
    bool is_lexical = p->token.kind == JS_TOKEN_CONST || js_at_let_declaration(p);
    if (is_lexical)
        js_scope_open(p, JS_SCOPE_BLOCK, node->start);
    if (is_lexical || p->token.kind == JS_TOKEN_VAR)
        loop->head = js_parse_declarations(p, JS_NO_IN);
    else if (p->token.kind != JS_TOKEN_SEMICOLON)
        loop->head = parse_head_expression(p, node->kind == JS_NODE_FOR_AWAIT);

    if (node->kind == JS_NODE_FOR_AWAIT && p->token.kind != JS_TOKEN_OF)
        js_fail_expecting_token(p, JS_TOKEN_OF);
    if (loop->head && loop->head->kind != JS_NODE_EXPRESSION && at_iteration_word(p))
        parse_iteration_head(p, node);
    else
        parse_counting_head(p, loop);
    js_expect(p, JS_TOKEN_CLOSE_PAREN);
    parse_loop_body(p, node);
    if (is_lexical)
        loop->scope = js_scope_close(p);
    return js_node_end(p, node);
}

/* ---- Switches and jumps ---- */

static js_node *parse_case(js_parser *p, bool *has_default)
{
    js_node *node = js_node_begin(p, JS_NODE_CASE, p->token.start);
    if (js_accept(p, JS_TOKEN_CASE)) {
        node->subject = js_parse_expression(p, 0);
    } else if (js_accept(p, JS_TOKEN_DEFAULT)) {
        if (*has_default)
            js_syntax_error(p, node->start, "A switch may have only one default");
        *has_default = true;
    } else {
        js_fail_expecting(p, "'case', 'default' or '}'");
    }
    js_expect(p, JS_TOKEN_COLON);
    js_parse_statements(p, node);
    return js_node_end(p, node);
}

js_node *js_parse_switch(js_parser *p)
{
    js_node *node = js_node_take(p, JS_NODE_SWITCH), *outer_breakable = p->context->breakable;
    node->subject = js_parse_condition(p);
    js_scope_open(p, JS_SCOPE_SWITCH, p->token.start);
    js_expect(p, JS_TOKEN_OPEN_BRACE);
    p->context->breakable = node;
    js_node **tail = &node->list;
    bool has_default = false;
    while (!js_accept(p, JS_TOKEN_CLOSE_BRACE))
        tail = js_node_append(node, tail, parse_case(p, &has_default));
    p->context->breakable = outer_breakable;
    node->scope = js_scope_close(p);
    return js_node_end(p, node);
}

static const js_label *find_label(const js_parser *p, const js_name *name)
{
    const js_label *label = p->context->labels;
    while (label && label->statement->property != name)
        label = label->outer;
    return label;
}

js_node *js_parse_labelled(js_parser *p, js_node *name, js_statement_place place)
{
    js_retract_use(name);
    if (find_label(p, name->name))
        js_syntax_error_about(p, name->start, "The label '%s' is already in use", name->name->text);
    js_node *node = js_node_begin(p, JS_NODE_LABELLED, name->start);
    node->property = name->name;
    js_lex(p);
    js_label label = {.outer = p->context->labels, .statement = node, .body_start = p->token.start};
    p->context->labels = &label;
    node->left = js_parse_statement(p, place <= JS_AFTER_LABEL ? JS_AFTER_LABEL : JS_IN_BODY);
    p->context->labels = label.outer;
    return js_node_end(p, node);
}

js_node *js_parse_jump(js_parser *p)
{
    bool is_break = p->token.kind == JS_TOKEN_BREAK;
    js_node *node = js_node_take(p, is_break ? JS_NODE_BREAK : JS_NODE_CONTINUE);
    if (p->token.follows_newline || !js_token_is_identifier(p->token.kind)) {
        node->left = is_break ? p->context->breakable : p->context->loop;
        if (!node->left)
            js_syntax_error(p, node->start, "%s",
                            is_break ? "'break' is only valid in a loop or a switch"
                                     : "'continue' is only valid in a loop");
        return node;
    }
    const js_label *label = find_label(p, p->token.name);
    if (!label)
        js_syntax_error_about(p, p->token.start, "No statement around this has the label '%s'",
                              p->token.name->text);
    node->left = is_break ? label->statement : label->loop;
    if (!node->left)
        js_syntax_error_about(p, p->token.start,
                              "'continue' needs a loop, which '%s' does not label",
                              p->token.name->text);
    js_lex(p);
    return node;
}
