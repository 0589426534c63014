/* Names and properties as things that are first evaluated, and then read or written. */
#include "bytecode/compiler.h"

/* Whatever might be a number's text is left to the element instructions. */
bool js_is_field_name(js_chars name)
{
    uint16_t first = name.length ? js_chars_at(name, 0) : 0;
    return first != '-' && !(first >= '0' && first <= '9');
}

static bool is_super(const js_node *node)
{
    return node->left->kind == JS_NODE_SUPER;
}

static const js_chars *field_name_of(const js_node *node)
{
    if (node->kind == JS_NODE_MEMBER)
        return &node->property->text;
    bool is_literal = node->kind == JS_NODE_INDEX && node->right->kind == JS_NODE_STRING;
    return is_literal && js_is_field_name(node->right->text) ? &node->right->text : NULL;
}

js_register js_compile_property_key(js_compiler *c, const js_node *node)
{
    if (node->kind == JS_NODE_INDEX)
        return js_compile_value(c, node->right);
    js_register key = js_take_register(c->draft);
    JS_EMIT(c->draft, load_constant, js_string_entry(c->draft, node->property->text), key);
    return key;
}

static bool is_small_index(const js_compiler *c, const js_node *key, int32_t *index)
{
    return js_constant_is_int(js_fold(c, key), index) && *index >= 0;
}

js_reference js_compile_property(js_compiler *c, const js_node *node, js_register object,
                                 const js_node *later)
{
    js_reference reference = {node, js_keep(c, object, later), JS_NO_REGISTER, JS_NO_REGISTER};
    int32_t index;
    if (node->kind == JS_NODE_INDEX && !field_name_of(node) &&
        !is_small_index(c, node->right, &index)) {
        reference.object = js_keep(c, reference.object, node->right);
        reference.key = js_keep(c, js_compile_value(c, node->right), later);
    }
    return reference;
}

static js_reference compile_super_property(js_compiler *c, const js_node *node,
                                           const js_node *later)
{
    js_reference reference = {.node = node, .receiver = js_compile_value(c, node->left->left)};
    reference.key = js_keep(c, js_compile_property_key(c, node), later);
    reference.object = js_take_register(c->draft);
    js_compile_into(c, node->left->right, reference.object);
    JS_EMIT(c->draft, load_prototype, reference.object, reference.object);
    return reference;
}

js_reference js_compile_reference(js_compiler *c, const js_node *node, const js_node *later)
{
    if (node->kind == JS_NODE_IDENTIFIER)
        return (js_reference){node, js_resolve_name(c, node), JS_NO_REGISTER, JS_NO_REGISTER};
    if (node->kind == JS_NODE_CALL) {
        js_compile_effects(c, node);
        js_point_at(c, node->start);
        js_emit_error(c, JS_THROWN_REFERENCE_ERROR, NULL,
                      "The result of a call cannot be assigned");
        return (js_reference){node, JS_NO_REGISTER, JS_NO_REGISTER, JS_NO_REGISTER};
    }
    if (is_super(node))
        return compile_super_property(c, node, later);
    return js_compile_property(c, node, js_compile_value(c, node->left), later);
}

void js_settle_key(js_compiler *c, js_reference *reference)
{
    const js_node *node = reference->node;
    if (node->kind != JS_NODE_INDEX || reference->key == JS_NO_REGISTER ||
        js_type_of_node(node->right) != JS_STATIC_UNKNOWN)
        return;
    js_register key = js_temporary(c, reference->key);
    js_point_at(c, node->caret);
    JS_EMIT(c->draft, to_element_key, reference->object, reference->key, key);
    reference->key = key;
}

/* ---- Private names ---- */

/* The private name that an object must have: a field's own, or the brand of a method's class. */
static js_register private_key(js_compiler *c, const js_variable *variable)
{
    if (variable->kind == JS_VARIABLE_PRIVATE_FIELD)
        return js_variable_operand(c, variable);
    js_register brand = js_take_register(c->draft);
    js_load_slot(c, variable->scope, js_brand_slot(variable), brand);
    return brand;
}

static void get_private(js_compiler *c, js_register object, const js_node *name, js_register to)
{
    js_register key = private_key(c, name->variable);
    JS_EMIT(c->draft, get_private, object, key, js_property_site(c->draft, name->name->text), to);
}

static void load_private(js_compiler *c, js_register object, const js_node *name, js_register to)
{
    const js_variable *variable = name->variable;
    if (variable->kind == JS_VARIABLE_PRIVATE_FIELD) {
        get_private(c, object, name, to);
        return;
    }
    get_private(c, object, name, js_take_register(c->draft));
    if (variable->kind == JS_VARIABLE_PRIVATE_METHOD)
        js_load_name(c, name, JS_NO_REGISTER, to);
    else if (variable->kind == JS_VARIABLE_PRIVATE_SETTER)
        js_emit_error(c, JS_THROWN_TYPE_ERROR, name->name, " has no getter");
    else
        js_emit_method_call(c, js_variable_operand(c, variable), object, JS_NO_REGISTER, to);
}

static void store_private(js_compiler *c, js_register object, const js_node *name,
                          js_register value)
{
    const js_variable *variable = name->variable;
    if (variable->kind == JS_VARIABLE_PRIVATE_FIELD) {
        js_register key = private_key(c, variable);
        JS_EMIT(c->draft, set_private, object, key, js_property_site(c->draft, name->name->text),
                value);
        return;
    }
    js_register setter = js_take_register(c->draft);
    get_private(c, object, name, setter);
    if (variable->kind == JS_VARIABLE_PRIVATE_METHOD) {
        js_emit_error(c, JS_THROWN_TYPE_ERROR, name->name, " is a method and cannot be assigned");
    } else if (variable->kind == JS_VARIABLE_PRIVATE_GETTER) {
        js_emit_error(c, JS_THROWN_TYPE_ERROR, name->name, " has no setter");
    } else {
        bool follows_getter = variable->kind == JS_VARIABLE_PRIVATE_ACCESSORS;
        js_load_slot(c, variable->scope, variable->index + follows_getter, setter);
        js_emit_method_call(c, setter, object, value, setter);
    }
}

void js_compile_private_in(js_compiler *c, const js_node *node, js_register to)
{
    js_register object = js_compile_operand(c, node->right, to);
    js_register key = private_key(c, node->left->variable);
    js_point_at(c, node->start);
    JS_EMIT(c->draft, has_private, object, key, to);
}

/* ---- Reading and writing ---- */

void js_load_field(js_compiler *c, js_register object, js_chars name, js_register to)
{
    bool is_length = js_chars_equal(name, js_chars_of_ascii("length"));
    js_emit(c->draft, is_length ? JS_OP_get_length : JS_OP_get_field, object,
            js_property_site(c->draft, name), to, 0);
}

void js_load_reference(js_compiler *c, const js_reference *reference, js_register to)
{
    const js_node *node = reference->node;
    js_register object = reference->object;
    int32_t index;
    if (node->kind == JS_NODE_IDENTIFIER) {
        js_load_name(c, node, object, to);
        return;
    }
    if (node->kind == JS_NODE_CALL)
        return;
    js_point_at(c, node->caret);
    if (node->kind == JS_NODE_PRIVATE_MEMBER)
        load_private(c, object, node->right, to);
    else if (is_super(node))
        JS_EMIT(c->draft, get_super, object, reference->key, reference->receiver, to);
    else if (reference->key != JS_NO_REGISTER)
        JS_EMIT(c->draft, get_element, object, reference->key, to);
    else if (field_name_of(node))
        js_load_field(c, object, *field_name_of(node), to);
    else if (is_small_index(c, node->right, &index))
        JS_EMIT(c->draft, get_element_int, object, (uint32_t)index, to);
}

void js_store_reference(js_compiler *c, const js_reference *reference, js_register value)
{
    const js_node *node = reference->node;
    js_register object = reference->object, key = reference->key;
    if (node->kind == JS_NODE_IDENTIFIER) {
        js_store_name(c, node, object, value);
        return;
    }
    if (node->kind == JS_NODE_CALL)
        return;
    js_point_at(c, node->caret);
    if (node->kind == JS_NODE_PRIVATE_MEMBER)
        store_private(c, object, node->right, value);
    else if (is_super(node))
        js_emit(c->draft, js_with_strictness(c, JS_OP_set_super), object, key, reference->receiver,
                value);
    else if (field_name_of(node))
        js_emit(c->draft, js_with_strictness(c, JS_OP_set_field), object,
                js_property_site(c->draft, *field_name_of(node)), value, 0);
    else
        js_emit(c->draft, js_with_strictness(c, JS_OP_set_element), object,
                key == JS_NO_REGISTER ? js_compile_value(c, node->right) : key, value, 0);
}
