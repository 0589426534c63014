/* Small records come from slabs of one unit, in power-of-two sizes; larger ones are spans. A
 * record is charged to its own budget, so the slabs are charged to none. */
#include "pool/metadata.h"

#include "pool/pool.h"

#include <string.h>

#define RECORD_MIN_SHIFT 6
#define RECORD_MAX_BYTES ((size_t)1 << TN_RECORD_MAX_SHIFT)
#define FIRST_ARRAY_BYTES 256

typedef struct slab {
    tn_span span;
    void *free;
    size_t fresh_offset; /* records from here on have never been used */
    size_t used_count;
} slab;

_Static_assert(sizeof(slab) <= TN_ENTRY_BYTES, "a slab is described in its entry");

static tn_account at_home(const tn_account *account)
{
    tn_account home = *account;
    if (home.pool->source == TN_SOURCE_CAGE)
        home.pool = &tn_system_pool;
    return home;
}

static unsigned shift_of(size_t size)
{
    return tn_log2((size - 1) | tn_low_bits(RECORD_MIN_SHIFT)) + 1;
}

static void *take_record(tn_pool *pool, unsigned shift)
{
    tn_list *open = &pool->slabs.open[shift];
    tn_lock_acquire(&pool->slabs.lock);
    if (!open->first) {
        tn_lock_release(&pool->slabs.lock);
        slab *fresh =
            (slab *)tn_pool_take(&(tn_account){.pool = pool}, (tn_request){.size = TN_UNIT_BYTES});
        if (!fresh)
            return NULL;
        tn_span_hold(&fresh->span, NULL, TN_SPAN_METADATA);
        fresh->free = NULL;
        fresh->fresh_offset = fresh->used_count = 0;
        tn_lock_acquire(&pool->slabs.lock);
        tn_list_push(open, &fresh->span.link);
    }
    slab *from = (slab *)open->first;
    void *record = from->free;
    if (record) {
        from->free = *(void **)record;
    } else {
        record = tn_span_start(&from->span) + from->fresh_offset;
        from->fresh_offset += (size_t)1 << shift;
    }
    if (++from->used_count == TN_UNIT_BYTES >> shift)
        tn_list_pop(open);
    tn_lock_release(&pool->slabs.lock);
    return record;
}

static void give_record(tn_pool *pool, void *record, unsigned shift)
{
    tn_list *open = &pool->slabs.open[shift];
    slab *home = (slab *)tn_entry_at(record);
    tn_lock_acquire(&pool->slabs.lock);
    *(void **)record = home->free;
    home->free = record;
    if (home->used_count-- == TN_UNIT_BYTES >> shift)
        tn_list_push(open, &home->span.link);
    bool surplus = !home->used_count && open->first != open->last;
    if (surplus)
        tn_list_remove(open, &home->span.link);
    tn_lock_release(&pool->slabs.lock);
    if (surplus)
        tn_pool_give(&(tn_account){.pool = pool}, &home->span);
}

static void *alloc_span(const tn_account *home, size_t size)
{
    bool zeroed;
    tn_span *span = tn_pool_take(
        home, (tn_request){.size = tn_round_up(size, TN_UNIT_BYTES), .zeroed = &zeroed});
    if (!span)
        return NULL;
    tn_span_hold(span, NULL, TN_SPAN_METADATA);
    return zeroed ? tn_span_start(span) : memset(tn_span_start(span), 0, size);
}

void *tn_metadata_alloc(const tn_account *account, size_t size)
{
    tn_account home = at_home(account);
    if (size > RECORD_MAX_BYTES)
        return alloc_span(&home, size);
    unsigned shift = shift_of(size);
    if (!tn_account_charge(&home, (size_t)1 << shift))
        return NULL;
    void *record = take_record(home.pool, shift);
    if (!record) {
        tn_account_refund(&home, (size_t)1 << shift);
        return NULL;
    }
    tn_account_note_peak(&home);
    return memset(record, 0, size);
}

void tn_metadata_free(const tn_account *account, void *block, size_t size)
{
    if (!block)
        return;
    tn_account home = at_home(account);
    if (size > RECORD_MAX_BYTES) {
        tn_pool_give(&home, tn_entry_at(block));
        return;
    }
    tn_account_refund(&home, (size_t)1 << shift_of(size));
    give_record(home.pool, block, shift_of(size));
}

bool tn_metadata_grow(const tn_account *account, void *array_address, size_t *capacity,
                      size_t item_size)
{
    void **array = array_address;
    size_t size = *capacity * item_size;
    size_t new_capacity = tn_max(*capacity * 2, tn_max(FIRST_ARRAY_BYTES / item_size, 1));
    void *grown = tn_metadata_alloc(account, new_capacity * item_size);
    if (!grown)
        return false;
    if (size)
        memcpy(grown, *array, size);
    tn_metadata_free(account, *array, size);
    *array = grown;
    *capacity = new_capacity;
    return true;
}

void tn_metadata_trim(tn_pool *pool)
{
    tn_lock_acquire(&pool->slabs.lock);
    for (size_t shift = RECORD_MIN_SHIFT; shift <= TN_RECORD_MAX_SHIFT; shift++) {
        TN_LIST_EACH (link, &pool->slabs.open[shift]) {
            if (((slab *)link)->used_count)
                continue;
            tn_list_remove(&pool->slabs.open[shift], link);
            tn_pool_give(&(tn_account){.pool = pool}, tn_span_of_link(link));
        }
    }
    tn_lock_release(&pool->slabs.lock);
}
