/* Reading a cgroup's limit, from a folder laid out as the kernel's is. */
#include "os/ceiling.h"

#include <ftw.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/test.h"

static int enter_folder(void **state)
{
    char *folder = *state = strdup(P_tmpdir "/tenure-cgroup-XXXXXX");
    return !folder || !mkdtemp(folder) || chdir(folder);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status;
    (void)kind;
    (void)place;
    return remove(path);
}

static int remove_folder(void **state)
{
    int result = chdir("/") || nftw(*state, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    free(*state);
    return result;
}

static void put(const char *path, const char *text)
{
    for (const char *slash = path; (slash = strchr(slash + 1, '/'));) {
        char *folder = strndup(path, (size_t)(slash - path));
        assert_true(mkdir(folder, 0700) == 0 || errno == EEXIST);
        free(folder);
    }
    FILE *file = fopen(path, "w");
    REQUIRE(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

static size_t limit(void)
{
    return tn_os_cgroup_limit("membership", ".");
}

static void test_version_2(void **state)
{
    (void)state;
    put("membership", "0::/a/b/c\n");
    put("a/b/c/memory.max", "max\n");
    put("a/sibling/memory.max", "1000\n");
    assert_int_equal(limit(), SIZE_MAX);
    put("a/b/c/memory.max", "8589934592\n");
    assert_int_equal(limit(), 8 * GIB);
    put("a/memory.max", "5000\n");
    put("a/b/memory.max", "7000\n");
    assert_int_equal(limit(), 5000);
    put("a/b/memory.high", "4000\n");
    assert_int_equal(limit(), 4000);
}

static void test_version_1(void **state)
{
    (void)state;
    put("membership", "5:cpu,cpuacct:/other\n4:blkio,memory:/a/b:c\n1:name=memory:/other\n0::/\n");
    put("memory/other/memory.limit_in_bytes", "1000\n");
    put("memory/memory.limit_in_bytes", "9223372036854771712\n");
    put("memory/a/b:c/memory.limit_in_bytes", "7000\n");
    assert_int_equal(limit(), 7000);
    put("memory/a/memory.limit_in_bytes", "5000\n");
    assert_int_equal(limit(), 5000);
}

static void test_a_container_that_sees_its_group_as_the_root(void **state)
{
    (void)state;
    put("memory.max", "3000\n");
    put("membership", "0::/\n");
    assert_int_equal(limit(), 3000);
    put("membership", "0::/not/mounted");
    assert_int_equal(limit(), 3000);
}

static void test_missing_and_damaged_files_are_no_limit(void **state)
{
    (void)state;
    assert_int_equal(limit(), SIZE_MAX);
    put("membership", "\nnonsense\n4:memory\n0::/a\n");
    put("a/memory.max", "");
    put("a/memory.high", "-5\n");
    put("memory.max", "99999999999999999999999\n");
    assert_int_equal(limit(), SIZE_MAX);
}

#define FOLDER_TEST(test) cmocka_unit_test_setup_teardown(test, enter_folder, remove_folder)

int main(void)
{
    const struct CMUnitTest tests[] = {
        FOLDER_TEST(test_version_2),
        FOLDER_TEST(test_version_1),
        FOLDER_TEST(test_a_container_that_sees_its_group_as_the_root),
        FOLDER_TEST(test_missing_and_damaged_files_are_no_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
