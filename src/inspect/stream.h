/* A file that threads add whole lines to while the program runs. The child of a fork starts its own
 * with its first line. Zeroed memory is one that is off. */
#ifndef TN_INSPECT_STREAM_H
#define TN_INSPECT_STREAM_H

#include "inspect/output.h"
#include "os/lock.h"

typedef struct tn_stream {
    tn_lock lock; /* a leaf; guards the rest */
    bool is_on;   /* also read without it */
    void (*put_heading)(tn_output *out);
    tn_output *out; /* or NULL */
    int error;      /* that turned it off */
    int saved_errno, cancel_state;
    tn_destination destination;
} tn_stream;

static inline bool tn_stream_is_on(const tn_stream *stream)
{
    return TN_PEEK(stream->is_on);
}

/* Turns on one that is off. Returns false after the message. */
bool tn_stream_start(tn_stream *stream, const tn_destination *destination,
                     void (*put_heading)(tn_output *out));

/* Locks it and returns its output; or NULL if it is off, or is busy and the caller does not wait.
 */
tn_output *tn_stream_enter(tn_stream *stream, bool waits);

/* What becomes of the lines that were added. */
typedef enum tn_leaving { TN_STREAM_HOLD, TN_STREAM_WRITE, TN_STREAM_STOP } tn_leaving;

/* Unlocks it. It is off from then on if it has failed, too. */
void tn_stream_leave(tn_stream *stream, tn_leaving leaving);

void tn_stream_forked(tn_stream *stream);

#endif
