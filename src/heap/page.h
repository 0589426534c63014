/* A page is one unit cut into small blocks of one size, with a list of the free ones.
 *
 * A free block holds its link twice: plain in word 0, and xored with the page's key in word 1.
 * Allocation checks that the two agree, which catches any write over either. It then clears word
 * 1, so only free blocks bear the key, and a free that finds it is a double free. Each cutting of
 * a page makes a new key, so the leavings of an earlier one mean nothing.
 */
#ifndef TN_HEAP_PAGE_H
#define TN_HEAP_PAGE_H

#include "pool/pagemap.h"

#define TN_GRANULE 16
#define TN_PAGE_BYTES TN_UNIT_BYTES
#define TN_SMALL_MAX 1024

/* A size class is named by its size in granules. */
#define TN_CLASS_LIMIT (TN_SMALL_MAX / TN_GRANULE + 1)

typedef enum tn_page_state {
    TN_PAGE_CURRENT, /* its owner allocates from it; on no list */
    TN_PAGE_PARTIAL, /* has enough free blocks to be worth making current */
    TN_PAGE_FULL,
    TN_PAGE_SPARE /* has no live block */
} tn_page_state;

/* Packed, because the end of a list is an odd address. */
typedef struct __attribute__((packed, may_alias)) tn_free_block {
    uintptr_t link, seal;
} tn_free_block;

/* The span's tag names the owner, a cache. `free` and `countdown` belong to the owner's thread,
 * which changes them with no lock; the rest changes only under the owner's lock. Other threads
 * free to the remote list. Unless the page is current,
 *
 *     live blocks = countdown + reserve - remote_count
 *
 * and the owner settles the page, under the lock, when its own frees bring `countdown` to 0. A
 * current page keeps no such count: it is counted when it stops being current. */
typedef struct tn_page {
    tn_span span;
    tn_free_block *free;
    uint64_t key; /* a salt, above the multiplier for tn_page_starts_block */
    uint32_t start_bound;
    uint16_t countdown, reserve;
    uint16_t remote_first, remote_last; /* offsets, valid while remote_count > 0 */
    uint16_t remote_count;
    uint8_t size_class;
    uint8_t state;
} tn_page;

_Static_assert(sizeof(tn_page) <= TN_ENTRY_BYTES, "a page is described in its entry");

/* Sizes that fit a page equally often share the largest class among them. */
typedef struct tn_size_row {
    uint16_t capacity;  /* blocks to a page */
    uint8_t size_class; /* the largest size with that capacity */
    uint8_t smallest;   /* and the smallest */
} tn_size_row;

/* By size in granules. */
extern TN_HIDDEN const tn_size_row tn_sizes[TN_CLASS_LIMIT];

static inline unsigned tn_class_of(size_t size)
{
    return tn_sizes[(size + TN_GRANULE - 1) / TN_GRANULE].size_class;
}

static inline unsigned tn_class_capacity(unsigned size_class)
{
    return tn_sizes[size_class].capacity;
}

static inline size_t tn_page_block_size(const tn_page *page)
{
    return (size_t)page->size_class * TN_GRANULE;
}

/* The link that ends a list. It lies inside the page, so all links look alike to a free; and what
 * it points at fails allocation's check, so an empty list needs no test of its own. */
TN_INLINE tn_free_block *tn_page_list_end(const void *inside_page)
{
    return (tn_free_block *)(tn_align_down(inside_page, TN_PAGE_BYTES) + 1);
}

TN_INLINE bool tn_is_list_end(const tn_free_block *block)
{
    return (uintptr_t)block & 1;
}

/* With m = 2^32 / size + 1, the offset of block k times m wraps round to k * (m * size - 2^32),
 * which is small, and any other offset to at least m. One compare so tests start and range. */
TN_INLINE bool tn_page_starts_block(const tn_page *page, const void *block)
{
    return (uint32_t)((uintptr_t)block % TN_PAGE_BYTES) * (uint32_t)page->key < page->start_bound;
}

TN_INLINE void tn_block_link(tn_free_block *block, const tn_free_block *next, uint64_t key)
{
    volatile tn_free_block *words = block; /* or gcc packs them into one, slower, vector store */
    words->link = (uintptr_t)next;
    words->seal = (uintptr_t)next ^ key;
}

TN_INLINE bool tn_block_is_intact(const tn_free_block *block, uint64_t key)
{
    return (block->link ^ block->seal) == key;
}

/* True of every free block, and of a live one about once in 2^50. `inside_page` is any address
 * there. It reads word 1 alone, since word 0 is often the program's last write. */
TN_INLINE bool tn_block_seems_free(const tn_free_block *block, uint64_t key,
                                   const void *inside_page)
{
    return (block->seal ^ (key ^ (uintptr_t)inside_page)) < TN_PAGE_BYTES;
}

/* Returns the first free block, or NULL if the list is empty or damaged. */
TN_INLINE void *tn_page_pop(tn_page *page)
{
    tn_free_block *block = page->free;
    /* At the end of the list the check reads a live block, which another thread may be writing. */
    if (TN_UNDER_TSAN && tn_is_list_end(block))
        return NULL;
    uintptr_t next = block->link;
    if (TN_UNLIKELY((next ^ block->seal) != page->key))
        return NULL;
    page->free = (tn_free_block *)next;
    __builtin_prefetch((const void *)next); /* in a large heap it was freed long ago */
    block->seal = 0;
    if (!block)
        __builtin_unreachable(); /* spares the caller's test */
    return block;
}

/* Counts one of the owner's frees, and returns whether the page is due to be settled.
 * Release: pairs with the acquire in `deliver`, which may hand the page on once it sees this. */
TN_INLINE bool tn_page_count_down(tn_page *page)
{
#if defined(__x86_64__) && !TN_UNDER_TSAN
    bool zero;
    __asm__ volatile("subw $1, %0" : "+m"(page->countdown), "=@ccz"(zero) : : "memory");
    return zero;
#else
    uint16_t left = (uint16_t)(TN_PEEK(page->countdown) - 1);
    __atomic_store_n(&page->countdown, left, __ATOMIC_RELEASE);
    return !left;
#endif
}

/* Free blocks of one page, linked from `first` to the end of a list. */
typedef struct tn_chain {
    tn_free_block *first; /* NULL for none */
    uint16_t last;        /* an offset */
    uint16_t count;
    uint8_t size_class;
} tn_chain;

/* Cuts `page` into free blocks of `size_class`, listed in address order. */
void tn_page_format(tn_page *page, unsigned size_class);

/* Walks the owner's list. Ends the process if it is damaged. */
unsigned tn_page_count_free(const tn_page *page);

/* Ends the owner's list after `count` blocks, and returns the rest or NULL; and puts that back. */
tn_free_block *tn_page_cut(tn_page *page, size_t count);
void tn_page_append(tn_page *page, tn_free_block *rest);

/* Both need the owner's lock. Merging moves the remote list to the owner's, and is the owner's
 * alone to do. */
void tn_page_push_remote(tn_page *page, tn_chain chain);
void tn_page_merge_remote(tn_page *page);

#endif
