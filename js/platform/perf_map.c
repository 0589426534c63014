#include "platform/perf_map.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* The file is opened for each line, so that the child of a fork writes its own. perf fixes its
 * path, in a folder where anyone may have put something of that name. */
static int open_map(void)
{
    char path[32];
    (void)snprintf(path, sizeof path, "/tmp/perf-%d.map", (int)getpid());
    int fd = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK, 0600);
    struct stat file;
    if (fd >= 0 && (fstat(fd, &file) != 0 || !S_ISREG(file.st_mode) || file.st_uid != geteuid())) {
        close(fd);
        return -1;
    }
    return fd;
}

void js_perf_map_add(const void *code, size_t size, const char *name)
{
    char line[320];
    int length = snprintf(line, sizeof line, "%zx %zx %.256s", (size_t)code, size, name);
    for (int i = 0; i < length; i++)
        if ((unsigned char)line[i] < ' ')
            line[i] = ' ';
    int fd = open_map();
    if (fd < 0)
        return;
    (void)dprintf(fd, "%s\n", line);
    close(fd);
}
