/* Names that are bound, patterns that bind them, and expressions that turn out to be either. */
#include "syntax/parser.h"

static void check_await_name(js_parser *p, uint32_t position)
{
    if (p->is_module && !(p->context->rules & JS_ALLOWS_AWAIT))
        js_fail_await(p, position);
    if (p->context->rules & JS_RESERVES_AWAIT)
        js_syntax_error(
            p, position,
            "'await' cannot be a name in a module, an async function or a static block");
    p->context->last_await_name = position + 1;
}

void js_check_restricted_name(js_parser *p, const js_name *name, uint32_t position, bool binds)
{
    unsigned rules = p->context->rules;
    if (name->token == JS_TOKEN_AWAIT) {
        check_await_name(p, position);
    } else if (name->token == JS_TOKEN_YIELD && rules & JS_ALLOWS_YIELD) {
        js_syntax_error(p, position, "'yield' cannot be a name in a generator");
    } else if (name->token >= JS_TOKEN_YIELD) {
        if (p->is_strict)
            js_syntax_error_about(p, position, "'%s' is a reserved word in strict mode",
                                  name->text);
    } else if (binds && p->is_strict) {
        js_syntax_error_about(p, position, "'%s' cannot be declared or assigned in strict mode",
                              name->text);
    } else if (name->token == JS_TOKEN_ARGUMENTS && rules & JS_FORBIDS_ARGUMENTS) {
        js_syntax_error(p, position, "'arguments' is not allowed in a field or a static block");
    }
}

js_name *js_parse_binding_name(js_parser *p)
{
    if (JS_UNLIKELY(!js_token_is_identifier(p->token.kind))) {
        if (js_token_is_word(p->token.kind))
            js_syntax_error_about(p, p->token.start, "'%s' is a reserved word",
                                  p->token.name->text);
        js_fail_expecting(p, "a name");
    }
    js_name *name = p->token.name;
    js_check_name(p, name, p->token.start, true);
    js_lex(p);
    return name;
}

/* ---- Binding patterns ---- */

js_node *js_bind_name(js_parser *p, js_name *name, js_variable_kind kind, uint32_t start)
{
    js_declare(p, name, kind, start);
    js_node *node = js_implied_use(p, JS_NODE_IDENTIFIER, name, start);
    node->end = p->previous_end;
    node->flags = kind == JS_VARIABLE_VAR ? JS_NODE_IS_WRITTEN : JS_NODE_IS_BINDING;
    return node;
}

js_node *js_parse_default(js_parser *p, js_node *target)
{
    if (p->token.kind != JS_TOKEN_ASSIGN)
        return target;
    js_node *node = js_node_begin(p, JS_NODE_DEFAULT, target->start);
    node->caret = p->token.start;
    js_lex(p);
    node->left = target;
    node->right = js_parse_assignment(p, 0);
    js_name_after_target(target, node->right);
    p->context->has_parameter_expressions = true;
    return js_node_end(p, node);
}

js_node *js_parse_binding_rest(js_parser *p, js_variable_kind kind, js_token_kind closer)
{
    js_node *node = js_node_take(p, JS_NODE_REST);
    if (closer == JS_TOKEN_CLOSE_BRACE && !js_token_is_word(p->token.kind))
        js_fail_expecting(p, "a name");
    node->left = js_parse_binding(p, kind);
    if (p->token.kind == JS_TOKEN_ASSIGN)
        js_syntax_error(p, p->token.start, "A rest element cannot have a default");
    if (p->token.kind == JS_TOKEN_COMMA)
        js_syntax_error(p, p->token.start, "A rest element must be the last");
    return js_node_end(p, node);
}

static js_node *parse_binding_property(js_parser *p, js_variable_kind kind)
{
    js_node *property = js_node_begin(p, JS_NODE_PROPERTY, p->token.start);
    bool is_identifier = js_token_is_identifier(p->token.kind);
    js_parse_key(p, property, false);
    if (property->flags & JS_NODE_IS_COMPUTED)
        p->context->has_parameter_expressions = true;
    js_node *target;
    if (is_identifier && p->token.kind != JS_TOKEN_COLON) {
        js_check_name(p, property->key->key_name, property->start, true);
        target = js_bind_name(p, property->key->key_name, kind, property->start);
    } else {
        js_expect(p, JS_TOKEN_COLON);
        target = js_parse_binding(p, kind);
    }
    property->value = js_parse_default(p, target);
    return js_node_end(p, property);
}

static js_node *parse_binding_pattern(js_parser *p, js_variable_kind kind)
{
    js_check_depth(p);
    bool is_array = p->token.kind == JS_TOKEN_OPEN_BRACKET;
    js_token_kind closer = is_array ? JS_TOKEN_CLOSE_BRACKET : JS_TOKEN_CLOSE_BRACE;
    js_node *node = js_node_take(p, is_array ? JS_NODE_ARRAY_PATTERN : JS_NODE_OBJECT_PATTERN);
    js_node **tail = &node->list;
    while (!js_accept(p, closer)) {
        js_node *item;
        if (is_array && p->token.kind == JS_TOKEN_COMMA) {
            item = js_node_end(p, js_node_begin(p, JS_NODE_HOLE, p->previous_end));
        } else if (p->token.kind == JS_TOKEN_ELLIPSIS) {
            node->flags |= JS_NODE_HAS_SPREAD;
            item = js_parse_binding_rest(p, kind, closer);
        } else {
            item = is_array ? js_parse_default(p, js_parse_binding(p, kind))
                            : parse_binding_property(p, kind);
        }
        tail = js_node_append(node, tail, item);
        js_expect_separator(p, closer);
    }
    return js_node_end(p, node);
}

js_node *js_parse_binding(js_parser *p, js_variable_kind kind)
{
    if (p->token.kind == JS_TOKEN_OPEN_BRACKET || p->token.kind == JS_TOKEN_OPEN_BRACE)
        return parse_binding_pattern(p, kind);
    uint32_t start = p->token.start;
    return js_bind_name(p, js_parse_binding_name(p), kind, start);
}

/* ---- Converting expressions ---- */

void js_make_target(js_parser *p, js_node *node, bool allows_call, const char *use)
{
    switch (node->kind) {
    case JS_NODE_IDENTIFIER:
        js_check_name(p, node->name, node->start, true);
        node->flags |= JS_NODE_IS_WRITTEN;
        return;
    case JS_NODE_MEMBER:
    case JS_NODE_INDEX:
    case JS_NODE_PRIVATE_MEMBER:
        js_expose_object(node);
        return;
    case JS_NODE_CALL:
        if (allows_call && !p->is_strict)
            return;
        break;
    default:
        break;
    }
    js_syntax_error(p, node->start, "Invalid target for %s", use);
}

static void convert_element(js_parser *p, js_node *node, bool binds);

static void declare_parameter(js_parser *p, js_node *node)
{
    if (!js_node_is_bare(node, JS_NODE_IDENTIFIER))
        js_syntax_error(p, node->start, "A parameter must be a name or a pattern");
    js_check_name(p, node->name, node->start, true);
    js_declare(p, node->name, JS_VARIABLE_PARAMETER, node->start);
    node->flags = JS_NODE_IS_BINDING;
}

static void convert_property(js_parser *p, js_node *property, bool binds)
{
    if (property->kind != JS_NODE_PROPERTY) {
        if (js_node_is_literal(property->left))
            js_syntax_error(p, property->left->start,
                            "An object's rest element cannot be a pattern");
        convert_element(p, property, binds);
        return;
    }
    if (property->op > JS_PROPERTY_PROTOTYPE)
        js_syntax_error(p, property->start, "A pattern cannot have a method");
    property->op = JS_PROPERTY_VALUE;
    if (binds && property->flags & JS_NODE_IS_COMPUTED)
        p->context->has_parameter_expressions = true;
    convert_element(p, property->value, binds);
}

/* What was converted for an assignment is converted again if it turns out to bind. */
static void convert_target(js_parser *p, js_node *node, bool binds)
{
    js_check_depth(p);
    if (js_node_is_bare(node, JS_NODE_ARRAY) || node->kind == JS_NODE_ARRAY_PATTERN) {
        node->kind = JS_NODE_ARRAY_PATTERN;
        for (js_node *item = node->list; item; item = item->next)
            if (item->kind != JS_NODE_HOLE)
                convert_element(p, item, binds);
    } else if (js_node_is_bare(node, JS_NODE_OBJECT) || node->kind == JS_NODE_OBJECT_PATTERN) {
        node->kind = JS_NODE_OBJECT_PATTERN;
        for (js_node *item = node->list; item; item = item->next)
            convert_property(p, item, binds);
    } else if (binds) {
        declare_parameter(p, node);
    } else {
        js_make_target(p, node, false, "destructuring");
    }
}

static void convert_element(js_parser *p, js_node *node, bool binds)
{
    if (js_node_is_bare(node, JS_NODE_ASSIGN) || node->kind == JS_NODE_DEFAULT) {
        node->kind = JS_NODE_DEFAULT;
        if (binds)
            p->context->has_parameter_expressions = true;
        if (binds || node->left->kind == JS_NODE_CALL)
            convert_target(p, node->left, binds);
    } else if (node->kind == JS_NODE_SPREAD || node->kind == JS_NODE_REST) {
        node->kind = JS_NODE_REST;
        if (node->caret)
            js_syntax_error(p, node->caret, "A rest element must be the last");
        convert_target(p, node->left, binds);
    } else {
        convert_target(p, node, binds);
    }
}

void js_make_target_or_pattern(js_parser *p, js_node *node, const char *use)
{
    if (!js_node_is_literal(node)) {
        js_make_target(p, node, true, use);
        return;
    }
    convert_target(p, node, false);
    p->cover_position = 0;
}

void js_make_parameter(js_parser *p, js_node *node)
{
    convert_element(p, node, true);
}
