#include "inspect/stream.h"

#include <errno.h>
#include <pthread.h>

bool tn_stream_start(tn_stream *stream, const tn_destination *destination,
                     void (*put_heading)(tn_output *out))
{
    tn_lock_acquire(&stream->lock);
    if (!stream->is_on) {
        stream->destination = *destination;
        stream->put_heading = put_heading;
        TN_POKE(stream->is_on, true);
    }
    tn_lock_release(&stream->lock);
    if (tn_stream_enter(stream, true))
        tn_stream_leave(stream, TN_STREAM_WRITE);
    if (!tn_stream_is_on(stream))
        errno = stream->error;
    return tn_stream_is_on(stream);
}

/* It may be called inside malloc or free, which keep errno and are no cancellation points. */
tn_output *tn_stream_enter(tn_stream *stream, bool waits)
{
    if (!tn_stream_is_on(stream) || (!waits && !tn_lock_try(&stream->lock)))
        return NULL;
    if (waits)
        tn_lock_acquire(&stream->lock);
    stream->saved_errno = errno;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &stream->cancel_state);
    if (stream->is_on && !stream->out && (stream->out = tn_output_open(&stream->destination)))
        stream->put_heading(stream->out);
    tn_output *out = stream->out;
    if (!out)
        tn_stream_leave(stream, TN_STREAM_STOP);
    return out;
}

void tn_stream_leave(tn_stream *stream, tn_leaving leaving)
{
    if (leaving == TN_STREAM_STOP ||
        (leaving == TN_STREAM_WRITE && !tn_output_flush(stream->out))) {
        stream->error = tn_output_close(stream->out) ? 0 : errno;
        stream->out = NULL;
        TN_POKE(stream->is_on, false);
    }
    pthread_setcancelstate(stream->cancel_state, NULL);
    errno = stream->saved_errno;
    tn_lock_release(&stream->lock);
}

/* Another thread may have been writing. */
void tn_stream_forked(tn_stream *stream)
{
    bool was_busy = atomic_load(&stream->lock.state) != TN_LOCK_FREE;
    if (!stream->is_on && !was_busy)
        return;
    if (stream->out && !was_busy)
        tn_output_abandon(stream->out);
    stream->out = NULL;
    stream->lock = (tn_lock){0};
}
