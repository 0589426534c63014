/* The fast paths count nothing for this file's sake. An owner's free lowers its page's countdown,
 * so the frees are what countdowns have been wound up by, less what is left of them. The
 * allocations are the frees and the live blocks together.
 *
 * What a thread keeps to itself is read as it stands, checking each step.
 */
#include "heap/census.h"

#include "heap/debug.h"
#include "heap/route.h"
#include "heap/sampling.h"
#include "heap/shelf.h"
#include "pool/mapping.h"
#include "pool/survey.h"

/* Stops at a block that the owner has just taken. */
static TN_NOINLINE TN_UNSANITIZED unsigned count_listed(const tn_page *page, const char *start,
                                                        unsigned capacity)
{
    unsigned count = 0;
    uintptr_t at = (uintptr_t) * (tn_free_block *const volatile *)&page->free;
    for (; count < capacity && at - (uintptr_t)start < TN_PAGE_BYTES && !(at % TN_GRANULE);
         count++) {
        const volatile tn_free_block *block = (const tn_free_block *)at;
        at = block->link;
        if ((at ^ block->seal) != page->key)
            break;
    }
    return count;
}

typedef struct census {
    tn_tally tally;
    tn_class_counts *counts; /* or NULL */
} census;

static void add_page(census *sum, const tn_cache *cache, const tn_page *page)
{
    uint64_t size = tn_page_block_size(page), countdown = TN_PEEK(page->countdown);
    unsigned capacity = tn_class_capacity(page->size_class);
    uint64_t unlisted = countdown + page->reserve;
    if (page->state == TN_PAGE_CURRENT)
        unlisted = tn_excess(capacity - count_listed(page, tn_span_start(&page->span), capacity),
                             cache->gates ? cache->gates[page->size_class].hidden_count : 0);
    uint64_t live = tn_excess(unlisted, page->remote_count);
    sum->tally.allocations += live - countdown;
    sum->tally.allocated_bytes += (live - countdown) * size;
    sum->tally.frees -= countdown;
    sum->tally.freed_bytes -= countdown * size;
    if (sum->counts) {
        sum->counts->pages[page->size_class]++;
        sum->counts->blocks[page->size_class] += live;
    }
}

static void add_pages(census *sum, const tn_cache *cache, const tn_list *pages)
{
    TN_LIST_EACH (link, pages)
        add_page(sum, cache, tn_page_of_link(link));
}

/* These blocks are free, though their pages have yet to hear of it. */
static TN_NOINLINE TN_UNSANITIZED void add_chains(census *sum, const volatile tn_chain *chains,
                                                  size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint64_t length = chains[i].first ? chains[i].count : 0, size_class = chains[i].size_class;
        sum->tally.frees += length;
        sum->tally.freed_bytes += length * size_class * TN_GRANULE;
        if (sum->counts)
            sum->counts->blocks[size_class] -= length;
    }
}

static void add_cache(census *sum, tn_cache *cache)
{
    tn_tally_add(&sum->tally, &cache->medium);
    tn_lock_acquire(&cache->lock);
    tn_tally_add(&sum->tally, &(tn_tally){cache->wound_count, cache->wound_count,
                                          cache->wound_bytes, cache->wound_bytes});
    add_pages(sum, cache, &cache->full);
    for (unsigned size_class = 1; size_class < TN_CLASS_LIMIT; size_class++) {
        add_pages(sum, cache, &cache->partial[size_class]);
        if (cache->current[size_class]->size_class == size_class)
            add_page(sum, cache, cache->current[size_class]);
    }
    if (sum->counts)
        TN_LIST_EACH (link, &cache->spare)
            sum->counts->pages[tn_page_of_link(link)->size_class]++;
    tn_lock_release(&cache->lock);
    add_chains(sum, cache->outbox.open, TN_CLASS_LIMIT);
    add_chains(sum, cache->outbox.closed, TN_PEEK(cache->outbox.closed_count));
}

static void add_caches(census *sum, tn_heap *heap)
{
    tn_lock_acquire(&heap->lock);
    tn_cache *made = heap->made; /* the list only grows, at its head */
    tn_lock_release(&heap->lock);
    for (tn_cache *cache = made; cache; cache = cache->next_made)
        add_cache(sum, cache);
    add_cache(sum, &heap->shared);
}

tn_tally tn_census_take(tn_heap *heap)
{
    census sum = {0};
    tn_tally_add(&sum.tally, tn_debug_covers(heap) ? &heap->debug.tally : &heap->tally);
    if (!tn_debug_covers(heap))
        add_caches(&sum, heap);
    return sum.tally;
}

/* Returns how many blocks are live. */
static size_t survey_arena(const tn_span *span)
{
    tn_plot plot = {.start = tn_span_start(span), .kind = TN_PLOT_MEDIUM};
    size_t live_count = 0;
    for (const char *at = plot.start; at < tn_span_end(span);) {
        const tn_piece *piece = (const tn_piece *)(const void *)at;
        uint64_t state = tn_piece_state_of(piece);
        if (state >= TN_PIECE_INVALID)
            break;
        live_count += state == TN_PIECE_LIVE;
        plot.used_bytes += state == TN_PIECE_LIVE ? tn_piece_capacity(piece) : 0;
        at += tn_piece_size(piece);
    }
    tn_survey_note(&plot);
    return live_count;
}

void tn_census_survey(tn_heap *heap, tn_class_counts *counts)
{
    size_t live_count = 0;
    for (tn_shard *shard = heap->shards; shard < heap->shards + TN_SHARD_COUNT; shard++) {
        if (tn_list_seems_empty(&shard->arenas))
            continue;
        tn_lock_acquire(&shard->lock);
        TN_LIST_EACH (link, &shard->arenas)
            live_count += survey_arena(tn_span_of_link(link));
        tn_lock_release(&shard->lock);
    }
    if (counts) {
        counts->medium_blocks += live_count;
        add_caches(&(census){.counts = counts}, heap);
    }
}

size_t tn_census_page_bytes(const tn_page *page)
{
    size_t live_count = tn_excess((size_t)page->countdown + page->reserve, page->remote_count);
    return page->state == TN_PAGE_SPARE ? 0
           : page->state == TN_PAGE_CURRENT
               ? TN_PAGE_BYTES
               : tn_min(live_count * tn_page_block_size(page), TN_PAGE_BYTES);
}

typedef struct found_block {
    const char *start; /* NULL for space between blocks */
    size_t size;
    bool is_free;
} found_block;

static TN_NOINLINE TN_UNSANITIZED found_block find_in_page(const tn_page *page, const char *address)
{
    size_t size = tn_page_block_size(page), index = (uintptr_t)address % TN_PAGE_BYTES / size;
    if (index >= tn_class_capacity(page->size_class))
        return (found_block){0};
    const char *start = tn_span_start(&page->span) + index * size;
    const tn_free_block *block = (const tn_free_block *)start;
    return (found_block){start, size, (block->link ^ block->seal) == page->key};
}

static found_block find_in_arena(const tn_span *span, const char *address)
{
    const tn_piece *piece = tn_arena_piece_at(span, address);
    uint64_t state = tn_piece_state_of(piece);
    if (state >= TN_PIECE_INVALID || address < (const char *)(piece + 1))
        return (found_block){0};
    return (found_block){(const char *)(piece + 1), tn_piece_capacity(piece),
                         state != TN_PIECE_LIVE};
}

bool tn_census_describe(const tn_span *span, const char *address, tn_text *text)
{
    if (tn_debug_mode && tn_debug_describe(address, text))
        return true;
    found_block block;
    const tn_mapping *mapping = (const tn_mapping *)span;
    switch (span ? tn_tag_kind(tn_span_tag(span)) : TN_SPAN_BUSY) {
    case TN_SPAN_PAGE:
    case TN_SPAN_PAGE_SHARED:
        block = find_in_page((const tn_page *)span, address);
        break;
    case TN_SPAN_ARENA:
        block = find_in_arena(span, address);
        break;
    case TN_SPAN_LARGE:
        block = (found_block){tn_span_start(span), tn_span_size(span), false};
        break;
    case TN_SPAN_MAPPING:
        if (address < mapping->start)
            return false;
        block = (found_block){mapping->start, mapping->size, false};
        break;
    default:
        return false;
    }
    const char *name = tn_heap_of_span(span)->name.text;
    if (block.start)
        tn_text_add(text, "byte %zu of a %s %zu-byte block at %p, in heap \"%s\"",
                    (size_t)(address - block.start), block.is_free ? "free" : "live", block.size,
                    (const void *)block.start, name);
    else
        tn_text_add(text, "between blocks, in heap \"%s\"", name);
    return true;
}
