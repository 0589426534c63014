/* What objects, classes and patterns share: keys, methods, and naming a function after its place.
 */
#include "syntax/parser.h"
#include "text/numbers.h"

static bool starts_key(js_token_kind kind)
{
    return (kind >= JS_TOKEN_INSTANCEOF && kind <= JS_TOKEN_STRING) ||
           kind == JS_TOKEN_OPEN_BRACKET;
}

bool js_is_modifier(js_parser *p)
{
    js_token next = js_lex_peek(p);
    switch (p->token.kind) {
    case JS_TOKEN_ASYNC:
        return !next.follows_newline && (starts_key(next.kind) || next.kind == JS_TOKEN_MULTIPLY);
    case JS_TOKEN_STATIC:
        return starts_key(next.kind) || next.kind == JS_TOKEN_MULTIPLY ||
               next.kind == JS_TOKEN_OPEN_BRACE;
    default:
        return starts_key(next.kind);
    }
}

static js_node *make_key(js_node *node, js_name *name)
{
    node->kind = JS_NODE_STRING;
    node->text = name->text;
    node->key_name = name;
    return node;
}

static js_node *parse_number_key(js_parser *p)
{
    js_node *node = js_parse_number(p);
    char text[JS_NUMBER_BUFFER_SIZE];
    js_format_number(node->number, text);
    return make_key(node, js_intern_name(p, js_chars_of_ascii(text), true));
}

void js_parse_key(js_parser *p, js_node *property, bool allows_private)
{
    js_token_kind kind = p->token.kind;
    if (js_token_is_word(kind) || kind == JS_TOKEN_STRING) {
        js_name *name = kind == JS_TOKEN_STRING
                            ? js_intern_name(p, js_string_value(p), p->token.is_irregular)
                            : p->token.name;
        property->key = make_key(js_node_take(p, JS_NODE_STRING), name);
    } else if (kind == JS_TOKEN_NUMBER) {
        property->key = parse_number_key(p);
    } else if (kind == JS_TOKEN_PRIVATE_NAME && allows_private) {
        property->key = js_parse_private_name(p);
    } else if (kind == JS_TOKEN_BIGINT) {
        property->flags |= JS_NODE_IS_COMPUTED;
        property->key = js_parse_primary(p);
    } else if (js_accept(p, JS_TOKEN_OPEN_BRACKET)) {
        property->flags |= JS_NODE_IS_COMPUTED;
        property->key = js_parse_assignment(p, 0);
        js_expect(p, JS_TOKEN_CLOSE_BRACKET);
    } else {
        js_fail_expecting(p, "a property name");
    }
}

js_token_kind js_key_word(const js_node *property)
{
    if (property->flags & JS_NODE_IS_COMPUTED || property->key->kind != JS_NODE_STRING)
        return JS_TOKEN_END;
    return property->key->key_name->token;
}

unsigned js_parse_property_head(js_parser *p, js_node *property, bool allows_private)
{
    js_token_kind kind = p->token.kind;
    unsigned flags = 0;
    if ((kind == JS_TOKEN_GET || kind == JS_TOKEN_SET) && js_is_modifier(p)) {
        property->op = kind == JS_TOKEN_GET ? JS_PROPERTY_GETTER : JS_PROPERTY_SETTER;
        js_lex(p);
        js_parse_key(p, property, allows_private);
        return flags;
    }
    if (kind == JS_TOKEN_ASYNC && js_is_modifier(p)) {
        flags = JS_FUNCTION_ASYNC;
        js_lex(p);
    }
    if (js_accept(p, JS_TOKEN_MULTIPLY))
        flags |= JS_FUNCTION_GENERATOR;
    js_parse_key(p, property, allows_private);
    if (flags || p->token.kind == JS_TOKEN_OPEN_PAREN)
        property->op = JS_PROPERTY_METHOD;
    return flags;
}

/* ---- Names of functions ---- */

static js_chars key_text(const js_node *property)
{
    if (property->flags & JS_NODE_IS_COMPUTED)
        return js_chars_of_ascii("");
    const js_node *key = property->key;
    return key->kind == JS_NODE_PRIVATE_NAME ? key->name->text : key->text;
}

static js_chars with_prefix(js_parser *p, const char *prefix, js_chars text)
{
    uint32_t prefix_length = (uint32_t)strlen(prefix);
    js_chars joined = {.length = prefix_length + text.length, .is_wide = text.is_wide};
    uint8_t *bytes = js_parser_allocate(p, p->zone, (size_t)joined.length << text.is_wide);
    for (uint32_t i = 0; i < prefix_length; i++)
        js_store_unit(bytes, text.is_wide, i, (uint8_t)prefix[i]);
    memcpy(bytes + (prefix_length << text.is_wide), text.data, (size_t)text.length << text.is_wide);
    joined.narrow = bytes;
    return joined;
}

void js_parse_method(js_parser *p, js_node *property, uint32_t start, unsigned flags)
{
    js_function *function = js_parse_function(p, JS_KIND_METHOD, flags, property->op, false);
    function->name = key_text(property);
    if (property->flags & JS_NODE_IS_COMPUTED)
        property->flags |= JS_NODE_NAMES_VALUE;
    else if (property->op != JS_PROPERTY_METHOD)
        function->name =
            with_prefix(p, property->op == JS_PROPERTY_GETTER ? "get " : "set ", function->name);
    property->value = js_function_node(p, function, start);
}

bool js_infer_name(js_node *value, js_chars name)
{
    if (value->kind != JS_NODE_FUNCTION && value->kind != JS_NODE_CLASS)
        return false;
    js_function *function =
        value->kind == JS_NODE_CLASS ? value->definition->constructor : value->function;
    if (function->name.length)
        return false;
    function->name = name;
    return true;
}

void js_name_property_value(js_node *property)
{
    if (js_infer_name(property->value, key_text(property)) && property->flags & JS_NODE_IS_COMPUTED)
        property->flags |= JS_NODE_NAMES_VALUE;
}
