#include "code/chunk.h"

#include "os/executable.h"
#include "os/memory.h"
#include "pool/metadata.h"
#include "pool/pagemap.h"

static size_t granule_count(const tn_code_chunk *chunk)
{
    return chunk->size / TN_CODE_GRANULE;
}

static size_t granule_at(const tn_code_chunk *chunk, const void *address)
{
    return (size_t)((const char *)address - chunk->start) / TN_CODE_GRANULE;
}

static tn_code_range range_of(const tn_code_chunk *chunk, size_t first, size_t end)
{
    return (tn_code_range){chunk->start + first * TN_CODE_GRANULE, (end - first) * TN_CODE_GRANULE};
}

static size_t granule_words(size_t size)
{
    return size / TN_CODE_GRANULE / 64;
}

static size_t page_words(size_t size)
{
    return tn_round_up(size / tn_os_page_size(), 64) / 64;
}

static size_t record_bytes(size_t size)
{
    return sizeof(tn_code_chunk) + 2 * page_words(size) * sizeof(uint64_t);
}

static size_t table_bytes(size_t size)
{
    return 2 * granule_words(size) * sizeof(uint64_t);
}

size_t tn_code_chunk_overhead(size_t size)
{
    size = tn_round_up(size, TN_CODE_CHUNK_BYTES);
    return 2 * (record_bytes(size) + table_bytes(size)); /* records are rounded up */
}

static void free_tables(const tn_account *account, tn_code_chunk *chunk)
{
    tn_metadata_free(account, chunk->used, table_bytes(chunk->size));
    tn_metadata_free(account, chunk, record_bytes(chunk->size));
}

static bool reserve(tn_code_chunk *chunk)
{
    chunk->start = tn_os_reserve(chunk->size, TN_UNIT_BYTES);
    if (!chunk->start)
        return false;
    if (!tn_pagemap_add(chunk->start, chunk->size)) {
        tn_os_unmap(chunk->start, chunk->size);
        return false;
    }
    tn_span *span = tn_entry_at(chunk->start);
    tn_span_set_extent(span, chunk->start, chunk->size);
    tn_span_hold(span, chunk, TN_SPAN_CODE);
    tn_span_mark_inside(span, TN_UNIT_BYTES);
    return true;
}

tn_code_chunk *tn_code_chunk_create(const tn_account *account, struct tn_code *space, size_t size)
{
    size = tn_round_up(size, TN_CODE_CHUNK_BYTES);
    tn_code_chunk *chunk = tn_metadata_alloc(account, record_bytes(size));
    if (!chunk)
        return NULL;
    *chunk = (tn_code_chunk){.space = space,
                             .size = size,
                             .too_long = SIZE_MAX,
                             .used = tn_metadata_alloc(account, table_bytes(size)),
                             .filled = (uint64_t *)(chunk + 1)};
    if (!chunk->used || !reserve(chunk)) {
        free_tables(account, chunk);
        return NULL;
    }
    tn_os_announce_code(chunk->start, size);
    chunk->starts = chunk->used + granule_words(size);
    chunk->seams = chunk->filled + page_words(size);
    return chunk;
}

static bool is_page_used(const tn_code_chunk *chunk, const char *page)
{
    size_t end = granule_at(chunk, page + tn_os_page_size());
    return tn_bitmap_find(chunk->used, end, granule_at(chunk, page), true) < end;
}

void tn_code_chunk_destroy(const tn_account *account, tn_code_chunk *chunk)
{
    for (char *page = chunk->start; page < chunk->start + chunk->size; page += tn_os_page_size())
        if (is_page_used(chunk, page))
            tn_account_refund(account, tn_os_page_size());
    tn_span_clear_inside(tn_entry_at(chunk->start), TN_UNIT_BYTES);
    tn_entry_clear(chunk->start);
    tn_pagemap_remove(chunk->start, chunk->size);
    if (!tn_os_unmap(chunk->start, chunk->size))
        tn_os_discard(chunk->start, chunk->size);
    free_tables(account, chunk);
}

tn_code_chunk *tn_code_chunk_at(const void *address)
{
    uintptr_t tag = tn_pagemap_reaches(address) ? tn_span_tag(tn_entry_at(address)) : 0;
    return tn_tag_kind(tag) == TN_SPAN_CODE ? tn_tag_holder(tag) : NULL;
}

tn_code_range tn_code_chunk_fit(tn_code_chunk *chunk, size_t size)
{
    size_t wanted = size / TN_CODE_GRANULE, count = granule_count(chunk), longest = 0;
    if (wanted >= chunk->too_long)
        return (tn_code_range){0};
    chunk->first_free = tn_bitmap_find(chunk->used, count, chunk->first_free, false);
    for (size_t first = chunk->first_free; first < count;) {
        size_t end = tn_bitmap_find(chunk->used, count, first, true);
        if (end - first >= wanted)
            return range_of(chunk, first, first + wanted);
        longest = tn_max(longest, end - first);
        first = tn_bitmap_find(chunk->used, count, end, false);
    }
    chunk->too_long = longest + 1;
    return (tn_code_range){0};
}

tn_code_range tn_code_chunk_unused_pages(const tn_code_chunk *chunk, tn_code_range range)
{
    size_t page_size = tn_os_page_size();
    char *start = tn_align_down(range.start, page_size);
    char *end = tn_align_up(range.start + range.size, page_size);
    if (is_page_used(chunk, start))
        start += page_size;
    if (start < end && is_page_used(chunk, end - page_size))
        end -= page_size;
    return (tn_code_range){start, (size_t)(end - start)};
}

static void flip_used(tn_code_chunk *chunk, tn_code_range block)
{
    size_t end = granule_at(chunk, block.start + block.size);
    for (size_t at = granule_at(chunk, block.start), count; at < end; at += count) {
        count = tn_min(64 - at % 64, end - at);
        chunk->used[at / 64] ^= ~(uint64_t)0 >> (64 - count) << at % 64;
    }
}

void tn_code_chunk_claim(tn_code_chunk *chunk, tn_code_range block)
{
    flip_used(chunk, block);
    tn_bitmap_set(chunk->starts, granule_at(chunk, block.start));
    chunk->block_count++;
}

void tn_code_chunk_release(const tn_account *account, tn_code_chunk *chunk, tn_code_range block)
{
    flip_used(chunk, block);
    tn_bitmap_clear(chunk->starts, granule_at(chunk, block.start));
    chunk->block_count--;
    chunk->first_free = tn_min(chunk->first_free, granule_at(chunk, block.start));
    chunk->too_long = SIZE_MAX;

    tn_code_range pages = tn_code_chunk_unused_pages(chunk, block);
    if (!pages.size)
        return;
    size_t first = (size_t)(pages.start - chunk->start) / tn_os_page_size();
    for (size_t i = 0; i < pages.size / tn_os_page_size(); i++)
        tn_bitmap_clear(chunk->filled, first + i);
    tn_os_discard(pages.start, pages.size);
    tn_account_refund(account, pages.size);
}

tn_code_range tn_code_chunk_block_at(const tn_code_chunk *chunk, const void *address)
{
    size_t at = granule_at(chunk, address), index = at / 64;
    if (!tn_bitmap_test(chunk->used, at))
        return (tn_code_range){0};
    uint64_t word = chunk->starts[index] & ~(uint64_t)0 >> (63 - at % 64);
    while (!word && index)
        word = chunk->starts[--index];
    if (!word)
        return (tn_code_range){0}; /* only for tn_describe, which takes no lock */
    size_t next = tn_bitmap_find(chunk->starts, granule_count(chunk), at + 1, true);
    size_t gap = tn_bitmap_find(chunk->used, tn_round_up(next, 64), at + 1, false);
    return range_of(chunk, index * 64 + tn_log2(word), tn_min(next, gap));
}

tn_plot tn_code_chunk_measure(const tn_code_chunk *chunk)
{
    tn_plot plot = {.start = chunk->start, .size = chunk->size, .kind = TN_PLOT_CODE};
    size_t words_per_page = granule_words(tn_os_page_size());
    for (size_t word = 0; word < granule_words(chunk->size);) {
        size_t count = 0;
        for (size_t end = word + words_per_page; word < end; word++)
            count += (size_t)__builtin_popcountll(chunk->used[word]);
        plot.used_bytes += count * TN_CODE_GRANULE;
        plot.committed_bytes += count ? tn_os_page_size() : 0;
    }
    return plot;
}
