/* Descriptors that know their files. The program may close any descriptor, and open a file of its
 * own under that number. */
#ifndef TN_INSPECT_FILE_H
#define TN_INSPECT_FILE_H

#include <stdbool.h>
#include <sys/types.h>

typedef struct tn_file {
    int fd; /* or -1 */
    dev_t device;
    ino_t inode;
} tn_file;

/* Duplicates `fd` under a number that is out of the program's way. Sets errno on failure. */
tn_file tn_file_copy(int fd);

bool tn_file_is_intact(const tn_file *file);

/* Keeps a copy of standard error, since many programs close it as they exit. */
void tn_keep_standard_error(void);

/* That copy, or standard error; -1 if the program has put other files under both numbers. */
int tn_standard_error(void);

#endif
