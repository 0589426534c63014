#include "os/reader.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

tn_reader tn_os_open_reader(void)
{
    tn_reader reader = {0};
    return pipe2(reader.fds, O_CLOEXEC) == 0 ? reader : (tn_reader){{-1, -1}, errno};
}

void tn_os_close_reader(const tn_reader *reader)
{
    close(reader->fds[0]);
    close(reader->fds[1]);
}

/* The bare call, since a sanitizer's `write` would judge the read. */
bool tn_os_read(tn_reader *reader, void *to, const void *from, size_t size)
{
    if (reader->error)
        return false;
    long count = syscall(SYS_write, reader->fds[1], from, size);
    if (count < 0 ? errno != EFAULT : read(reader->fds[0], to, (size_t)count) < 0)
        reader->error = errno;
    return !reader->error && count == (long)size;
}
