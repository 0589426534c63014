#include "sweep.h"

#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>
#include <tenure/tenure.h>

#include "footprint.h"
#include "support/child.h"
#include "support/process.h"

/* Tenure can do without these. */
enum {
    OPTIONAL_CALLS = TN_CALL_UNMAP | TN_CALL_DISCARD | TN_CALL_ADVISE | TN_CALL_PROBE | TN_CALL_WAIT
};

/* The engine has thousands of allocations, and each trial gives it a new runtime. */
enum { ENGINE_BATCH_SIZE = 100 };

/* Shared with the children. */
typedef struct progress {
    const scenario *subject;
    plan plan;
    footprint untouched;
    size_t batch_size;               /* of the trials that share a child */
    long point_count, refused_count; /* so far */
    bool has_ended;
} progress;

/* ---- In the child ---- */

static atomic_size_t refusal_count;
static bool is_armed;

void note_refusal(void)
{
    refusal_count++;
}

bool granted_at(bool is_granted, const char *file, int line)
{
    if (!is_granted && errno != ENOMEM)
        require_failed("errno == ENOMEM", file, line);
    refusal_count += !is_granted;
    return is_granted;
}

void sweep_spare(bool spares)
{
    plan_pause(spares || !is_armed);
}

static void start(const scenario *subject)
{
    REQUIRE(tn_set_option("TENURE_THREADS", subject->has_workers ? "3" : "1"));
    if (subject->is_sampled) {
        REQUIRE(tn_set_option("TENURE_PROFILE_PERIOD", "64K"));
        tn_profile_start();
    }
    if (subject->start)
        subject->start(subject->variant);
}

static void finish(const scenario *subject)
{
    if (subject->finish)
        subject->finish();
}

static void work_and_finish(const scenario *subject)
{
    refusal_count = 0;
    subject->work();
    finish(subject);
    REQUIRE(refusal_count == 0);
}

/* What the first round keeps is kept for the life of the process, so the second adds nothing. */
static void run_untouched(void *argument)
{
    progress *shared = argument;
    start(shared->subject);
    shared->subject->work();
    work_and_finish(shared->subject);
    shared->untouched = footprint_take();
    start(shared->subject);
    work_and_finish(shared->subject);
    footprint_require_within(footprint_take(), shared->untouched, 0);
}

static void run_trial(progress *shared)
{
    const scenario *subject = shared->subject;
    start(subject);
    refusal_count = 0;
    is_armed = true;
    plan_start(shared->plan);
    subject->work();
    bool has_finished = !plan_struck();
    if (has_finished)
        finish(subject);
    is_armed = false;
    plan_pause(true);

    unsigned optional = OPTIONAL_CALLS | (subject->has_code ? 0 : TN_CALL_REMAP);
    REQUIRE(refusal_count == 0 || plan_struck() & ~optional);
    shared->refused_count += refusal_count > 0;
    if (has_finished)
        start(subject);
    work_and_finish(subject);
}

/* A sanitizer makes each trial slow, so there the steps lengthen. */
static void run_batch(void *argument)
{
    progress *shared = argument;
    for (size_t i = 0; i < shared->batch_size && !shared->has_ended; i++) {
        long slack =
            process_is_sanitized() ? shared->point_count / (shared->batch_size > 1 ? 50 : 10) : 0;
        shared->plan.nth = shared->point_count + 1 + slack;
        run_trial(shared);
        shared->has_ended = !plan_struck();
        shared->point_count = shared->has_ended ? shared->point_count : shared->plan.nth;
    }
    footprint_require_within(footprint_take(), shared->untouched, plan_struck());
}

/* ---- In the parent ---- */

static bool has_only_messages(const char *errors)
{
    for (const char *line = errors; *line; line = strchr(line, '\n') + 1)
        if (strncmp(line, "tenure: ", 8) != 0 || !strchr(line, '\n'))
            return false;
    return true;
}

static void run_child(child_body *body, progress *shared)
{
    static const char *const sequels[] = {"once", "and its kind from then on", "and all after it"};
    long points_before = shared->point_count;
    child_result result = child_run(body, shared);
    bool has_struck = shared->point_count > points_before;
    if (!result.status && (has_struck ? has_only_messages(result.errors) : !*result.errors))
        return;
    (void)fputs(result.errors, stderr);
    fail_msg("%s: status %#x after failing call %ld of kinds %#x %s", shared->subject->name,
             (unsigned)result.status, shared->plan.nth, shared->plan.kinds,
             sequels[shared->plan.sequel]);
}

/* Returns the number of failure points. */
static long sweep_one_way(progress *shared, unsigned kinds, sequel after)
{
    shared->plan = (plan){.kinds = kinds, .sequel = after, .instead = shared->subject->instead};
    shared->batch_size = kinds & shared->subject->engine_kinds ? ENGINE_BATCH_SIZE : 1;
    shared->point_count = 0;
    for (shared->has_ended = false; !shared->has_ended;)
        run_child(run_batch, shared);
    return shared->point_count;
}

static void sweep_each_way(progress *shared, const char *what, unsigned kinds, long least_count)
{
    shared->refused_count = 0;
    long count = sweep_one_way(shared, kinds, NOTHING_MORE);
    if (kinds == SYSTEM_CALLS)
        assert_true(sweep_one_way(shared, kinds, THE_SAME_KIND) >= least_count);
    if (!shared->subject->instead)
        assert_true(sweep_one_way(shared, kinds, EVERY_KIND) >= least_count);
    print_message("%s: %ld %s, %ld trials with a refusal\n", shared->subject->name, count, what,
                  shared->refused_count);
    assert_true(count >= least_count);
}

static void sweep(const scenario *subject)
{
    progress *shared =
        mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    REQUIRE(shared != MAP_FAILED);
    shared->subject = subject;
    run_child(run_untouched, shared);
    if (subject->least_calls)
        sweep_each_way(shared, "system calls", SYSTEM_CALLS, subject->least_calls);
    if (subject->least_allocations)
        sweep_each_way(shared, "allocations", FAULT_CHARGE | subject->engine_kinds,
                       subject->least_allocations);
    munmap(shared, sizeof *shared);
}

static void sweep_state(void **state)
{
    sweep(*state);
}

int sweep_all(const scenario *subjects, size_t count)
{
    struct CMUnitTest tests[64];
    REQUIRE(count <= COUNT_OF(tests));
    for (size_t i = 0; i < count; i++)
        tests[i] = (struct CMUnitTest){.name = subjects[i].name,
                                       .test_func = sweep_state,
                                       .initial_state = (void *)&subjects[i]};
    return _cmocka_run_group_tests("faults", tests, count, NULL, NULL);
}
