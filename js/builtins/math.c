/* Math. A result that is usually whole is given as an int where it can be. */
#include "builtins/library.h"

#include "platform/clock.h"

JS_INLINE double number_argument(js_runtime *rt, const js_frame *call, uint32_t index)
{
    return js_to_number(rt, js_argument(call, index));
}

/* ---- Rounding ---- */

/* Ties go up. Adding a half first would round twice. */
static double round_half_up(double number)
{
    double below = floor(number);
    return copysign(below + (number - below >= 0.5), number);
}

JS_INLINE js_value round_with(js_runtime *rt, const js_frame *call, double rounding(double))
{
    js_value value = js_argument(call, 0);
    return js_is_int(value) ? value : js_number(rounding(js_to_number(rt, value)));
}

static js_value math_floor(js_runtime *rt, js_frame *call)
{
    js_value value = js_argument(call, 0);
    if (js_is_int(value))
        return value;
    double number = js_to_number(rt, value);
    return number > 0 && number < INT32_MAX ? js_int((int32_t)number) : js_number(floor(number));
}

static js_value math_ceil(js_runtime *rt, js_frame *call)
{
    return round_with(rt, call, ceil);
}

static js_value math_round(js_runtime *rt, js_frame *call)
{
    return round_with(rt, call, round_half_up);
}

static js_value math_trunc(js_runtime *rt, js_frame *call)
{
    return round_with(rt, call, trunc);
}

static js_value math_fround(js_runtime *rt, js_frame *call)
{
    return js_foreign_double((float)number_argument(rt, call, 0));
}

/* ---- Signs and bits ---- */

static js_value math_abs(js_runtime *rt, js_frame *call)
{
    js_value value = js_argument(call, 0);
    if (js_is_int(value))
        return js_integer(__builtin_llabs(js_as_int(value)));
    return js_number(fabs(js_to_number(rt, value)));
}

static js_value math_sign(js_runtime *rt, js_frame *call)
{
    double number = number_argument(rt, call, 0);
    return js_number(number > 0 ? 1 : number < 0 ? -1 : number);
}

static js_value math_clz32(js_runtime *rt, js_frame *call)
{
    uint32_t bits = (uint32_t)js_to_int32(rt, js_argument(call, 0));
    return js_int(bits ? __builtin_clz(bits) : 32);
}

static js_value math_imul(js_runtime *rt, js_frame *call)
{
    uint32_t a = (uint32_t)js_to_int32(rt, js_argument(call, 0));
    uint32_t b = (uint32_t)js_to_int32(rt, js_argument(call, 1));
    return js_int((int32_t)(a * b));
}

/* ---- Any number of arguments ---- */

/* The least is the negated greatest of the negated arguments, for which `sign` is -1. */
static JS_NOINLINE js_value extreme(js_runtime *rt, const js_frame *call, double sign)
{
    double greatest = -INFINITY;
    for (uint32_t i = 0; i < call->argument_count; i++) {
        double number = sign * number_argument(rt, call, i);
        if (number > greatest || isnan(number) || (number == greatest && !signbit(number)))
            greatest = number;
    }
    return js_number(sign * greatest);
}

JS_INLINE bool has_two_ints(const js_frame *call)
{
    return call->argument_count == 2 && js_is_int(js_argument(call, 0) & js_argument(call, 1));
}

static js_value math_max(js_runtime *rt, js_frame *call)
{
    if (!has_two_ints(call))
        return extreme(rt, call, 1);
    return js_int(JS_MAX(js_as_int(js_argument(call, 0)), js_as_int(js_argument(call, 1))));
}

static js_value math_min(js_runtime *rt, js_frame *call)
{
    if (!has_two_ints(call))
        return extreme(rt, call, -1);
    return js_int(JS_MIN(js_as_int(js_argument(call, 0)), js_as_int(js_argument(call, 1))));
}

/* No square of a double overflows or underflows as a long double. */
static js_value math_hypot(js_runtime *rt, js_frame *call)
{
    long double sum = 0;
    bool has_infinity = false;
    for (uint32_t i = 0; i < call->argument_count; i++) {
        long double number = number_argument(rt, call, i);
        has_infinity |= isinf(number) != 0;
        sum += number * number;
    }
    return js_number(has_infinity ? INFINITY : (double)sqrtl(sum));
}

/* ---- The C library's ---- */

/* glibc's cbrt can miss the root of a perfect cube. */
static double cube_root(double number)
{
    return (double)cbrtl(number);
}

/* clang-format off */
#define UNARY_FUNCTIONS(X)                                                                         \
    X(acos, acos) X(acosh, acosh) X(asin, asin) X(asinh, asinh) X(atan, atan) X(atanh, atanh)      \
    X(cbrt, cube_root) X(cos, cos) X(cosh, cosh) X(exp, exp) X(expm1, expm1) X(log, log)           \
    X(log10, log10) X(log1p, log1p) X(log2, log2) X(sin, sin) X(sinh, sinh) X(tan, tan)            \
    X(tanh, tanh)
/* clang-format on */

#define UNARY_VARIANT(name, function) VARIANT_##name,
enum { UNARY_FUNCTIONS(UNARY_VARIANT) };

#define UNARY_FUNCTION(name, function) function,
double (*const js_math_functions[])(double) = {UNARY_FUNCTIONS(UNARY_FUNCTION)};

static js_value math_function(js_runtime *rt, js_frame *call)
{
    return js_number(js_math_functions[js_callee(call)->variant](number_argument(rt, call, 0)));
}

static js_value math_sqrt(js_runtime *rt, js_frame *call)
{
    return js_number(sqrt(number_argument(rt, call, 0)));
}

static js_value math_atan2(js_runtime *rt, js_frame *call)
{
    double y = number_argument(rt, call, 0);
    return js_foreign_double(atan2(y, number_argument(rt, call, 1)));
}

static js_value math_pow(js_runtime *rt, js_frame *call)
{
    double base = number_argument(rt, call, 0);
    return js_number(js_power(base, number_argument(rt, call, 1)));
}

/* ---- Chance ---- */

static uint64_t rotate_left(uint64_t bits, unsigned distance)
{
    return bits << distance | bits >> (64 - distance);
}

/* Blackman and Vigna's xoroshiro128+, whose weak low bits are dropped. */
static js_value math_random(js_runtime *rt, js_frame *call)
{
    (void)call;
    uint64_t *state = rt->random_state;
    while (JS_UNLIKELY(!(state[0] | state[1]))) {
        state[0] = js_random_seed();
        state[1] = js_random_seed();
    }
    uint64_t sum = state[0] + state[1], mixed = state[0] ^ state[1];
    state[0] = rotate_left(state[0], 24) ^ mixed ^ mixed << 16;
    state[1] = rotate_left(mixed, 37);
    return js_double((double)(sum >> 11) * 0x1p-53);
}

#define UNARY_MEMBER(name, function) \
    JS_METHOD(#name, math_function, 1, .role = JS_ROLE_MATH_FUNCTION, .variant = VARIANT_##name),

static const js_member members[] = {
    JS_METHOD("abs", math_abs, 1, .role = JS_ROLE_MATH_ABS),
    JS_METHOD("atan2", math_atan2, 2),
    JS_METHOD("ceil", math_ceil, 1, .role = JS_ROLE_MATH_CEIL),
    JS_METHOD("clz32", math_clz32, 1, .role = JS_ROLE_MATH_CLZ32),
    JS_METHOD("floor", math_floor, 1, .role = JS_ROLE_MATH_FLOOR),
    JS_METHOD("fround", math_fround, 1, .role = JS_ROLE_MATH_FROUND),
    JS_METHOD("hypot", math_hypot, 2),
    JS_METHOD("imul", math_imul, 2, .role = JS_ROLE_MATH_IMUL),
    JS_METHOD("max", math_max, 2, .role = JS_ROLE_MATH_MAX),
    JS_METHOD("min", math_min, 2, .role = JS_ROLE_MATH_MIN),
    JS_METHOD("pow", math_pow, 2, .role = JS_ROLE_MATH_POW),
    JS_METHOD("random", math_random, 0),
    JS_METHOD("round", math_round, 1, .role = JS_ROLE_MATH_ROUND),
    JS_METHOD("sign", math_sign, 1),
    JS_METHOD("sqrt", math_sqrt, 1, .role = JS_ROLE_MATH_SQRT),
    JS_METHOD("trunc", math_trunc, 1, .role = JS_ROLE_MATH_TRUNC),
    UNARY_FUNCTIONS(UNARY_MEMBER) /* each with its comma */
    JS_CONSTANT("E", M_E),
    JS_CONSTANT("LN10", M_LN10),
    JS_CONSTANT("LN2", M_LN2),
    JS_CONSTANT("LOG10E", M_LOG10E),
    JS_CONSTANT("LOG2E", M_LOG2E),
    JS_CONSTANT("PI", M_PI),
    JS_CONSTANT("SQRT1_2", M_SQRT1_2),
    JS_CONSTANT("SQRT2", M_SQRT2),
    JS_TAG("Math"),
    {0},
};

const js_builtin_spec js_math_builtin = {.name = "Math", .is_global = true, .members = members};
