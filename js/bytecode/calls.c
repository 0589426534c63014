/* Arguments, and each way of passing them. */
#include "bytecode/compiler.h"

/* More than these go in an array, so that the frame stays small. */
enum { MAX_LISTED_ARGUMENTS = 128 };

typedef struct argument_list {
    js_register array; /* JS_NO_REGISTER if they are listed */
    uint32_t list;
} argument_list;

/* The list is reserved first, since the arguments may add lists of their own. */
uint32_t js_compile_list(js_compiler *c, const js_node *first, uint32_t count)
{
    uint32_t list = js_list(c->draft, NULL, count);
    const js_node *node = first;
    for (uint32_t i = 1; i <= count; i++, node = node->next) {
        js_register r = js_compile_value(c, node->kind == JS_NODE_PROPERTY ? node->value : node);
        r = js_keep_over_list(c, r, node->next, count - i);
        c->draft->lists.items[list + i] = r;
    }
    return list;
}

static argument_list compile_arguments(js_compiler *c, const js_node *call)
{
    if (!(call->flags & JS_NODE_HAS_SPREAD) && call->count <= MAX_LISTED_ARGUMENTS)
        return (argument_list){JS_NO_REGISTER, js_compile_list(c, call->arguments, call->count)};
    js_register array = js_take_register(c->draft);
    js_compile_array(c, call->arguments, array);
    return (argument_list){array, 0};
}

static argument_list compile_substitutions(js_compiler *c, const js_node *template)
{
    js_draft *draft = c->draft;
    uint32_t count = template->count / 2 + 1;
    argument_list arguments = {JS_NO_REGISTER, 0};
    if (count > MAX_LISTED_ARGUMENTS) {
        arguments.array = js_take_register(draft);
        JS_EMIT(draft, make_array, js_list(draft, NULL, 0), arguments.array);
    } else {
        arguments.list = js_list(draft, NULL, count);
    }
    const js_node *part = template->list;
    for (uint32_t i = 1; i <= count; i++) {
        js_register value = js_take_register(draft);
        if (i == 1) {
            js_load_template_object(c, template, value);
        } else {
            js_compile_into(c, part->next, value);
            part = part->next->next;
        }
        if (arguments.array == JS_NO_REGISTER) {
            draft->lists.items[arguments.list + i] = value;
        } else {
            JS_EMIT(draft, append, arguments.array, value);
            draft->top = value;
        }
    }
    return arguments;
}

static void point_at_callee(js_compiler *c, const js_node *callee)
{
    bool has_caret = callee->kind >= JS_NODE_MEMBER && callee->kind <= JS_NODE_PRIVATE_MEMBER;
    js_point_at_subject(c, has_caret ? callee->caret : callee->start, callee);
}

static void emit_call(js_compiler *c, js_register callee, js_register receiver,
                      argument_list arguments, js_register to)
{
    if (arguments.array != JS_NO_REGISTER) {
        if (receiver == JS_NO_REGISTER)
            receiver = js_special_operand(c, JS_SPECIAL_UNDEFINED);
        JS_EMIT(c->draft, call_spread, callee, receiver, arguments.array, to);
    } else if (receiver == JS_NO_REGISTER) {
        JS_EMIT(c->draft, call, callee, arguments.list, to);
    } else {
        JS_EMIT(c->draft, call_method, callee, receiver, arguments.list, to);
    }
}

void js_emit_method_call(js_compiler *c, js_register callee, js_register receiver,
                         js_register argument, js_register to)
{
    uint32_t list = js_list(c->draft, &argument, argument != JS_NO_REGISTER);
    JS_EMIT(c->draft, call_method, callee, receiver, list, to);
}

static js_register first_argument(js_compiler *c, argument_list arguments)
{
    if (arguments.array == JS_NO_REGISTER) {
        const uint32_t *list = &c->draft->lists.items[arguments.list];
        return list[0] ? list[1] : js_special_operand(c, JS_SPECIAL_UNDEFINED);
    }
    js_register first = js_special_operand(c, JS_SPECIAL_UNDEFINED);
    js_register length = js_take_register(c->draft);
    js_label is_empty = js_new_label(c->draft);
    js_load_field(c, arguments.array, js_chars_of_ascii("length"), length);
    JS_EMIT(c->draft, jump_if_false, length, is_empty);
    JS_EMIT(c->draft, get_element_int, arguments.array, 0, first);
    js_place(c->draft, is_empty);
    return first;
}

static void emit_eval(js_compiler *c, js_register callee, js_register receiver,
                      argument_list arguments, js_register to)
{
    js_draft *draft = c->draft;
    js_label other_function = js_new_label(draft), end = js_new_label(draft);
    JS_EMIT(draft, jump_unless_eval, callee, other_function);
    js_register source = first_argument(c, arguments), scope = js_innermost_scope(c);
    js_pool_entry entry = {JS_POOL_EVAL_SCOPE, .enclosing = c->scope};
    JS_EMIT(draft, direct_eval, source, scope, js_add_entry(draft, entry), to);
    JS_EMIT(draft, jump, end);
    js_place(draft, other_function);
    emit_call(c, callee, receiver, arguments, to);
    js_place(draft, end);
}

static bool forwards_arguments(const js_compiler *c, const js_node *call)
{
    return call->flags & JS_NODE_FORWARDS && c->code->arguments == JS_ARGUMENTS_FORWARDED &&
           call->arguments->next->variable == c->code->arguments_variable;
}

static void compile_forwarding(js_compiler *c, const js_node *call, js_register apply,
                               js_register function, js_register to)
{
    js_draft *draft = c->draft;
    js_register passed[] = {js_compile_value(c, call->arguments),
                            c->code->arguments_variable->index};
    js_label other_apply = js_new_label(draft), has_object = js_new_label(draft);
    js_label end = js_new_label(draft);
    point_at_callee(c, call->left);
    JS_EMIT(draft, apply_arguments, function, apply, passed[0], other_apply);
    JS_EMIT(draft, call_forwarding, function, passed[0], to);
    JS_EMIT(draft, jump, end);
    js_place(draft, other_apply);
    JS_EMIT(draft, jump_unless_special, passed[1], JS_SPECIAL_UNDEFINED, has_object);
    js_make_arguments(c, passed[1]);
    js_place(draft, has_object);
    JS_EMIT(draft, call_method, apply, function, js_list(draft, passed, 2), to);
    js_place(draft, end);
}

static js_register keep_over_arguments(js_compiler *c, js_register r, const js_node *call)
{
    if (call->kind == JS_NODE_TAGGED_TEMPLATE)
        return js_keep(c, r, call->right);
    return js_keep_over_list(c, r, call->arguments, call->count);
}

void js_compile_call(js_compiler *c, const js_node *node, js_register callee, js_register receiver,
                     js_register to)
{
    callee = keep_over_arguments(c, callee, node);
    receiver = keep_over_arguments(c, receiver, node);
    if (forwards_arguments(c, node)) {
        compile_forwarding(c, node, callee, receiver, to);
        return;
    }
    argument_list arguments = node->kind == JS_NODE_CALL ? compile_arguments(c, node)
                                                         : compile_substitutions(c, node->right);
    point_at_callee(c, node->left);
    if (node->flags & JS_NODE_IS_EVAL)
        emit_eval(c, callee, receiver, arguments, to);
    else
        emit_call(c, callee, receiver, arguments, to);
}

static void emit_construct(js_compiler *c, js_register callee, js_register new_target,
                           argument_list arguments, js_register to)
{
    if (arguments.array == JS_NO_REGISTER)
        JS_EMIT(c->draft, construct, callee, new_target, arguments.list, to);
    else
        JS_EMIT(c->draft, construct_spread, callee, new_target, arguments.array, to);
}

void js_compile_new(js_compiler *c, const js_node *node, js_register to)
{
    js_register callee = keep_over_arguments(c, js_compile_operand(c, node->left, to), node);
    argument_list arguments = compile_arguments(c, node);
    js_point_at_subject(c, node->start, node->left);
    emit_construct(c, callee, callee, arguments, to);
}

void js_compile_super_call(js_compiler *c, const js_node *node, js_register to)
{
    js_draft *draft = c->draft;
    const js_node *this_node = node->left, *new_target_node = this_node->next;
    js_register instance = js_temporary(c, to);
    js_register new_target = js_compile_value(c, new_target_node);
    js_register constructor = js_compile_operand(c, new_target_node->next, instance);
    JS_EMIT(draft, load_prototype, constructor, instance);
    argument_list arguments = compile_arguments(c, node);
    draft->position = (js_position){node->start, node->start, node->start + sizeof "super" - 1};
    emit_construct(c, instance, new_target, arguments, instance);
    JS_EMIT(draft, check_uninitialized, js_peek_variable(c, this_node->variable));
    js_initialize_variable(c, this_node->variable, instance);
    js_initialize_fields(c, instance);
    if (to != JS_NO_REGISTER)
        js_emit_move(draft, instance, to);
}
