/* Writes the page. */
#ifndef CLI_TENURE_REPORT_OUTPUT_H
#define CLI_TENURE_REPORT_OUTPUT_H

#include <jansson.h>
#include <stdbool.h>

/* "-" is standard output. A file is replaced whole or not at all. Exits on failure. */
void output_write(const char *path, const json_t *data);

/* Whether the file starts as a page from output_write does. */
bool output_is_report(const char *path);

#endif
