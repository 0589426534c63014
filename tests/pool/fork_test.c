/* Several threads fork at once, and each child finds every lock free. */
#include <sys/wait.h>
#include <tenure/tenure.h>
#include <unistd.h>

#include "support/child.h"
#include "support/process.h"
#include "support/test.h"
#include "support/thread.h"

static void use_every_lock(void)
{
    tn_zone *zone = TN_MUST(tn_zone_create(NULL));
    TN_MUST(tn_zone_alloc(zone, 100));
    tn_zone_destroy(zone);
    for (size_t size = 100; size < MIB; size *= 50)
        tn_free(opaque_pointer(TN_MUST(tn_malloc(size))));
    tn_trim();
}

static void *fork_repeatedly(void *unused)
{
    for (int round = process_is_sanitized() ? 20 : 600; round; round--) {
        use_every_lock();
        pid_t child = fork();
        if (child == 0) {
            alarm(30);
            use_every_lock();
            _exit(0);
        }
        int status;
        REQUIRE(child > 0 && waitpid(child, &status, 0) == child && status == 0);
    }
    return unused;
}

static void test_forks_that_race(void)
{
    thread_run_many(3, fork_repeatedly, NULL, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {CHILD_TEST(test_forks_that_race)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
