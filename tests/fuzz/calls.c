/* Fuzzes sequences of calls on heaps, zones and a collected heap, which share pools and a tree of
 * budgets. The models check what each block and object holds; this file checks the accounts. */
#include "calls.h"

#include "base/options.h"

enum { BUDGET_COUNT = 4, ALLOWANCE = 12000 };

#define MOST_HELD_BYTES (256 * MIB)

/* Budget 0 is above the rest, and 1 is above 3. */
static tn_budget *budgets[BUDGET_COUNT];
static size_t limits[BUDGET_COUNT]; /* 0 for none */
static size_t allowance;
static uint64_t cleaner_ms;
static tn_pool *lent_pool;
static char lent_memory[3 * MIB];

/* Under AddressSanitizer the default would test the system's allocator in place of the heap. This
 * runs before the library's constructor. */
__attribute__((constructor(101))) static void choose_own_heap(void)
{
    REQUIRE(setenv("TENURE_DEBUG_HEAP", "off", true) == 0);
}

int LLVMFuzzerInitialize(int *argument_count, char ***arguments)
{
    (void)argument_count, (void)arguments;
    REQUIRE(tn_option_get(TN_OPTION_DEBUG_HEAP) == TN_DEBUG_HEAP_OFF);
    return 0;
}

tn_budget *calls_budget(tape *input)
{
    return TAPE_PICK(input, budgets);
}

tn_pool *calls_pool(tape *input)
{
    size_t choice = tape_byte(input) % 4;
    if (choice == 3 && !lent_pool) {
        size_t offset = tape_byte(input), size = 64 * KIB + tape_size(input, 21);
        lent_pool = TN_MUST(tn_pool_create(lent_memory + offset, size));
    }
    return choice == 3 ? lent_pool : choice == 2 ? tn_cage_of(TN_KIND_PRIMITIVE)->pool : NULL;
}

rng calls_random(tape *input)
{
    size_t low = tape_byte(input);
    return (rng){tape_byte(input) << 8 | low};
}

size_t calls_steps(tape *input, size_t most, size_t cost)
{
    size_t count = 1 + tape_size(input, 12) % most;
    count = count < allowance / cost ? count : allowance / cost;
    allowance -= count * cost;
    return count;
}

static void set_limit(size_t index, size_t limit_bytes)
{
    limits[index] = index || limit_bytes ? limit_bytes : MOST_HELD_BYTES;
    tn_budget_set_limit(budgets[index], limits[index]);
}

void calls_lift_limits(void)
{
    for (size_t i = 0; i < BUDGET_COUNT; i++) {
        limits[i] = 0;
        tn_budget_set_limit(budgets[i], 0);
    }
}

static void give_way(tn_budget *budget, size_t size, void *context)
{
    (void)budget, (void)size, (void)context;
    heaps_give_way();
}

static void budgets_call(tape *input)
{
    size_t choice = tape_byte(input), index = choice / 8 % BUDGET_COUNT;
    switch (choice % 8) {
    case 0:
        tn_trim();
        break;
    case 1:
        tn_cleaner_tick(cleaner_ms += 5000);
        break;
    case 2:
        tn_budget_on_pressure(budgets[index], choice & 64 ? NULL : give_way, NULL);
        break;
    case 3: /* about to be met */
        set_limit(index, tn_usage_read(budgets[index]).total.bytes + tape_size(input, 20));
        break;
    default:
        set_limit(index, tape_size(input, 26));
    }
}

/* Sets `held`, which may not have grown past a limit since it was last set. */
static void check_accounts(size_t held[BUDGET_COUNT])
{
    for (size_t i = 0; i < BUDGET_COUNT; i++) {
        tn_usage usage = tn_usage_read(budgets[i]);
        size_t bytes = usage.total.bytes;
        REQUIRE(bytes ==
                usage.heap.bytes + usage.zone.bytes + usage.scratch.bytes + usage.gc.bytes);
        REQUIRE(bytes <= usage.total.peak_bytes && usage.frees <= usage.allocations);
        REQUIRE(!limits[i] || bytes <= limits[i] || bytes <= held[i]);
        held[i] = bytes;
    }
    REQUIRE(held[0] >= held[1] + held[2] && held[1] >= held[3]);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static void (*const calls[])(tape *) = {heaps_call, zones_call, collector_call, budgets_call};
    for (size_t i = 0; i < BUDGET_COUNT; i++) {
        tn_budget *parent = i ? budgets[(i - 1) / 2] : NULL;
        budgets[i] = TN_MUST(tn_budget_create(&(tn_budget_options){.parent = parent}));
        set_limit(i, 0);
    }
    allowance = ALLOWANCE;
    volatile uint64_t stack[COLLECTOR_STACK_WORDS] = {0};
    collector_begin(stack);
    size_t held[BUDGET_COUNT] = {0};
    for (tape input = {data, data + size}; tape_left(&input) && allowance;) {
        allowance -= allowance < 10 ? allowance : 10;
        TAPE_PICK(&input, calls)(&input);
        check_accounts(held);
        if (!limits[0])
            set_limit(0, 0);
    }

    heaps_end();
    zones_end();
    collector_end();
    tn_usage usage = tn_usage_read(budgets[0]);
    REQUIRE(usage.total.bytes == 0 && usage.allocated_bytes == usage.freed_bytes);
    for (size_t i = 0; i < BUDGET_COUNT; i++)
        tn_budget_destroy(budgets[i]);
    tn_pool_destroy(lent_pool);
    lent_pool = NULL;
    tn_trim();
    REQUIRE(tn_usage_read(NULL).total.bytes <= 512 * KIB);
    return 0;
}
