/* Start-up from the environment. */
#include "base/check.h"
#include "base/options.h"
#include "code/space.h"
#include "gc/client.h"
#include "heap/debug.h"
#include "heap/registry.h"
#include "os/checker.h"
#include "pool/pools.h"
#include "zone/client.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <tenure/inspect.h>
#include <unistd.h>

/* Well above the descriptors that programs and shells name by number. */
#define REPORT_FD_MIN 500

/* Many programs close standard error as they exit, so reports go to a copy of it. */
static int report_fd = -1;
static struct stat report_file;

static void prepare_report(void)
{
    if (fstat(STDERR_FILENO, &report_file) != 0)
        return;
    report_fd = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, REPORT_FD_MIN);
    if (report_fd < 0)
        report_fd = STDERR_FILENO;
}

/* The program may have closed the descriptor, and opened a file of its own under that number. */
static bool is_report_file(int fd)
{
    struct stat file;
    return fstat(fd, &file) == 0 && file.st_dev == report_file.st_dev &&
           file.st_ino == report_file.st_ino;
}

static void start_debug_heap(void)
{
    size_t mode = tn_option_get(TN_OPTION_DEBUG_HEAP);
    bool lists_leaks = tn_option_get(TN_OPTION_LEAKS);
    if (mode != TN_DEBUG_HEAP_OFF)
        tn_checker_find();
    if (mode == TN_DEBUG_HEAP_AUTO)
        mode = lists_leaks             ? TN_DEBUG_HEAP_GUARD
               : tn_checker_is_present ? TN_DEBUG_HEAP_SYSTEM
                                       : TN_DEBUG_HEAP_OFF;
    if (lists_leaks && mode != TN_DEBUG_HEAP_GUARD)
        tn_message("ignoring TENURE_LEAKS: it needs TENURE_DEBUG_HEAP=guard");
    if (mode == TN_DEBUG_HEAP_SYSTEM)
        tn_cages_avoid();
    tn_debug_start(mode);
}

__attribute__((weak)) void tn_init(void)
{
    static const tn_client *const clients[] = {&tn_gc_client, &tn_heap_client, &tn_zone_client,
                                               &tn_code_client, NULL};
    static atomic_flag has_run = ATOMIC_FLAG_INIT;
    if (atomic_flag_test_and_set(&has_run))
        return;
    tn_options_load();
    if (tn_option_get(TN_OPTION_LIMIT))
        tn_budget_set_limit(NULL, tn_option_get(TN_OPTION_LIMIT));
    start_debug_heap();
    tn_clients_start(clients);
    if (tn_option_get(TN_OPTION_STATS) || tn_debug_mode == TN_DEBUG_HEAP_GUARD)
        prepare_report();
    if (tn_option_get(TN_OPTION_CLEANER) && !tn_cleaner_start())
        tn_message("ignoring TENURE_CLEANER: cannot start a thread (errno %d)", errno);
}

/* tn_init is weak, so this goes by the exported name: of two copies loaded, the first starts. */
__attribute__((constructor(102))) static void start(void)
{
    tn_init();
}

/* Returns -1 when there is nowhere to write. */
static int find_report_fd(void)
{
    return is_report_file(report_fd)       ? report_fd
           : is_report_file(STDERR_FILENO) ? STDERR_FILENO
                                           : -1;
}

static void check_blocks(void *unused)
{
    (void)unused;
    tn_debug_finish(find_report_fd(), tn_option_get(TN_OPTION_LEAKS));
}

/* NOLINTNEXTLINE(bugprone-reserved-identifier): atexit's own form, tied to no library */
int __cxa_atexit(void (*function)(void *), void *argument, void *library);

__attribute__((destructor(102))) static void finish(void)
{
    if (report_fd < 0)
        return;
    if (tn_option_get(TN_OPTION_STATS))
        tn_usage_print(find_report_fd());
    /* Registered this late, it runs after the destructors of every library. */
    if (tn_debug_mode == TN_DEBUG_HEAP_GUARD && __cxa_atexit(check_blocks, NULL, NULL) != 0)
        check_blocks(NULL);
}
