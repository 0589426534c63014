/* Whether huge pages are worth what they cost just now.
 *
 * One is usually many times cheaper to fault in than the small pages that it replaces. But the
 * kernel may have to compact memory for it, and a virtual machine may have handed every free one
 * back to its host, and it is then many times dearer. So the pool times its own faults. After a
 * dear huge page it does without for a while, unless small ones turn out no cheaper.
 */
#ifndef TN_POOL_PRICE_H
#define TN_POOL_PRICE_H

#include "base/bits.h"

#define TN_PRICE_USUAL_SMALL_NS 700000 /* for a MiB */
#define TN_PRICE_DEAR_RATIO 2
#define TN_PRICE_WAIT_MIN_BYTES (32 * TN_MIB)

/* Prices are in nanoseconds for a MiB. */
typedef struct tn_price {
    uint64_t huge_ns;  /* the last */
    uint64_t small_ns; /* a moving mean; 0 until there has been one */
    size_t wait_bytes; /* of fresh memory, before the next huge page */
} tn_price;

static inline bool tn_price_favours_huge(const tn_price *price)
{
    return !price->wait_bytes;
}

static inline uint64_t tn_price_of_small(const tn_price *price)
{
    return price->small_ns ? price->small_ns : TN_PRICE_USUAL_SMALL_NS;
}

static inline bool tn_price_is_dear(const tn_price *price)
{
    return price->huge_ns > TN_PRICE_DEAR_RATIO * tn_price_of_small(price);
}

/* The wait grows with the pool, so that the trials stay a small part of all faults. */
static inline void tn_price_note_huge(tn_price *price, size_t size, uint64_t ns, size_t used_bytes)
{
    price->huge_ns = ns * TN_MIB / size;
    price->wait_bytes = tn_price_is_dear(price) ? tn_max(TN_PRICE_WAIT_MIN_BYTES, used_bytes) : 0;
}

static inline void tn_price_note_small(tn_price *price, size_t size, uint64_t ns)
{
    price->small_ns = (tn_price_of_small(price) * 31 + ns * TN_MIB / size) / 32;
    if (!tn_price_is_dear(price))
        price->wait_bytes = 0;
}

static inline void tn_price_note_fresh(tn_price *price, size_t size)
{
    price->wait_bytes = tn_excess(price->wait_bytes, size);
}

#endif
