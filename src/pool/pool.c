/* Handing out spans. See pool.h for the whole story. */
#include "pool/pool.h"

#include "base/check.h"
#include "base/options.h"
#include "os/checker.h"
#include "os/clock.h"
#include "os/memory.h"

#define REGION_MIN_BYTES (4 * TN_MIB)
#define REGION_MAX_BYTES (256 * TN_MIB)
#define PREFAULT_BYTES (64 * TN_KIB)

/* Memory is faulted in ahead of use only in steps this many times smaller than what is in dense use
 * already, which bounds what the guess can waste. */
#define PREFAULT_RATIO 4
#define LARGE_POOL_BYTES (64 * TN_MIB) /* from here on, all use counts as dense */

tn_pool tn_system_pool = {.dirty.kind = TN_SPAN_DIRTY, .clean.kind = TN_SPAN_CLEAN};

static bool admit(tn_pool *pool, char *start, size_t size)
{
    if (!tn_pagemap_add(start, size))
        return false;
    tn_os_allow_huge(start, size, false);
    tn_checker_add_roots(start, size);
    pool->reserved_bytes += size;
    tn_free_set_add(&pool->clean, start, size);
    return true;
}

/* Opens what is left of the cage, if that is less than wanted: it may join a free neighbour. */
static bool open_region(tn_pool *pool, size_t size, size_t alignment)
{
    char *start = pool->start + pool->reserved_bytes;
    size += (size_t)(tn_align_up(start, alignment) - start);
    size = tn_min(tn_round_up(size, tn_os_page_size()), (size_t)(pool->end - start));
    return size && tn_os_open(start, size) && admit(pool, start, size);
}

static bool add_region(tn_pool *pool, size_t size, size_t alignment)
{
    if (pool->source == TN_SOURCE_CAGE)
        return open_region(pool, size, alignment);
    char *start = tn_os_map(size, alignment);
    if (!start || admit(pool, start, size))
        return start != NULL;
    tn_os_unmap(start, size);
    return false;
}

/* Adds a region with room for the request, as generous as the system allows. */
static bool grow(tn_pool *pool, size_t size, size_t alignment)
{
    size_t ample = tn_clamp(pool->reserved_bytes / 2, REGION_MIN_BYTES, REGION_MAX_BYTES);
    for (ample = tn_max(ample, size);; ample /= 2) {
        if (add_region(pool, tn_round_up(ample, TN_HUGE_PAGE_BYTES),
                       tn_max(alignment, TN_HUGE_PAGE_BYTES)))
            return true;
        if (ample / 2 < tn_max(size, TN_HUGE_PAGE_BYTES))
            return add_region(pool, tn_round_up(size, tn_os_page_size()), alignment);
    }
}

static tn_span *cut_fit(tn_free_set *set, size_t size, size_t alignment)
{
    tn_span *span = tn_free_set_fit(set, size, alignment);
    if (!span)
        return NULL;
    return tn_free_set_cut(set, span, tn_align_up(tn_span_start(span), alignment), size);
}

static tn_span *cut_clean(tn_pool *pool, size_t size, size_t alignment)
{
    tn_span *span = cut_fit(&pool->clean, size, alignment);
    if (!span && grow(pool, size, alignment))
        span = cut_fit(&pool->clean, size, alignment);
    if (span)
        tn_pool_note_fresh(pool, size, size >= TN_BIG_BYTES);
    return span;
}

static bool wants_huge(const tn_pool *pool)
{
    return tn_option_get(TN_OPTION_HUGE_PAGES) && tn_price_favours_huge(&pool->price);
}

/* How much to fault in at one stroke, starting with the span; 0 to leave it to single faults. */
static size_t prefault_size(const tn_pool *pool, const tn_request *request)
{
    if (request->use == TN_USE_SPARSE)
        return 0;
    size_t used = tn_pool_used(pool);
    size_t affordable =
        (used >= LARGE_POOL_BYTES ? used : tn_min(used, pool->dense_bytes)) / PREFAULT_RATIO;
    if (request->size <= TN_HUGE_PAGE_BYTES && affordable >= TN_HUGE_PAGE_BYTES &&
        !request->is_hurried && wants_huge(pool))
        return TN_HUGE_PAGE_BYTES;
    size_t size = tn_max(request->size, PREFAULT_BYTES);
    return request->use == TN_USE_DENSE && size <= affordable ? size : 0;
}

/* Huge pages are allowed only for the moment of the fault. Left on, one touched byte would cost
 * a huge page after each return to the system, and khugepaged would refill the holes.
 * Lets go of the lock while the kernel works. */
static void prefault(tn_pool *pool, char *start, size_t size, bool huge)
{
    tn_lock_release(&pool->lock);
    uint64_t start_ns = tn_os_now_ns();
    if (huge)
        tn_os_allow_huge(start, size, true);
    tn_os_prefault(start, size);
    if (huge) {
        tn_checker_set(start, 1, TN_ACCESS_FULL);
        *(volatile char *)start = 0; /* for kernels that cannot prefault */
        tn_os_allow_huge(start, size, false);
    }
    uint64_t ns = tn_os_now_ns() - start_ns;
    tn_lock_acquire(&pool->lock);
    if (huge)
        tn_price_note_huge(&pool->price, size, ns, tn_pool_used(pool));
    else
        tn_price_note_small(&pool->price, size, ns);
}

/* Leaves the span `size` bytes, and makes the rest dirty: it is resident, or soon will be. */
static tn_span *shorten(tn_pool *pool, tn_span *span, size_t size)
{
    char *start = tn_span_start(span);
    size_t rest = tn_span_size(span) - size;
    tn_span_set_extent(span, start, size);
    if (rest)
        tn_pool_add_dirty(pool, start + size, rest);
    return span;
}

static tn_span *take_prefaulted(tn_pool *pool, const tn_request *request)
{
    size_t size = prefault_size(pool, request), least = tn_max(request->size, PREFAULT_BYTES);
    /* A huge page is no reason to grow while free space lies between the spans in use. */
    if (size == TN_HUGE_PAGE_BYTES && !tn_free_set_fit(&pool->clean, size, size) &&
        tn_free_set_fit(&pool->clean, least, request->alignment))
        size = request->use == TN_USE_DENSE ? least : 0;
    if (request->use == TN_USE_DENSE)
        pool->dense_bytes += tn_max(size, request->size);
    if (!size)
        return NULL;
    bool huge = size == TN_HUGE_PAGE_BYTES && !request->is_hurried && wants_huge(pool);
    tn_span *span = cut_clean(pool, size, tn_max(request->alignment, huge ? size : 0));
    if (!span)
        return NULL;
    prefault(pool, tn_span_start(span), size, huge);
    return shorten(pool, span, request->size);
}

/* Returns the free span that starts at `address`, and its set; or NULL. */
static tn_span *free_span_at(tn_pool *pool, const char *address, tn_free_set **set)
{
    tn_span *span = tn_free_set_starting_at(*set = &pool->dirty, address);
    return span ? span : tn_free_set_starting_at(*set = &pool->clean, address);
}

/* A span starts at `start`. */
static bool is_free(tn_pool *pool, const char *start, const char *end)
{
    tn_free_set *set;
    for (tn_span *next; start < end; start = tn_span_end(next))
        if (!(next = free_span_at(pool, start, &set)))
            return false;
    return true;
}

/* Takes a free range out of both sets, leaving no entry set. Returns how much of it was clean. */
static size_t absorb(tn_pool *pool, char *start, const char *end)
{
    size_t clean_bytes = 0;
    while (start < end) {
        tn_free_set *set;
        tn_span *next = free_span_at(pool, start, &set);
        size_t size = tn_min(tn_span_size(next), (size_t)(end - start));
        tn_free_set_cut(set, next, start, size);
        tn_entry_clear(start);
        clean_bytes += set == &pool->clean ? size : 0;
        start += size;
    }
    return clean_bytes;
}

/* Makes up a span, which ends on a multiple of `frame`, from the largest dirty one and the free
 * memory after it. */
static tn_span *take_extended(tn_pool *pool, const tn_request *request, size_t frame)
{
    tn_span *span = tn_free_set_largest(&pool->dirty);
    if (!span || tn_span_size(span) < request->size / 4)
        return NULL;
    char *start = tn_span_start(span), *end = tn_align_up(start + request->size, frame);
    if (!tn_is_aligned(start, request->alignment) || !is_free(pool, start, end))
        return NULL;
    size_t fresh_bytes = absorb(pool, start, end);
    tn_span_set_extent(span, start, (size_t)(end - start));
    tn_span_hold(span, NULL, TN_SPAN_BUSY);
    tn_pool_note_fresh(pool, fresh_bytes, request->size >= TN_BIG_BYTES);
    return span;
}

/* Leaves the faults to the holder, and lets them take huge pages if its like have been filled. */
static tn_span *take_unfaulted(tn_pool *pool, const tn_request *request)
{
    size_t huge_bytes = tn_density_grant(&pool->density, request->size);
    huge_bytes = wants_huge(pool) && !request->is_hurried ? huge_bytes : 0;
    size_t frame = huge_bytes ? TN_HUGE_PAGE_BYTES : TN_UNIT_BYTES;
    /* One who asks whether it is zero would have to clear it, and so touch it all. */
    tn_span *span = request->zeroed ? NULL : take_extended(pool, request, frame);
    if (!span)
        span =
            cut_clean(pool, tn_round_up(request->size, frame), tn_max(request->alignment, frame));
    if (!span)
        return NULL;
    char *start = tn_span_start(span), *huge_end = tn_span_end(span);
    if (huge_bytes < request->size) {
        tn_density_watch(&pool->density, start, request->size);
        huge_end = tn_align_down(start + huge_bytes, frame);
    }
    char *huge_start = tn_align_up(start, frame);
    if (huge_start < huge_end) /* the last is the likeliest to be fresh, and so to tell the price */
        prefault(pool, huge_end - frame, frame, true);
    if (huge_start < huge_end && wants_huge(pool)) {
        tn_os_allow_huge(huge_start, (size_t)(huge_end - huge_start), true);
        TN_POKE(pool->has_huge_ranges, true);
    }
    return shorten(pool, span, request->size);
}

static tn_span *take(tn_pool *pool, const tn_request *request)
{
    tn_lock_acquire(&pool->lock);
    tn_span *span = cut_fit(&pool->dirty, request->size, request->alignment);
    if (request->zeroed)
        *request->zeroed = !span;
    if (!span && request->use != TN_USE_RECYCLED && pool->source != TN_SOURCE_CALLER) {
        span = take_prefaulted(pool, request);
        if (!span)
            span = take_unfaulted(pool, request);
    }
    pool->idle_bytes = tn_min(pool->idle_bytes, pool->dirty.bytes);
    tn_lock_release(&pool->lock);
    return span;
}

tn_span *tn_pool_take(const tn_account *account, tn_request request)
{
    TN_ASSERT(request.size && request.size % TN_UNIT_BYTES == 0);
    tn_pool *pool = account->pool;
    size_t most = pool->end ? (size_t)(pool->end - pool->start) : TN_SPAN_MAX_BYTES;
    request.alignment = tn_max(request.alignment, TN_UNIT_BYTES);
    if (request.size > most || request.alignment > TN_SPAN_MAX_BYTES ||
        !tn_account_charge(account, request.size))
        return NULL;
    tn_span *span = take(pool, &request);
    if (!span && request.use != TN_USE_RECYCLED) {
        tn_pool_make_room(pool);
        span = take(pool, &request);
    }
    if (!span) {
        tn_account_refund(account, request.size);
        return NULL;
    }
    tn_account_note_peak(account);
    tn_checker_set(tn_span_start(span), request.size, TN_ACCESS_FULL); /* a zone may have had it */
    return span;
}

tn_span *tn_pool_take_up_to(const tn_account *account, tn_request request, size_t least_size)
{
    /* Half of what is left stays for whoever shares the limit. */
    bool is_affordable = request.size > least_size && request.size <= tn_account_room(account) / 2;
    tn_span *span = is_affordable ? tn_pool_take(account, request) : NULL;
    request.size = least_size;
    return span ? span : tn_pool_take(account, request);
}

bool tn_pool_resize(const tn_account *account, tn_span *span, size_t new_size)
{
    tn_pool *pool = account->pool;
    char *start = tn_span_start(span);
    size_t size = tn_span_size(span);
    if (new_size < size) {
        tn_span *rest = tn_entry_at(start + new_size);
        tn_span_set_extent(span, start, new_size);
        tn_span_set_extent(rest, start + new_size, size - new_size);
        tn_pool_give(account, rest);
    } else if (new_size > size) {
        if (tn_budget_charge(account->budget, NULL, account->part, new_size - size))
            return false;
        tn_lock_acquire(&pool->lock);
        bool grown = is_free(pool, start + size, start + new_size);
        if (grown)
            tn_pool_note_fresh(pool, absorb(pool, start + size, start + new_size),
                               new_size >= TN_BIG_BYTES);
        tn_lock_release(&pool->lock);
        if (!grown) {
            tn_account_refund(account, new_size - size);
            return false;
        }
        tn_span_set_extent(span, start, new_size);
        tn_account_note_peak(account);
        tn_checker_set(start + size, new_size - size, TN_ACCESS_FULL);
    }
    return true;
}

size_t tn_pool_room(tn_pool *pool)
{
    if (!pool->end)
        return SIZE_MAX;
    tn_lock_acquire(&pool->lock);
    size_t room = (size_t)(pool->end - pool->start) - tn_pool_used(pool);
    tn_lock_release(&pool->lock);
    return room;
}

void tn_pool_check(tn_pool *pool)
{
    tn_lock_acquire(&pool->lock);
    tn_free_set_check(&pool->dirty);
    tn_free_set_check(&pool->clean);
    TN_CHECK(pool->dirty.bytes + pool->clean.bytes <= pool->reserved_bytes);
    tn_lock_release(&pool->lock);
}
