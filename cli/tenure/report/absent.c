/* Stands in for this folder in a build without jansson. */
#include "report.h"

#include "../fail.h"

void report_write(const char *path, const char *output_path)
{
    (void)path;
    (void)output_path;
    fail(STATUS_FAILED, "this build has no 'report'; install libjansson-dev and build with "
                        "-DTENURE_REPORT=ON");
}
