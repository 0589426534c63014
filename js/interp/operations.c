/* Operators on what is not two numbers, and the feedback that they leave. */
#include "interp/slow_paths.h"

static bool is_number_or_special(js_value value)
{
    return !js_is_cell(value);
}

static bool is_object_or_nullish(js_value value)
{
    return js_is_object(value) || js_is_nullish(value);
}

/* `b` may be the hole. JS_SEEN_SPECIAL is for operands that both pass `is_simple`. */
JS_INLINE void note_operands(uint16_t *pc, js_value a, js_value b, bool is_simple(js_value))
{
    b = b ? b : a;
    js_note_seen(pc, js_is_int(a & b)                     ? JS_SEEN_WIDE
                     : js_is_number(a) && js_is_number(b) ? JS_SEEN_DOUBLE
                     : js_is_string(a) && js_is_string(b) ? JS_SEEN_STRING
                     : is_simple(a) && is_simple(b)       ? JS_SEEN_SPECIAL
                                                          : JS_SEEN_OTHER);
}

js_value js_operate_noting(js_runtime *rt, uint16_t *pc, js_opcode operation, js_value a,
                           js_value b)
{
    note_operands(pc, a, b, is_number_or_special);
    if (!b)
        return js_operate_on(rt, operation, a);
    if (operation == JS_OP_add && js_is_string(a) && js_is_string(b))
        return js_cell(js_concat(rt, js_as_string(a), js_as_string(b)));
    return js_operate(rt, operation, a, b);
}

js_order js_compare_noting(js_runtime *rt, uint16_t *pc, js_value a, js_value b)
{
    note_operands(pc, a, b, is_number_or_special);
    return js_compare(rt, a, b);
}

bool js_same_noting(js_runtime *rt, uint16_t *pc, js_value a, js_value b)
{
    note_operands(pc, a, b, is_number_or_special);
    return js_strictly_equal(rt, a, b);
}

bool js_equal_noting(js_runtime *rt, uint16_t *pc, js_value a, js_value b)
{
    note_operands(pc, a, b, is_object_or_nullish);
    return js_is_number(a) && js_is_number(b) ? js_as_number(a) == js_as_number(b)
                                              : js_loosely_equal(rt, a, b);
}
