/* Assignments, updates and declarators. A variable in a register is operated on in place. */
#include "bytecode/compiler.h"

static void give_result(js_compiler *c, js_register value, js_register to)
{
    if (to != JS_NO_REGISTER)
        js_emit_move(c->draft, value, to);
}

js_register js_target_register(const js_compiler *c, const js_node *target, js_binding_mode mode)
{
    if (mode == JS_ASSIGNING)
        return js_writable_register(c, target);
    const js_variable *variable = target->kind == JS_NODE_IDENTIFIER ? target->variable : NULL;
    return variable && variable->storage == JS_IN_REGISTER ? variable->index : JS_NO_REGISTER;
}

/* Strict code may not assign a global that was missing before the right side ran. */
static js_register assign_strict_global(js_compiler *c, const js_node *name, const js_node *source,
                                        js_register spare)
{
    js_register existed = js_take_register(c->draft);
    js_label store = js_new_label(c->draft);
    js_point_at(c, name->start);
    JS_EMIT(c->draft, has_global, js_string_entry(c->draft, name->name->text), existed);
    js_register value = js_compile_operand(c, source, spare);
    JS_EMIT(c->draft, jump_if_true, existed, store);
    js_point_at(c, name->start);
    js_emit_error(c, JS_THROWN_REFERENCE_ERROR, name->name, " is not defined");
    js_place(c->draft, store);
    js_store_name(c, name, JS_NO_REGISTER, value);
    return value;
}

/* Returns the register of the value. */
static js_register bind_target(js_compiler *c, const js_node *target, const js_node *source,
                               js_binding_mode mode, js_register spare)
{
    js_register value = js_target_register(c, target, mode);
    if (value != JS_NO_REGISTER) {
        js_compile_into(c, source, value);
        return value;
    }
    if (mode == JS_INITIALIZING || js_is_pattern(target)) {
        value = js_keep(c, js_compile_operand(c, source, spare), target);
        js_bind_element(c, target, value, source, mode);
        return value;
    }
    js_reference reference = js_compile_reference(c, target, source);
    if (c->is_strict && target->kind == JS_NODE_IDENTIFIER && !target->variable &&
        reference.object == JS_NO_REGISTER && !js_fold(c, source).kind)
        return assign_strict_global(c, target, source, spare);
    value = js_compile_operand(c, source, spare);
    js_store_reference(c, &reference, value);
    return value;
}

void js_compile_binding(js_compiler *c, const js_node *target, const js_node *source,
                        js_binding_mode mode)
{
    js_register top = c->draft->top;
    if (source) {
        bind_target(c, target, source, mode, JS_NO_REGISTER);
    } else {
        js_register value = js_target_register(c, target, mode);
        if (value == JS_NO_REGISTER)
            value = js_take_register(c->draft);
        JS_EMIT(c->draft, load_special, JS_SPECIAL_UNDEFINED, value);
        js_initialize_name(c, target, value);
    }
    c->draft->top = top;
}

/* A target that is read, changed and written back. */
typedef struct place {
    js_register value; /* the variable's own register, if there is no reference */
    js_reference reference;
} place;

static place load_place(js_compiler *c, const js_node *node, js_register spare)
{
    place p = {.value = js_writable_register(c, node->left)};
    if (p.value != JS_NO_REGISTER)
        return p;
    p.reference =
        js_compile_reference(c, node->left, node->kind == JS_NODE_UPDATE ? NULL : node->right);
    js_settle_key(c, &p.reference);
    p.value = js_temporary(c, spare);
    js_load_reference(c, &p.reference, p.value);
    return p;
}

static void store_place(js_compiler *c, const place *p)
{
    if (p->reference.node)
        js_store_reference(c, &p->reference, p->value);
}

static void compile_postfix(js_compiler *c, const js_node *node, js_register to)
{
    place p = load_place(c, node, JS_NO_REGISTER);
    js_register old = p.reference.node || to == p.value ? js_temporary(c, to) : to;
    js_point_at(c, node->start);
    js_emit(c->draft,
            node->op == JS_OPERATOR_INCREMENT ? JS_OP_post_increment : JS_OP_post_decrement,
            p.value, old, 0, 0);
    store_place(c, &p);
    js_emit_move(c->draft, old, to);
}

static void compile_modification(js_compiler *c, const js_node *node, js_register to)
{
    place p = load_place(c, node, to);
    js_label end = JS_NO_LABEL;
    if (node->kind == JS_NODE_UPDATE) {
        js_point_at(c, node->start);
        js_emit(c->draft, node->op == JS_OPERATOR_INCREMENT ? JS_OP_increment : JS_OP_decrement,
                p.value, p.value, 0, 0);
    } else if (node->kind == JS_NODE_COMPOUND_ASSIGN) {
        js_compile_operation(c, node, p.value, p.value);
    } else {
        end = js_new_label(c->draft);
        js_emit_short_circuit(c, node->op, p.value, end);
        js_compile_into(c, node->right, p.value);
    }
    store_place(c, &p);
    if (end)
        js_place(c->draft, end);
    give_result(c, p.value, to);
}

void js_compile_assignment(js_compiler *c, const js_node *node, js_register to)
{
    if (node->kind == JS_NODE_ASSIGN)
        give_result(c, bind_target(c, node->left, node->right, JS_ASSIGNING, to), to);
    else if (node->kind == JS_NODE_UPDATE && !(node->flags & JS_NODE_IS_PREFIX) &&
             to != JS_NO_REGISTER)
        compile_postfix(c, node, to);
    else
        compile_modification(c, node, to);
}
