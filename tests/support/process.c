#include "support/process.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "support/require.h"

#ifndef __has_feature
#define __has_feature(feature) 0
#endif

static size_t read_status(const char *label)
{
    char text[8192] = {0};
    int file = open("/proc/self/status", O_RDONLY | O_CLOEXEC);
    REQUIRE(file >= 0);
    REQUIRE(read(file, text, sizeof text - 1) > 0);
    close(file);
    const char *line = strstr(text, label);
    REQUIRE(line);
    return strtoul(line + strlen(label), NULL, 10);
}

size_t process_resident_bytes(void)
{
    return read_status("\nVmRSS:") * KIB;
}

size_t process_mapped_bytes(void)
{
    return read_status("\nVmSize:") * KIB;
}

size_t process_thread_count(void)
{
    return read_status("\nThreads:");
}

size_t process_mapping_count(void)
{
    int file = open("/proc/self/maps", O_RDONLY | O_CLOEXEC);
    REQUIRE(file >= 0);
    size_t lines = 0;
    char text[4096];
    ssize_t length;
    while ((length = read(file, text, sizeof text)) > 0)
        for (ssize_t i = 0; i < length; i++)
            lines += text[i] == '\n';
    REQUIRE(length == 0);
    close(file);
    return lines;
}

bool process_is_sanitized(void)
{
#if defined __SANITIZE_ADDRESS__ || defined __SANITIZE_THREAD__ || \
    __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
    return true;
#else
    return false;
#endif
}
