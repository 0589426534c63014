#include "heap/shelf.h"

#include "base/check.h"
#include "heap/sampling.h"

/* Enough to spare a thread whose use wavers most of its trips to the pool. */
#define SPARE_MAX 8

static tn_list *list_of(tn_cache *cache, const tn_page *page)
{
    TN_ASSERT(page->state == TN_PAGE_PARTIAL || page->state == TN_PAGE_FULL);
    return page->state == TN_PAGE_PARTIAL ? &cache->partial[page->size_class] : &cache->full;
}

void tn_shelf_move(tn_cache *cache, tn_page *page, tn_page_state state, tn_list *surplus)
{
    if (page->state == state)
        return;
    if (page->state != TN_PAGE_CURRENT)
        tn_list_remove(list_of(cache, page), &page->span.link);
    page->state = (uint8_t)state;
    if (state != TN_PAGE_SPARE) {
        tn_list_append(list_of(cache, page), &page->span.link);
        return;
    }
    tn_shelf_wind(cache, page, 0);
    if (cache->spare_count < SPARE_MAX) {
        cache->spare_count++;
        tn_list_push(&cache->spare, &page->span.link);
    } else {
        tn_list_push(surplus, &page->span.link);
    }
}

/* `unlisted_count` is how many blocks are missing from the owner's list. */
static void place(tn_cache *cache, tn_page *page, unsigned unlisted_count, tn_list *surplus)
{
    TN_ASSERT(page->remote_count <= unlisted_count);
    unsigned live_count = unlisted_count - page->remote_count;
    unsigned partial_live_count = tn_partial_live_count(page);
    bool is_full = live_count > partial_live_count;
    tn_page_merge_remote(page);
    page->reserve = (uint16_t)(is_full ? partial_live_count : 0);
    tn_shelf_wind(cache, page, live_count - page->reserve);
    tn_span_hold(&page->span, cache, TN_SPAN_PAGE);
    tn_page_state state = is_full ? TN_PAGE_FULL : live_count ? TN_PAGE_PARTIAL : TN_PAGE_SPARE;
    tn_shelf_move(cache, page, state, surplus);
}

void tn_shelf_settle(tn_cache *cache, tn_page *page, tn_list *surplus)
{
    place(cache, page, (unsigned)page->countdown + page->reserve, surplus);
}

static void set_current(tn_cache *cache, unsigned size_class, tn_page *page)
{
    for (unsigned granules = tn_sizes[size_class].smallest; granules <= size_class; granules++) {
        cache->current[granules] = page;
        if (cache == tn_thread_cache)
            tn_thread_pages[granules] = page;
    }
}

void tn_shelf_install(tn_cache *cache, tn_page *page)
{
    if (TN_UNLIKELY(cache->gates))
        cache->gates[page->size_class].listed_count =
            (uint16_t)(tn_class_capacity(page->size_class) - page->reserve + page->remote_count);
    tn_page_merge_remote(page);
    page->state = TN_PAGE_CURRENT;
    tn_shelf_wind(cache, page, UINT16_MAX);
    tn_span_hold(&page->span, cache, TN_SPAN_PAGE);
    set_current(cache, page->size_class, page);
}

void tn_shelf_retire(tn_cache *cache, unsigned size_class, tn_list *surplus)
{
    tn_page *page = cache->current[size_class];
    if (page == &tn_no_page)
        return;
    if (TN_UNLIKELY(cache->gates))
        tn_gate_lift(cache, page->size_class);
    set_current(cache, page->size_class, &tn_no_page);
    place(cache, page, tn_class_capacity(page->size_class) - tn_page_count_free(page), surplus);
}

tn_page *tn_shelf_take_partial(tn_cache *cache, unsigned size_class)
{
    tn_page *page = tn_page_of_link(tn_list_pop(&cache->partial[size_class]));
    if (page) {
        page->reserve += page->countdown;
        tn_shelf_wind(cache, page, 0);
    }
    return page;
}

tn_page *tn_shelf_take_spare(tn_cache *cache)
{
    if (!cache->spare_count)
        return NULL;
    cache->spare_count--;
    return tn_page_of_link(tn_list_pop(&cache->spare));
}

void tn_shelf_transfer(tn_cache *from, tn_cache *to, tn_page *page)
{
    tn_list_remove(list_of(from, page), &page->span.link);
    tn_list_append(list_of(to, page), &page->span.link);
    tn_shelf_count(from, page, -(int64_t)page->countdown);
    tn_shelf_count(to, page, page->countdown);
    tn_span_hold(&page->span, to, page->remote_count ? TN_SPAN_PAGE_SHARED : TN_SPAN_PAGE);
}

void tn_shelf_release(tn_heap *heap, tn_list *surplus)
{
    for (tn_link *link; (link = tn_list_pop(surplus));)
        tn_pool_give(&heap->account, tn_span_of_link(link));
}
