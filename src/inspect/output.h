/* The files that inspection writes. A failure gives one message, and costs only the file. */
#ifndef TN_INSPECT_OUTPUT_H
#define TN_INSPECT_OUTPUT_H

#include "inspect/destination.h"

typedef struct tn_output tn_output;

/* Returns NULL, after the message. The destination must outlast the output. */
tn_output *tn_output_open(tn_destination *destination);

/* Both return false, with errno set, if anything has failed. The second takes NULL as a failure. */
bool tn_output_flush(tn_output *out);
bool tn_output_close(tn_output *out);

/* For the child of a fork: closes it, and writes nothing. */
void tn_output_abandon(tn_output *out);

/* Fails it for a cause of the caller's. Nothing more is written. */
void tn_output_fail(tn_output *out, int error);
bool tn_output_has_failed(const tn_output *out);

void tn_put_bytes(tn_output *out, const void *bytes, size_t size);
void tn_put(tn_output *out, const char *text);
void tn_put_number(tn_output *out, uint64_t number);

/* For Tenure's own short texts. */
TN_PRINTF(2) void tn_put_format(tn_output *out, const char *format, ...);

/* For names from the program. The first keeps one on its line, and harmless to a terminal. The
 * second quotes it, in ASCII. */
void tn_put_name(tn_output *out, const char *name);
void tn_put_json(tn_output *out, const char *name);

/* Right-aligned, with commas between the thousands. */
void tn_put_grouped(tn_output *out, uint64_t number, int width);

#endif
