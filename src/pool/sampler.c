#include "pool/sampler.h"

#include "os/lock.h"
#include "os/trace.h"

#include <errno.h>
#include <string.h>

size_t tn_sample_period;
tn_activity_listener *tn_on_activity;
TN_THREAD_LOCAL tn_meter tn_thread_meter;
TN_THREAD_LOCAL const void *tn_sample_caller;

/* A sample that is in use; or a free record, whose `site` is the next of those. */
typedef struct record {
    size_t site;
    tn_amount amount;
} record;

static tn_lock lock;
static tn_samples samples;
static tn_vector records;
static tn_sample first_free;
static void (*frame_namer)(tn_frames *frames);

/* Moves on to the next period, of which `clear_bytes` comes to include the start. */
static void pick(tn_meter *meter, size_t period)
{
    static uint64_t draw_count;
    size_t offset = tn_scramble(__atomic_add_fetch(&draw_count, 1, __ATOMIC_RELAXED)) % period;
    meter->clear_bytes += meter->rest_bytes + offset;
    meter->rest_bytes = period - offset;
}

size_t tn_meter_add(tn_meter *meter, size_t size)
{
    size_t period = TN_PEEK(tn_sample_period), weight = 0;
    if (size >= 2 * period) /* it is sure to hold a picked byte */
        return size;
    if (!meter->rest_bytes)
        pick(meter, period);
    for (; meter->clear_bytes < size; weight += period)
        pick(meter, period);
    meter->clear_bytes -= size;
    return weight;
}

bool tn_frames_add(tn_frames *frames, const char *function, const char *file, unsigned line)
{
    if (frames->count == TN_SAMPLE_FRAMES)
        return false;
    char key[512];
    char *end = mempcpy(key, function, strnlen(function, 127));
    *end++ = '\0';
    end = mempcpy(end, file, strnlen(file, sizeof key - 128));
    tn_lock_acquire(&lock);
    uint64_t number = tn_catalog_add(&samples.functions, key, (size_t)(end - key));
    tn_lock_release(&lock);
    if (number)
        frames->words[frames->count++] = TN_FRAME_NAMED | number << 32 | line;
    return frames->count < TN_SAMPLE_FRAMES;
}

static record *record_of(tn_sample sample)
{
    return (record *)records.items + sample - 1;
}

static tn_site *site_of(const record *known)
{
    return (tn_site *)samples.sites.items + known->site - 1;
}

static void add_to(tn_amount *sum, tn_amount more)
{
    sum->count += more.count;
    sum->bytes += more.bytes;
}

static tn_sample add(const tn_frames *frames, tn_amount amount)
{
    /* There is a site to spare for a new stack. */
    if (samples.sites.count <= tn_catalog_count(&samples.stacks) &&
        !TN_VECTOR_ADD(&samples.sites, tn_site))
        return 0;
    size_t site = tn_catalog_add(&samples.stacks, frames, (1 + frames->count) * sizeof(uint64_t));
    if (!site || (!first_free && !TN_VECTOR_ADD(&records, record)))
        return 0;
    tn_sample sample = first_free ? first_free : records.count;
    record *added = record_of(sample);
    first_free = added->site;
    *added = (record){site, amount};
    add_to(&site_of(added)->allocated, amount);
    add_to(&site_of(added)->in_use, amount);
    return sample;
}

tn_sample tn_sample_take(tn_part part, size_t size, size_t weight_bytes)
{
    static TN_THREAD_LOCAL bool is_busy; /* whoever names the frames may allocate */
    if (is_busy)
        return 0;
    is_busy = true;
    int saved_errno = errno;
    const void *caller = tn_sample_caller;
    tn_frames frames;
    frames.part = part;
    frames.count = 0;
    void (*name_frames)(tn_frames *) = TN_PEEK(frame_namer);
    if (name_frames)
        name_frames(&frames);
    if (!frames.count)
        frames.count = tn_os_trace_capture(frames.words, TN_SAMPLE_FRAMES, caller);
    tn_lock_acquire(&lock);
    tn_sample sample = add(&frames, (tn_amount){(double)weight_bytes / (double)size, weight_bytes});
    tn_lock_release(&lock);
    tn_note_activity(true);
    errno = saved_errno;
    is_busy = false;
    return sample;
}

void tn_sample_end(tn_sample sample)
{
    if (!sample)
        return;
    tn_lock_acquire(&lock);
    record *ended = record_of(sample);
    add_to(&site_of(ended)->in_use, (tn_amount){-ended->amount.count, -ended->amount.bytes});
    ended->site = first_free;
    first_free = sample;
    tn_lock_release(&lock);
}

void tn_sampler_start(size_t period, void (*name_frames)(tn_frames *frames))
{
    tn_lock_acquire(&lock);
    TN_POKE(frame_namer, name_frames);
    if (!tn_sample_period)
        TN_POKE(tn_sample_period, period);
    tn_lock_release(&lock);
}

void tn_sampler_read(void (*read)(const tn_samples *samples, void *context), void *context)
{
    tn_lock_acquire(&lock);
    read(&samples, context);
    tn_lock_release(&lock);
}

void tn_sampler_freeze(bool frozen)
{
    tn_lock_freeze(&lock, frozen);
}
