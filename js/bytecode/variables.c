/* Reading and writing names, wherever they live. */
#include "bytecode/compiler.h"

/* ---- Slots ---- */

static bool is_own(const js_compiler *c, const js_scope *scope)
{
    return scope->heap_depth > c->outer_heap_depth;
}

static uint32_t distance_to(const js_compiler *c, const js_scope *scope)
{
    return c->outer_heap_depth - scope->heap_depth;
}

static js_register outer_scope_operand(js_compiler *c, uint32_t distance)
{
    js_register r = js_take_register(c->draft);
    JS_EMIT(c->draft, load_outer_scope, distance, r);
    return r;
}

js_register js_scope_operand(js_compiler *c, const js_scope *scope)
{
    if (is_own(c, scope))
        return c->heap_scopes.items[scope->heap_depth - c->outer_heap_depth - 1];
    return outer_scope_operand(c, distance_to(c, scope));
}

js_register js_innermost_scope(js_compiler *c)
{
    uint32_t count = c->heap_scopes.count;
    return count ? c->heap_scopes.items[count - 1] : outer_scope_operand(c, 0);
}

void js_load_slot(js_compiler *c, const js_scope *scope, uint32_t slot, js_register to)
{
    if (is_own(c, scope))
        JS_EMIT(c->draft, get_slot, js_scope_operand(c, scope), slot, to);
    else
        JS_EMIT(c->draft, get_outer, distance_to(c, scope), slot, to);
}

static bool has_dead_zone(const js_variable *variable)
{
    return !js_is_var(variable) && variable->kind != JS_VARIABLE_BLOCK_FUNCTION;
}

static void store_slot(js_compiler *c, const js_variable *variable, js_register value)
{
    const js_scope *scope = variable->scope;
    if (!is_own(c, scope))
        JS_EMIT(c->draft, set_outer, distance_to(c, scope), variable->index, value);
    else if (has_dead_zone(variable))
        JS_EMIT(c->draft, set_slot, js_scope_operand(c, scope), variable->index, value);
    else
        JS_EMIT(c->draft, init_slot, js_scope_operand(c, scope), variable->index, value);
}

/* ---- Variables ---- */

js_register js_variable_operand(js_compiler *c, const js_variable *variable)
{
    if (variable->storage == JS_IN_REGISTER)
        return variable->index;
    js_register r = js_take_register(c->draft);
    js_load_slot(c, variable->scope, variable->index, r);
    return r;
}

js_register js_peek_variable(js_compiler *c, const js_variable *variable)
{
    if (variable->storage == JS_IN_REGISTER)
        return variable->index;
    js_register scope = js_scope_operand(c, variable->scope), r = js_take_register(c->draft);
    JS_EMIT(c->draft, peek_slot, scope, variable->index, r);
    return r;
}

static void initialize_global(js_compiler *c, const js_name *name, js_register value)
{
    /* It runs once, and must not leave what it learns to a site that assigns. */
    js_pool_entry site = {JS_POOL_GLOBAL_SITE, .text = name->text};
    JS_EMIT(c->draft, init_global, js_add_entry(c->draft, site), value);
}

void js_initialize_variable(js_compiler *c, const js_variable *variable, js_register value)
{
    switch (variable->storage) {
    case JS_IN_REGISTER:
        js_emit_move(c->draft, value, variable->index);
        break;
    case JS_IN_SLOT:
        JS_EMIT(c->draft, init_slot, js_scope_operand(c, variable->scope), variable->index, value);
        break;
    case JS_IN_GLOBAL:
        initialize_global(c, variable->name, value);
        break;
    default:
        if (variable->source->kind != JS_VARIABLE_EVAL_OBJECT)
            js_initialize_variable(c, variable->source, value);
        else
            JS_EMIT(c->draft, set_binding, js_variable_operand(c, variable->source),
                    js_string_entry(c->draft, variable->name->text), value);
    }
}

/* ---- Names ---- */

/* Each use of a name has code for every such scope around it. */
enum { MAX_DYNAMIC_SCOPES = 255 };

static bool is_constant(const js_variable *variable)
{
    return variable->kind == JS_VARIABLE_CONST || variable->kind == JS_VARIABLE_IMPORT ||
           variable->kind == JS_VARIABLE_OWN_NAME;
}

static bool needs_check(const js_compiler *c, const js_node *name)
{
    return name->kind == JS_NODE_THIS ? c->this_may_be_hole : name->flags & JS_NODE_NEEDS_CHECK;
}

static const js_scope *first_dynamic_scope(const js_compiler *c, const js_node *name)
{
    return name->kind == JS_NODE_IDENTIFIER ? js_scope_next_dynamic(c->scope, name->variable)
                                            : NULL;
}

js_register js_readable_register(const js_compiler *c, const js_node *node)
{
    if (node->kind != JS_NODE_IDENTIFIER && node->kind != JS_NODE_THIS &&
        node->kind != JS_NODE_NEW_TARGET)
        return JS_NO_REGISTER;
    const js_variable *variable = node->variable;
    if (!variable || variable->storage != JS_IN_REGISTER || needs_check(c, node) ||
        first_dynamic_scope(c, node))
        return JS_NO_REGISTER;
    return variable->index;
}

js_register js_writable_register(const js_compiler *c, const js_node *node)
{
    js_register r = js_readable_register(c, node);
    return r == JS_NO_REGISTER || is_constant(node->variable) ? JS_NO_REGISTER : r;
}

static uint32_t name_entry(js_compiler *c, const js_node *name)
{
    return js_string_entry(c->draft, name->name->text);
}

js_register js_resolve_name(js_compiler *c, const js_node *name)
{
    const js_scope *scope = first_dynamic_scope(c, name);
    if (!scope)
        return JS_NO_REGISTER;
    js_register holder = js_take_register(c->draft);
    js_label found = js_new_label(c->draft);
    js_point_at_subject(c, name->start, name);
    for (int count = 0; scope; scope = js_scope_next_dynamic(scope->parent, name->variable)) {
        if (++count > MAX_DYNAMIC_SCOPES)
            js_job_fail(c->job, JS_FAULT_LIMIT, name->start,
                        "The code is nested too deeply in `with` statements or calls of eval");
        js_load_slot(c, scope, JS_SLOT_OBJECT, holder);
        JS_EMIT(c->draft, jump_if_binds, holder, name_entry(c, name), found);
    }
    JS_EMIT(c->draft, load_special, JS_SPECIAL_UNDEFINED, holder);
    js_place(c->draft, found);
    return holder;
}

/* What is done with a name is done first for a holder, between these two calls, and then for the
 * variable, which the caller ends by placing the label that the second returns. */
static js_label start_holder_case(js_compiler *c, js_register holder)
{
    js_label no_holder = js_new_label(c->draft);
    JS_EMIT(c->draft, jump_if_special, holder, JS_SPECIAL_UNDEFINED, no_holder);
    return no_holder;
}

static js_label end_holder_case(js_compiler *c, js_label no_holder)
{
    js_label end = js_new_label(c->draft);
    JS_EMIT(c->draft, jump, end);
    js_place(c->draft, no_holder);
    return end;
}

static void load_declared(js_compiler *c, const js_node *name, js_register to)
{
    const js_variable *variable = name->variable;
    if (has_dead_zone(variable))
        js_point_at_subject(c, name->start, name);
    if (variable->storage == JS_IN_REGISTER) {
        if (needs_check(c, name))
            JS_EMIT(c->draft, check_initialized, variable->index);
        js_emit_move(c->draft, variable->index, to);
    } else if (variable->kind == JS_VARIABLE_IMPORT) {
        js_register binding = js_temporary(c, to);
        js_load_slot(c, variable->scope, variable->index, binding);
        JS_EMIT(c->draft, get_import, binding, to);
    } else {
        js_load_slot(c, variable->scope, variable->index, to);
    }
}

static void load_name(js_compiler *c, const js_node *name, js_register holder, js_opcode get_global,
                      js_register to)
{
    js_label end = JS_NO_LABEL;
    if (holder != JS_NO_REGISTER) {
        js_label no_holder = start_holder_case(c, holder);
        JS_EMIT(c->draft, get_binding, holder, name_entry(c, name), to);
        end = end_holder_case(c, no_holder);
    }
    if (name->variable) {
        load_declared(c, name, to);
    } else {
        js_point_at(c, name->start);
        js_emit(c->draft, get_global, js_global_site(c->draft, name->name->text, false), to, 0, 0);
    }
    if (end)
        js_place(c->draft, end);
}

void js_load_name(js_compiler *c, const js_node *name, js_register holder, js_register to)
{
    load_name(c, name, holder, JS_OP_get_global, to);
}

void js_load_name_for_typeof(js_compiler *c, const js_node *name, js_register holder,
                             js_register to)
{
    load_name(c, name, holder, JS_OP_get_global_or_undefined, to);
}

void js_emit_error(js_compiler *c, js_thrown_kind kind, const js_name *name, const char *text)
{
    js_chars message = js_chars_of_ascii(text);
    if (name)
        message = js_concatenate(c->job, (js_chars[]){name->text, message}, 2);
    JS_EMIT(c->draft, throw_error, kind, js_string_entry(c->draft, message));
}

/* The dead zone's error comes before a constant's. */
static void store_declared(js_compiler *c, const js_node *name, js_register value)
{
    const js_variable *variable = name->variable;
    if (variable->storage == JS_IN_REGISTER && needs_check(c, name))
        JS_EMIT(c->draft, check_initialized, variable->index);
    if (!is_constant(variable)) {
        if (variable->storage == JS_IN_REGISTER)
            js_emit_move(c->draft, value, variable->index);
        else
            store_slot(c, variable, value);
    } else if (variable->kind != JS_VARIABLE_OWN_NAME || c->is_strict) {
        js_variable_operand(c, variable);
        js_emit_error(c, JS_THROWN_TYPE_ERROR, name->name, " is a constant and cannot be assigned");
    }
}

void js_store_name(js_compiler *c, const js_node *name, js_register holder, js_register value)
{
    js_label end = JS_NO_LABEL;
    js_point_at_subject(c, name->start, name);
    if (holder != JS_NO_REGISTER) {
        js_label no_holder = start_holder_case(c, holder);
        js_emit(c->draft, js_with_strictness(c, JS_OP_set_binding), holder, name_entry(c, name),
                value, 0);
        end = end_holder_case(c, no_holder);
    }
    if (name->variable)
        store_declared(c, name, value);
    else
        js_emit(c->draft, js_with_strictness(c, JS_OP_set_global),
                js_global_site(c->draft, name->name->text, true), value, 0, 0);
    if (end)
        js_place(c->draft, end);
}

void js_initialize_name(js_compiler *c, const js_node *name, js_register value)
{
    if (name->variable)
        js_initialize_variable(c, name->variable, value);
    else
        initialize_global(c, name->name, value);
}

void js_delete_name(js_compiler *c, const js_node *name, js_register to)
{
    js_register holder = js_resolve_name(c, name);
    js_label end = JS_NO_LABEL;
    js_point_at(c, name->start);
    if (holder != JS_NO_REGISTER) {
        js_label no_holder = start_holder_case(c, holder);
        js_register key = js_take_register(c->draft);
        JS_EMIT(c->draft, load_constant, name_entry(c, name), key);
        JS_EMIT(c->draft, delete_element, holder, key, to);
        end = end_holder_case(c, no_holder);
    }
    if (name->variable)
        JS_EMIT(c->draft, load_special, JS_SPECIAL_FALSE, to);
    else
        JS_EMIT(c->draft, delete_global, name_entry(c, name), to);
    if (end)
        js_place(c->draft, end);
}
