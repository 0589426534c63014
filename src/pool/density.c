#include "pool/density.h"

#include "base/options.h"
#include "os/memory.h"

#define CREDIT_RATIO 3

static bool is_big(size_t size)
{
    return size >= TN_BIG_BYTES && tn_option_get(TN_OPTION_HUGE_PAGES);
}

static void judge(tn_density *density)
{
    if (!density->sample_end)
        return;
    const char *end = tn_align_down(density->sample_end, tn_os_page_size());
    if (!tn_os_is_mostly_resident(end - TN_PROBE_BYTES))
        density->streak_bytes = 0;
    density->credit_bytes = density->streak_bytes * CREDIT_RATIO;
    density->sample_end = NULL;
}

size_t tn_density_grant(tn_density *density, size_t size)
{
    if (!is_big(size))
        return 0;
    judge(density);
    bool is_trusted = size <= density->streak_bytes * CREDIT_RATIO;
    density->streak_bytes = tn_min(density->streak_bytes + size, TN_GIB);
    if (size / 2 > density->credit_bytes) /* the last grant may overdraw a little */
        return is_trusted ? size - TN_PROBE_BYTES : 0;
    density->credit_bytes = tn_excess(density->credit_bytes, size);
    return size;
}

void tn_density_watch(tn_density *density, const char *start, size_t size)
{
    if (is_big(size))
        density->sample_end = start + size;
}

void tn_density_note_release(tn_density *density, const char *start, size_t size)
{
    if ((uintptr_t)density->sample_end - 1 - (uintptr_t)start < size)
        judge(density);
}
