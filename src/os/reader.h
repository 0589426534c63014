/* Reading memory that another thread may unmap. The kernel copies it, through a pipe. */
#ifndef TN_OS_READER_H
#define TN_OS_READER_H

#include "base/bits.h"

typedef struct tn_reader {
    int fds[2];
    int error; /* of the pipe itself; every read fails once it is set */
} tn_reader;

tn_reader tn_os_open_reader(void);
void tn_os_close_reader(const tn_reader *reader);

/* `size` is at most a page. Returns whether it was all there. */
bool tn_os_read(tn_reader *reader, void *to, const void *from, size_t size);

#endif
