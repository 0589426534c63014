/* Expands the public macros, which a header alone does not. FIELD picks what TN_REF is given. */
#include <tenure/tenure.h>

#ifndef FIELD
#define FIELD last_in_reach
#endif

struct __attribute__((packed)) sample {
    uint32_t narrow;
    void *misaligned;
    char filler[492];
    void *last_in_reach;
    void *out_of_reach;
};

uint64_t refs = TN_REF(struct sample, FIELD);

struct sample *allocate(tn_zone *zone, size_t count)
{
    return count ? TN_ZONE_NEW_ARRAY(zone, struct sample, count)
                 : TN_MUST(TN_ZONE_NEW(zone, struct sample));
}
