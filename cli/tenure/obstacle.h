/* Tells when a program would run without the drop-in. The loader itself says nothing. */
#ifndef CLI_TENURE_OBSTACLE_H
#define CLI_TENURE_OBSTACLE_H

#include <limits.h>
#include <stdbool.h>

typedef struct obstacle {
    const char *reason;         /* NULL when there is none; else a phrase: "is statically linked" */
    char interpreter[PATH_MAX]; /* what the reason is about; empty for the program itself */
    bool is_foreign;            /* its loader would try the drop-in, and fail */
} obstacle;

obstacle obstacle_find(const char *path);

#endif
