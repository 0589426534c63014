/* The operators, on any values. */
#ifndef JS_RUNTIME_OPERATORS_H
#define JS_RUNTIME_OPERATORS_H

#include "runtime/state.h"

typedef enum js_order { JS_LESS = 1, JS_EQUAL = 2, JS_GREATER = 4, JS_UNORDERED = 8 } js_order;

/* `operation` is from JS_OP_add to JS_OP_shift_unsigned. */
js_value js_operate(js_runtime *rt, js_opcode operation, js_value a, js_value b);

/* JS_OP_negate, JS_OP_bit_not, JS_OP_increment or JS_OP_decrement. */
js_value js_operate_on(js_runtime *rt, js_opcode operation, js_value operand);

/* Converts `a` first. */
js_order js_compare(js_runtime *rt, js_value a, js_value b);

/* Number::remainder and Number::exponentiate. */
double js_remainder(double a, double b);
double js_power(double base, double exponent);

bool js_instance_of(js_runtime *rt, js_value value, js_value constructor);
bool js_ordinary_has_instance(js_runtime *rt, js_value constructor, js_value value);

#endif
