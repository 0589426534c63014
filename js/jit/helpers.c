#include "jit/helpers.h"

#include "interp/fast_paths.h"
#include "interp/interpreter.h"
#include "interp/tiers.h"

/* ---- Calls ---- */

static js_value finish(js_runtime *rt, js_value result_or_hole)
{
    return result_or_hole ? result_or_hole : js_finish_frame(rt);
}

js_value jit_interpret(js_runtime *rt, js_frame *frame)
{
    if (frame->flags & JS_FRAME_HOSTED)
        return JS_HOLE;
    const js_code *code = frame->code;
    for (uint32_t i = code->parameter_count + 1u; i < code->set_count; i++)
        frame->registers[i] = JS_UNDEFINED;
    frame->pc = js_hide(code->unit->instructions);
    rt->frame = frame;
    return js_finish_frame(rt);
}

js_value jit_call_other(js_runtime *rt, js_frame *frame)
{
    js_value callee = js_cell(frame->callee), values[1 + JIT_MOST_ARGUMENTS];
    uint32_t count = frame->argument_count;
    for (uint32_t i = 0; i <= count; i++)
        values[i] = frame->registers[i];
    if (frame->flags & JS_FRAME_CONSTRUCTS)
        return finish(rt, js_begin_construct(rt, callee, frame->new_target, count, values + 1));
    if (count && js_has_role(callee, JS_ROLE_CALL) && js_has_class(values[0], JS_CLASS_NATIVE))
        return js_call(rt, values[0], values[1], count - 1, values + 2);
    return finish(rt, js_begin_call(rt, callee, values[0], count, values + 1, 0));
}

js_object *jit_new_this(js_runtime *rt, js_object *new_target)
{
    js_shape *root = js_instance_shape(rt, new_target);
    js_count_trial(root);
    return &js_allocate_object(rt, root, root->inline_capacity)->object;
}

/* ---- Properties ---- */

JS_INLINE js_site *site_for(js_site *site, js_value cell)
{
    if (site->kind == JS_SITE_SEVERAL)
        return js_matching_site(site, cell);
    return js_as_object(cell)->shape == site->shape ? site : NULL;
}

js_value jit_get_field(js_runtime *rt, uint16_t *pc, js_site *site, js_value base)
{
    if (JS_LIKELY(js_is_cell(base))) {
        js_object *object = js_as_object(base);
        const js_site *known = site->kind == JS_SITE_MANY ? NULL : site_for(site, base);
        js_value value =
            known ? js_site_read(rt, known, object) : js_get_cached(rt, object, site->key);
        if (JS_LIKELY(value))
            return value;
        if (site->key == JS_KEY(rt, length) && js_is_string(base))
            return js_int((int32_t)js_as_string(base)->length);
    }
    return finish(rt, js_get_field(rt, pc, site, base));
}

void jit_set_field(js_runtime *rt, uint16_t *pc, js_site *site, js_value base, js_value value)
{
    const js_site *known = js_is_cell(base) ? site_for(site, base) : NULL;
    if (!known || !js_site_write(rt, known, js_as_object(base), value))
        finish(rt, js_set_field(rt, pc, site, base, value));
}

js_value jit_get_element(js_runtime *rt, uint16_t *pc, js_value base, js_value key)
{
    js_value value = JS_HOLE;
    if (js_is_name(key) && js_is_cell(base))
        value = js_get_cached(rt, js_as_object(base), key);
    else if (js_is_int(key) && js_is_string(base))
        value = js_character_at_once(rt, js_as_string(base), js_as_index(key));
    return value ? value : js_get_element(rt, pc, base, key);
}

void jit_set_element(js_runtime *rt, uint16_t *pc, js_value base, js_value key, js_value value)
{
    const js_typed_array *array = js_typed_with(base, key);
    if (array && js_is_number(value))
        js_store_number(array->kind, js_typed_bytes(rt, array), js_as_index(key), value);
    else
        js_set_element(rt, pc, base, key, value);
}

js_elements *jit_reach_index(js_runtime *rt, js_object *object, uint64_t index)
{
    if (index == object->elements->capacity && index < JS_MAX_DENSE_LENGTH &&
        js_dense_at(object, index - 1))
        js_reserve_elements(rt, object, index + 1);
    return js_try_reserve_index(rt, object, (uint32_t)index) ? object->elements : NULL;
}

js_value jit_inherits(js_runtime *rt, const js_shape *shape, const js_object *prototype)
{
    for (; !(shape->flags & JS_SHAPE_EXOTIC_NAMES) && !js_is_halted(&rt->interrupt);
         shape = shape->prototype->shape)
        if (shape->prototype == prototype || !shape->prototype)
            return js_boolean(shape->prototype);
    return JS_HOLE;
}

/* ---- Values ---- */

js_value jit_type_name(js_runtime *rt, js_value value)
{
    return rt->roots.keys[JS_KEY_undefined + js_type_of(value)];
}

js_value jit_as_case(js_runtime *rt, js_value value)
{
    (void)rt;
    return js_is_number(value) ? js_number(js_as_number(value) + 0.0) : value;
}

uint64_t jit_clamp(js_runtime *rt, js_value number)
{
    (void)rt;
    return js_clamp_to_byte(js_as_number(number));
}

uint64_t jit_wrap(js_runtime *rt, uint64_t bits_of_double)
{
    (void)rt;
    return (uint32_t)js_double_to_int32(js_as_double(bits_of_double + JS_DOUBLE_OFFSET));
}

void jit_flatten(js_runtime *rt, js_string *rope)
{
    js_indirect_chars(rt, rope);
}

uint64_t jit_is_truthy(js_runtime *rt, js_value value)
{
    (void)rt;
    return js_convert_to_boolean(value);
}

uint64_t jit_are_same(js_runtime *rt, js_value a, js_value b)
{
    return js_strictly_equal(rt, a, b);
}

static js_value break_tie(js_value a, js_value b, bool prefers_negative)
{
    if (js_as_number(a) != js_as_number(b))
        return JS_NAN;
    return (signbit(js_as_number(a)) != 0) == prefers_negative ? a : b;
}

js_value jit_least_of_tied(js_runtime *rt, js_value a, js_value b)
{
    (void)rt;
    return break_tie(a, b, true);
}

js_value jit_greatest_of_tied(js_runtime *rt, js_value a, js_value b)
{
    (void)rt;
    return break_tie(a, b, false);
}

/* ---- Memory ---- */

void *jit_allocate_cell(js_runtime *rt, uint64_t class, uint64_t count)
{
    void *cell = count ? js_new_cell_with_tail(rt, (js_class) class, count)
                       : js_new_cell(rt, (js_class) class);
    tn_will_change(rt->mutator, cell);
    return cell;
}

void jit_store_watched(js_runtime *rt, void *holder, js_value *slot, js_value value)
{
    js_store(rt, holder, slot, value);
}
