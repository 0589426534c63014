/* Classes. Fields and static blocks belong to two functions that have no text of their own. */
#include "syntax/parser.h"

typedef struct class_reader {
    js_class *definition;
    js_node **tail;
    bool needs_brand, needs_static_brand;
} class_reader;

/* ---- Initializers ---- */

static js_function *new_synthetic(js_parser *p, js_class *definition, js_function_kind kind,
                                  unsigned flags)
{
    js_function *function = js_function_new(p, kind, flags);
    function->code->owner = definition;
    return function;
}

static void enter_initializer(js_parser *p, js_class *definition, bool is_static,
                              js_context *context)
{
    js_function **field =
        is_static ? &definition->static_initializer : &definition->instance_initializer;
    if (!*field)
        *field =
            new_synthetic(p, definition,
                          is_static ? JS_KIND_STATIC_INITIALIZER : JS_KIND_INSTANCE_INITIALIZER, 0);
    js_context_enter(p, context, *field, p->token.start);
}

/* Its scope is only listed when the class ends, for it may be entered again. */
static void leave_synthetic(js_parser *p)
{
    js_function *function = p->context->function;
    js_scope *scope = function->code->scope;
    js_add_implicit_variables(p, scope->start);
    for (js_variable *variable = scope->variables; variable; variable = variable->next)
        js_resolve_uses(p, variable, scope->start);
    scope->contains_eval |= p->last_eval > scope->start;
    scope->is_strict = true;
    js_context_leave(p);
    js_resolve_home(p, function, scope->start);
}

static void require_initializer(js_parser *p, js_class *definition, bool is_static)
{
    js_context context;
    enter_initializer(p, definition, is_static, &context);
    leave_synthetic(p);
}

static void parse_static_block(js_parser *p, js_class *definition, js_node *member)
{
    js_context context;
    enter_initializer(p, definition, true, &context);
    context.rules |= JS_RESERVES_AWAIT;
    member->op = JS_PROPERTY_STATIC_BLOCK;
    member->value = js_parse_block(p, JS_SCOPE_BODY);
    leave_synthetic(p);
}

static void parse_field(js_parser *p, js_class *definition, js_node *member)
{
    member->op = JS_PROPERTY_FIELD;
    if (js_key_word(member) == JS_TOKEN_CONSTRUCTOR)
        js_syntax_error(p, member->key->start, "A field cannot be named 'constructor'");
    if (member->flags & JS_NODE_IS_COMPUTED) {
        member->key_variable =
            js_scope_add(p, p->scope, &p->internal_names[JS_NAME_KEY], JS_VARIABLE_INTERNAL);
        member->key_variable->is_captured = true;
    }
    js_context context;
    enter_initializer(p, definition, member->flags & JS_NODE_IS_STATIC, &context);
    if (js_accept(p, JS_TOKEN_ASSIGN)) {
        member->value = js_parse_assignment(p, 0);
        js_name_property_value(member);
    }
    leave_synthetic(p);
    js_expect_statement_end(p);
}

/* ---- Members ---- */

static js_variable_kind private_kind(const js_node *member)
{
    return member->op == JS_PROPERTY_METHOD   ? JS_VARIABLE_PRIVATE_METHOD
           : member->op == JS_PROPERTY_GETTER ? JS_VARIABLE_PRIVATE_GETTER
           : member->op == JS_PROPERTY_SETTER ? JS_VARIABLE_PRIVATE_SETTER
                                              : JS_VARIABLE_PRIVATE_FIELD;
}

static bool completes_accessors(const js_variable *found, js_variable_kind kind)
{
    return (found->kind == JS_VARIABLE_PRIVATE_GETTER && kind == JS_VARIABLE_PRIVATE_SETTER) ||
           (found->kind == JS_VARIABLE_PRIVATE_SETTER && kind == JS_VARIABLE_PRIVATE_GETTER);
}

static void declare_private(js_parser *p, class_reader *reader, const js_node *member)
{
    js_name *name = member->key->name;
    if (js_chars_equal(name->text, js_chars_of_ascii("#constructor")))
        js_syntax_error(p, member->key->start, "A member cannot be named '#constructor'");
    bool is_static = member->flags & JS_NODE_IS_STATIC;
    js_variable_kind kind = private_kind(member);
    js_variable *variable = name->declared;
    if (variable && variable->scope == p->scope && variable->is_static == is_static &&
        completes_accessors(variable, kind)) {
        variable->kind = JS_VARIABLE_PRIVATE_ACCESSORS;
        return;
    }
    variable = js_declare(p, name, kind, member->key->start);
    variable->is_static = is_static;
    variable->is_captured = true;
    if (kind != JS_VARIABLE_PRIVATE_FIELD)
        *(is_static ? &reader->needs_static_brand : &reader->needs_brand) = true;
}

static unsigned constructor_flags(const js_class *definition)
{
    return JS_FUNCTION_CONSTRUCTOR | JS_FUNCTION_CLASS |
           (definition->heritage ? JS_FUNCTION_DERIVED : 0);
}

static void parse_constructor(js_parser *p, js_class *definition, js_node *member, unsigned flags)
{
    if (flags || member->op != JS_PROPERTY_METHOD)
        js_syntax_error(p, member->start,
                        "A constructor cannot be async, a generator or an accessor");
    if (definition->constructor)
        js_syntax_error(p, member->start, "A class may have only one constructor");
    definition->constructor =
        js_parse_function(p, JS_KIND_CONSTRUCTOR, constructor_flags(definition), 0, true);
    definition->constructor->code->owner = definition;
}

/* Returns false for the constructor. */
static bool parse_keyed_member(js_parser *p, class_reader *reader, js_node *member)
{
    uint32_t start = p->token.start;
    bool is_static = member->flags & JS_NODE_IS_STATIC;
    unsigned flags = js_parse_property_head(p, member, true);
    js_token_kind word = js_key_word(member);
    if (is_static && word == JS_TOKEN_PROTOTYPE)
        js_syntax_error(p, member->key->start, "A static member cannot be named 'prototype'");
    if (member->key->kind == JS_NODE_PRIVATE_NAME)
        declare_private(p, reader, member);
    if (member->op == JS_PROPERTY_VALUE) {
        parse_field(p, reader->definition, member);
    } else if (word == JS_TOKEN_CONSTRUCTOR && !is_static) {
        parse_constructor(p, reader->definition, member, flags);
        return false;
    } else {
        js_parse_method(p, member, start, flags);
    }
    return true;
}

static void parse_member(js_parser *p, class_reader *reader)
{
    js_node *member = js_node_begin(p, JS_NODE_PROPERTY, p->token.start);
    if (p->token.kind == JS_TOKEN_STATIC && js_is_modifier(p)) {
        member->flags = JS_NODE_IS_STATIC;
        js_lex(p);
    }
    if (member->flags && p->token.kind == JS_TOKEN_OPEN_BRACE)
        parse_static_block(p, reader->definition, member);
    else if (!parse_keyed_member(p, reader, member))
        return;
    *reader->tail = js_node_end(p, member);
    reader->tail = &member->next;
}

/* ---- The whole ---- */

static void add_brands(js_parser *p, const class_reader *reader)
{
    js_class *definition = reader->definition;
    js_variable *brand = js_scope_add_slot(p, p->scope, JS_NAME_BRAND, JS_VARIABLE_INTERNAL);
    js_variable *static_brand =
        js_scope_add_slot(p, p->scope, JS_NAME_STATIC_BRAND, JS_VARIABLE_INTERNAL);
    if (reader->needs_brand) {
        definition->brand = brand;
        require_initializer(p, definition, false);
    }
    if (reader->needs_static_brand) {
        definition->static_brand = static_brand;
        require_initializer(p, definition, true);
    }
}

static void add_default_constructor(js_parser *p, js_class *definition)
{
    js_function *function =
        new_synthetic(p, definition, JS_KIND_CONSTRUCTOR, constructor_flags(definition));
    function->code->is_default_constructor = true;
    js_context context;
    js_context_enter(p, &context, function, p->token.start);
    leave_synthetic(p);
    js_scope_list(p, function->code->scope);
    definition->constructor = function;
}

static void finish_initializer(js_parser *p, js_function *function, uint32_t start)
{
    if (!function)
        return;
    function->start = start;
    function->end = p->token.end;
    js_scope_list(p, function->code->scope);
    if (function->home_scope)
        js_scope_list(p, function->home_scope);
}

static void finish_constructor(js_parser *p, js_class *definition, uint32_t start)
{
    if (!definition->constructor)
        add_default_constructor(p, definition);
    js_function *function = definition->constructor;
    function->start = start;
    function->end = p->token.end;
    if (definition->instance_initializer) {
        js_add_home_scope(p, function);
        js_scope_add_slot(p, function->home_scope, JS_NAME_FIELDS, JS_VARIABLE_INTERNAL);
        function->code->scope->has_fields = true;
    }
    if (function->home_scope)
        js_scope_list(p, function->home_scope);
}

static void parse_class_body(js_parser *p, js_class *definition, uint32_t start)
{
    class_reader reader = {.definition = definition, .tail = &definition->members};
    js_scope_open(p, JS_SCOPE_CLASS, p->token.start);
    js_expect(p, JS_TOKEN_OPEN_BRACE);
    while (p->token.kind != JS_TOKEN_CLOSE_BRACE)
        if (!js_accept(p, JS_TOKEN_SEMICOLON))
            parse_member(p, &reader);
    if (reader.needs_brand || reader.needs_static_brand)
        add_brands(p, &reader);
    finish_initializer(p, definition->instance_initializer, start);
    finish_initializer(p, definition->static_initializer, start);
    finish_constructor(p, definition, start);
    definition->body_scope = js_scope_close(p);
    js_lex(p);
}

static void parse_heritage(js_parser *p, js_class *definition)
{
    uint32_t outer_cover = p->cover_position;
    const char *outer_message = p->cover_message;
    p->cover_position = 0;
    definition->heritage = js_parse_left_side(p);
    js_require_expression(p);
    p->cover_position = outer_cover;
    p->cover_message = outer_message;
}

/* After the name, which may be NULL. */
static js_node *parse_class_tail(js_parser *p, js_node *node, js_name *name)
{
    js_class *definition = node->definition = js_parser_new(p, sizeof *definition);
    js_scope_open(p, JS_SCOPE_CLASS, p->token.start);
    if (name)
        definition->binding = js_declare(p, name, JS_VARIABLE_CONST, node->start);
    if (js_accept(p, JS_TOKEN_EXTENDS))
        parse_heritage(p, definition);
    parse_class_body(p, definition, node->start);
    definition->scope = js_scope_close(p);
    if (name)
        definition->constructor->name = name->text;
    return js_node_end(p, node);
}

static bool has_name(const js_parser *p)
{
    return p->token.kind != JS_TOKEN_OPEN_BRACE && p->token.kind != JS_TOKEN_EXTENDS;
}

js_node *js_parse_class_expression(js_parser *p)
{
    bool was_strict = p->is_strict;
    p->is_strict = true;
    js_node *node = js_node_take(p, JS_NODE_CLASS);
    parse_class_tail(p, node, has_name(p) ? js_parse_binding_name(p) : NULL);
    p->is_strict = was_strict;
    return node;
}

js_node *js_parse_class_declaration(js_parser *p, js_name *default_name)
{
    bool was_strict = p->is_strict;
    p->is_strict = true;
    js_node *node = js_node_take(p, JS_NODE_CLASS);
    js_name *name = default_name && !has_name(p) ? NULL : js_parse_binding_name(p);
    js_variable *last = p->scope->last_variable;
    js_node *binding = js_bind_name(p, name ? name : default_name, JS_VARIABLE_LET, node->start);
    parse_class_tail(p, node, name);
    js_infer_name(node, js_chars_of_ascii("default"));
    p->is_strict = was_strict;
    return js_initialization(p, binding, node, last);
}
