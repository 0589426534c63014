#include "asm_model.h"

#include <math.h>

static double double_of(uint64_t bits)
{
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* One NaN is as good as another. */
static uint64_t bits_of(double value, uint64_t actual)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return isnan(value) && isnan(double_of(actual)) ? actual : bits;
}

static uint64_t cut(js_width width, uint64_t bits)
{
    return width == JS_WIDTH_64 ? bits : (uint32_t)bits;
}

static int64_t signed_of(js_width width, uint64_t bits)
{
    return width == JS_WIDTH_64 ? (int64_t)bits : (int32_t)bits;
}

/* Of 32-bit operands, the result is exact. */
static uint64_t integer(js_integer_op op, js_width width, uint64_t left_bits, uint64_t right_bits)
{
    int64_t left = signed_of(width, left_bits), right = signed_of(width, right_bits);
    uint64_t x = (uint64_t)left, y = (uint64_t)right,
             distance = y % (width == JS_WIDTH_64 ? 64 : 32);
    if (op >= JS_INTEGER_DIVIDE)
        return (uint64_t)(op == JS_INTEGER_DIVIDE ? left / right : left % right);
    const uint64_t results[] = {x + y,
                                x - y,
                                x * y,
                                x & y,
                                x | y,
                                x ^ y,
                                x << distance,
                                (uint64_t)(left >> distance),
                                cut(width, x) >> distance};
    return results[op];
}

static uint64_t unary(js_unary_op op, uint64_t bits, uint64_t actual)
{
    double x = double_of(bits);
    if (op == JS_UNARY_DOUBLE_TO_INT32)
        return x > -0x1p31 - 1 && x < 0x1p31 ? (uint32_t)(int32_t)x : (uint32_t)actual;
    if (op == JS_UNARY_SIGN_EXTEND)
        return (uint64_t)signed_of(JS_WIDTH_32, bits);
    if (op == JS_UNARY_LEADING_ZEROS)
        return (uint32_t)bits ? (uint64_t)__builtin_clz((uint32_t)bits) : 32;
    const double results[] = {-x,       fabs(x),       sqrt(x),
                              floor(x), ceil(x),       trunc(x),
                              (float)x, (int32_t)bits, (double)(int64_t)bits};
    return bits_of(results[op], actual);
}

static bool holds(const asm_case *c, uint64_t left, uint64_t right)
{
    bool is_negated = c->op % 2;
    if (c->left >= JS_FIRST_FLOAT) {
        double x = double_of(left), y = double_of(right);
        const bool answers[] = {[JS_IF_EQUAL] = x == y,
                                [JS_IF_LESS] = x<y, [JS_IF_GREATER] = x> y,
                                [JS_IF_AT_MOST] = x <= y,
                                [JS_IF_AT_LEAST] = x >= y};
        return answers[c->op - is_negated] != is_negated;
    }
    int64_t i = signed_of(c->width, left), j = signed_of(c->width, right);
    uint64_t x = cut(c->width, left), y = cut(c->width, right);
    const bool answers[] = {[JS_IF_EQUAL] = x == y,
                            [JS_IF_LESS] = i<j, [JS_IF_GREATER] = i> j,
                            [JS_IF_BELOW] = x<y, [JS_IF_ABOVE] = x> y,
                            [JS_IF_ANY_BIT] = x & y};
    return answers[c->op - is_negated] != is_negated;
}

static const uint8_t access_bytes[] = {1, 1, 2, 2, 4, 8, 4};

static uint64_t load(js_access access, const uint8_t *from, uint64_t actual)
{
    uint64_t bits = 0;
    float single;
    memcpy(&bits, from, access_bytes[access]);
    memcpy(&single, from, sizeof single);
    if (access == JS_ACCESS_FLOAT32)
        return bits_of(single, actual);
    uint64_t sign = access == JS_ACCESS_INT8 ? 0x80 : access == JS_ACCESS_INT16 ? 0x8000 : 0;
    return bits & sign ? (uint32_t)(bits - 2 * sign) : bits;
}

static void store(js_access access, uint8_t *to, uint64_t bits)
{
    float single = (float)double_of(bits);
    memcpy(to, access == JS_ACCESS_FLOAT32 ? (void *)&single : &bits, access_bytes[access]);
}

uint64_t asm_address_in(const asm_state *state, js_address address)
{
    uint64_t index = address.index == JS_NO_REG ? 0 : state->regs[address.index];
    return state->regs[address.base] + (index << address.shift) + (uint64_t)address.offset;
}

void asm_model_run(const asm_case *c, asm_state *state, uint64_t memory_address,
                   const asm_state *actual)
{
    uint64_t *to = &state->regs[c->to], left = state->regs[c->left], found = actual->regs[c->to];
    uint64_t right =
        c->right.reg == JS_NO_REG ? (uint64_t)c->right.immediate : state->regs[c->right.reg];
    uint64_t address = asm_address_in(state, c->address), place = address - memory_address;
    double x = double_of(left), y = double_of(right);
    switch (c->call) {
    case ASM_MOVE:
        *to = cut(c->width, left);
        break;
    case ASM_CONSTANT:
        *to = right;
        break;
    case ASM_LOAD:
        *to = load(c->access, &state->memory[place], found);
        break;
    case ASM_STORE:
        store(c->access, &state->memory[place], right);
        break;
    case ASM_ADDRESS:
        *to = address;
        break;
    case ASM_INTEGER:
    case ASM_CHECKED: {
        uint64_t exact = integer(c->op, c->width, left, right);
        state->has_jumped = c->call == ASM_CHECKED && (int64_t)exact != (int32_t)exact;
        *to = cut(c->width, exact);
        break;
    }
    case ASM_FLOAT:
        *to = bits_of((const double[]){x + y, x - y, x * y, x / y}[c->op], found);
        break;
    case ASM_UNARY:
        *to = unary(c->op, left, found);
        break;
    case ASM_TO_INT64:
        state->has_jumped = isnan(x) ? actual->has_jumped : fabs(x) >= 0x1p63;
        *to = state->has_jumped ? found : isnan(x) ? 0 : (uint64_t)(int64_t)x;
        break;
    case ASM_SET:
        *to = holds(c, left, right);
        break;
    case ASM_BRANCH:
        state->has_jumped = holds(c, left, right);
        break;
    case ASM_BRANCH_ON:
        state->has_jumped = holds(c, load(c->access, &state->memory[place], 0), right);
        break;
    }
}
