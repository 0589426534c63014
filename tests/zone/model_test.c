/* Seeded random marks and scopes against a shadow model, plain and under the debug checks. */
#include "model.h"
#include "support/child.h"
#include "support/process.h"
#include "support/test.h"
#include "support/thread.h"

enum { MAX_DEPTH = 12 };

static int scaled(int rounds)
{
    return process_is_sanitized() ? rounds / 6 : rounds;
}

static tn_zone_options pick_options(rng *random, size_t limit_bytes)
{
    static const size_t keeps[] = {0, 0, TN_ZERO, 20 * KIB, 4 * MIB};
    return (tn_zone_options){.keep_bytes = keeps[rng_below(random, COUNT_OF(keeps))],
                             .budget = budget_of(limit_bytes)};
}

static size_t pick_limit(rng *random)
{
    return rng_one_in(random, 2) ? 0 : rng_size(random, 64 * KIB, 2 * MIB);
}

static void check_limit(const tn_budget *budget, size_t limit_bytes)
{
    REQUIRE(!limit_bytes || tn_usage_read(budget).total.peak_bytes <= limit_bytes);
    REQUIRE(tn_usage_read(budget).total.bytes == 0);
}

static void run_marks(zone_model *model, rng *random)
{
    struct {
        tn_mark mark;
        size_t count;
    } marks[MAX_DEPTH];
    size_t depth = 0;
    for (int step = 0; step < 300; step++) {
        size_t choice = rng_below(random, 100);
        if (choice < 12 && depth < MAX_DEPTH) {
            marks[depth].mark = tn_zone_mark(model->zone);
            marks[depth++].count = model->count;
        } else if (choice < 24 && depth) {
            depth -= rng_size(random, 0, depth - 1);
            model_prepare(model);
            tn_zone_rewind(model->zone, marks[depth - 1].mark);
            model_truncate(model, marks[depth - 1].count);
            depth -= rng_one_in(random, 2);
        } else if (choice < 26) {
            model_prepare(model);
            tn_zone_reset(model->zone);
            model_truncate(model, 0);
            depth = 0;
        } else {
            zone_model_step(model, random);
        }
    }
}

static void marks(void)
{
    static zone_model model;
    static char buffer[40 * KIB], memory[2 * MIB];
    rng random = rng_start();
    for (int round = 0; round < scaled(600); round++) {
        size_t limit_bytes = pick_limit(&random);
        tn_zone_options options = pick_options(&random, limit_bytes);
        if (rng_one_in(&random, 3)) {
            options.buffer = buffer + rng_below(&random, 16);
            options.buffer_bytes = rng_size(&random, 512, sizeof buffer - 16);
        }
        if (rng_one_in(&random, 6))
            options.pool = TN_MUST(tn_pool_create(memory, sizeof memory));
        model.zone = TN_MUST(tn_zone_create(&options));
        model.may_fail = limit_bytes || options.pool;
        run_marks(&model, &random);
        model_prepare(&model);
        tn_zone_destroy(model.zone);
        model_truncate(&model, 0);
        check_limit(options.budget, limit_bytes);
        tn_budget_destroy(options.budget);
        tn_pool_destroy(options.pool);
    }
    REQUIRE(model.failure_count > 0);
    REQUIRE(zone_bytes_left() <= 64 * KIB);
}

typedef struct area_model {
    zone_model sides[2];
    rng random;
    int steps_left;
} area_model;

static zone_model *side_of(area_model *area, tn_zone *zone)
{
    zone_model *side = &area->sides[area->sides[0].zone && area->sides[0].zone != zone];
    REQUIRE(!side->zone || side->zone == zone);
    side->zone = zone;
    return side;
}

static void nest(area_model *area, tn_zone *out, int depth, jmp_buf *escape);

static void catch_escape(area_model *area, tn_zone *out, int depth)
{
    jmp_buf escape;
    const size_t counts[2] = {area->sides[0].count, area->sides[1].count};
    const tn_scratch_state state = tn_scratch_save();
    if (!setjmp(escape))
        nest(area, out, depth, &escape);
    model_prepare(&area->sides[0]);
    model_prepare(&area->sides[1]);
    tn_scratch_restore(&state);
    model_truncate(&area->sides[0], counts[0]);
    model_truncate(&area->sides[1], counts[1]);
}

static void nest(area_model *area, tn_zone *out, int depth, jmp_buf *escape)
{
    rng *random = &area->random;
    tn_scope scope = tn_scratch_open("nest", out);
    REQUIRE(scope.zone != out);
    zone_model *side = side_of(area, scope.zone);
    size_t count = side->count;
    while (area->steps_left-- > 0 && !rng_one_in(random, 7)) {
        REQUIRE(tn_scratch_zone() == scope.zone);
        tn_zone *choices[] = {NULL, out, scope.zone}, *inner_out = choices[rng_below(random, 3)];
        size_t choice = rng_below(random, 100);
        if (choice < 20 && depth < MAX_DEPTH)
            nest(area, inner_out, depth + 1, escape);
        else if (choice < 24 && depth < MAX_DEPTH)
            catch_escape(area, inner_out, depth + 1);
        else if (choice < 26 && escape)
            longjmp(*escape, 1);
        else
            zone_model_step(out && choice < 45 ? side_of(area, out) : side, random);
    }
    model_prepare(side);
    tn_scratch_close(scope);
    model_truncate(side, count);
}

/* Half of the threads use their own area. */
static void *run_scopes(void *random)
{
    area_model *area = TN_MUST(calloc(1, sizeof *area));
    area->random = rng_split(random);
    bool borrows = rng_one_in(random, 2);
    size_t limit_bytes = borrows ? pick_limit(random) : 0;
    tn_zone_options options = pick_options(random, limit_bytes);
    area->sides[0].may_fail = area->sides[1].may_fail = limit_bytes != 0;
    tn_scratch_switch(borrows ? TN_MUST(tn_scratch_create(&options)) : NULL);
    for (area->steps_left = 1000; area->steps_left > 0;)
        nest(area, NULL, 0, NULL);
    tn_scratch_destroy(tn_scratch_switch(NULL));
    check_limit(options.budget, limit_bytes);
    tn_budget_destroy(options.budget);
    free(area);
    return NULL;
}

static void scopes(void)
{
    rng random = rng_start(), randoms[4];
    for (size_t i = 0; i < COUNT_OF(randoms); i++)
        randoms[i] = rng_split(&random);
    for (int round = 0; round < scaled(30); round++)
        thread_run_many(COUNT_OF(randoms), run_scopes, randoms, sizeof *randoms);
    REQUIRE(zone_bytes_left() <= 64 * KIB);
}

static void marks_under_the_debug_checks(void)
{
    tn_impl_debug_start();
    marks();
}

static void scopes_under_the_debug_checks(void)
{
    tn_impl_debug_start();
    scopes();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CHILD_TEST(marks),
        CHILD_TEST(scopes),
        CHILD_TEST(marks_under_the_debug_checks),
        CHILD_TEST(scopes_under_the_debug_checks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
