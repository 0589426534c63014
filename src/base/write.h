#ifndef TN_BASE_WRITE_H
#define TN_BASE_WRITE_H

#include <stddef.h>

/* Writes all the bytes, and returns 0 or an errno. A closed pipe and the limit on files' size send
 * no signal, which would end the program. */
int tn_write_all(int fd, const void *bytes, size_t size);

#endif
