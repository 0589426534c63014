/* A chunk is a reservation that blocks of code are fitted into. Its tables lie outside it.
 *
 * Blocks are runs of granules in a bitmap, so free neighbours are merged by being clear. A page is
 * in use, and charged, exactly while some block lies in it. The space's lock guards a chunk that is
 * on its list. */
#ifndef TN_CODE_CHUNK_H
#define TN_CODE_CHUNK_H

#include "pool/account.h"
#include "pool/survey.h"

#define TN_CODE_GRANULE 16
#define TN_CODE_CHUNK_BYTES (256 * TN_KIB)

typedef struct tn_code_range {
    char *start;
    size_t size;
} tn_code_range;

typedef struct tn_code_chunk {
    tn_link link;
    struct tn_code *space;
    char *start;
    size_t size; /* a multiple of TN_CODE_CHUNK_BYTES */
    size_t block_count;
    size_t first_free; /* no granule before it is free */
    size_t too_long;   /* no run of this many granules is free */
    tn_list drafts;

    uint64_t *used;   /* by granule */
    uint64_t *starts; /* by granule: the first of each block */
    uint64_t *filled; /* by page: it is in use and has been published, and so can be read */
    uint64_t *seams;  /* by page: the kernel may begin another mapping here */
} tn_code_chunk;

/* Returns an empty chunk with room for `size` bytes, or NULL. The caller holds no lock. */
tn_code_chunk *tn_code_chunk_create(const tn_account *account, struct tn_code *space, size_t size);

/* What such a chunk is charged beyond its pages, at most. */
size_t tn_code_chunk_overhead(size_t size);

/* Refunds its pages too. It has no drafts. */
void tn_code_chunk_destroy(const tn_account *account, tn_code_chunk *chunk);

/* The chunk that any address lies in, or NULL. */
tn_code_chunk *tn_code_chunk_at(const void *address);

/* Returns the lowest free range of `size` bytes, whole granules; or one that starts at NULL. */
tn_code_range tn_code_chunk_fit(tn_code_chunk *chunk, size_t size);

/* The pages that a free range touches and no block does. */
tn_code_range tn_code_chunk_unused_pages(const tn_code_chunk *chunk, tn_code_range range);

/* Makes a block of a free range, whose unused pages the caller has paid for. */
void tn_code_chunk_claim(tn_code_chunk *chunk, tn_code_range block);

/* Frees a block, and gives back and refunds the pages that only it lay in. */
void tn_code_chunk_release(const tn_account *account, tn_code_chunk *chunk, tn_code_range block);

/* The block that an address of the chunk lies in; or a range that starts at NULL. */
tn_code_range tn_code_chunk_block_at(const tn_code_chunk *chunk, const void *address);

tn_plot tn_code_chunk_measure(const tn_code_chunk *chunk);

/* ---- Contents (pages.c) ---- */

/* Copies what is published in `range` to `to`, and leaves the rest of `to` alone. */
void tn_code_chunk_read(const tn_code_chunk *chunk, tn_code_range range, char *to);

/* Publishes `bytes` as the contents of `block`. Returns 0, or an errno with nothing changed. */
int tn_code_chunk_fill(tn_code_chunk *chunk, tn_code_range block, const char *bytes);

#endif
