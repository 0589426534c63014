/* Primary expressions, and the parentheses that may turn out to hold an arrow's parameters. */
#include "syntax/parser.h"

static js_node *parse_parenthesized(js_parser *p)
{
    js_lex(p);
    p->eager_at = p->token.start;
    js_node *node = js_parse_expression(p, 0);
    js_expect(p, JS_TOKEN_CLOSE_PAREN);
    node->flags |= JS_NODE_IS_PARENTHESIZED;
    return node;
}

static js_node *parse_text(js_parser *p, js_node_kind kind, js_chars text)
{
    js_node *node = js_node_take(p, kind);
    node->text = text;
    return node;
}

js_node *js_parse_primary(js_parser *p)
{
    switch (p->token.kind) {
    case JS_TOKEN_THIS:
        return js_node_use(p, js_node_take(p, JS_NODE_THIS), &p->internal_names[JS_NAME_THIS]);
    case JS_TOKEN_NUMBER:
        return js_parse_number(p);
    case JS_TOKEN_STRING:
        return parse_text(p, JS_NODE_STRING, js_string_value(p));
    case JS_TOKEN_BIGINT:
        return parse_text(p, JS_NODE_BIGINT, js_bigint_digits(p));
    case JS_TOKEN_NULL:
        return js_node_take(p, JS_NODE_NULL);
    case JS_TOKEN_TRUE:
        return js_node_take(p, JS_NODE_TRUE);
    case JS_TOKEN_FALSE:
        return js_node_take(p, JS_NODE_FALSE);
    case JS_TOKEN_OPEN_PAREN:
        return parse_parenthesized(p);
    case JS_TOKEN_OPEN_BRACKET:
        return js_parse_array(p);
    case JS_TOKEN_OPEN_BRACE:
        return js_parse_object(p);
    case JS_TOKEN_TEMPLATE:
        return js_parse_template(p, false);
    case JS_TOKEN_DIVIDE:
    case JS_TOKEN_DIVIDE_ASSIGN:
        return js_parse_regexp(p);
    case JS_TOKEN_FUNCTION:
        return js_parse_function_expression(p);
    case JS_TOKEN_CLASS:
        return js_parse_class_expression(p);
    case JS_TOKEN_NEW:
        return js_parse_new(p);
    case JS_TOKEN_SUPER:
        return js_parse_super(p);
    case JS_TOKEN_IMPORT:
        return js_parse_import_expression(p);
    default:
        if (!js_token_is_identifier(p->token.kind))
            js_fail_expecting(p, "an expression");
        return js_at_async_function(p) ? js_parse_function_expression(p) : js_parse_identifier(p);
    }
}

/* Reads a parenthesized list into `list`. Returns whether it is only valid as parameters. */
static bool parse_cover_list(js_parser *p, js_node *list)
{
    js_lex(p);
    p->eager_at = list->start = p->token.start;
    js_node **tail = &list->list;
    bool wants_more = true;
    while (p->token.kind != JS_TOKEN_CLOSE_PAREN) {
        tail = js_node_append(list, tail, js_parse_spreadable(p, list, JS_MAY_BE_PATTERN));
        wants_more = p->token.kind == JS_TOKEN_COMMA;
        if (!wants_more && p->token.kind != JS_TOKEN_CLOSE_PAREN)
            js_fail_expecting_token(p, JS_TOKEN_CLOSE_PAREN);
        js_accept(p, JS_TOKEN_COMMA);
    }
    js_node_end(p, list);
    js_lex(p);
    return wants_more || list->flags & JS_NODE_HAS_SPREAD;
}

js_node *js_parse_parenthesized_or_arrow(js_parser *p, unsigned place)
{
    uint32_t start = p->token.start;
    bool is_eager = start == p->eager_at;
    js_checkpoint checkpoint;
    js_checkpoint_open(p, &checkpoint, start);
    js_node *list = js_node_begin(p, JS_NODE_SEQUENCE, start);
    bool must_be_arrow = parse_cover_list(p, list);
    if (p->token.kind == JS_TOKEN_ARROW) {
        p->eager_at = is_eager ? start : JS_NO_POSITION;
        return js_parse_arrow(p, &checkpoint, start, list->list, 0, place);
    }
    if (must_be_arrow)
        js_fail_expecting(p, "'=>' after these parameters");
    js_require_expression(p);
    js_checkpoint_close(p, &checkpoint);
    js_node *node = list->count == 1 ? list->list : list;
    node->flags |= JS_NODE_IS_PARENTHESIZED;
    return node;
}

/* At the parenthesis after `async`. */
static js_node *parse_async_call_or_arrow(js_parser *p, js_node *callee, unsigned place)
{
    uint32_t start = callee->start;
    bool is_eager = start == p->eager_at;
    js_checkpoint checkpoint;
    js_checkpoint_open(p, &checkpoint, p->token.start);
    js_node *call = js_parse_call(p, callee, start, JS_MAY_BE_PATTERN);
    if (p->token.kind == JS_TOKEN_ARROW) {
        p->eager_at = is_eager ? start : JS_NO_POSITION;
        return js_parse_arrow(p, &checkpoint, start, call->arguments, JS_FUNCTION_ASYNC, place);
    }
    js_require_expression(p);
    js_checkpoint_close(p, &checkpoint);
    return call;
}

js_node *js_parse_async_or_arrow(js_parser *p, unsigned place)
{
    if (js_at_async_function(p))
        return js_parse_function_expression(p);
    uint32_t start = p->token.start;
    js_node *node = js_parse_identifier(p);
    if (p->token.kind == JS_TOKEN_ARROW)
        return js_parse_simple_arrow(p, node, start, 0, place);
    if (p->token.follows_newline)
        return node;
    if (p->token.kind == JS_TOKEN_OPEN_PAREN)
        return parse_async_call_or_arrow(p, node, place);
    if (!js_token_is_identifier(p->token.kind))
        return node;
    js_retract_use(node);
    node = js_parse_identifier(p);
    if (p->token.kind != JS_TOKEN_ARROW)
        js_fail_expecting_token(p, JS_TOKEN_ARROW);
    return js_parse_simple_arrow(p, node, start, JS_FUNCTION_ASYNC, place);
}
