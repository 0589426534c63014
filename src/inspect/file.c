#include "inspect/file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

/* Well above the descriptors that programs and shells name by number. */
#define PRIVATE_FD_MIN 500

bool tn_file_is_intact(const tn_file *file)
{
    struct stat status;
    return file->fd >= 0 && fstat(file->fd, &status) == 0 && status.st_dev == file->device &&
           status.st_ino == file->inode;
}

tn_file tn_file_copy(int fd)
{
    struct stat status;
    if (fstat(fd, &status) != 0)
        return (tn_file){.fd = -1};
    int copy = fcntl(fd, F_DUPFD_CLOEXEC, PRIVATE_FD_MIN);
    return (tn_file){copy < 0 ? fcntl(fd, F_DUPFD_CLOEXEC, STDERR_FILENO + 1) : copy, status.st_dev,
                     status.st_ino};
}

static tn_file kept_error;
static bool has_kept_error;

void tn_keep_standard_error(void)
{
    if (!has_kept_error)
        kept_error = tn_file_copy(STDERR_FILENO);
    has_kept_error = true;
}

int tn_standard_error(void)
{
    tn_file own = {STDERR_FILENO, kept_error.device, kept_error.inode};
    return !has_kept_error                  ? STDERR_FILENO
           : tn_file_is_intact(&kept_error) ? kept_error.fd
           : tn_file_is_intact(&own)        ? STDERR_FILENO
                                            : -1;
}
