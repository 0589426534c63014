#include "os/residence.h"

#include "base/bits.h"

#include <fcntl.h>
#include <unistd.h>

/* Not by scanf, which the drop-in cannot call before libc has started. */
tn_residence tn_os_read_residence(void)
{
    enum { SIZE, RESIDENT, SHARED, FIELD_COUNT };
    char text[128];
    size_t pages[FIELD_COUNT] = {0};
    int fd = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return (tn_residence){0};
    ssize_t length = read(fd, text, sizeof text);
    close(fd);
    for (ssize_t i = 0, field = 0; i < length && field < FIELD_COUNT; i++)
        if (text[i] == ' ')
            field++;
        else
            pages[field] = pages[field] * 10 + (size_t)(text[i] - '0');
    size_t page_size = (size_t)getpagesize();
    return (tn_residence){pages[RESIDENT] * page_size,
                          tn_excess(pages[RESIDENT], pages[SHARED]) * page_size};
}
