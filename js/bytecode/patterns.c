/* Destructuring. An element's target is evaluated before its value is fetched. */
#include "bytecode/compiler.h"

/* An element whose target has been evaluated, and which waits for `value` to be filled. */
typedef struct pending_element {
    const js_node *target, *fallback;
    js_binding_mode mode;
    js_reference reference;
    js_register value;
} pending_element;

static void bind_pattern(js_compiler *c, const js_node *pattern, js_register value,
                         const js_node *source, js_binding_mode mode);

static pending_element start_element(js_compiler *c, const js_node *element, js_binding_mode mode)
{
    pending_element pending = {.target = element, .mode = mode};
    if (element->kind == JS_NODE_DEFAULT || element->kind == JS_NODE_REST)
        pending.target = element->left;
    if (element->kind == JS_NODE_DEFAULT)
        pending.fallback = element->right;
    if (mode == JS_ASSIGNING && !js_is_pattern(pending.target))
        pending.reference = js_compile_reference(c, pending.target, pending.fallback);
    return pending;
}

/* A variable takes the value directly if nothing could see it there too early. */
static pending_element await_value(js_compiler *c, const js_node *element, js_binding_mode mode,
                                   bool is_written_once)
{
    pending_element pending = start_element(c, element, mode);
    pending.value = js_target_register(c, pending.target, mode);
    if (pending.value == JS_NO_REGISTER ||
        !((is_written_once && !pending.fallback) ||
          (mode == JS_INITIALIZING && !pending.target->variable->needs_hole)))
        pending.value = js_take_register(c->draft);
    return pending;
}

static void finish_element(js_compiler *c, const pending_element *pending, const js_node *source)
{
    if (pending->fallback) {
        js_label has_value = js_new_label(c->draft);
        JS_EMIT(c->draft, jump_unless_special, pending->value, JS_SPECIAL_UNDEFINED, has_value);
        js_compile_into(c, pending->fallback, pending->value);
        js_place(c->draft, has_value);
    }
    if (js_is_pattern(pending->target))
        bind_pattern(c, pending->target, pending->value, source, pending->mode);
    else if (pending->mode == JS_ASSIGNING)
        js_store_reference(c, &pending->reference, pending->value);
    else
        js_initialize_name(c, pending->target, pending->value);
}

void js_bind_element(js_compiler *c, const js_node *element, js_register value,
                     const js_node *source, js_binding_mode mode)
{
    pending_element pending = start_element(c, element, mode);
    pending.value = value;
    finish_element(c, &pending, source);
}

/* ---- Arrays ---- */

static void collect_rest(js_compiler *c, js_register iteration, js_register array)
{
    js_draft *draft = c->draft;
    js_register item = js_take_register(draft);
    js_label done = js_new_label(draft);
    JS_EMIT(draft, make_array, js_list(draft, NULL, 0), array);
    js_label head = js_place_loop_head(draft);
    JS_EMIT(draft, iterator_step, iteration, done, item);
    JS_EMIT(draft, append, array, item);
    JS_EMIT(draft, loop, head);
    js_place(draft, done);
}

static void bind_next_item(js_compiler *c, const js_node *element, js_register iteration,
                           js_binding_mode mode)
{
    pending_element pending = await_value(c, element, mode, false);
    js_point_at(c, element->start);
    if (element->kind == JS_NODE_REST) {
        collect_rest(c, iteration, pending.value);
    } else {
        js_label stepped = js_new_label(c->draft);
        JS_EMIT(c->draft, load_special, JS_SPECIAL_UNDEFINED, pending.value);
        JS_EMIT(c->draft, iterator_step, iteration, stepped, pending.value);
        js_place(c->draft, stepped);
    }
    finish_element(c, &pending, NULL);
}

static void bind_array_pattern(js_compiler *c, const js_node *pattern, js_register value,
                               js_binding_mode mode)
{
    js_draft *draft = c->draft;
    js_exit exit = {.closes_iteration = true, .iteration = js_take_registers(draft, 2)};
    js_register top = draft->top;
    JS_EMIT(draft, iterator_open, value, exit.iteration);
    js_push_exit(c, &exit);
    for (const js_node *element = pattern->list; element; element = element->next) {
        if (element->kind == JS_NODE_HOLE)
            JS_EMIT(draft, iterator_skip, exit.iteration);
        else
            bind_next_item(c, element, exit.iteration, mode);
        draft->top = top;
    }
    JS_EMIT(draft, jump, exit.break_label);
    js_pop_exit(c, &exit);
}

/* ---- Objects ---- */

static bool has_field_key(const js_node *property)
{
    return property->kind == JS_NODE_PROPERTY && !(property->flags & JS_NODE_IS_COMPUTED) &&
           js_is_field_name(property->key->text);
}

/* Whether the first thing that the pattern does is a read, which would throw just as well. */
static bool starts_with_read(const js_compiler *c, const js_node *pattern, js_binding_mode mode)
{
    const js_node *first = pattern->list;
    return first && has_field_key(first) &&
           (mode == JS_INITIALIZING || js_writable_register(c, first->value) != JS_NO_REGISTER);
}

static void bind_property(js_compiler *c, const js_node *property, js_register object,
                          js_register key, js_binding_mode mode)
{
    pending_element pending = await_value(c, property->value, mode, true);
    js_point_at(c, property->start);
    if (has_field_key(property))
        js_load_field(c, object, property->key->text, pending.value);
    else
        JS_EMIT(c->draft, get_element, object, key, pending.value);
    finish_element(c, &pending, NULL);
}

static void bind_other_properties(js_compiler *c, const js_node *rest, js_register object,
                                  uint32_t keys, js_binding_mode mode)
{
    pending_element pending = await_value(c, rest, mode, false);
    js_point_at(c, rest->start);
    JS_EMIT(c->draft, new_object, 0, pending.value);
    JS_EMIT(c->draft, copy_properties, pending.value, object, keys);
    finish_element(c, &pending, NULL);
}

static void bind_object_pattern(js_compiler *c, const js_node *pattern, js_register object,
                                js_binding_mode mode)
{
    js_draft *draft = c->draft;
    JS_ARRAY(js_register) keys = {0};
    bool has_rest = pattern->flags & JS_NODE_HAS_SPREAD;
    if (!starts_with_read(c, pattern, mode))
        JS_EMIT(draft, require_coercible, object);
    for (const js_node *property = pattern->list; property; property = property->next) {
        if (property->kind == JS_NODE_REST) {
            bind_other_properties(c, property, object, js_list(draft, keys.items, keys.count),
                                  mode);
            return;
        }
        js_register top = draft->top, key = JS_NO_REGISTER;
        if (has_rest || !has_field_key(property))
            key = js_compile_key(c, property);
        if (has_rest) {
            *JS_PUSH(c->job, keys) = key;
            top = draft->top;
        }
        bind_property(c, property, object, key, mode);
        draft->top = top;
    }
}

static void bind_pattern(js_compiler *c, const js_node *pattern, js_register value,
                         const js_node *source, js_binding_mode mode)
{
    js_check_depth(c, pattern);
    if (source)
        js_point_at_subject(c, pattern->start, source);
    else
        js_point_at(c, pattern->start);
    if (pattern->kind == JS_NODE_ARRAY_PATTERN)
        bind_array_pattern(c, pattern, value, mode);
    else
        bind_object_pattern(c, pattern, value, mode);
}
