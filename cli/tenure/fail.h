/* How the command ends when it does not become the program. */
#ifndef CLI_TENURE_FAIL_H
#define CLI_TENURE_FAIL_H

#include "base/check.h"

/* As env(1) and the shells use them, so that they stand apart from most programs' own. */
enum { STATUS_FAILED = 125, STATUS_CANNOT_RUN = 126, STATUS_NOT_FOUND = 127 };

/* For a name in a message: a line is cut when it is long, and the cause must survive. */
#define QUOTED "'%.200s'"

/* Writes one line to standard error, and exits with `status`. */
TN_PRINTF(2) _Noreturn void fail(int status, const char *format, ...);

#endif
