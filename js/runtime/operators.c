#include "runtime/operators.h"

#include "runtime/bigint.h"
#include "runtime/convert.h"
#include "runtime/errors.h"
#include "runtime/site.h"

double js_power(double base, double exponent)
{
    return isnan(exponent) || (fabs(base) == 1 && isinf(exponent)) ? NAN : pow(base, exponent);
}

double js_remainder(double a, double b)
{
    if (a > 0 && a < 0x1p63 && b >= 1 && b < 0x1p63 && a == (double)(int64_t)a &&
        b == (double)(int64_t)b)
        return (double)((int64_t)a % (int64_t)b);
    return fmod(a, b);
}

static js_value operate_on_bits(js_opcode operation, int32_t a, int32_t b)
{
    switch (operation) {
    case JS_OP_bit_and:
        return js_int(a & b);
    case JS_OP_bit_or:
        return js_int(a | b);
    case JS_OP_bit_xor:
        return js_int(a ^ b);
    case JS_OP_shift_left:
        return js_int((int32_t)((uint32_t)a << (b & 31)));
    case JS_OP_shift_right:
        return js_int(a >> (b & 31));
    default:
        return js_integer((uint32_t)a >> (b & 31));
    }
}

static js_value operate_on_numbers(js_opcode operation, double a, double b)
{
    switch (operation) {
    case JS_OP_add:
        return js_number(a + b);
    case JS_OP_subtract:
        return js_number(a - b);
    case JS_OP_multiply:
        return js_number(a * b);
    case JS_OP_divide:
        return js_number(a / b);
    case JS_OP_remainder:
        return js_number(js_remainder(a, b));
    case JS_OP_power:
        return js_number(js_power(a, b));
    default:
        return operate_on_bits(operation, js_double_to_int32(a), js_double_to_int32(b));
    }
}

js_value js_operate(js_runtime *rt, js_opcode operation, js_value a, js_value b)
{
    if (js_is_number(a) && js_is_number(b))
        return operate_on_numbers(operation, js_as_number(a), js_as_number(b));
    if (operation == JS_OP_add) {
        a = js_to_primitive(rt, a, JS_HINT_DEFAULT);
        b = js_to_primitive(rt, b, JS_HINT_DEFAULT);
        if (js_is_string(a) || js_is_string(b)) {
            js_string *left = js_to_string(rt, a);
            return js_cell(js_concat(rt, left, js_to_string(rt, b)));
        }
    }
    a = js_to_numeric(rt, a);
    b = js_to_numeric(rt, b);
    if (js_is_number(a) != js_is_number(b))
        js_throw_type_error(rt, "Cannot mix BigInt and other types, use explicit conversions");
    return js_is_number(a)
               ? operate_on_numbers(operation, js_as_number(a), js_as_number(b))
               : js_cell(js_bigint_operate(rt, operation, js_as_cell(a), js_as_cell(b)));
}

js_value js_operate_on(js_runtime *rt, js_opcode operation, js_value operand)
{
    operand = js_to_numeric(rt, operand);
    if (!js_is_number(operand))
        return js_cell(js_bigint_operate_on(rt, operation, js_as_cell(operand)));
    double number = js_as_number(operand);
    if (operation == JS_OP_bit_not)
        return js_int(~js_double_to_int32(number));
    return js_number(operation == JS_OP_negate      ? -number
                     : operation == JS_OP_increment ? number + 1
                                                    : number - 1);
}

bool js_ordinary_has_instance(js_runtime *rt, js_value constructor, js_value value)
{
    if (js_has_role(constructor, JS_ROLE_BOUND)) {
        js_check_stack(rt);
        return js_instance_of(rt, value, ((js_native_function *)constructor)->data[0]);
    }
    if (!js_is_callable(constructor) || !js_is_object(value))
        return false;
    const js_shape *root = js_has_class(constructor, JS_CLASS_FUNCTION)
                               ? ((js_function *)constructor)->instance_shape
                               : NULL;
    js_value prototype = root ? js_cell(root->prototype)
                              : js_get(rt, js_as_object(constructor), JS_KEY(rt, prototype));
    if (!js_is_object(prototype))
        js_throw_type_error(rt, "The prototype of %s is %s, which is not an object",
                            js_describe(rt, constructor), js_describe(rt, prototype));

    js_object *object = js_as_object(value);
    do {
        js_poll(rt);
        object = JS_UNLIKELY(object->shape->flags & JS_SHAPE_EXOTIC_NAMES)
                     ? js_get_prototype(rt, object)
                     : object->shape->prototype;
    } while (object && js_cell(object) != prototype);
    return object;
}

bool js_instance_of(js_runtime *rt, js_value value, js_value constructor)
{
    if (!js_is_object(constructor))
        js_throw_type_error(rt, "Right-hand side of 'instanceof' is not an object");
    js_value method = js_get_cached(rt, js_as_object(constructor), JS_KEY(rt, symbol_hasInstance));
    if (JS_LIKELY(js_has_role(method, JS_ROLE_HAS_INSTANCE)))
        return js_ordinary_has_instance(rt, constructor, value);
    method = js_get_method(rt, constructor, JS_KEY(rt, symbol_hasInstance));
    if (method != JS_UNDEFINED && !js_has_role(method, JS_ROLE_HAS_INSTANCE))
        return js_to_boolean(js_call(rt, method, constructor, 1, &value));
    if (method == JS_UNDEFINED && !js_is_callable(constructor))
        js_throw_type_error(rt, "Right-hand side of 'instanceof' is not callable");
    return js_ordinary_has_instance(rt, constructor, value);
}
