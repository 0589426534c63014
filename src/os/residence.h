/* The resident memory that the kernel counts for the process. */
#ifndef TN_OS_RESIDENCE_H
#define TN_OS_RESIDENCE_H

#include <stddef.h>

typedef struct tn_residence {
    size_t bytes, anonymous_bytes;
} tn_residence;

/* Zero if it will not say. */
tn_residence tn_os_read_residence(void);

#endif
