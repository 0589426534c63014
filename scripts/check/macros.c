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

struct point {
    int x, y;
};

typedef TN_LIST(struct point) point_list;

double use_lists(tn_zone *out, struct point point, int number)
{
    TN_SCRATCH(outer);
    TN_SCRATCH_APART(inner, out);
    point_list points = TN_LIST_ON(tn_zone_allocator(inner));
    TN_LIST(double) numbers = TN_LIST_ON(tn_heap_allocator(tn_heap_of(TN_KIND_PRIMITIVE)));
    if (!TN_LIST_RESERVE(&points, 2) || !TN_LIST_PUSH(&points, point) ||
        !TN_LIST_INSERT(&points, 0, point) || !TN_LIST_INSERT(&numbers, number, number))
        return 0;

    TN_ZONE_FORBID();
    TN_ZONE_FORBID();
    TN_LIST_PUSH(&numbers, TN_LIST_POP(&points).x);
    TN_LIST_POP(&numbers);
    TN_LIST_REMOVE(&points, 0);
    double last = TN_LIST_POP(&numbers);
    TN_LIST_FREE(&numbers);
    return last;
}
