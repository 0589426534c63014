/* Allocation before constructors have run, and after destructors. */
#include "churn.h"
#include "loaded.h"
#include "support/thread.h"

extern char *early_library_text;

#define HUGE_BYTES (40 * MIB)

static char *small, *huge;

static void *churn_in_thread(void *unused)
{
    churn();
    return unused;
}

static void before_all_constructors(void)
{
    small = calloc(1, 40);
    huge = realloc(aligned_alloc(4 * KIB, 4 * KIB), HUGE_BYTES);
    REQUIRE(small && huge);
    small[38] = huge[HUGE_BYTES - 1] = 'x';
    churn();
    thread_run(churn_in_thread, NULL);
}

__attribute__((used, section(EARLIEST_SECTION))) static void (*const preinit)(void) =
    before_all_constructors;

int main(void)
{
    require_drop_in();
    REQUIRE(small[38] == 'x' && small[39] == 0 && huge[HUGE_BYTES - 1] == 'x');
    REQUIRE(strcmp(early_library_text, "from a constructor") == 0);
    REQUIRE(drop_in_held_bytes() >= HUGE_BYTES);
    free(small);
    free(huge);
    REQUIRE(drop_in_held_bytes() < HUGE_BYTES);
    REQUIRE(atexit(churn) == 0);
    return 0;
}
