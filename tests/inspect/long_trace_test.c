/* A trace that outlasts its period has summaries before its end, made on a thread that allocates.
 */
#include <stdio.h>
#include <string.h>
#include <tenure/tenure.h>
#include <unistd.h>

#include "support/child.h"
#include "support/pattern.h"
#include "support/test.h"

static bool file_has(const char *path, const char *text)
{
    FILE *file = TN_MUST(fopen(path, "r"));
    char *line = NULL;
    bool is_found = false;
    for (size_t capacity = 0; !is_found && getline(&line, &capacity, file) > 0;)
        is_found = strstr(line, text) != NULL;
    free(line);
    REQUIRE(fclose(file) == 0);
    return is_found;
}

static void use_every_part(tn_mutator *mutator, tn_zone *older_zone)
{
    void *block = TN_MUST(tn_malloc(MIB)), *zoned = TN_MUST(tn_zone_alloc(older_zone, MIB));
    pattern_fill(block, KIB, 1);
    pattern_fill(zoned, KIB, 2);
    tn_gc_collect(mutator, 1);
    assert_true(pattern_holds(block, KIB, 1) && pattern_holds(zoned, KIB, 2));
    tn_free(block);
}

static void test_summaries_come_while_it_runs(void)
{
    char folder[] = "/tmp/tenure-trace-XXXXXX", path[64];
    REQUIRE(mkdtemp(folder) && snprintf(path, sizeof path, "%s/trace.json", folder) > 0);
    tn_zone *zone = TN_MUST(tn_zone_create(NULL));
    tn_gc *gc = TN_MUST(tn_gc_create(NULL));
    tn_mutator *mutator = TN_MUST(tn_gc_attach(gc));
    void *kept = tn_new(mutator, tn_gc_define(gc, &(tn_type_spec){.name = "keepsake", .size = 8}));
    tn_gc_collect(mutator, 2); /* a summary looks at the old objects */
    assert_true(tn_tracing_start(path));

    static const char *const wanted[] = {"\"blocks\"", "\"sites\"", "\"types\"", "keepsake"};
    for (size_t found = 0, rounds = 0; found < COUNT_OF(wanted); rounds++) {
        assert_in_range(rounds, 0, 100);
        use_every_part(mutator, zone);
        while (found < COUNT_OF(wanted) && file_has(path, wanted[found]))
            found++;
        usleep(100000);
    }
    tn_keep_alive(kept);
    tn_tracing_stop();
    tn_gc_detach(mutator);
    tn_gc_destroy(gc);
    tn_zone_destroy(zone);
    REQUIRE(unlink(path) == 0 && rmdir(folder) == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {CHILD_TEST(test_summaries_come_while_it_runs)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
