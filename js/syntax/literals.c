/* Literals: numbers, regular expressions, templates, arrays and objects. */
#include "regexp/regexp.h"
#include "syntax/parser.h"

js_node *js_parse_number(js_parser *p)
{
    if (JS_UNLIKELY(p->token.is_irregular) && p->is_strict)
        js_syntax_error(
            p, p->token.start,
            "A number may not have a leading zero in strict mode; octal begins with 0o");
    double number = p->token.number;
    js_node *node = js_node_take(p, JS_NODE_NUMBER);
    node->number = number;
    return node;
}

static void validate_regexp(js_parser *p, js_chars pattern, uint32_t flags_start)
{
    js_chars letters = js_chars_slice(p->source, flags_start, p->token.end);
    unsigned flags;
    if (!js_regexp_parse_flags(letters, &flags))
        js_syntax_error_about(p, flags_start, "Invalid regular expression flags '%s'", letters);
    const char *message;
    js_regexp_status status = js_regexp_validate(p->zone, p->stack_limit, pattern, flags, &message);
    if (status == JS_REGEXP_OUT_OF_MEMORY)
        js_fail_memory(p);
    if (status == JS_REGEXP_TOO_DEEP)
        js_fail_limit(p, p->token.start, "The regular expression is nested too deeply");
    if (status != JS_REGEXP_OK)
        js_syntax_error(p, p->token.start, "Invalid regular expression: %s", message);
}

js_node *js_parse_regexp(js_parser *p)
{
    uint32_t flags_start = js_lex_regexp(p);
    js_chars pattern = js_chars_slice(p->source, p->token.start + 1, flags_start - 1);
    if (!p->table)
        validate_regexp(p, pattern, flags_start);
    js_node *node = js_node_take(p, JS_NODE_REGEXP);
    node->text = pattern;
    node->count = node->end - flags_start;
    return node;
}

static js_node *parse_template_part(js_parser *p, bool is_tagged)
{
    js_chars cooked = js_template_cooked(p, is_tagged), *raw = NULL;
    if (is_tagged) {
        raw = js_parser_new(p, sizeof *raw);
        *raw = js_template_raw(p);
    }
    js_node *part = js_node_take(p, JS_NODE_TEMPLATE_PART);
    part->text = cooked;
    part->raw = raw;
    return part;
}

js_node *js_parse_template(js_parser *p, bool is_tagged)
{
    js_node *node = js_node_begin(p, JS_NODE_TEMPLATE, p->token.start);
    js_node **tail = &node->list;
    for (;;) {
        bool is_last = js_template_is_last(p);
        tail = js_node_append(node, tail, parse_template_part(p, is_tagged));
        if (is_last)
            return js_node_end(p, node);
        tail = js_node_append(node, tail, js_parse_expression(p, 0));
        if (p->token.kind != JS_TOKEN_CLOSE_BRACE)
            js_fail_expecting_token(p, JS_TOKEN_CLOSE_BRACE);
        js_lex_template(p);
    }
}

js_node *js_parse_array(js_parser *p)
{
    js_node *node = js_node_take(p, JS_NODE_ARRAY);
    js_node **tail = &node->list;
    while (!js_accept(p, JS_TOKEN_CLOSE_BRACKET)) {
        if (p->token.kind == JS_TOKEN_COMMA) {
            tail = js_node_append(node, tail, js_node_take(p, JS_NODE_HOLE));
            continue;
        }
        tail = js_node_append(node, tail, js_parse_spreadable(p, node, JS_MAY_BE_PATTERN));
        js_expect_separator(p, JS_TOKEN_CLOSE_BRACKET);
    }
    return js_node_end(p, node);
}

/* ---- Objects ---- */

static void allow_only_as_pattern(js_parser *p, uint32_t position, const char *message)
{
    if (p->cover_position)
        return;
    p->cover_position = position;
    p->cover_message = message;
}

static js_node *parse_shorthand_value(js_parser *p, const js_node *key)
{
    js_check_name(p, key->key_name, key->start, false);
    js_node *name = js_implied_use(p, JS_NODE_IDENTIFIER, key->key_name, key->start);
    name->end = key->end;
    if (p->token.kind != JS_TOKEN_ASSIGN)
        return name;
    allow_only_as_pattern(p, p->token.start,
                          "A property takes its value after ':'; '=' is only valid in a pattern");
    js_make_target(p, name, false, "an assignment");
    js_node *node = js_parse_default(p, name);
    node->kind = JS_NODE_ASSIGN;
    return node;
}

static js_node *parse_property(js_parser *p)
{
    js_node *property = js_node_begin(p, JS_NODE_PROPERTY, p->token.start);
    bool is_identifier = js_token_is_identifier(p->token.kind);
    unsigned flags = js_parse_property_head(p, property, false);
    if (property->op != JS_PROPERTY_VALUE) {
        js_parse_method(p, property, property->start, flags);
    } else if (js_accept(p, JS_TOKEN_COLON)) {
        property->value = js_parse_assignment(p, JS_MAY_BE_PATTERN);
        if (js_key_word(property) == JS_TOKEN_PROTO)
            property->op = JS_PROPERTY_PROTOTYPE;
        else
            js_name_property_value(property);
    } else if (is_identifier) {
        property->value = parse_shorthand_value(p, property->key);
    } else {
        js_fail_expecting_token(p, JS_TOKEN_COLON);
    }
    return js_node_end(p, property);
}

js_node *js_parse_object(js_parser *p)
{
    js_node *node = js_node_take(p, JS_NODE_OBJECT);
    js_node **tail = &node->list;
    bool sets_prototype = false;
    while (!js_accept(p, JS_TOKEN_CLOSE_BRACE)) {
        js_node *item = p->token.kind == JS_TOKEN_ELLIPSIS ? js_parse_spreadable(p, node, 0)
                                                           : parse_property(p);
        if (item->op == JS_PROPERTY_PROTOTYPE) {
            if (sets_prototype)
                allow_only_as_pattern(p, item->start,
                                      "An object literal may set __proto__ only once");
            sets_prototype = true;
        }
        tail = js_node_append(node, tail, item);
        js_expect_separator(p, JS_TOKEN_CLOSE_BRACE);
    }
    return js_node_end(p, node);
}
