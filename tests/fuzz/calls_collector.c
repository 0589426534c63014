#include "calls.h"

#include "gc/program.h"

static program self;
static size_t step_cost;
static volatile uint64_t *stack_words;

void collector_begin(volatile uint64_t stack[COLLECTOR_STACK_WORDS])
{
    _Static_assert((int)COLLECTOR_STACK_WORDS == MODEL_ROOT_COUNT, "one for each hand");
    stack_words = stack;
}

static tn_gc_options read_options(tape *input)
{
    static const size_t goals[] = {TN_ZERO, TN_ZERO, 50, 0}, stresses[] = {0, 0, 0, 3, 31, 200};
    size_t flags = tape_byte(input);
    tn_gc_options options = {.exact_only = flags & 1,
                             .never_move = (flags & 6) == 6,
                             .verify = (flags & 24) == 24,
                             .stress_slices = (flags & 96) == 96};
    options.limit_bytes = MIB + tape_size(input, 24);
    options.pause_goal_us = TAPE_PICK(input, goals);
    options.stress = TAPE_PICK(input, stresses);
    options.young_bytes = flags & 128 ? 0 : 64 * KIB + tape_size(input, 18);
    options.segment_bytes = 256 * KIB + tape_size(input, 22);
    options.large_bytes = tape_byte(input) % 2 ? 4 * KIB + tape_size(input, 16) : 0;
    options.budget = calls_budget(input);
    size_t place = tape_byte(input) % 4;
    options.pool = place == 2 ? tn_cage_of(TN_KIND_VALUE)->pool : NULL;
    options.reserve_bytes = place == 3 ? 2 * MIB + tape_size(input, 24) : 0;
    return options;
}

static void create(tape *input)
{
    tn_gc_options options = read_options(input);
    if (!calls_steps(input, 1, 200))
        return;
    calls_lift_limits();
    world *shared = world_create(options, &TAPE_PICK(input, taggings));
    self = program_create(shared, 0, (rng){0}, 0);
    self.stack = stack_words;
    self.mutator = TN_MUST(tn_gc_attach(shared->gc));
    size_t period = options.stress ? options.stress : options.stress_slices ? 16 : 1000;
    step_cost = 1 + (options.verify ? 200 : 60) / period;
}

static void take_steps(tape *input, bool is_hoarding)
{
    self.random = calls_random(input);
    self.is_hoarding = is_hoarding;
    for (size_t count = calls_steps(input, 4096, step_cost); count; count--)
        program_step(&self);
}

static void collect_or_check(size_t action, tape *input)
{
    if (!calls_steps(input, 1, 150))
        return;
    if (action <= 2)
        tn_gc_collect(self.mutator, (int)action);
    else if (action == 3)
        tn_gc_compact(self.mutator);
    else if (action == 4)
        tn_gc_work_until(self.mutator, tape_byte(input) % 2 ? UINT64_MAX : 0);
    else if (action == 5)
        REQUIRE(tn_gc_verify(self.mutator));
    else
        program_check(&self);
}

void collector_call(tape *input)
{
    size_t action = tape_byte(input) % 16;
    if (!self.shared)
        create(input);
    else if (action <= 6)
        collect_or_check(action, input);
    else if (action == 7)
        collector_end();
    else
        take_steps(input, action % 4);
}

void collector_end(void)
{
    if (!self.shared)
        return;
    REQUIRE(tn_gc_verify(self.mutator));
    program_check(&self);
    program_leave(&self);
    calls_lift_limits();
    world_destroy(self.shared);
    self.shared = NULL;
}
