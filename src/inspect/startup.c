/* Start-up from the environment. */
#include "base/check.h"
#include "base/options.h"
#include "heap/heap.h"
#include "zone/chunk.h"

#include <fcntl.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <tenure/inspect.h>
#include <unistd.h>

/* Well above the descriptors that programs and shells name by number. */
#define REPORT_FD_MIN 500

/* Many programs close standard error as they exit, so the report goes to a copy of it. */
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

__attribute__((weak)) void tn_init(void)
{
    static const tn_client *const clients[] = {&tn_heap_client, &tn_zone_client, NULL};
    static atomic_flag has_run = ATOMIC_FLAG_INIT;
    if (atomic_flag_test_and_set(&has_run))
        return;
    tn_options_load();
    tn_clients_start(clients);
    if (tn_option_get(TN_OPTION_STATS))
        prepare_report();
}

/* tn_init is weak, so this goes by the exported name: of two copies loaded, the first starts. */
__attribute__((constructor(102))) static void start(void)
{
    tn_init();
}

__attribute__((destructor(102))) static void finish(void)
{
    if (report_fd < 0)
        return;
    if (is_report_file(report_fd))
        tn_usage_print(report_fd);
    else if (is_report_file(STDERR_FILENO))
        tn_usage_print(STDERR_FILENO);
}
