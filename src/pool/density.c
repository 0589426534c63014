#include "pool/density.h"

#include "base/options.h"
#include "os/memory.h"

#define CREDIT_RATIO 64
#define SIZE_RATIO 16 /* a sample says little about a block this many times larger */

static void judge(tn_density *density)
{
    if (!density->sample_end)
        return;
    const char *end = tn_align_down(density->sample_end, tn_os_page_size());
    if (tn_os_is_mostly_resident(end - TN_PROBE_BYTES)) {
        density->credit_bytes = density->sample_bytes * CREDIT_RATIO;
        density->sample_end = NULL;
    }
}

bool tn_density_grants(tn_density *density, size_t size)
{
    if (size < TN_BIG_BYTES || !tn_option_get(TN_OPTION_HUGE_PAGES))
        return false;
    judge(density);
    if (!density->credit_bytes || size > density->sample_bytes * SIZE_RATIO)
        return false;
    density->credit_bytes = tn_excess(density->credit_bytes, size);
    return true;
}

void tn_density_watch(tn_density *density, const char *start, size_t size)
{
    if (size >= TN_BIG_BYTES && tn_option_get(TN_OPTION_HUGE_PAGES))
        *density = (tn_density){.sample_end = start + size, .sample_bytes = size};
}

void tn_density_note_release(tn_density *density, const char *start, size_t size)
{
    if (density->sample_end > start && density->sample_end <= start + size) {
        judge(density);
        density->sample_end = NULL;
    }
}
