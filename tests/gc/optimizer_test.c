/* An optimizer may leave little of a pointer. Each case runs under stress, which poisons an object
 * as soon as the collector loses sight of it. */
#include "fixture.h"

#include "support/opaque.h"
#include "support/test.h"

enum { COUNT = 200, SUM = COUNT * (COUNT + 1) / 2 };

/* Returns the numbers 1 to COUNT, with their address complemented so that it pins nothing. */
static NOINLINE uintptr_t new_hidden_numbers(fixture *heap)
{
    long *numbers = TN_MUST(tn_new_array(heap->mutator, heap->text, COUNT * sizeof(long)));
    for (long i = 0; i < COUNT; i++)
        numbers[i] = i + 1;
    return ~(uintptr_t)numbers;
}

static NOINLINE long *new_numbers(fixture *heap)
{
    uintptr_t hidden = new_hidden_numbers(heap);
    scrub_stack();
    return (long *)~hidden;
}

/* Collects, and returns 0. A loop that passes its index has to keep that in a register. */
static NOINLINE long disturb(fixture *heap, long index)
{
    return new_node(heap, index)->value - index;
}

/* Calls tn_gc_collect with the revealed address in `name` alone, and hides it again. No compiler
 * has a say in where it is kept. */
#if defined(__x86_64__)
#define SAVED_REGISTERS(X) X(rbx) X(rbp) X(r12) X(r13) X(r14) X(r15)
#define DEFINE_COLLECT_HOLDING(name)                                                    \
    void collect_holding_##name(tn_mutator *mutator, int generation, uintptr_t hidden); \
    __asm__(".pushsection .text; collect_holding_" #name ": push %" #name ";"           \
            "mov %rdx, %" #name "; not %" #name "; call tn_gc_collect@PLT;"             \
            "pop %" #name "; ret; .popsection");
#else
#define SAVED_REGISTERS(X) \
    X(x19) X(x20) X(x21) X(x22) X(x23) X(x24) X(x25) X(x26) X(x27) X(x28) X(x29)
#define DEFINE_COLLECT_HOLDING(name)                                                    \
    void collect_holding_##name(tn_mutator *mutator, int generation, uintptr_t hidden); \
    __asm__(".pushsection .text; .balign 4; collect_holding_" #name ":"                 \
            "stp " #name ", x30, [sp, -16]!; mvn " #name ", x2; bl tn_gc_collect;"      \
            "ldp " #name ", x30, [sp], 16; ret; .popsection");
#endif
SAVED_REGISTERS(DEFINE_COLLECT_HOLDING)

typedef void collect_holding(tn_mutator *mutator, int generation, uintptr_t hidden);

static NOINLINE __attribute__((no_sanitize("address"))) bool is_intact(uintptr_t hidden)
{
    const long *numbers = (const long *)~hidden;
    return numbers[0] == 1 && numbers[COUNT - 1] == COUNT;
}

static bool survives(collect_holding *collect_with, bool is_held)
{
    fixture *heap = fixture_create((tn_gc_options){.stress = 1000000});
    uintptr_t hidden = new_hidden_numbers(heap);
    scrub_stack();
    collect_with(heap->mutator, 0, is_held ? hidden : ~(uintptr_t)0);
    bool intact = is_intact(hidden);
    fixture_destroy(heap);
    scrub_stack();
    return intact;
}

static void test_a_register_is_enough(void **state)
{
    (void)state;
#define CHECK_REGISTER(name)                               \
    assert_false(survives(collect_holding_##name, false)); \
    assert_true(survives(collect_holding_##name, true));
    SAVED_REGISTERS(CHECK_REGISTER)
}

/* Only `at` and `end` are live, and both are past the start. */
static NOINLINE long sum_forwards(fixture *heap)
{
    long sum = 0;
    for (const long *at = new_numbers(heap), *end = at + COUNT; at < end; at++)
        sum += disturb(heap, 0) + *at;
    return sum;
}

static NOINLINE long sum_from_the_end(fixture *heap)
{
    const long *end = opaque_pointer(new_numbers(heap) + COUNT);
    long sum = 0;
    for (long i = 1; i <= COUNT; i++)
        sum += disturb(heap, 0) + end[-i];
    return sum;
}

static void test_an_interior_or_end_pointer_is_enough(void **state)
{
    (void)state;
    fixture *heap = fixture_create((tn_gc_options){.stress = 1});
    assert_int_equal(sum_forwards(heap), SUM);
    assert_int_equal(sum_from_the_end(heap), SUM);
    fixture_destroy(heap);
}

/* Without -fno-ivopts, which the library exports, gcc keeps only `numbers - low` here. */
static NOINLINE long sum_from_low(fixture *heap, long low, long high)
{
    const long *numbers = new_numbers(heap);
    long sum = 0;
    for (long i = low; i < high; i++) {
        sum += disturb(heap, i);
        sum += numbers[i - low];
    }
    return sum;
}

/* What that optimization does, written out. */
static NOINLINE long sum_through_a_biased_pointer(fixture *heap, long low, long high)
{
    long *numbers = new_numbers(heap), sum = 0;
    uintptr_t biased = opaque_size((uintptr_t)numbers - (uintptr_t)low * sizeof(long));
    for (long i = low; i < high; i++) {
        sum += disturb(heap, i);
        sum += *(const long *)(biased + (uintptr_t)opaque_size((size_t)i) * sizeof(long));
    }
    tn_keep_alive(numbers);
    return sum;
}

static void test_a_loop_that_indexes_from_outside(void **state)
{
    (void)state;
    fixture *heap = fixture_create((tn_gc_options){.stress = 1});
    long low = (long)opaque_size(1000000), high = (long)opaque_size(1000000 + COUNT);
    assert_int_equal(sum_from_low(heap, low, high), SUM);
    assert_int_equal(sum_through_a_biased_pointer(heap, low, high), SUM);
    fixture_destroy(heap);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_register_is_enough),
        cmocka_unit_test(test_an_interior_or_end_pointer_is_enough),
        cmocka_unit_test(test_a_loop_that_indexes_from_outside),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
