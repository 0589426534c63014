/* Operators: from sequences and assignments down to the unary ones. */
#include "syntax/parser.h"

enum { RELATIONAL = 7 };

/* clang-format off */
static const uint8_t precedences[JS_TOKEN_COUNT] = {
    [JS_TOKEN_COALESCE] = 1, [JS_TOKEN_OR] = 1,
    [JS_TOKEN_AND] = 2,
    [JS_TOKEN_BIT_OR] = 3,
    [JS_TOKEN_BIT_XOR] = 4,
    [JS_TOKEN_BIT_AND] = 5,
    [JS_TOKEN_EQUAL ... JS_TOKEN_NOT_SAME] = 6,
    [JS_TOKEN_LESS ... JS_TOKEN_IN] = RELATIONAL,
    [JS_TOKEN_SHIFT_LEFT ... JS_TOKEN_SHIFT_UNSIGNED] = 8,
    [JS_TOKEN_ADD] = 9, [JS_TOKEN_SUBTRACT] = 9,
    [JS_TOKEN_MULTIPLY ... JS_TOKEN_REMAINDER] = 10,
    [JS_TOKEN_POWER] = 11};

/* 0 stands for none: no prefix is JS_OPERATOR_ADD. */
static const uint8_t prefix_operators[JS_TOKEN_COUNT] = {
    [JS_TOKEN_ADD] = JS_OPERATOR_PLUS, [JS_TOKEN_SUBTRACT] = JS_OPERATOR_NEGATE,
    [JS_TOKEN_BIT_NOT] = JS_OPERATOR_BIT_NOT, [JS_TOKEN_NOT] = JS_OPERATOR_NOT,
    [JS_TOKEN_TYPEOF] = JS_OPERATOR_TYPEOF, [JS_TOKEN_VOID] = JS_OPERATOR_VOID,
    [JS_TOKEN_DELETE] = JS_OPERATOR_DELETE,
    [JS_TOKEN_INCREMENT] = JS_OPERATOR_INCREMENT, [JS_TOKEN_DECREMENT] = JS_OPERATOR_DECREMENT};
/* clang-format on */

static js_node *parse_unary(js_parser *p);
static js_node *parse_operand(js_parser *p, unsigned floor, unsigned place);

static bool is_logical(unsigned op)
{
    return op >= JS_OPERATOR_AND && op <= JS_OPERATOR_COALESCE;
}

/* ---- Unary operators ---- */

static void check_delete(js_parser *p, js_node *operand)
{
    if (operand->kind == JS_NODE_IDENTIFIER && p->is_strict)
        js_syntax_error(p, operand->start, "A variable cannot be deleted in strict mode");
    if (operand->kind == JS_NODE_OPTIONAL_CHAIN)
        operand = operand->left;
    if (operand->kind == JS_NODE_PRIVATE_MEMBER)
        js_syntax_error(p, operand->caret, "A private member cannot be deleted");
    js_expose_object(operand);
}

static js_node *end_update(js_parser *p, js_node *node)
{
    js_make_target(p, node->left, true, node->op == JS_OPERATOR_INCREMENT ? "'++'" : "'--'");
    p->last_assignment = node->start + 1;
    return js_node_end(p, node);
}

static js_node *parse_prefix(js_parser *p, js_operator op)
{
    js_check_depth(p);
    js_node *node = js_node_take(p, JS_NODE_UNARY);
    node->op = (uint8_t)op;
    if (op == JS_OPERATOR_NOT)
        p->eager_at = p->token.start;
    node->left = parse_unary(p);
    if (op >= JS_OPERATOR_INCREMENT) {
        node->kind = JS_NODE_UPDATE;
        node->flags |= JS_NODE_IS_PREFIX;
        return end_update(p, node);
    }
    if (op == JS_OPERATOR_DELETE)
        check_delete(p, node->left);
    return js_node_end(p, node);
}

static js_node *parse_await(js_parser *p)
{
    js_check_depth(p);
    p->context->last_suspension = p->token.start + 1;
    p->context->function->flags |= JS_FUNCTION_ASYNC; /* a module learns so here */
    js_node *node = js_node_take(p, JS_NODE_AWAIT);
    node->left = parse_unary(p);
    return js_node_end(p, node);
}

static js_node *parse_postfix_update(js_parser *p, js_node *target, uint32_t start)
{
    js_node *node = js_node_begin(p, JS_NODE_UPDATE, start);
    node->op = prefix_operators[p->token.kind];
    node->left = target;
    js_lex(p);
    return end_update(p, node);
}

/* What may follow a primary expression, short of a binary operator. */
JS_INLINE js_node *parse_postfix(js_parser *p, js_node *node, uint32_t start)
{
    if (js_token_starts_suffix(p->token.kind))
        node = js_parse_suffixes(p, node, start, true);
    bool is_update = p->token.kind == JS_TOKEN_INCREMENT || p->token.kind == JS_TOKEN_DECREMENT;
    if (is_update && !p->token.follows_newline)
        return parse_postfix_update(p, node, start);
    return node;
}

static js_node *parse_unary(js_parser *p)
{
    js_token_kind kind = p->token.kind;
    if (prefix_operators[kind])
        return parse_prefix(p, prefix_operators[kind]);
    if (kind == JS_TOKEN_AWAIT && p->context->rules & JS_ALLOWS_AWAIT)
        return parse_await(p);
    uint32_t start = p->token.start;
    js_node *node =
        js_token_is_plain_identifier(kind) ? js_parse_identifier(p) : js_parse_primary(p);
    return parse_postfix(p, node, start);
}

js_node *js_parse_left_side(js_parser *p)
{
    uint32_t start = p->token.start;
    js_check_depth(p);
    return js_parse_suffixes(p, js_parse_primary(p), start, true);
}

/* ---- Binary operators ---- */

static void check_logical_operand(js_parser *p, const js_node *node, const js_node *operand)
{
    if (js_node_is_bare(operand, JS_NODE_LOGICAL) &&
        (node->op == JS_OPERATOR_COALESCE) != (operand->op == JS_OPERATOR_COALESCE))
        js_syntax_error(p, node->caret, "'?\?' needs parentheses to be mixed with '&&' or '||'");
}

static void check_power_base(js_parser *p, const js_node *base)
{
    js_check_depth(p);
    if (js_node_is_bare(base, JS_NODE_UNARY) || js_node_is_bare(base, JS_NODE_AWAIT))
        js_syntax_error(p, base->start, "A unary operator before '**' needs parentheses");
}

/* Takes the operators that bind more tightly than `floor`. */
static js_node *parse_binary(js_parser *p, js_node *left, uint32_t start, unsigned floor,
                             unsigned place)
{
    for (unsigned precedence; (precedence = precedences[p->token.kind]) > floor;) {
        js_operator op = (js_operator)(p->token.kind - JS_TOKEN_ADD);
        if (op == JS_OPERATOR_IN && place & JS_NO_IN)
            break;
        if (op == JS_OPERATOR_POWER)
            check_power_base(p, left);
        js_node *node = js_node_begin(p, is_logical(op) ? JS_NODE_LOGICAL : JS_NODE_BINARY, start);
        node->op = (uint8_t)op;
        node->caret = p->token.start;
        node->left = left;
        left->next = node;
        js_lex(p);
        node->right = parse_operand(p, precedence - (op == JS_OPERATOR_POWER), place);
        if (is_logical(op)) {
            check_logical_operand(p, node, node->left);
            check_logical_operand(p, node, node->right);
        }
        left = js_node_end(p, node);
    }
    return left;
}

static js_node *parse_private_in(js_parser *p, unsigned floor, unsigned place)
{
    js_node *node = js_node_begin(p, JS_NODE_PRIVATE_IN, p->token.start);
    node->left = js_parse_private_name(p);
    if (p->token.kind != JS_TOKEN_IN || floor >= RELATIONAL || place & JS_NO_IN)
        js_syntax_error(p, node->start, "A private name must follow '.' or come before 'in'");
    node->caret = p->token.start;
    js_lex(p);
    node->right = parse_operand(p, RELATIONAL, place);
    return js_node_end(p, node);
}

static js_node *parse_operand(js_parser *p, unsigned floor, unsigned place)
{
    uint32_t start = p->token.start;
    js_node *node = JS_UNLIKELY(p->token.kind == JS_TOKEN_PRIVATE_NAME)
                        ? parse_private_in(p, floor, place)
                        : parse_unary(p);
    return precedences[p->token.kind] > floor ? parse_binary(p, node, start, floor, place) : node;
}

/* ---- Assignments ---- */

void js_require_expression(js_parser *p)
{
    if (JS_UNLIKELY(p->cover_position))
        js_syntax_error(p, p->cover_position, "%s", p->cover_message);
}

static js_node *parse_yield(js_parser *p, unsigned place)
{
    p->context->last_suspension = p->token.start + 1;
    js_node *node = js_node_take(p, JS_NODE_YIELD);
    if (p->token.follows_newline)
        return node;
    if (js_accept(p, JS_TOKEN_MULTIPLY))
        node->kind = JS_NODE_YIELD_ALL;
    else if (js_token_ends_expression(p->token.kind) || p->token.kind == JS_TOKEN_IN)
        return node;
    node->left = js_parse_assignment(p, place & JS_NO_IN);
    return js_node_end(p, node);
}

static js_node *parse_assignment_operator(js_parser *p, js_node *target, uint32_t start,
                                          unsigned place)
{
    js_node *node = js_node_begin(p, JS_NODE_ASSIGN, start);
    if (p->token.kind == JS_TOKEN_ASSIGN) {
        js_make_target_or_pattern(p, target, "an assignment");
    } else {
        node->op = (uint8_t)(p->token.kind - JS_TOKEN_ADD_ASSIGN);
        node->kind = is_logical(node->op) ? JS_NODE_LOGICAL_ASSIGN : JS_NODE_COMPOUND_ASSIGN;
        js_make_target(p, target, !is_logical(node->op), "an assignment");
    }
    node->left = target;
    node->caret = p->token.start;
    p->last_assignment = node->caret;
    js_lex(p);
    node->right = js_parse_assignment(p, place & JS_NO_IN);
    if (node->kind != JS_NODE_COMPOUND_ASSIGN)
        js_name_after_target(target, node->right);
    return js_node_end(p, node);
}

/* Reads up to a `?` or an assignment's operator; or all of an arrow or a yield, and then sets
 * `is_whole`. */
JS_INLINE js_node *parse_test(js_parser *p, unsigned place, bool *is_whole)
{
    uint32_t start = p->token.start;
    js_token_kind kind = p->token.kind;
    js_node *node;
    if (JS_UNLIKELY(start == p->skip_at)) {
        node = js_function_node(p, js_skip_function(p), start);
    } else if (kind == JS_TOKEN_ASYNC) {
        node = js_parse_async_or_arrow(p, place);
    } else if (kind == JS_TOKEN_OPEN_PAREN) {
        node = js_parse_parenthesized_or_arrow(p, place);
    } else if (kind == JS_TOKEN_YIELD && p->context->rules & JS_ALLOWS_YIELD) {
        *is_whole = true;
        return parse_yield(p, place);
    } else if (js_token_is_identifier(kind) &&
               !(kind == JS_TOKEN_AWAIT && p->context->rules & JS_ALLOWS_AWAIT)) {
        node = js_parse_identifier(p);
        if (js_token_ends_expression(p->token.kind))
            return node;
        if (p->token.kind == JS_TOKEN_ARROW)
            node = js_parse_simple_arrow(p, node, start, 0, place);
    } else {
        return parse_operand(p, 0, place);
    }
    if (js_node_is_arrow(node)) {
        *is_whole = true;
        return node;
    }
    node = parse_postfix(p, node, start);
    return precedences[p->token.kind] ? parse_binary(p, node, start, 0, place) : node;
}

static bool at_assignment_operator(const js_parser *p)
{
    return p->token.kind >= JS_TOKEN_ASSIGN && p->token.kind <= JS_TOKEN_COALESCE_ASSIGN;
}

/* A chain of conditionals in the last operand is read in a loop. */
static js_node *parse_conditional(js_parser *p, js_node *test, uint32_t start, unsigned place)
{
    js_node *first = NULL, **tail = &first;
    bool is_whole = false;
    while (!is_whole && js_accept(p, JS_TOKEN_QUESTION)) {
        js_require_expression(p);
        js_node *node = *tail = js_node_begin(p, JS_NODE_CONDITIONAL, start);
        tail = &node->otherwise;
        node->test = test;
        node->then = js_parse_assignment(p, 0);
        js_expect(p, JS_TOKEN_COLON);
        start = p->token.start;
        test = parse_test(p, place, &is_whole);
    }
    if (!is_whole && at_assignment_operator(p))
        test = parse_assignment_operator(p, test, start, place);
    for (js_node *node = first; node; node = node->otherwise)
        js_node_end(p, node);
    *tail = test;
    return first;
}

js_node *js_parse_assignment(js_parser *p, unsigned place)
{
    js_check_depth(p);
    uint32_t start = p->token.start, outer_cover = p->cover_position;
    const char *outer_message = p->cover_message;
    p->cover_position = 0;
    bool is_whole = false;
    js_node *node = parse_test(p, place, &is_whole);
    if (!js_token_ends_expression(p->token.kind) && !is_whole) {
        if (at_assignment_operator(p))
            node = parse_assignment_operator(p, node, start, place);
        else if (p->token.kind == JS_TOKEN_QUESTION)
            node = parse_conditional(p, node, start, place);
        else if (p->token.kind == JS_TOKEN_ARROW)
            js_syntax_error(p, start, "What stands before '=>' is not a list of parameters");
    }
    if (JS_UNLIKELY(p->cover_position) && !(place & JS_MAY_BE_PATTERN && js_node_is_literal(node)))
        js_require_expression(p);
    if (JS_UNLIKELY(outer_cover)) {
        p->cover_position = outer_cover;
        p->cover_message = outer_message;
    }
    return node;
}

js_node *js_parse_sequence(js_parser *p, js_node *first, uint32_t start, unsigned place)
{
    if (p->token.kind != JS_TOKEN_COMMA)
        return first;
    js_node *node = js_node_begin(p, JS_NODE_SEQUENCE, start);
    js_node **tail = js_node_append(node, &node->list, first);
    while (js_accept(p, JS_TOKEN_COMMA))
        tail = js_node_append(node, tail, js_parse_assignment(p, place));
    return js_node_end(p, node);
}

js_node *js_parse_expression(js_parser *p, unsigned place)
{
    uint32_t start = p->token.start;
    return js_parse_sequence(p, js_parse_assignment(p, place), start, place);
}
