#include "heap/page.h"

#include "heap/misuse.h"
#include "os/clock.h"

#define PAGE_GRANULES (TN_PAGE_BYTES / TN_GRANULE)
#define ROW(size)                                                              \
    {                                                                          \
        PAGE_GRANULES / (size), PAGE_GRANULES / (PAGE_GRANULES / (size)),      \
            (size) == 1 ? 0 : PAGE_GRANULES / (PAGE_GRANULES / (size) + 1) + 1 \
    }
#define ROWS_4(size) ROW(size), ROW((size) + 1), ROW((size) + 2), ROW((size) + 3)
#define ROWS_16(size) ROWS_4(size), ROWS_4((size) + 4), ROWS_4((size) + 8), ROWS_4((size) + 12)

const tn_size_row tn_sizes[] = {ROW(1), ROWS_16(1), ROWS_16(17), ROWS_16(33), ROWS_16(49)};

/* Keys guard against accidents, not attackers: they need only be unlike the program's data. */
static uint64_t fresh_salt(void)
{
    static TN_THREAD_LOCAL uint64_t counter;
    if (TN_UNLIKELY(!counter))
        counter = tn_scramble(tn_os_now_ns() ^ (uintptr_t)&counter);
    /* The top bits are 10, so that no pointer or small integer, negative or not, looks sealed. */
    return tn_scramble(++counter) >> 34 << 32 | (uint64_t)1 << 63;
}

void tn_page_format(tn_page *page, unsigned size_class)
{
    uint32_t size = size_class * TN_GRANULE, capacity = tn_class_capacity(size_class);
    uint32_t multiplier = (1U << 28) / size_class + 1;
    uint64_t key = fresh_salt() | multiplier;
    char *start = tn_span_start(&page->span), *last = start + (size_t)(capacity - 1) * size;

    page->key = key;
    page->start_bound = capacity * (multiplier * size);
    page->size_class = (uint8_t)size_class;
    page->remote_count = page->countdown = page->reserve = 0;
    page->free = (tn_free_block *)start;
    for (char *at = start; at < last; at += size)
        tn_block_link((tn_free_block *)at, (tn_free_block *)(at + size), key);
    tn_block_link((tn_free_block *)last, tn_page_list_end(start), key);
}

static void check_intact(const tn_page *page, const tn_free_block *block)
{
    if (!tn_block_is_intact(block, page->key))
        tn_misuse_damaged_list(block);
}

unsigned tn_page_count_free(const tn_page *page)
{
    unsigned count = 0, capacity = tn_class_capacity(page->size_class);
    for (const tn_free_block *block = page->free; !tn_is_list_end(block);
         block = (const tn_free_block *)block->link) {
        check_intact(page, block);
        if (++count > capacity)
            tn_misuse_damaged_list(block);
    }
    return count;
}

/* Makes what follows the first `count` blocks, or all of them, `rest`. Returns what did. */
static tn_free_block *replace_rest(tn_page *page, size_t count, tn_free_block *rest)
{
    tn_free_block *last = NULL, *next = page->free;
    for (; count && !tn_is_list_end(next); count--) {
        check_intact(page, last = next);
        next = (tn_free_block *)last->link;
    }
    if (last)
        tn_block_link(last, rest, page->key);
    else
        page->free = rest;
    return next;
}

tn_free_block *tn_page_cut(tn_page *page, size_t count)
{
    tn_free_block *rest = replace_rest(page, count, tn_page_list_end(page->free));
    return tn_is_list_end(rest) ? NULL : rest;
}

void tn_page_append(tn_page *page, tn_free_block *rest)
{
    replace_rest(page, tn_class_capacity(page->size_class), rest);
}

static tn_free_block *block_at(const tn_page *page, uint16_t offset)
{
    return (tn_free_block *)(tn_span_start(&page->span) + offset);
}

static void link_last(const tn_page *page, uint16_t offset, const tn_free_block *next)
{
    check_intact(page, block_at(page, offset));
    tn_block_link(block_at(page, offset), next, page->key);
}

void tn_page_push_remote(tn_page *page, tn_chain chain)
{
    check_intact(page, chain.first);
    link_last(page, chain.last,
              page->remote_count ? block_at(page, page->remote_first)
                                 : tn_page_list_end(chain.first));
    if (!page->remote_count)
        page->remote_last = chain.last;
    page->remote_first = (uint16_t)((uintptr_t)chain.first % TN_PAGE_BYTES);
    page->remote_count += chain.count;
}

void tn_page_merge_remote(tn_page *page)
{
    if (!page->remote_count)
        return;
    link_last(page, page->remote_last, page->free);
    page->free = block_at(page, page->remote_first);
    page->remote_count = 0;
}
