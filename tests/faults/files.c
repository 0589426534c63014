/* The file calls that can fail. Standard error is spared, since the failures are told there. */
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "plan.h"
#include "support/require.h"

static bool fails(unsigned kind, int error)
{
    if (!plan_strikes(kind))
        return false;
    errno = error;
    return true;
}

WRAP(open);
int __wrap_open(const char *path, int flags, ...)
{
    va_list rest;
    va_start(rest, flags);
    mode_t mode = flags & O_CREAT ? va_arg(rest, mode_t) : 0;
    va_end(rest);
    return fails(FAULT_FILE, EMFILE) ? -1 : __real_open(path, flags, mode);
}

WRAP(fopen);
FILE *__wrap_fopen(const char *path, const char *mode)
{
    return fails(FAULT_FILE, EMFILE) ? NULL : __real_fopen(path, mode);
}

WRAP(pipe2);
int __wrap_pipe2(int fds[2], int flags)
{
    return fails(FAULT_FILE, EMFILE) ? -1 : __real_pipe2(fds, flags);
}

/* Tenure uses it only to copy a descriptor. The runtime that counts lines locks its file. */
WRAP(fcntl);
int __wrap_fcntl(int fd, int command, ...)
{
    REQUIRE(command == F_DUPFD_CLOEXEC || command == F_SETLKW);
    va_list rest;
    va_start(rest, command);
    struct flock *lock = command == F_SETLKW ? va_arg(rest, struct flock *) : NULL;
    int least = lock ? 0 : va_arg(rest, int);
    va_end(rest);
    if (lock)
        return __real_fcntl(fd, command, lock);
    return fails(FAULT_FILE, EMFILE) ? -1 : __real_fcntl(fd, command, least);
}

WRAP(fstat);
int __wrap_fstat(int fd, struct stat *status)
{
    return fd != STDERR_FILENO && fails(FAULT_STATUS, EIO) ? -1 : __real_fstat(fd, status);
}

WRAP(read);
ssize_t __wrap_read(int fd, void *bytes, size_t size)
{
    return fails(FAULT_FILE, EIO) ? -1 : __real_read(fd, bytes, size);
}

static bool is_standard_error(int fd)
{
    struct stat file, standard;
    return !__real_fstat(fd, &file) && !__real_fstat(STDERR_FILENO, &standard) &&
           file.st_dev == standard.st_dev && file.st_ino == standard.st_ino;
}

WRAP(write);
ssize_t __wrap_write(int fd, const void *bytes, size_t size)
{
    return !is_standard_error(fd) && fails(FAULT_FILE, ENOSPC) ? -1 : __real_write(fd, bytes, size);
}

/* As on a network's file system, whose writes may fail only now: the descriptor is closed, and the
 * end of what was written through it is lost. */
WRAP(close);
int __wrap_close(int fd)
{
    if (is_standard_error(fd) || !plan_strikes(FAULT_FILE))
        return __real_close(fd);
    off_t written = lseek(fd, 0, SEEK_CUR);
    if (written > 0 && (__real_fcntl(fd, F_GETFL) & O_ACCMODE) == O_WRONLY)
        REQUIRE(ftruncate(fd, written / 2) == 0);
    __real_close(fd);
    errno = ENOSPC;
    return -1;
}

WRAP(rename);
int __wrap_rename(const char *from, const char *to)
{
    return fails(FAULT_FILE, ENOSPC) ? -1 : __real_rename(from, to);
}

WRAP(readlink);
ssize_t __wrap_readlink(const char *path, char *target, size_t size)
{
    return fails(FAULT_FILE, EIO) ? -1 : __real_readlink(path, target, size);
}
