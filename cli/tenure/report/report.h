/* `tenure report` turns a trace into a page. The reader hands over one event at a time, the digest
 * keeps what the page can show of them, and the output puts that, as JSON, into page/page.html,
 * whose scripts draw it. */
#ifndef CLI_TENURE_REPORT_REPORT_H
#define CLI_TENURE_REPORT_REPORT_H

/* `path` is a file, or "-" for standard input. `output_path` is a file, "-" for standard output, or
 * NULL for a name that follows the trace's. Exits on failure. */
void report_write(const char *path, const char *output_path);

#endif
