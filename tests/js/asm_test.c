/* Runs what the assembler makes. Each case starts with every register and some memory set, and must
 * leave all of them as the model does. */
#include <inttypes.h>

#include <tenure/code.h>

#include "asm_model.h"
#include "support/test.h"

enum { BATCH = 500, RUNS = 8, STATE_WORDS = sizeof(asm_state) / 8 };

#define MACHINE js_this_machine

#define EACH_REG(reg, set)                           \
    for (js_reg reg = 0; reg != JS_REG_COUNT; reg++) \
        if ((set)&JS_REG_BIT(reg))

static tn_zone *zone;
static tn_code *space;

static js_asm *start(void)
{
    tn_zone_reset(zone);
    js_asm *a = js_asm_create(zone);
    assert_non_null(a);
    return a;
}

static void *install(js_asm *a)
{
    size_t size;
    const uint8_t *bytes = js_asm_finish(a, &size);
    assert_non_null(bytes);
    void *code = tn_code_alloc(space, size);
    assert_true(code && tn_code_write(space, code, bytes, size) && tn_code_publish(space, code));
    return code;
}

static js_label here(js_asm *a)
{
    js_label label = js_asm_label(a);
    js_asm_bind(a, label);
    return label;
}

/* ---- A batch of cases is one function, of a state and the number of a case. ---- */

typedef struct frame {
    asm_state state;
    uint64_t preserved[JS_REG_COUNT];
    asm_state *result;
} frame;

typedef struct batch {
    rng random;
    asm_case cases[BATCH];
    uint32_t count;
    int32_t frame_offset; /* from the stack pointer */
    size_t jump_count, run_count;
} batch;

static js_address in_frame(const batch *b, size_t offset)
{
    return js_at(MACHINE.stack, b->frame_offset + (ptrdiff_t)offset);
}

static void copy_state(js_asm *a, js_address to, js_address from)
{
    for (int i = 0; i < STATE_WORDS; i++, to.offset += 8, from.offset += 8) {
        js_asm_load(a, JS_ACCESS_64, MACHINE.arguments[2], from);
        js_asm_store(a, JS_ACCESS_64, to, js_in(MACHINE.arguments[2]));
    }
}

static void emit_entry(js_asm *a, const batch *b, const js_label *cases)
{
    js_reg state = MACHINE.arguments[0], number = MACHINE.arguments[1];
    js_asm_enter(a, (uint32_t)b->frame_offset + sizeof(frame));
    EACH_REG (reg, MACHINE.preserved)
        js_asm_store(a, JS_ACCESS_64, in_frame(b, offsetof(frame, preserved[reg])), js_in(reg));
    js_asm_store(a, JS_ACCESS_64, in_frame(b, offsetof(frame, result)), js_in(state));
    copy_state(a, in_frame(b, 0), js_at(state, 0));
    EACH_REG (reg, MACHINE.usable & ~JS_REG_BIT(number))
        js_asm_load(a, JS_ACCESS_64, reg, in_frame(b, offsetof(asm_state, regs[reg])));
    js_asm_jump_table(a, number, cases, b->count + 1);
}

static void emit_exit(js_asm *a, const batch *b)
{
    js_reg state = MACHINE.arguments[0];
    EACH_REG (reg, MACHINE.usable)
        js_asm_store(a, JS_ACCESS_64, in_frame(b, offsetof(asm_state, regs[reg])), js_in(reg));
    js_asm_address(a, state, js_at(MACHINE.stack, 0));
    js_asm_store(a, JS_ACCESS_64, in_frame(b, offsetof(asm_state, regs[MACHINE.stack])),
                 js_in(state));
    js_asm_load(a, JS_ACCESS_64, state, in_frame(b, offsetof(frame, result)));
    copy_state(a, js_at(state, 0), in_frame(b, 0));
    EACH_REG (reg, MACHINE.preserved)
        js_asm_load(a, JS_ACCESS_64, reg, in_frame(b, offsetof(frame, preserved[reg])));
    js_asm_leave(a, (uint32_t)b->frame_offset + sizeof(frame));
    js_asm_return(a);
}

/* A case jumps just behind itself, far behind, or ahead. The one after the last does nothing. */
static void *compile(batch *b)
{
    js_asm *a = start();
    js_label cases[BATCH + 1], exit = js_asm_label(a), ahead = js_asm_label(a);
    js_address flag = in_frame(b, offsetof(asm_state, has_jumped));
    js_reg number = MACHINE.arguments[1];
    for (uint32_t i = 0; i < b->count; i++)
        cases[i] = js_asm_label(a);
    cases[b->count] = exit;
    emit_entry(a, b, cases);

    js_label behind = here(a);
    js_asm_jump(a, ahead);
    for (uint32_t i = 0; i < b->count; i++) {
        const js_label targets[] = {here(a), behind, ahead};
        js_asm_jump(a, ahead);
        js_asm_bind(a, cases[i]);
        js_asm_load(a, JS_ACCESS_64, number, in_frame(b, offsetof(asm_state, regs[number])));
        asm_case_emit(a, &b->cases[i], targets[rng_below(&b->random, 3)]);
        js_asm_align(a);
        js_asm_jump(a, exit);
    }
    js_asm_bind(a, ahead);
    js_asm_store(a, JS_ACCESS_64, flag, js_immediate(1));
    js_asm_bind(a, exit);
    emit_exit(a, b);
    return install(a);
}

/* ---- Inputs ---- */

static bool reaches_memory(const asm_case *c)
{
    return c->call == ASM_LOAD || c->call == ASM_STORE || c->call == ASM_BRANCH_ON;
}

/* Sets a register so that the address falls on `target`, or a few bytes before it. */
static void aim(asm_state *state, js_address address, uint64_t target)
{
    static const uint64_t inverses[] = {0, 0xaaaaaaaaaaaaaaab, 0xcccccccccccccccd,
                                        0x8e38e38e38e38e39};
    uint64_t sum = target - (uint64_t)address.offset;
    if (address.base == address.index)
        state->regs[address.base] = address.shift ? sum * inverses[address.shift] : sum / 2;
    else if (address.base != MACHINE.stack)
        state->regs[address.base] += target - asm_address_in(state, address);
    else if (address.index != JS_NO_REG)
        state->regs[address.index] = (sum - state->regs[MACHINE.stack]) >> address.shift;
}

static void choose_inputs(rng *random, const asm_case *c, asm_state *state, uint64_t memory_address)
{
    const js_reg inputs[] = {c->to, c->left, c->right.reg, c->address.index};
    for (size_t i = 0; i < COUNT_OF(inputs); i++)
        if (inputs[i] != JS_NO_REG)
            state->regs[inputs[i]] =
                inputs[i] < JS_FIRST_FLOAT ? asm_edge_integer(random) : asm_edge_double(random);
    if (reaches_memory(c))
        aim(state, c->address, memory_address + rng_between(random, 8, 24));

    uint64_t immediate = (uint64_t)c->right.immediate;
    uint64_t *right = c->right.reg == JS_NO_REG ? &immediate : &state->regs[c->right.reg];
    uint64_t near =
        *right * (rng_one_in(random, 4) ? rng_below(random, 99) : 1) + rng_below(random, 3) - 1;
    if (reaches_memory(c)) {
        uint64_t value = rng_one_in(random, 2) ? near : asm_edge_integer(random);
        uint64_t place = asm_address_in(state, c->address) - memory_address;
        assert_in_range(place, 0, ASM_MEMORY_BYTES - sizeof value);
        memcpy(&state->memory[place], &value, sizeof value);
    } else if (rng_one_in(random, 3)) {
        state->regs[c->left] = near;
    }
    if (c->call == ASM_INTEGER && c->op >= JS_INTEGER_DIVIDE && (uint32_t)*right + 1 <= 1)
        *right ^= 2;
}

/* ---- Running ---- */

static void report(const asm_case *c, const asm_state *before, const asm_state *expected,
                   const asm_state *actual)
{
    print_error("call %d, op %u, width %d, access %d: to %d, left %d, right %d or %#" PRIx64
                ", at %d + (%d << %d) + %d; jumped %d\n",
                c->call, c->op, c->width, c->access, c->to, c->left, c->right.reg,
                (uint64_t)c->right.immediate, c->address.base, c->address.index, c->address.shift,
                c->address.offset, (int)actual->has_jumped);
    EACH_REG (reg, MACHINE.usable)
        print_error("%2d: %016" PRIx64 " became %016" PRIx64 "%s\n", reg, before->regs[reg],
                    actual->regs[reg], actual->regs[reg] == expected->regs[reg] ? "" : " WRONG");
    fail();
}

static void run_batch(batch *b)
{
    void *code = compile(b);
    void (*run)(asm_state * state, uint64_t number) = code;
    asm_state blank = {0};
    run(&blank, b->count);
    assert_int_equal(blank.regs[MACHINE.stack] % 16, 0);
    uint64_t memory_address = asm_address_in(&blank, in_frame(b, offsetof(asm_state, memory)));
    EACH_REG (reg, MACHINE.usable)
        blank.regs[reg] = rng_next(&b->random);
    for (size_t i = 0; i < ASM_MEMORY_BYTES; i++)
        blank.memory[i] = (uint8_t)rng_next(&b->random);

    for (uint32_t i = 0; i < b->count * RUNS; i++) {
        const asm_case *c = &b->cases[i / RUNS];
        asm_state before = blank;
        choose_inputs(&b->random, c, &before, memory_address);
        asm_state expected = before, actual = before;
        run(&actual, i / RUNS);
        asm_model_run(c, &expected, memory_address, &actual);
        if (memcmp(&expected, &actual, sizeof actual) != 0)
            report(c, &before, &expected, &actual);
        b->jump_count += actual.has_jumped;
        b->run_count++;
    }
    tn_code_free(code);
    b->count = 0;
    b->frame_offset = 8 * (int32_t)rng_size(&b->random, 1, 9000);
}

static void add_case(void *context, const asm_case *c)
{
    batch *b = context;
    asm_case *added = &b->cases[b->count++];
    *added = *c;
    if (reaches_memory(c) && c->address.base == MACHINE.stack && c->address.index == JS_NO_REG)
        added->address = in_frame(b, offsetof(asm_state, memory) + rng_below(&b->random, 24));
    if (b->count == BATCH)
        run_batch(b);
}

static void each_call_does_what_the_model_does(void **unused)
{
    (void)unused;
    batch b = {.random = rng_start()};
    rng for_cases = rng_split(&b.random);
    asm_cases_visit(&for_cases, add_case, &b);
    run_batch(&b);
    print_message("%zu runs, of which %zu jumped\n", b.run_count, b.jump_count);
    assert_in_range(b.jump_count, b.run_count / 10, b.run_count / 2);
}

/* ---- Functions and labels ---- */

static int64_t weigh(int64_t a, int64_t b, int64_t c, int64_t d, int64_t e, int64_t f, double x,
                     double y)
{
    bool is_aligned = (uintptr_t)__builtin_frame_address(0) % 16 == 0;
    return is_aligned ? a + 2 * b + 3 * c + 4 * d + 5 * e + 6 * f + (int64_t)(x / y) : -1;
}

static void set_arguments(js_asm *a)
{
    for (unsigned i = 0; i < 6; i++)
        js_asm_constant(a, MACHINE.arguments[i], (uint64_t)1 << 4 * (i + 1));
    js_asm_unary(a, JS_UNARY_INT32_TO_DOUBLE, MACHINE.float_arguments[0], MACHINE.arguments[0]);
    js_asm_float(a, JS_FLOAT_ADD, MACHINE.float_arguments[1], MACHINE.float_arguments[0],
                 MACHINE.float_arguments[0]);
}

/* Each way of calling a function that then jumps to C, with each kind of frame. */
static void functions_call_and_jump(void **unused)
{
    (void)unused;
    for (uint32_t round = 0; round < 12; round++) {
        js_asm *a = start();
        js_label inner = js_asm_label(a);
        js_reg kept = MACHINE.kept[round % 3];
        uint32_t bytes = 8 + 1000 * round;
        js_asm_enter(a, bytes);
        js_asm_store(a, JS_ACCESS_64, js_at(MACHINE.stack, bytes - 8), js_in(kept));
        js_asm_label_address(a, kept, inner);
        set_arguments(a);
        if (round % 3 == 0)
            js_asm_call_label(a, inner);
        else
            js_asm_call(a, round % 3 == 1 ? js_in(kept) : js_immediate((intptr_t)weigh));
        js_asm_load(a, JS_ACCESS_64, kept, js_at(MACHINE.stack, bytes - 8));
        js_asm_leave(a, bytes);
        js_asm_return(a);
        js_asm_trap(a);

        js_asm_align(a);
        js_asm_bind(a, inner);
        assert_int_equal(js_asm_offset_of(a, inner) % 16, 0);
        js_asm_constant(a, kept, (uintptr_t)weigh);
        js_asm_jump_to(a, round % 2 ? js_in(kept) : js_immediate((intptr_t)weigh));
        int64_t (*function)(void) = install(a);
        assert_int_equal(function(), 0x6543210);
    }
}

static void a_frame_takes_what_it_says(void **unused)
{
    (void)unused;
    for (uint32_t bytes = 0; bytes < 5000; bytes = 2 * bytes + 8) {
        js_asm *a = start();
        js_label inner = js_asm_label(a);
        js_asm_enter(a, 0);
        js_asm_call_label(a, inner);
        js_asm_address(a, MACHINE.arguments[1], js_at(MACHINE.stack, 0));
        js_asm_integer(a, JS_INTEGER_SUBTRACT, JS_WIDTH_64, MACHINE.result, MACHINE.arguments[1],
                       js_in(MACHINE.result));
        js_asm_leave(a, 0);
        js_asm_return(a);
        js_asm_bind(a, inner);
        js_asm_enter(a, bytes);
        js_asm_address(a, MACHINE.result, js_at(MACHINE.stack, 0));
        js_asm_leave(a, bytes);
        js_asm_return(a);
        uint64_t (*function)(void) = install(a);
        assert_int_equal(function(), js_asm_frame_bytes(bytes));
    }
}

/* Of 0, 1 and 2 the function makes 10, 11 and 12, by ways that cross nearly all the code. */
static void branches_reach_across_the_largest_code(void **unused)
{
    (void)unused;
    js_asm *a = start();
    js_reg input = MACHINE.arguments[0];
    js_label far = js_asm_label(a), results[3];
    js_asm_branch(a, JS_IF_BELOW, JS_WIDTH_64, input, js_immediate(3), far);
    for (unsigned i = 0; i < 3; i++) {
        results[i] = here(a);
        js_asm_constant(a, MACHINE.result, 10 + i);
        js_asm_return(a);
    }
    while (js_asm_offset_of(a, here(a)) < JS_MAX_CODE_BYTES - 96)
        js_asm_trap(a);
    js_asm_bind(a, far);
    js_asm_branch(a, JS_IF_ANY_BIT, JS_WIDTH_32, input, js_immediate(2), results[2]);
    js_asm_jump_table(a, input, results, 2);
    int (*function)(uint64_t input) = install(a);
    for (unsigned i = 0; i < 3; i++)
        assert_int_equal(function(i), 10 + i);
}

static const uint8_t *assemble_jumps(js_asm *a, size_t count)
{
    js_label first = here(a), last = js_asm_label(a);
    for (size_t i = 0; i < count; i++) {
        js_label next = js_asm_label(a);
        js_asm_jump(a, i % 3 == 0 ? next : i % 3 == 1 ? first : last);
        js_asm_bind(a, next);
    }
    js_asm_bind(a, last);
    size_t size;
    return js_asm_finish(a, &size);
}

static void too_much_code_fails_at_the_end(void **unused)
{
    (void)unused;
    assert_null(assemble_jumps(start(), JS_MAX_CODE_BYTES));
}

static void a_full_zone_fails_at_the_end(void **unused)
{
    (void)unused;
    bool has_failed = false, has_finished = false;
    for (size_t limit = 64 * KIB; limit < 4 * MIB; limit += limit / 4) {
        tn_budget *budget = tn_budget_create(&(tn_budget_options){.limit_bytes = limit});
        tn_zone *small = tn_zone_create(&(tn_zone_options){.budget = budget});
        js_asm *a = small ? js_asm_create(small) : NULL;
        if (a)
            *(assemble_jumps(a, 20000) ? &has_finished : &has_failed) = true;
        tn_zone_destroy(small);
        tn_budget_destroy(budget);
    }
    assert_true(has_failed && has_finished);
}

int main(void)
{
    if (!js_asm_is_supported())
        return 0;
    zone = tn_zone_create(NULL);
    space = tn_code_create(NULL);
    REQUIRE(zone && space);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_call_does_what_the_model_does),
        cmocka_unit_test(functions_call_and_jump),
        cmocka_unit_test(a_frame_takes_what_it_says),
        cmocka_unit_test(branches_reach_across_the_largest_code),
        cmocka_unit_test(too_much_code_fails_at_the_end),
        cmocka_unit_test(a_full_zone_fails_at_the_end),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    tn_code_destroy(space);
    tn_zone_destroy(zone);
    return failures;
}
