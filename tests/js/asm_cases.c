#include "asm_cases.h"

#include <math.h>

void asm_case_emit(js_asm *a, const asm_case *c, js_label target)
{
    switch (c->call) {
    case ASM_MOVE:
        js_asm_move(a, c->width, c->to, c->left);
        break;
    case ASM_CONSTANT:
        js_asm_constant(a, c->to, (uint64_t)c->right.immediate);
        break;
    case ASM_LOAD:
        js_asm_load(a, c->access, c->to, c->address);
        break;
    case ASM_STORE:
        js_asm_store(a, c->access, c->address, c->right);
        break;
    case ASM_ADDRESS:
        js_asm_address(a, c->to, c->address);
        break;
    case ASM_INTEGER:
        js_asm_integer(a, c->op, c->width, c->to, c->left, c->right);
        break;
    case ASM_CHECKED:
        js_asm_checked(a, c->op, c->to, c->left, c->right, target);
        break;
    case ASM_FLOAT:
        js_asm_float(a, c->op, c->to, c->left, c->right.reg);
        break;
    case ASM_UNARY:
        js_asm_unary(a, c->op, c->to, c->left);
        break;
    case ASM_TO_INT64:
        js_asm_double_to_int64(a, c->to, c->left, target);
        break;
    case ASM_SET:
        js_asm_set(a, c->op, c->width, c->to, c->left, c->right);
        break;
    case ASM_BRANCH:
        js_asm_branch(a, c->op, c->width, c->left, c->right, target);
        break;
    case ASM_BRANCH_ON:
        js_asm_branch_on(a, c->op, c->access, c->address, c->right, target);
        break;
    }
}

/* ---- Values ---- */

/* A run of ones, rotated and repeated, as AArch64's logical instructions hold. */
static uint64_t repeating_pattern(rng *random)
{
    size_t size = (size_t)2 << rng_below(random, 6), turn = rng_between(random, 1, 63);
    uint64_t bits = ((uint64_t)1 << rng_between(random, 1, size - 1)) - 1;
    for (; size < 64; size *= 2)
        bits |= bits << size;
    return bits << turn | bits >> (64 - turn);
}

static uint64_t edge_magnitude(rng *random)
{
    static const uint8_t limits[] = {7, 8, 12, 15, 16, 24, 31, 32, 63};
    switch (rng_below(random, 8)) {
    case 0:
        return rng_below(random, 11);
    case 1:
        return rng_below(random, 2);
    case 2:
        return ((uint64_t)1 << limits[rng_below(random, sizeof limits)]) + rng_below(random, 3) - 1;
    case 3:
        return ((uint64_t)1 << rng_below(random, 64)) + rng_below(random, 3) - 1;
    case 4:
        return repeating_pattern(random);
    case 5:
        return rng_size(random, 1, UINT16_MAX) << 4 * rng_below(random, 15);
    default:
        return rng_next(random) >> rng_below(random, 64);
    }
}

uint64_t asm_edge_integer(rng *random)
{
    uint64_t bits = edge_magnitude(random);
    if (rng_one_in(random, 3))
        bits = 0 - bits;
    return rng_one_in(random, 8) ? bits ^ rng_next(random) << 32 : bits;
}

uint64_t asm_edge_double(rng *random)
{
    static const double edges[] = {0,         0.5,  1,   0x1p31,  0x1p63, 0x1p63 - 1024,
                                   0x1p-1074, 1e39, NAN, INFINITY};
    double value = edges[rng_below(random, JS_COUNT_OF(edges))];
    if (rng_one_in(random, 2))
        value = ldexp((double)edge_magnitude(random), -(int)rng_below(random, 8));
    if (rng_one_in(random, 2))
        value = -value;
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* ---- Cases ---- */

enum { POOL = 5, GENERAL = 0, FLOAT = 1, IMMEDIATE = 2 };

typedef struct visitor {
    rng *random;
    void (*visit)(void *context, const asm_case *c);
    void *context;
} visitor;

static js_reg random_register(rng *random, unsigned kind)
{
    for (;;) {
        js_reg reg = (js_reg)(kind * JS_FIRST_FLOAT + rng_below(random, JS_FIRST_FLOAT));
        if (js_this_machine.usable & JS_REG_BIT(reg))
            return reg;
    }
}

static int64_t random_immediate(rng *random, const asm_case *c)
{
    if (c->call == ASM_CONSTANT && c->to >= JS_FIRST_FLOAT)
        return (int64_t)asm_edge_double(random);
    int64_t value = (int64_t)asm_edge_integer(random);
    if (c->call == ASM_BRANCH_ON && c->access < JS_ACCESS_32)
        return value & (c->access == JS_ACCESS_UINT8 ? UINT8_MAX : UINT16_MAX);
    bool divides = c->call == ASM_INTEGER && c->op >= JS_INTEGER_DIVIDE;
    return divides && (uint32_t)value + 1 <= 1 ? 7 : value;
}

/* `to`, `left` and `right` are the kinds of those operands. An address takes the places of the
 * first two, and is often without an index, or based on the stack pointer. */
static void visit_shapes(const visitor *v, asm_case c, unsigned to, unsigned left, unsigned right)
{
    js_reg pools[2][POOL];
    for (unsigned kind = GENERAL; kind <= FLOAT; kind++)
        for (unsigned i = 0; i < POOL; i++)
            pools[kind][i] =
                i < 3 ? (js_reg)(kind * JS_FIRST_FLOAT + i) : random_register(v->random, kind);

    for (unsigned n = 0; n < POOL * POOL * POOL; n++) {
        unsigned first = n % POOL, second = n / POOL % POOL, third = n / (POOL * POOL);
        bool loads = c.call == ASM_LOAD || c.call == ASM_ADDRESS;
        c.to = pools[to][loads ? third : first];
        c.left = pools[left][second];
        c.right = right == IMMEDIATE ? js_immediate(random_immediate(v->random, &c))
                                     : js_in(pools[right][third]);
        c.address =
            js_at_index(pools[GENERAL][first], pools[GENERAL][second],
                        (unsigned)rng_below(v->random, 4), (int32_t)asm_edge_integer(v->random));
        v->visit(v->context, &c);

        if (right == IMMEDIATE)
            c.right.immediate = random_immediate(v->random, &c);
        else if (!loads && c.call != ASM_STORE && c.call != ASM_BRANCH_ON)
            continue;
        if (rng_one_in(v->random, 3))
            c.address.base = js_this_machine.stack;
        if (!rng_one_in(v->random, 3))
            c.address = js_at(c.address.base, (int32_t)asm_edge_integer(v->random));
        v->visit(v->context, &c);
    }
}

static void visit_integers(const visitor *v, asm_case c)
{
    visit_shapes(v, c, GENERAL, GENERAL, GENERAL);
    visit_shapes(v, c, GENERAL, GENERAL, IMMEDIATE);
}

static void visit_moves(const visitor *v)
{
    visit_shapes(v, (asm_case){.call = ASM_MOVE, .width = JS_WIDTH_32}, GENERAL, GENERAL, GENERAL);
    visit_shapes(v, (asm_case){.call = ASM_ADDRESS}, GENERAL, GENERAL, GENERAL);
    for (unsigned to = GENERAL; to <= FLOAT; to++) {
        for (unsigned from = GENERAL; from <= FLOAT; from++) {
            visit_shapes(v, (asm_case){.call = ASM_MOVE, .width = JS_WIDTH_64}, to, from, GENERAL);
            visit_shapes(v, (asm_case){.call = ASM_CONSTANT}, to, GENERAL, IMMEDIATE);
        }
    }
    for (js_access access = JS_ACCESS_INT8; access <= JS_ACCESS_FLOAT32; access++) {
        asm_case load = {.call = ASM_LOAD, .access = access};
        asm_case store = {.call = ASM_STORE, .access = access};
        if (access <= JS_ACCESS_64) {
            visit_shapes(v, load, GENERAL, GENERAL, GENERAL);
            visit_integers(v, store);
        }
        if (access >= JS_ACCESS_64) {
            visit_shapes(v, load, FLOAT, GENERAL, GENERAL);
            visit_shapes(v, store, GENERAL, GENERAL, FLOAT);
        }
    }
}

static void visit_arithmetic(const visitor *v)
{
    for (unsigned op = JS_INTEGER_ADD; op <= JS_INTEGER_REMAINDER; op++) {
        visit_integers(v, (asm_case){.call = ASM_INTEGER, .op = op, .width = JS_WIDTH_32});
        if (op < JS_INTEGER_DIVIDE)
            visit_integers(v, (asm_case){.call = ASM_INTEGER, .op = op, .width = JS_WIDTH_64});
        if (op <= JS_INTEGER_MULTIPLY)
            visit_integers(v, (asm_case){.call = ASM_CHECKED, .op = op, .width = JS_WIDTH_32});
    }
    for (unsigned op = JS_FLOAT_ADD; op <= JS_FLOAT_DIVIDE; op++)
        visit_shapes(v, (asm_case){.call = ASM_FLOAT, .op = op}, FLOAT, FLOAT, FLOAT);
    for (unsigned op = JS_UNARY_NEGATE; op <= JS_UNARY_LEADING_ZEROS; op++) {
        bool takes_float = op <= JS_UNARY_ROUND_TO_FLOAT32 || op == JS_UNARY_DOUBLE_TO_INT32;
        visit_shapes(v, (asm_case){.call = ASM_UNARY, .op = op},
                     op <= JS_UNARY_INT64_TO_DOUBLE ? FLOAT : GENERAL,
                     takes_float ? FLOAT : GENERAL, GENERAL);
    }
    visit_shapes(v, (asm_case){.call = ASM_TO_INT64}, GENERAL, FLOAT, GENERAL);
}

static void visit_condition(const visitor *v, js_condition op)
{
    if (op < JS_IF_BELOW || op > JS_IF_NO_BIT)
        visit_shapes(v, (asm_case){.call = ASM_BRANCH, .op = op}, GENERAL, FLOAT, FLOAT);
    if (op > JS_IF_NO_BIT)
        return;
    for (js_width width = JS_WIDTH_32; width <= JS_WIDTH_64; width++) {
        asm_case on_memory = {.call = ASM_BRANCH_ON, .op = op, .width = width};
        on_memory.access = width == JS_WIDTH_64 ? JS_ACCESS_64 : JS_ACCESS_32;
        visit_integers(v, on_memory);
        visit_integers(v, (asm_case){.call = ASM_SET, .op = op, .width = width});
        visit_integers(v, (asm_case){.call = ASM_BRANCH, .op = op, .width = width});
    }
    if (op < JS_IF_LESS || op >= JS_IF_BELOW) {
        visit_integers(v, (asm_case){.call = ASM_BRANCH_ON, .op = op, .access = JS_ACCESS_UINT8});
        visit_integers(v, (asm_case){.call = ASM_BRANCH_ON, .op = op, .access = JS_ACCESS_UINT16});
    }
}

void asm_cases_visit(rng *random, void (*visit)(void *context, const asm_case *c), void *context)
{
    const visitor v = {random, visit, context};
    visit_moves(&v);
    visit_arithmetic(&v);
    for (js_condition condition = JS_IF_EQUAL; condition <= JS_IF_NOT_AT_LEAST; condition++)
        visit_condition(&v, condition);
}
