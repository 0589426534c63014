/* A class's definition, and the functions that initialize its fields. */
#include "bytecode/compiler.h"

static bool is_method(const js_node *member)
{
    return member->op >= JS_PROPERTY_METHOD && member->op <= JS_PROPERTY_SETTER;
}

static bool is_private(const js_node *member)
{
    return member->key && member->key->kind == JS_NODE_PRIVATE_NAME;
}

static void make_private_name(js_compiler *c, const js_variable *variable, js_register spare)
{
    if (!variable)
        return;
    JS_EMIT(c->draft, new_private_name, js_string_entry(c->draft, variable->name->text), spare);
    js_initialize_variable(c, variable, spare);
}

static void make_private_names(js_compiler *c, const js_class *definition, js_register spare)
{
    make_private_name(c, definition->brand, spare);
    make_private_name(c, definition->static_brand, spare);
    for (const js_node *member = definition->members; member; member = member->next)
        if (member->op == JS_PROPERTY_FIELD && is_private(member))
            make_private_name(c, member->key->variable, spare);
}

static void make_private_method(js_compiler *c, const js_node *member, js_register home)
{
    const js_variable *variable = member->key->variable;
    js_register function = js_take_register(c->draft);
    js_compile_closure(c, member->value->function, home, function);
    if (variable->kind == JS_VARIABLE_PRIVATE_ACCESSORS && member->op == JS_PROPERTY_SETTER)
        JS_EMIT(c->draft, init_slot, js_scope_operand(c, variable->scope), variable->index + 1,
                function);
    else
        js_initialize_variable(c, variable, function);
}

static void define_members(js_compiler *c, const js_class *definition, js_register constructor,
                           js_register prototype)
{
    js_register top = c->draft->top;
    for (const js_node *member = definition->members; member; member = member->next) {
        js_register home = member->flags & JS_NODE_IS_STATIC ? constructor : prototype;
        if (is_method(member) && is_private(member))
            make_private_method(c, member, home);
        else if (is_method(member))
            js_define_method(c, home, member, JS_MEMBER_METHOD);
        else if (member->flags & JS_NODE_IS_COMPUTED)
            js_initialize_variable(c, member->key_variable, js_compile_key(c, member));
        c->draft->top = top;
    }
}

/* Returns the prototype, which takes the place of the heritage. */
static js_register make_constructor(js_compiler *c, const js_class *definition,
                                    js_register heritage, js_register constructor)
{
    js_draft *draft = c->draft;
    js_register prototype = heritage;
    js_register home_scope =
        js_compile_closure(c, definition->constructor, JS_NO_REGISTER, constructor);
    if (definition->heritage)
        js_point_at_subject(c, definition->heritage->start, definition->heritage);
    JS_EMIT(draft, make_class, constructor, heritage, prototype);
    if (definition->constructor->home_scope)
        JS_EMIT(draft, init_slot, home_scope, JS_SLOT_HOME, prototype);
    if (definition->instance_initializer) {
        js_register initializer = js_take_register(draft);
        js_compile_closure(c, definition->instance_initializer, prototype, initializer);
        JS_EMIT(draft, init_slot, home_scope, JS_SLOT_FIELDS, initializer);
    }
    return prototype;
}

void js_compile_class(js_compiler *c, const js_node *node, js_register name_key, js_register to)
{
    js_draft *draft = c->draft;
    const js_class *definition = node->definition;
    js_register constructor = js_temporary(c, to), heritage = js_take_register(draft);
    bool was_strict = c->is_strict;
    c->is_strict = true;
    js_scope_mark mark = js_enter_scope(c, definition->scope);
    if (definition->heritage)
        js_compile_into(c, definition->heritage, heritage);
    else
        JS_EMIT(draft, load_special, JS_SPECIAL_HOLE, heritage);
    js_enter_scope(c, definition->body_scope);
    make_private_names(c, definition, constructor);

    js_register prototype = make_constructor(c, definition, heritage, constructor);
    if (name_key != JS_NO_REGISTER)
        JS_EMIT(draft, name_function, constructor, name_key);
    define_members(c, definition, constructor, prototype);
    if (definition->binding)
        js_initialize_variable(c, definition->binding, constructor);
    if (definition->static_initializer) {
        js_register initializer = js_take_register(draft);
        js_compile_closure(c, definition->static_initializer, constructor, initializer);
        js_point_at(c, node->start);
        js_emit_method_call(c, initializer, constructor, JS_NO_REGISTER, initializer);
    }
    js_leave_scope(c, mark);
    c->is_strict = was_strict;
    js_emit_move(draft, constructor, to);
}

void js_compile_initializer(js_compiler *c)
{
    js_draft *draft = c->draft;
    const js_class *owner = c->code->owner;
    bool is_static = c->function->kind == JS_KIND_STATIC_INITIALIZER;
    const js_variable *brand = is_static ? owner->static_brand : owner->brand;
    js_register top = draft->top;
    if (brand) {
        js_register key = js_variable_operand(c, brand);
        js_register value = js_special_operand(c, JS_SPECIAL_UNDEFINED);
        JS_EMIT(draft, define_private, 0, key, js_property_site(draft, brand->name->text), value);
    }
    for (const js_node *member = owner->members; member; member = member->next) {
        draft->top = top;
        if (member->op == JS_PROPERTY_STATIC_BLOCK && is_static)
            js_compile_statement(c, member->value);
        if (member->op != JS_PROPERTY_FIELD || !!(member->flags & JS_NODE_IS_STATIC) != is_static)
            continue;
        bool is_computed = member->flags & JS_NODE_IS_COMPUTED;
        js_define_value(c, 0, member,
                        is_computed ? js_variable_operand(c, member->key_variable)
                                    : JS_NO_REGISTER);
    }
}

void js_initialize_fields(js_compiler *c, js_register instance)
{
    const js_scope *scope = js_scope_fields(c->scope);
    if (!scope)
        return;
    js_register initializer = js_take_register(c->draft);
    js_load_slot(c, scope, JS_SLOT_FIELDS, initializer);
    js_emit_method_call(c, initializer, instance, JS_NO_REGISTER, initializer);
}
