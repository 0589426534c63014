/* Tests, as jumps. */
#include <tenure/gc/jit.h>

#include "jit/backend/emitter.h"

/* One of the two labels is bound where the test ends. */
typedef struct verdicts {
    js_label of[2]; /* false, true */
    bool falls_to;
} verdicts;

/* The test's last jump: it gives `verdict` if the condition holds, and otherwise the opposite. */
static js_condition last_condition(const verdicts *v, js_condition condition, bool verdict)
{
    return verdict == v->falls_to ? js_opposite(condition) : condition;
}

static js_label last_label(const verdicts *v)
{
    return v->of[!v->falls_to];
}

static void branch(jit_emitter *e, js_condition condition, js_reg left, js_operand right,
                   js_label target)
{
    js_asm_branch(e->a, condition, JS_WIDTH_64, left, right, target);
}

static void branch_on_flags(jit_emitter *e, js_condition condition, js_reg cell, uint32_t flags,
                            js_label target)
{
    js_asm_branch_on(e->a, condition, JS_ACCESS_32, js_at(cell, 0), js_immediate(flags), target);
}

/* ---- Types ---- */

typedef enum check {
    IMMEDIATE,
    NULLISH,
    IS_NULL,
    UNDEFINED,
    NUMBER,
    INT,
    BOOLEAN,
    PRIMITIVE,
    STRING,
    CALLABLE,
    CHECK_COUNT
} check;

/* The last three are only for cells. */
static const uint16_t found_by[CHECK_COUNT] = {JIT_IS_ANYTHING & ~JIT_IS_CELL,
                                               JIT_IS_NULLISH,
                                               JIT_IS_NULL,
                                               JIT_IS_UNDEFINED,
                                               JIT_IS_NUMBER,
                                               JIT_IS_INT,
                                               JIT_IS_BOOLEAN,
                                               JIT_IS_PRIMITIVE_CELL,
                                               JIT_IS_STRING,
                                               JIT_IS_FUNCTION};

static void emit_check(jit_emitter *e, check which, js_reg value, bool is_inverted, js_label target)
{
    js_reg temporary = e->temporary;
    js_condition any = JS_IF_ANY_BIT ^ is_inverted, equal = JS_IF_EQUAL ^ is_inverted;
    js_condition not_below = JS_IF_NOT_BELOW ^ is_inverted;
    switch (which) {
    case IMMEDIATE:
        js_asm_address(e->a, temporary, js_at(e->int_tag, JS_IMMEDIATE_MASK - JS_INT_TAG));
        branch(e, any, value, js_in(temporary), target);
        break;
    case NULLISH:
    case BOOLEAN:
        js_asm_integer(
            e->a, JS_INTEGER_OR, JS_WIDTH_64, temporary, value,
            js_immediate(which == NULLISH ? JS_NULL ^ JS_UNDEFINED : JS_FALSE ^ JS_TRUE));
        branch(e, equal, temporary, js_immediate(which == NULLISH ? JS_UNDEFINED : JS_TRUE),
               target);
        break;
    case IS_NULL:
    case UNDEFINED:
        branch(e, equal, value, js_immediate(which == IS_NULL ? JS_NULL : JS_UNDEFINED), target);
        break;
    case NUMBER:
    case INT:
        branch(e, which == NUMBER ? any : not_below, value, js_in(e->int_tag), target);
        break;
    case PRIMITIVE:
    case STRING:
        branch_on_flags(e, any, value, which == STRING ? JS_CELL_STRING : JS_CELL_PRIMITIVE,
                        target);
        break;
    default:
        js_asm_branch_on(e->a, not_below, JS_ACCESS_UINT16,
                         js_at(value, tn_gc_fast_paths()->id_offset),
                         js_immediate(JS_FIRST_CALLABLE_CLASS), target);
    }
}

void jit_branch_unless_cell(jit_emitter *e, js_reg value, js_label target)
{
    emit_check(e, IMMEDIATE, value, false, target);
}

static bool is_one_sided(unsigned types, unsigned wanted)
{
    return !(types & wanted) || !(types & ~wanted);
}

/* One whose answer is sure for all that it finds; if possible, one that leaves no doubt. */
static check next_check(unsigned left, unsigned wanted)
{
    check best = CHECK_COUNT;
    for (check which = 0; which < (left & ~(unsigned)JIT_IS_CELL ? PRIMITIVE : CHECK_COUNT);
         which++) {
        unsigned found = left & found_by[which];
        if (!found || !is_one_sided(found, wanted))
            continue;
        if (is_one_sided(left & ~found, wanted))
            return which;
        best = JS_MIN(best, which);
    }
    return best;
}

/* Only a guard that has been hoisted can meet the hole. */
static void test_type(jit_emitter *e, const jit_node *node, const verdicts *v)
{
    js_reg value = jit_input(e, node, 0);
    unsigned wanted = (unsigned)node->bits, left = node->known & ~(unsigned)JIT_IS_HOLE;
    if (node->is_hoisted && node->known & JIT_IS_HOLE)
        branch(e, JS_IF_EQUAL, value, js_immediate(JS_HOLE), last_label(v));
    if (is_one_sided(left, wanted) && ((left & wanted) != 0) != v->falls_to)
        js_asm_jump(e->a, last_label(v));
    while (!is_one_sided(left, wanted)) {
        check which = next_check(left, wanted);
        bool verdict = left & found_by[which] & wanted;
        left &= ~(unsigned)found_by[which];
        if (is_one_sided(left, wanted))
            emit_check(e, which, value, verdict == v->falls_to, last_label(v));
        else
            emit_check(e, which, value, false, v->of[verdict]);
    }
}

/* ---- Truth and sameness. A detour's `back` is for true, and its `other` for false. ---- */

static void ask(jit_emitter *e, const jit_detour *detour, uintptr_t function)
{
    jit_call_with_inputs(e, detour->node, detour->node->input_count, function);
    js_asm_branch(e->a, JS_IF_EQUAL, JS_WIDTH_32, e->temporary, js_immediate(0), detour->other);
    js_asm_jump(e->a, detour->back);
}

static void write_truthy(jit_emitter *e, const jit_detour *detour)
{
    js_reg value = jit_input(e, detour->node, 0);
    js_label slow = js_asm_label(e->a);
    emit_check(e, STRING, value, true, slow);
    js_asm_branch_on(e->a, JS_IF_EQUAL, JS_ACCESS_32, js_at(value, offsetof(js_string, length)),
                     js_immediate(0), detour->other);
    js_asm_jump(e->a, detour->back);
    js_asm_bind(e->a, slow);
    ask(e, detour, (uintptr_t)jit_is_truthy);
}

/* Without its sign, a double that is neither 0 nor a NaN is from 1 up to infinity's bits. */
static void write_truthy_double(jit_emitter *e, const jit_detour *detour)
{
    const uint64_t infinity = (uint64_t)0x7ff << 53;
    js_reg bits = e->temporary;
    js_asm_integer(e->a, JS_INTEGER_ADD, JS_WIDTH_64, bits, jit_input(e, detour->node, 0),
                   js_in(e->int_tag));
    js_asm_address(e->a, bits, js_at_index(bits, bits, 0, -1));
    branch(e, JS_IF_BELOW, bits, js_immediate((int64_t)infinity), detour->back);
    js_asm_jump(e->a, detour->other);
}

static void test_truthy(jit_emitter *e, const jit_node *node, const verdicts *v)
{
    js_reg value = jit_input(e, node, 0);
    unsigned known = node->known;
    if (known & JIT_IS_BOOLEAN)
        branch(e, JS_IF_EQUAL, value, js_immediate(JS_TRUE), v->of[true]);
    if (known & (JIT_IS_BOOLEAN | JIT_IS_NULLISH))
        branch(e, JS_IF_NOT_ABOVE, value, js_immediate(JS_UNDEFINED), v->of[false]);
    if (known & JIT_IS_INT) {
        branch(e, JS_IF_ABOVE, value, js_in(e->int_tag), v->of[true]);
        branch(e, JS_IF_EQUAL, value, js_in(e->int_tag), v->of[false]);
    }
    if (known & JIT_IS_DOUBLE)
        emit_check(e, NUMBER, value, false,
                   jit_put_off(e, node, write_truthy_double, v->of[true], v->of[false]));
    if (known & JIT_IS_PRIMITIVE_CELL)
        emit_check(e, PRIMITIVE, value, false,
                   jit_put_off(e, node, write_truthy, v->of[true], v->of[false]));
    if (!v->falls_to)
        js_asm_jump(e->a, v->of[true]);
}

static void write_same_numbers(jit_emitter *e, const jit_detour *detour)
{
    js_reg a = jit_input(e, detour->node, 0), b = jit_input(e, detour->node, 1);
    js_label slow = js_asm_label(e->a);
    emit_check(e, NUMBER, a, true, detour->other);
    emit_check(e, NUMBER, b, true, detour->other);
    js_asm_integer(e->a, JS_INTEGER_AND, JS_WIDTH_64, e->temporary, a, js_in(b));
    emit_check(e, INT, e->temporary, true, slow);
    branch(e, JS_IF_EQUAL, a, js_in(b), detour->back);
    js_asm_jump(e->a, detour->other);
    js_asm_bind(e->a, slow);
    ask(e, detour, (uintptr_t)jit_are_same);
}

static void write_same_cells(jit_emitter *e, const jit_detour *detour)
{
    js_reg a = jit_input(e, detour->node, 0), b = jit_input(e, detour->node, 1);
    js_label slow = js_asm_label(e->a);
    emit_check(e, STRING, a, true, slow);
    emit_check(e, STRING, b, true, detour->other);
    js_asm_load(e->a, JS_ACCESS_32, e->temporary, js_at(a, offsetof(js_string, length)));
    js_asm_branch_on(e->a, JS_IF_NOT_EQUAL, JS_ACCESS_32, js_at(b, offsetof(js_string, length)),
                     js_in(e->temporary), detour->other);
    js_asm_bind(e->a, slow);
    ask(e, detour, (uintptr_t)jit_are_same);
}

/* Atoms and symbols are the same only if they are one cell. */
static void test_same(jit_emitter *e, const jit_node *node, const verdicts *v)
{
    const js_reg regs[] = {jit_input(e, node, 0), jit_input(e, node, 1)};
    const unsigned types[] = {node->known, node->inputs[1]->type};
    if (types[0] & JIT_IS_NUMBER && types[1] & JIT_IS_NUMBER)
        emit_check(e, NUMBER, regs[0], false,
                   jit_put_off(e, node, write_same_numbers, v->of[true], v->of[false]));
    if (!(types[0] & JIT_IS_PRIMITIVE_CELL) || !(types[1] & JIT_IS_PRIMITIVE_CELL)) {
        branch(e, last_condition(v, JS_IF_EQUAL, true), regs[0], js_in(regs[1]), last_label(v));
        return;
    }

    branch(e, JS_IF_EQUAL, regs[0], js_in(regs[1]), v->of[true]);
    for (int i = 0; i < 2; i++) {
        if (types[i] & ~(unsigned)(JIT_IS_CELL | JIT_IS_HOLE))
            emit_check(e, IMMEDIATE, regs[i], false, v->of[false]);
        if (types[i] & JIT_IS_OBJECT)
            emit_check(e, PRIMITIVE, regs[i], true, v->of[false]);
    }
    js_label slow = jit_put_off(e, node, write_same_cells, v->of[true], v->of[false]);
    for (int i = 0; i < 2; i++)
        branch_on_flags(e, JS_IF_NO_BIT, regs[i], JS_CELL_KEY | JS_STRING_ATOM, slow);
    if (v->falls_to)
        js_asm_jump(e->a, v->of[false]);
}

/* ---- Any test ---- */

static js_width width_of(const jit_node *node)
{
    return node->compared == JIT_INT ? JS_WIDTH_32 : JS_WIDTH_64;
}

void jit_emit_test(jit_emitter *e, const jit_node *node, bool truth, js_label target)
{
    js_reg left = jit_input(e, node, 0);
    if (node->test == JIT_TEST_COMPARE) {
        js_condition condition = truth ? node->condition : js_opposite(node->condition);
        if (node->is_fused)
            js_asm_branch_on(e->a, condition, node->fused, js_at(left, node->offset),
                             jit_input_operand(e, node, 1), target);
        else
            js_asm_branch(e->a, condition, width_of(node), left, jit_input_operand(e, node, 1),
                          target);
        return;
    }

    verdicts v = {.falls_to = !truth};
    v.of[truth] = target;
    v.of[!truth] = js_asm_label(e->a);
    if (node->test == JIT_TEST_ONE_OF) {
        uint32_t last = node->input_count - 1;
        for (uint32_t i = 1; i < last; i++)
            branch(e, JS_IF_EQUAL, left, jit_input_operand(e, node, i), v.of[true]);
        branch(e, last_condition(&v, JS_IF_EQUAL, true), left, jit_input_operand(e, node, last),
               target);
    } else {
        (node->test == JIT_TEST_TYPE     ? test_type
         : node->test == JIT_TEST_TRUTHY ? test_truthy
                                         : test_same)(e, node, &v);
    }
    js_asm_bind(e->a, v.of[!truth]);
}

void jit_emit_boolean(jit_emitter *e, const jit_node *node)
{
    js_reg to = jit_result(e, node);
    if (node->test == JIT_TEST_COMPARE && node->compared != JIT_DOUBLE && !node->is_fused) {
        js_asm_set(e->a, node->sense ? node->condition : js_opposite(node->condition),
                   width_of(node), to, jit_input(e, node, 0), jit_input_operand(e, node, 1));
        js_asm_integer(e->a, JS_INTEGER_OR, JS_WIDTH_32, to, to, js_immediate(JS_FALSE));
        return;
    }
    js_label passed = js_asm_label(e->a);
    jit_emit_test(e, node, node->sense, passed);
    js_asm_constant(e->a, to, JS_FALSE);
    js_asm_jump(e->a, jit_node_end(e));
    js_asm_bind(e->a, passed);
    js_asm_constant(e->a, to, JS_TRUE);
}
