/* Taking spans back, and returning their memory to the system. */
#include "pool/pool.h"

#include "os/checker.h"
#include "os/clock.h"
#include "os/memory.h"
#include "pool/cleaner.h"
#include "pool/client.h"
#include "pool/sampler.h"

/* Unmapping less than this would spend a kernel mapping on very little. */
#define UNMAP_MIN_BYTES (256 * TN_KIB)

/* What stays dirty even at a peak, to serve the small requests that follow. */
#define PEAK_KEEP_BYTES (512 * TN_KIB)

#define SHED_STEP_BYTES (512 * TN_KIB)

/* Takes the part of a clean span, which may be NULL, that lies from `low` to `high`. Returns its
 * size. */
static size_t soil(tn_pool *pool, tn_span *span, char *low, char *high)
{
    if (!span)
        return 0;
    low = tn_span_start(span) > low ? tn_span_start(span) : low;
    high = tn_span_end(span) < high ? tn_span_end(span) : high;
    tn_free_set_cut(&pool->clean, span, low, (size_t)(high - low));
    tn_entry_clear(low);
    return (size_t)(high - low);
}

/* Where pages are larger than units, clean neighbours in the same page are resident too. Left
 * clean, they would keep that page from ever being discarded, and its units from merging. */
void tn_pool_add_dirty(tn_pool *pool, char *start, size_t size)
{
    char *end = start + size;
    char *low = tn_align_down(start, tn_os_page_size()),
         *high = tn_align_up(end, tn_os_page_size());
    if (end < high)
        end += soil(pool, tn_free_set_starting_at(&pool->clean, end), end, high);
    if (low < start) {
        tn_entry_clear(start);
        start -= soil(pool, tn_free_set_ending_at(&pool->clean, start), low, start);
    }
    tn_free_set_add(&pool->dirty, start, (size_t)(end - start));
}

/* The dirty memory that is no use asking the system to take. */
static size_t unreturnable_bytes(const tn_pool *pool)
{
    return pool->stuck_bytes + pool->dirty.split_bytes;
}

/* Discards dirty memory, largest spans first, until `keep_bytes` are left or the system refuses.
 * Called with the lock, which it lets go of while the kernel works. Returns the bytes discarded. */
static size_t discard_down_to(tn_pool *pool, size_t keep_bytes)
{
    if (pool->source == TN_SOURCE_CALLER)
        return 0;
    size_t page_size = tn_max(tn_os_page_size(), TN_UNIT_BYTES);
    size_t wanted = tn_excess(pool->dirty.bytes, keep_bytes), discarded = 0;
    for (tn_span *span; discarded < wanted && pool->dirty.bytes > keep_bytes &&
                        (span = tn_free_set_largest_paged(&pool->dirty));) {
        char *start;
        size_t available = tn_span_whole_pages(span, &start);
        size_t size = tn_min(available, tn_round_up(wanted - discarded, page_size));
        char *end = start + available; /* spans are cut from their low end, so that stays warm */
        char *frame = tn_align_down(end - size, TN_HUGE_PAGE_BYTES);
        start = frame >= start ? frame : end - size; /* better not to split a huge page */
        size = (size_t)(end - start);
        tn_free_set_cut(&pool->dirty, span, start, size);
        bool may_allow_huge = pool->has_huge_ranges;

        tn_lock_release(&pool->lock);
        if (may_allow_huge)
            tn_os_allow_huge(start, size, false);
        bool done = tn_os_discard(start, size);
        tn_pagemap_discard_inside(start, size);
        tn_lock_acquire(&pool->lock);

        tn_free_set_add(done ? &pool->clean : &pool->dirty, start, size);
        if (!done)
            break;
        discarded += size;
    }
    /* Locked pages: do not ask again at every free. */
    pool->stuck_bytes = discarded < wanted ? tn_excess(pool->dirty.bytes,
                                                       tn_max(keep_bytes, pool->dirty.split_bytes))
                                           : 0;
    TN_POKE(pool->discarded_bytes, pool->discarded_bytes + discarded);
    return discarded;
}

/* Free memory that could not serve a request should not add to the process's peak. So while use is
 * at a new height, each fresh byte sends a dirty one back. In a steady state none does. Big spans
 * are let off: a few of them reach new heights by chance, and the next will want that memory. */
void tn_pool_note_fresh(tn_pool *pool, size_t size, bool is_big_span)
{
    size_t used = tn_pool_used(pool);
    tn_cushion_note_fresh(&pool->cushion, size, used);
    tn_price_note_fresh(&pool->price, size);
    size_t rise = tn_min(size, tn_excess(used, pool->peak_used_bytes));
    pool->peak_used_bytes = tn_max(pool->peak_used_bytes, used);
    size_t keep_bytes =
        tn_max(tn_excess(pool->dirty.bytes, rise), PEAK_KEEP_BYTES + unreturnable_bytes(pool));
    if (!is_big_span && pool->dirty.bytes > keep_bytes)
        discard_down_to(pool, keep_bytes);
}

void tn_pool_give(const tn_account *account, tn_span *span)
{
    tn_pool *pool = account->pool;
    size_t size = tn_span_size(span);
    tn_account_refund(account, size);
    tn_note_activity(false);
    tn_lock_acquire(&pool->lock);
    tn_density_note_release(&pool->density, tn_span_start(span), size);
    pool->stuck_bytes = tn_min(pool->stuck_bytes, pool->dirty.bytes);
    tn_pool_add_dirty(pool, tn_span_start(span), size);
    size_t cushion = tn_cushion_size(&pool->cushion, tn_pool_used(pool));
    if (pool->dirty.bytes > cushion + unreturnable_bytes(pool)) {
        /* Going well below the cushion makes the system calls few and large. */
        size_t discarded =
            discard_down_to(pool, pool->dirty.split_bytes + cushion - TN_CUSHION_BASE_BYTES / 2);
        tn_cushion_note_returned(&pool->cushion, discarded);
    }
    tn_lock_release(&pool->lock);
}

void tn_pool_give_idle(const tn_account *account, tn_span *span)
{
    tn_pool *pool = account->pool;
    char *start;
    size_t size = tn_span_size(span);
    if (pool->source == TN_SOURCE_CALLER || tn_span_whole_pages(span, &start) < size ||
        !tn_os_discard(start, size)) {
        tn_pool_give(account, span);
        return;
    }
    if (TN_PEEK(pool->has_huge_ranges))
        tn_os_allow_huge(start, size, false);
    tn_account_refund(account, size);
    tn_lock_acquire(&pool->lock);
    TN_POKE(pool->discarded_bytes, pool->discarded_bytes + size);
    tn_free_set_add(&pool->clean, start, size);
    tn_lock_release(&pool->lock);
}

size_t tn_pool_cushion(tn_pool *pool)
{
    tn_lock_acquire(&pool->lock);
    size_t cushion = tn_cushion_size(&pool->cushion, tn_pool_used(pool));
    tn_lock_release(&pool->lock);
    return cushion;
}

void tn_pool_trim(tn_pool *pool)
{
    tn_lock_acquire(&pool->lock);
    discard_down_to(pool, 0);
    pool->cushion = (tn_cushion){0};
    tn_lock_release(&pool->lock);
}

static void shed(tn_pool *pool, size_t size)
{
    tn_cushion_note_idle(&pool->cushion, discard_down_to(pool, tn_excess(pool->dirty.bytes, size)));
}

static void start_period(tn_pool *pool, uint64_t due_ns)
{
    pool->idle_bytes = pool->dirty.bytes;
    TN_POKE(pool->shed_due_ns, due_ns);
}

void tn_pool_shed_idle(tn_pool *pool)
{
    tn_lock_acquire(&pool->lock);
    shed(pool, pool->idle_bytes);
    start_period(pool, tn_os_now_ns() + 2 * tn_cleaner_period_ns());
    tn_lock_release(&pool->lock);
}

/* It leaves the base of the cushion, as freeing does. */
void tn_pool_shed_step_if_due(tn_pool *pool, uint64_t now_ns)
{
    if (now_ns < TN_PEEK(pool->shed_due_ns) || !tn_lock_try(&pool->lock))
        return;
    size_t idle_bytes = tn_min(pool->idle_bytes, pool->dirty.bytes);
    size_t size = tn_min(tn_excess(idle_bytes, TN_CUSHION_BASE_BYTES), SHED_STEP_BYTES);
    pool->idle_bytes = idle_bytes - size;
    if (size)
        shed(pool, size);
    else
        start_period(pool, now_ns + tn_cleaner_period_ns());
    tn_lock_release(&pool->lock);
}

void tn_pool_discard_held(tn_pool *pool, const tn_span *span, char *start, size_t size,
                          bool is_counted)
{
    if (pool->source == TN_SOURCE_CALLER)
        return;
    /* Or the kernel would fill the hole again. For the whole span, so as to split few mappings. */
    char *span_start;
    size_t span_size = tn_span_whole_pages(span, &span_start);
    if (TN_PEEK(pool->has_huge_ranges))
        tn_os_allow_huge(span_start, span_size, false);
    size_t resident_bytes = is_counted ? tn_os_resident_bytes(start, size) : 0;
    if (!tn_os_discard(start, size) || !resident_bytes)
        return;
    tn_lock_acquire(&pool->lock);
    TN_POKE(pool->discarded_bytes, pool->discarded_bytes + resident_bytes);
    tn_lock_release(&pool->lock);
}

static void unmap_clean(tn_pool *pool)
{
    for (tn_span *span; (span = tn_free_set_largest(&pool->clean));) {
        char *start;
        size_t size = tn_span_whole_pages(span, &start);
        if (size < UNMAP_MIN_BYTES)
            return;
        tn_free_set_cut(&pool->clean, span, start, size);
        tn_entry_clear(start);
        tn_pagemap_remove(start, size);
        tn_checker_set(start, size, TN_ACCESS_FULL);
        if (!tn_os_unmap(start, size)) {
            tn_pagemap_add(start, size); /* its leaves exist, so this cannot fail */
            tn_free_set_add(&pool->clean, start, size);
            return;
        }
        pool->reserved_bytes -= size;
    }
}

void tn_pool_make_room(tn_pool *pool)
{
    tn_clients_trim(&tn_root_budget);
    tn_metadata_trim(pool);
    tn_lock_acquire(&pool->lock);
    discard_down_to(pool, 0);
    if (pool->source == TN_SOURCE_SYSTEM)
        unmap_clean(pool);
    tn_lock_release(&pool->lock);
}
