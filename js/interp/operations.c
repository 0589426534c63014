/* Operators on what is not two numbers, and the feedback that they leave. */
#include "interp/slow_paths.h"

/* `b` may be the hole. */
static void note_operands(uint16_t *pc, js_value a, js_value b)
{
    b = b ? b : a;
    js_note_seen(pc, js_is_number(a) && js_is_number(b)   ? JS_SEEN_DOUBLE
                     : js_is_string(a) && js_is_string(b) ? JS_SEEN_STRING
                                                          : JS_SEEN_OTHER);
}

js_value js_operate_noting(js_runtime *rt, uint16_t *pc, js_opcode operation, js_value a,
                           js_value b)
{
    note_operands(pc, a, b);
    if (!b)
        return js_operate_on(rt, operation, a);
    if (operation == JS_OP_add && js_is_string(a) && js_is_string(b))
        return js_cell(js_concat(rt, js_as_string(a), js_as_string(b)));
    return js_operate(rt, operation, a, b);
}

js_order js_compare_noting(js_runtime *rt, uint16_t *pc, js_value a, js_value b)
{
    note_operands(pc, a, b);
    return js_compare(rt, a, b);
}

bool js_same_noting(js_runtime *rt, uint16_t *pc, js_value a, js_value b)
{
    note_operands(pc, a, b);
    return js_strictly_equal(rt, a, b);
}

bool js_equal_noting(js_runtime *rt, uint16_t *pc, js_value a, js_value b)
{
    note_operands(pc, a, b);
    return js_is_number(a) && js_is_number(b) ? js_as_number(a) == js_as_number(b)
                                              : js_loosely_equal(rt, a, b);
}
