/* Parameters, and the arguments object. */
#include "bytecode/compiler.h"

void js_place_parameters(js_compiler *c)
{
    js_register r = 1;
    for (const js_node *element = c->code->parameters; element; element = element->next, r++) {
        const js_node *target = element->kind == JS_NODE_DEFAULT ? element->left : element;
        js_variable *variable = target->kind == JS_NODE_IDENTIFIER ? target->variable : NULL;
        if (variable && variable->storage == JS_IN_REGISTER && !variable->needs_hole)
            variable->index = r;
    }
}

static void bind_rest(js_compiler *c, const js_node *target)
{
    js_register rest = js_target_register(c, target, JS_INITIALIZING);
    if (rest == JS_NO_REGISTER)
        rest = js_take_register(c->draft);
    JS_EMIT(c->draft, new_rest, c->code->parameter_count, rest);
    c->draft->unit.keeps_arguments = true;
    js_bind_element(c, target, rest, NULL, JS_INITIALIZING);
}

void js_bind_parameters(js_compiler *c)
{
    js_register r = 1;
    for (const js_node *element = c->code->parameters; element; element = element->next, r++) {
        if (element->kind == JS_NODE_REST)
            bind_rest(c, element->left);
        else if (!c->code->has_simple_parameters || element->variable->storage != JS_IN_REGISTER)
            js_bind_element(c, element, r, NULL, JS_INITIALIZING);
        c->draft->top = c->variable_top;
    }
}

static uint32_t mapping_entry(js_compiler *c)
{
    const js_code *code = c->code;
    uint16_t *slots = js_job_allocate(c->job, code->parameter_count, sizeof *slots);
    uint16_t **latest = js_job_allocate(c->job, code->scope->slot_count, sizeof(uint16_t *));
    uint16_t *slot = slots;
    for (const js_node *parameter = code->parameters; parameter; parameter = parameter->next) {
        *slot = JS_NO_SLOT;
        if (code->arguments == JS_ARGUMENTS_MAPPED) {
            *slot = (uint16_t)parameter->variable->index;
            if (latest[*slot])
                *latest[*slot] = JS_NO_SLOT;
            latest[*slot] = slot;
        }
        slot++;
    }
    return js_add_entry(
        c->draft, (js_pool_entry){JS_POOL_SLOTS, .slots = slots, .count = code->parameter_count});
}

void js_make_arguments(js_compiler *c, js_register to)
{
    const js_code *code = c->code;
    c->draft->unit.keeps_arguments = true;
    if (js_function_is(c, JS_FUNCTION_STRICT) || !code->has_simple_parameters) {
        JS_EMIT(c->draft, new_arguments, to);
        return;
    }
    js_register scope = code->scope->is_in_heap ? js_scope_operand(c, code->scope)
                                                : js_special_operand(c, JS_SPECIAL_UNDEFINED);
    JS_EMIT(c->draft, new_mapped_arguments, scope, mapping_entry(c), to);
}
