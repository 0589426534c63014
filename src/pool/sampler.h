/* The allocation profile's records, which all three heaps add to.
 *
 * Each heap lays its allocations end to end on meters. One byte is picked at random in every period
 * of a meter, and the allocation that holds it stands for the whole period. The estimate is
 * unbiased from the first byte on, and varies less than that of independent draws.
 *
 * The fast paths know nothing of this. While sampling is on, each heap arranges for the allocation
 * with the picked byte to miss its fast path.
 */
#ifndef TN_POOL_SAMPLER_H
#define TN_POOL_SAMPLER_H

#include "base/attributes.h"
#include "os/vector.h"
#include "pool/budget.h"

#define TN_SAMPLE_FRAMES 64

/* 0 until sampling starts. */
extern TN_HIDDEN size_t tn_sample_period;

TN_INLINE bool tn_is_sampling(void)
{
    return TN_UNLIKELY(TN_PEEK(tn_sample_period));
}

/* ---- Meters. Zeroed memory is a new one. ---- */

typedef struct tn_meter {
    size_t clear_bytes; /* before the picked byte */
    size_t rest_bytes;  /* from that to its period's end */
} tn_meter;

/* For the thread's allocations that have no meter of their own. */
extern TN_HIDDEN TN_THREAD_LOCAL tn_meter tn_thread_meter;

/* Adds an allocation, and returns the bytes that it stands for: 0 unless it is to be sampled. */
size_t tn_meter_add(tn_meter *meter, size_t size);

/* Adds allocations that were kept within `clear_bytes`. */
static inline void tn_meter_pass(tn_meter *meter, size_t size)
{
    meter->clear_bytes = tn_excess(meter->clear_bytes, size);
}

/* ---- Samples ---- */

/* Where the program called from, so that a stack can leave out Tenure's frames. */
extern TN_HIDDEN TN_THREAD_LOCAL const void *tn_sample_caller;

/* For the slow path of a function that the program calls, or that such a one ends in. */
#define TN_NOTE_CALLER() \
    (tn_is_sampling() ? (void)(tn_sample_caller = __builtin_return_address(0)) : (void)0)

/* 0 is none. */
typedef size_t tn_sample;

/* Records the calling thread's stack, and so is called with no lock held. `part` is the heap's, the
 * zone's or the collector's. Preserves errno. */
tn_sample tn_sample_take(tn_part part, size_t size, size_t weight_bytes);

/* Notes that the allocation is no longer in use. Under any lock. */
void tn_sample_end(tn_sample sample);

/* ---- For inspection ---- */

/* A frame is a return address, or has this bit, a function's number and a line. */
#define TN_FRAME_NAMED ((uint64_t)1 << 63)

typedef struct tn_frames {
    uint64_t part;
    uintptr_t words[TN_SAMPLE_FRAMES];
    size_t count;
} tn_frames;

/* Returns whether there is room for more. */
bool tn_frames_add(tn_frames *frames, const char *function, const char *file, unsigned line);

typedef struct tn_amount {
    double count;
    uint64_t bytes;
} tn_amount;

typedef struct tn_site {
    tn_amount allocated, in_use;
} tn_site;

typedef struct tn_samples {
    tn_catalog stacks;    /* each is the `part` and the words of a tn_frames */
    tn_vector sites;      /* one for each stack */
    tn_catalog functions; /* each is a name, a zero byte and a file */
} tn_samples;

/* `name_frames` may give a stack in place of the thread's own. Again does nothing. */
void tn_sampler_start(size_t period, void (*name_frames)(tn_frames *frames));

/* Calls `read` under the sampler's lock, which is a leaf. */
void tn_sampler_read(void (*read)(const tn_samples *samples, void *context), void *context);

void tn_sampler_freeze(bool frozen);

/* If not NULL, is called as memory comes and goes. `is_free` says that the thread holds no lock. */
typedef void tn_activity_listener(bool is_free);
extern TN_HIDDEN tn_activity_listener *tn_on_activity;

static inline void tn_note_activity(bool is_free)
{
    tn_activity_listener *listener = TN_PEEK(tn_on_activity);
    if (TN_UNLIKELY(listener))
        listener(is_free);
}

#endif
