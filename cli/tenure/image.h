/* What the kernel will make of an executable file, from its first bytes. */
#ifndef CLI_TENURE_IMAGE_H
#define CLI_TENURE_IMAGE_H

#include <limits.h>

/* All of a #! line that the kernel reads. */
#define IMAGE_HEAD_BYTES 256

typedef enum image_kind {
    IMAGE_UNREADABLE, /* which does not stop it from running */
    IMAGE_TEXT,       /* with no #! line; a shell runs it */
    IMAGE_SCRIPT,
    IMAGE_STATIC,
    IMAGE_DYNAMIC,
    IMAGE_FOREIGN, /* ELF, for another machine or word size */
    IMAGE_OTHER    /* damaged, or no program at all */
} image_kind;

typedef struct image {
    image_kind kind;
    char interpreter[PATH_MAX];      /* of a script; the loader of a dynamic program; else empty */
    char argument[IMAGE_HEAD_BYTES]; /* the first word after that which is no flag */
} image;

image image_read(const char *path);

#endif
