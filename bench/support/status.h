/* The kernel's view of this process, read without disturbing the allocator under test. */
#ifndef BENCH_STATUS_H
#define BENCH_STATUS_H

#include "support/workload.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

static inline double status_field(const char *label)
{
    char text[8192] = "";
    int fd = open("/proc/self/status", O_RDONLY);
    if (fd < 0 || read(fd, text, sizeof text - 1) < 0)
        err(EXIT_FAILURE, "/proc/self/status");
    close(fd);
    const char *field = strstr(text, label);
    if (!field)
        errx(EXIT_FAILURE, "/proc/self/status has no %s", label);
    return strtod(field + strlen(label), NULL);
}

static inline double resident_mib(void)
{
    return status_field("VmRSS:") / 1024;
}

#endif
