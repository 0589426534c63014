/* Pretended pages are as strict as a kernel's own. */
#include "os/executable.h"
#include "os/memory.h"
#include "support/child.h"
#include "support/test.h"

#define PAGE_BYTES (64 * KIB)

enum { UNMAP, REMAP, DISCARD, OPEN, SEAL, ALLOW_HUGE, MAKE_EXECUTABLE, MOVE_OVER, CALL_COUNT };

typedef struct request {
    int call;
    size_t offset, size;
} request;

static void make_request(void *argument)
{
    const request *made = argument;
    tn_os_pretend_page_size(PAGE_BYTES);
    char *pages = tn_os_map(4 * PAGE_BYTES, 1), *start = pages + made->offset;
    REQUIRE(pages && (uintptr_t)pages % PAGE_BYTES == 0);
    if (made->call == ALLOW_HUGE)
        tn_os_allow_huge(start, made->size, false);
    REQUIRE(made->call != UNMAP || tn_os_unmap(start, made->size));
    REQUIRE(made->call != REMAP || tn_os_remap(start, 2 * PAGE_BYTES, made->size));
    REQUIRE(made->call != DISCARD || tn_os_discard(start, made->size));
    REQUIRE(made->call != OPEN || tn_os_open(start, made->size));
    REQUIRE(made->call != SEAL || tn_os_seal(start, made->size));
    REQUIRE(made->call != MAKE_EXECUTABLE || !tn_os_make_executable(start, made->size));
    REQUIRE(made->call != MOVE_OVER || !tn_os_move_over(start, pages + 3 * PAGE_BYTES, made->size));
}

static void test_only_whole_pages_are_taken(void **state)
{
    (void)state;
    for (int call = 0; call < CALL_COUNT; call++) {
        assert_child_succeeds(make_request, &(request){call, PAGE_BYTES, PAGE_BYTES});
        assert_child_aborts(make_request, &(request){call, 16 * KIB, PAGE_BYTES}, "whole pages");
        assert_child_aborts(make_request, &(request){call, 0, 16 * KIB}, "whole pages");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_only_whole_pages_are_taken)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
