/* What AddressSanitizer and Valgrind say of subject.c and collected.c. */
#include <string.h>
#include <unistd.h>

#include "support/child.h"
#include "support/test.h"

static const struct {
    const char *act, *by_asan, *by_memcheck;
} faults[] = {
    {"after_rewind", "use-after-poison", ": after_rewind ("},
    {"after_reset", "use-after-poison", ": after_reset ("},
    {"large_after_reset", "use-after-poison", ": large_after_reset ("},
    {"after_scope", "use-after-poison", ": after_scope ("},
    {"after_shrink", "use-after-poison", ": after_shrink ("},
    {"overflow", "use-after-poison", ": overflow ("},
    {"overflow_in_buffer", "use-after-poison", ": overflow_in_buffer ("},
    {"heap_overflow", "heap-buffer-overflow", "0 bytes after a block of size 24"},
    {"heap_after_free", "heap-use-after-free", "block of size 24 free'd"},
    {"heap_leak", "leak of 1234 byte", "1,234 bytes in 1 blocks are definitely lost"},
};

static void execute(void *command)
{
    REQUIRE(execvp(*(char **)command, command) == 0);
}

/* Fails the test unless the program failed with `report`, or for NULL succeeded in silence. */
static void judge(const char *act, const char *report, const child_result *result)
{
    if (report ? result->status && strstr(result->errors, report)
               : !result->status && !result->errors[0])
        return;
    (void)fputs(result->errors, stderr);
    fail_msg("%s: expected %s; the status was %d", act, report ? report : "no report",
             result->status);
}

static void expect(const char *act, const char *report, const char **command)
{
    child_result result = child_run(execute, command);
    judge(act, report, &result);
}

static void check_asan(const char *program)
{
    /* Symbols would take most of the time. */
    REQUIRE(setenv("ASAN_OPTIONS", "symbolize=0", 1) == 0);
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        expect(faults[i].act, faults[i].by_asan, (const char *[]){program, faults[i].act, NULL});
    expect("correct", NULL, (const char *[]){program, "correct_with_collections", NULL});
    /* This heap, unlike the system's, takes the pages that zones released. */
    expect("correct", NULL,
           (const char *[]){"env", "TENURE_DEBUG_HEAP=guard", program, "correct", NULL});
}

static void asan_with_the_static_library(void **state)
{
    (void)state;
    check_asan(ASAN_STATIC);
}

static void asan_with_the_shared_library_and_the_debug_checks(void **state)
{
    (void)state;
    check_asan(ASAN_SHARED);
}

#define MEMCHECK "valgrind", "--quiet", "--vgdb=no", "--error-exitcode=9", "--leak-check=full"

/* It carries on after a fault and is slow to start, so one run commits them all. */
static void memcheck_reports_each_fault(void **state)
{
    (void)state;
    const char *command[32] = {MEMCHECK, "--num-callers=1", PLAIN}, **end = command;
    while (*end)
        end++;
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        end[i] = faults[i].act;
    child_result result = child_run(execute, command);
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        judge(faults[i].act, faults[i].by_memcheck, &result);
}

static void memcheck_passes_a_correct_program(void **state)
{
    (void)state;
    expect("correct", NULL, (const char *[]){MEMCHECK, PLAIN, "correct", NULL});
}

static void memcheck_passes_the_collector_and_still_sees_faults(void **state)
{
    (void)state;
    expect("collected", NULL, (const char *[]){MEMCHECK, COLLECTED, NULL});
    expect("unwritten", "uninitialised", (const char *[]){MEMCHECK, COLLECTED, "unwritten", NULL});
}

static void callgrind_sees_the_usual_allocators(void **state)
{
    (void)state;
    expect("unwatched", NULL,
           (const char *[]){"valgrind", "--quiet", "--vgdb=no", "--tool=callgrind",
                            "--callgrind-out-file=/dev/null", PLAIN, "unwatched", NULL});
}

static void the_option_turns_it_off(void **state)
{
    (void)state;
    expect("unwatched", "required", (const char *[]){ASAN_STATIC, "unwatched", NULL});
    expect("unwatched", NULL,
           (const char *[]){"env", "TENURE_DEBUG_HEAP=off", ASAN_STATIC, "unwatched", NULL});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(asan_with_the_static_library),
        cmocka_unit_test(asan_with_the_shared_library_and_the_debug_checks),
        cmocka_unit_test(memcheck_reports_each_fault),
        cmocka_unit_test(memcheck_passes_a_correct_program),
        cmocka_unit_test(memcheck_passes_the_collector_and_still_sees_faults),
        cmocka_unit_test(callgrind_sees_the_usual_allocators),
        cmocka_unit_test(the_option_turns_it_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
