/* Where something is written, perhaps many times and by many processes. Nothing here allocates. */
#ifndef TN_INSPECT_DESTINATION_H
#define TN_INSPECT_DESTINATION_H

#include "base/text.h"
#include "inspect/file.h"

#include <limits.h>
#include <sys/types.h>

typedef struct tn_destination {
    const char *what; /* for the message */
    bool has_complained;
    pid_t opener;        /* a lock on the next two, which a forked child finds free */
    pid_t writer;        /* the last process to write there */
    unsigned kept_count; /* of that one's earlier files */

    /* Absolute; or empty, for standard error. %p is the process id, %% is %, and %{N} is nothing in
     * process N and ".%p" in any other. */
    char pattern[PATH_MAX];
} tn_destination;

/* `path` is as the user gave it, or NULL. Other processes get a file each, with or without a %p. */
void tn_destination_set(tn_destination *destination, const char *what, const char *path);

bool tn_destination_is_json(const tn_destination *destination);

/* Sets `path`, and on failure errno. Unless it `appends`, what this process wrote there before is
 * kept as NAME.1.EXT, NAME.2.EXT and so on. */
tn_file tn_destination_open(tn_destination *destination, bool appends, char path[static PATH_MAX]);

/* Says so on standard error, the first time. */
void tn_destination_complain(tn_destination *destination, const char *path, int error);

#endif
