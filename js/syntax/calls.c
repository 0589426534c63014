/* Members, calls, `new`, `super` and `import`. */
#include "syntax/parser.h"

void js_expect_separator(js_parser *p, js_token_kind closer)
{
    if (js_accept(p, JS_TOKEN_COMMA) || JS_LIKELY(p->token.kind == closer))
        return;
    js_fail_expecting(p, closer == JS_TOKEN_CLOSE_PAREN     ? "',' or ')'"
                         : closer == JS_TOKEN_CLOSE_BRACKET ? "',' or ']'"
                                                            : "',' or '}'");
}

js_node *js_parse_spreadable(js_parser *p, js_node *parent, unsigned place)
{
    if (JS_LIKELY(p->token.kind != JS_TOKEN_ELLIPSIS))
        return js_parse_assignment(p, place);
    parent->flags |= JS_NODE_HAS_SPREAD;
    js_node *node = js_node_take(p, JS_NODE_SPREAD);
    node->left = js_parse_assignment(p, place);
    node->caret = p->token.kind == JS_TOKEN_COMMA ? p->token.start : 0; /* which a REST forbids */
    return js_node_end(p, node);
}

static js_node *parse_arguments(js_parser *p, js_node *call, unsigned place)
{
    js_node **tail = &call->arguments;
    js_lex(p);
    while (!js_accept(p, JS_TOKEN_CLOSE_PAREN)) {
        tail = js_node_append(call, tail, js_parse_spreadable(p, call, place));
        js_expect_separator(p, JS_TOKEN_CLOSE_PAREN);
    }
    return js_node_end(p, call);
}

/* Begins the next link of a leftward chain. */
JS_INLINE js_node *begin_link(js_parser *p, js_node_kind kind, js_node *left, uint32_t start)
{
    js_node *node = js_node_begin(p, kind, start);
    node->left = left;
    left->next = node;
    return node;
}

static void note_forwarding(const js_parser *p, js_node *call)
{
    js_node *last = call->arguments->next;
    if (last->kind == JS_NODE_IDENTIFIER && last->name == p->arguments_name && !p->with_count &&
        call->left->left->kind != JS_NODE_SUPER &&
        !((call->flags | call->left->flags) & (JS_NODE_HAS_SPREAD | JS_NODE_IS_OPTIONAL))) {
        call->flags |= JS_NODE_FORWARDS;
        last->flags |= JS_NODE_FORWARDS;
    }
}

static js_node *parse_call(js_parser *p, js_node *callee, uint32_t start, unsigned place,
                           bool is_optional)
{
    js_node *call = begin_link(p, JS_NODE_CALL, callee, start);
    js_expose_object(callee);
    if (is_optional) {
        call->flags = JS_NODE_IS_OPTIONAL;
    } else if (callee->kind == JS_NODE_IDENTIFIER && callee->name->token == JS_TOKEN_EVAL) {
        call->flags = JS_NODE_IS_EVAL;
        js_note_direct_eval(p, p->token.start);
    }
    parse_arguments(p, call, place);
    if (call->count == 2 && callee->kind == JS_NODE_MEMBER &&
        callee->property->token == JS_TOKEN_APPLY)
        note_forwarding(p, call);
    return call;
}

js_node *js_parse_call(js_parser *p, js_node *callee, uint32_t start, unsigned place)
{
    return parse_call(p, callee, start, place, false);
}

js_node *js_parse_private_name(js_parser *p)
{
    js_name *name = p->token.name;
    return js_node_use(p, js_node_take(p, JS_NODE_PRIVATE_NAME), name);
}

JS_INLINE js_node *begin_member(js_parser *p, js_node_kind kind, js_node *object, uint32_t start)
{
    js_node *node = begin_link(p, kind, object, start);
    node->caret = p->token.start;
    if (object->kind == JS_NODE_IDENTIFIER)
        object->flags |= JS_NODE_IS_ONLY_READ_FROM;
    return node;
}

/* After the dot. */
JS_INLINE js_node *parse_member(js_parser *p, js_node *object, uint32_t start)
{
    js_node *node = begin_member(p, JS_NODE_MEMBER, object, start);
    if (JS_LIKELY(js_token_is_word(p->token.kind))) {
        node->property = p->token.name;
        js_lex(p);
    } else if (p->token.kind == JS_TOKEN_PRIVATE_NAME && object->kind != JS_NODE_SUPER) {
        node->kind = JS_NODE_PRIVATE_MEMBER;
        node->right = js_parse_private_name(p);
    } else {
        js_fail_expecting(p, "a property name");
    }
    return js_node_end(p, node);
}

static js_node *parse_index(js_parser *p, js_node *object, uint32_t start)
{
    js_node *node = begin_member(p, JS_NODE_INDEX, object, start);
    js_lex(p);
    node->right = js_parse_expression(p, 0);
    js_expect(p, JS_TOKEN_CLOSE_BRACKET);
    return js_node_end(p, node);
}

static js_node *parse_tagged_template(js_parser *p, js_node *tag, uint32_t start)
{
    js_node *node = begin_link(p, JS_NODE_TAGGED_TEMPLATE, tag, start);
    js_expose_object(tag);
    node->right = js_parse_template(p, true);
    return js_node_end(p, node);
}

/* At the `?.`. */
static js_node *parse_optional_link(js_parser *p, js_node *left, uint32_t start)
{
    js_lex(p);
    if (p->token.kind == JS_TOKEN_OPEN_PAREN)
        return parse_call(p, left, start, 0, true);
    js_node *node = p->token.kind == JS_TOKEN_OPEN_BRACKET ? parse_index(p, left, start)
                                                           : parse_member(p, left, start);
    node->flags |= JS_NODE_IS_OPTIONAL;
    return node;
}

js_node *js_parse_suffixes(js_parser *p, js_node *left, uint32_t start, bool allows_calls)
{
    bool is_optional = false;
    for (;;) {
        js_token_kind kind = p->token.kind;
        if (kind == JS_TOKEN_DOT) {
            js_lex(p);
            left = parse_member(p, left, start);
        } else if (kind == JS_TOKEN_OPEN_PAREN && allows_calls) {
            left = parse_call(p, left, start, 0, false);
        } else if (kind == JS_TOKEN_OPEN_BRACKET) {
            left = parse_index(p, left, start);
        } else if (kind == JS_TOKEN_TEMPLATE) {
            if (is_optional)
                js_syntax_error(p, p->token.start, "An optional chain cannot tag a template");
            left = parse_tagged_template(p, left, start);
        } else if (kind == JS_TOKEN_OPTIONAL) {
            if (!allows_calls)
                js_syntax_error(p, p->token.start, "An optional chain cannot follow 'new'");
            is_optional = true;
            left = parse_optional_link(p, left, start);
        } else {
            break;
        }
    }
    if (JS_LIKELY(!is_optional))
        return left;
    js_node *chain = js_node_begin(p, JS_NODE_OPTIONAL_CHAIN, start);
    chain->left = left;
    return js_node_end(p, chain);
}

static js_node *parse_new_target(js_parser *p, js_node *node)
{
    js_expect(p, JS_TOKEN_TARGET);
    if (!(p->context->rules & JS_ALLOWS_NEW_TARGET))
        js_syntax_error(p, node->start, "new.target is only valid in a function");
    node->kind = JS_NODE_NEW_TARGET;
    return js_node_use(p, js_node_end(p, node), &p->internal_names[JS_NAME_NEW_TARGET]);
}

js_node *js_parse_new(js_parser *p)
{
    js_check_depth(p);
    js_node *node = js_node_take(p, JS_NODE_NEW);
    if (js_accept(p, JS_TOKEN_DOT))
        return parse_new_target(p, node);
    uint32_t start = p->token.start;
    js_node *callee = js_parse_primary(p);
    if (js_node_is_bare(callee, JS_NODE_SUPER_CALL) || js_node_is_bare(callee, JS_NODE_IMPORT_CALL))
        js_syntax_error(p, start, "'new' cannot be applied to super() or import()");
    node->left = js_parse_suffixes(p, callee, start, false);
    if (p->token.kind == JS_TOKEN_OPEN_PAREN)
        return parse_arguments(p, node, 0);
    return js_node_end(p, node);
}

static js_node *use_for_super(js_parser *p, const js_node *super, js_node_kind kind,
                              js_internal_name name)
{
    js_node *node = js_implied_use(p, kind, &p->internal_names[name], super->start);
    node->end = super->end;
    return node;
}

js_node *js_parse_super(js_parser *p)
{
    js_node *node = js_node_take(p, JS_NODE_SUPER);
    node->left = use_for_super(p, node, JS_NODE_THIS, JS_NAME_THIS);
    if (p->token.kind == JS_TOKEN_OPEN_PAREN) {
        if (!(p->context->rules & JS_ALLOWS_SUPER_CALL))
            js_syntax_error(p, node->start,
                            "super() is only valid in a derived class's constructor");
        node->kind = JS_NODE_SUPER_CALL;
        js_node *target = use_for_super(p, node, JS_NODE_NEW_TARGET, JS_NAME_NEW_TARGET);
        target->next = use_for_super(p, node, JS_NODE_IDENTIFIER, JS_NAME_CONSTRUCTOR);
        node->left->next = target;
        return parse_arguments(p, node, 0);
    }
    if (p->token.kind != JS_TOKEN_DOT && p->token.kind != JS_TOKEN_OPEN_BRACKET)
        js_fail_expecting(p, "'(', '.' or '[' after 'super'");
    if (!(p->context->rules & JS_ALLOWS_SUPER))
        js_syntax_error(p, node->start, "'super' is only valid in a method or a class's body");
    node->right = use_for_super(p, node, JS_NODE_IDENTIFIER, JS_NAME_HOME);
    return node;
}

js_node *js_parse_import_expression(js_parser *p)
{
    js_node *node = js_node_take(p, JS_NODE_IMPORT_CALL);
    if (js_accept(p, JS_TOKEN_DOT)) {
        js_expect(p, JS_TOKEN_META);
        if (!p->is_module)
            js_syntax_error(p, node->start, "import.meta is only valid in a module");
        node->kind = JS_NODE_IMPORT_META;
        return js_node_end(p, node);
    }
    if (!js_accept(p, JS_TOKEN_OPEN_PAREN))
        js_syntax_error(p, node->start,
                        "An import declaration is only valid at the top level of a module");
    node->left = js_parse_assignment(p, 0);
    js_accept(p, JS_TOKEN_COMMA);
    js_expect(p, JS_TOKEN_CLOSE_PAREN);
    return js_node_end(p, node);
}
