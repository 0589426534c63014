#include "pool/free_set.h"

#include "base/check.h"
#include "os/memory.h"
#include "pool/pagemap.h"

enum {
    BIN_FINENESS = 3,
    TRIES_PER_BIN = 8 /* bounds a search; a higher bin soon fits for certain */
};

static size_t bin_of(size_t size)
{
    return tn_log_scale(size >> TN_UNIT_SHIFT, BIN_FINENESS);
}

size_t tn_span_whole_pages(const tn_span *span, char **start)
{
    size_t page_size = tn_os_page_size();
    *start = tn_align_up(tn_span_start(span), page_size);
    return tn_excess((uintptr_t)tn_align_down(tn_span_end(span), page_size), (uintptr_t)*start);
}

static size_t split_bytes_of(const tn_span *span)
{
    return tn_span_size(span) - tn_span_whole_pages(span, &(char *){0});
}

/* Where only some of a bin's spans can hold a whole page, those come last. */
static void insert(tn_free_set *set, char *start, size_t size)
{
    tn_span *span = tn_entry_at(start);
    tn_span_set_extent(span, start, size);
    tn_span_hold(span, set, set->kind);
    tn_entry_copy(start + size - TN_UNIT_BYTES, span);
    size_t bin = bin_of(size);
    size_t split_bytes = split_bytes_of(span), page_size = tn_os_page_size();
    bool is_last = page_size > TN_UNIT_BYTES && size < 2 * page_size && split_bytes < size;
    (is_last ? tn_list_append : tn_list_push)(&set->bins[bin], &span->link);
    tn_bitmap_set(set->occupied, bin);
    set->bytes += size;
    set->split_bytes += split_bytes;
}

static void extract(tn_free_set *set, tn_span *span)
{
    size_t size = tn_span_size(span), bin = bin_of(size);
    tn_list_remove(&set->bins[bin], &span->link);
    if (!set->bins[bin].first)
        tn_bitmap_clear(set->occupied, bin);
    set->bytes -= size;
    set->split_bytes -= split_bytes_of(span);
    tn_entry_clear(tn_span_end(span) - TN_UNIT_BYTES);
    TN_POKE(span->tag, 0);
}

/* Returns the set's span that has `address` in its first or last unit, or NULL. */
static tn_span *span_bounded_by(const tn_free_set *set, const char *address)
{
    tn_span *entry = tn_entry_at(address);
    return tn_span_tag(entry) == tn_tag(set, set->kind) ? tn_entry_at(tn_span_start(entry)) : NULL;
}

tn_span *tn_free_set_starting_at(const tn_free_set *set, const char *address)
{
    return span_bounded_by(set, address);
}

tn_span *tn_free_set_ending_at(const tn_free_set *set, const char *address)
{
    return span_bounded_by(set, address - TN_UNIT_BYTES);
}

void tn_free_set_add(tn_free_set *set, char *start, size_t size)
{
    tn_entry_clear(start);
    tn_span *before = tn_free_set_ending_at(set, start);
    tn_span *after = tn_free_set_starting_at(set, start + size);
    if (before) {
        extract(set, before);
        start = tn_span_start(before);
        size += tn_span_size(before);
    }
    if (after) {
        extract(set, after);
        size += tn_span_size(after);
    }
    insert(set, start, size);
}

tn_span *tn_free_set_fit(const tn_free_set *set, size_t size, size_t alignment)
{
    for (size_t bin = bin_of(size);
         (bin = tn_bitmap_find(set->occupied, TN_FREE_SET_BINS, bin, true)) < TN_FREE_SET_BINS;
         bin++) {
        tn_link *link = set->bins[bin].first;
        for (int tries = 0; link && tries < TRIES_PER_BIN; tries++, link = link->next) {
            tn_span *span = tn_span_of_link(link);
            if (tn_align_up(tn_span_start(span), alignment) + size <= tn_span_end(span))
                return span;
        }
    }
    return NULL;
}

tn_span *tn_free_set_largest(const tn_free_set *set)
{
    for (size_t word = TN_COUNT_OF(set->occupied); word-- > 0;)
        if (set->occupied[word])
            return tn_span_of_link(set->bins[word * 64 + tn_log2(set->occupied[word])].last);
    return NULL;
}

tn_span *tn_free_set_largest_paged(const tn_free_set *set)
{
    if (set->bytes == set->split_bytes)
        return NULL;
    tn_span *span = tn_free_set_largest(set);
    for (size_t bin = bin_of(tn_span_size(span));
         !span || split_bytes_of(span) == tn_span_size(span);)
        span = tn_span_of_link(set->bins[--bin].last);
    return span;
}

tn_span *tn_free_set_cut(tn_free_set *set, tn_span *span, char *start, size_t size)
{
    char *low = tn_span_start(span), *high = tn_span_end(span);
    TN_ASSERT(low <= start && start + size <= high);
    extract(set, span);
    if (low < start)
        insert(set, low, (size_t)(start - low));
    if (start + size < high)
        insert(set, start + size, (size_t)(high - start) - size);
    tn_span *cut = tn_entry_at(start);
    tn_span_set_extent(cut, start, size);
    tn_span_hold(cut, NULL, TN_SPAN_BUSY);
    return cut;
}

void tn_free_set_check(const tn_free_set *set)
{
    size_t bytes = 0, split_bytes = 0;
    for (size_t bin = 0; bin < TN_FREE_SET_BINS; bin++) {
        TN_CHECK(tn_bitmap_test(set->occupied, bin) == (set->bins[bin].first != NULL));
        TN_LIST_EACH (link, &set->bins[bin]) {
            tn_span *span = tn_span_of_link(link);
            char *start = tn_span_start(span), *last = tn_span_end(span) - TN_UNIT_BYTES;
            TN_CHECK(bin_of(tn_span_size(span)) == bin);
            TN_CHECK(span_bounded_by(set, start) == span && span_bounded_by(set, last) == span);
            TN_CHECK(!span_bounded_by(set, tn_span_end(span)));
            for (char *inner = start + TN_UNIT_BYTES; inner < last; inner += TN_UNIT_BYTES)
                TN_CHECK(!tn_span_tag(tn_entry_at(inner)));
            bytes += tn_span_size(span);
            split_bytes += split_bytes_of(span);
        }
    }
    TN_CHECK(bytes == set->bytes && split_bytes == set->split_bytes);
}
