/* A code space: a list of chunks, oldest first, and a block goes in the lowest place that it fits.
 * Between its first write and its publishing a block has a draft, in ordinary memory.
 *
 * Nothing is allocated under a space's lock: a limit's handler may free blocks. */
#include "code/space.h"

#include <tenure/code.h>

#include "base/check.h"
#include "base/sized.h"
#include "code/chunk.h"
#include "os/executable.h"
#include "os/memory.h"
#include "pool/metadata.h"

#include <errno.h>

#define BLOCK_MAX_BYTES TN_GIB

struct tn_code {
    tn_link link;
    tn_account account;
    tn_name name;
    tn_lock lock;
    tn_list chunks;
};

/* It is on its chunk's list. Its bytes belong to the thread that is using the block. */
typedef struct draft {
    tn_link link;
    tn_code_range block;
    char bytes[];
} draft;

static tn_lock spaces_lock; /* taken before any space's */
static tn_list spaces;

static tn_code_chunk *chunk_of(tn_link *link)
{
    return TN_CONTAINER_OF(link, tn_code_chunk, link);
}

static bool fail(int error)
{
    errno = error;
    return false;
}

/* ---- Spaces ---- */

static int try_executable_memory(void)
{
    void *page = tn_os_map(tn_os_page_size(), 1);
    if (!page)
        return ENOMEM;
    int error = tn_os_make_executable(page, tn_os_page_size());
    tn_os_unmap(page, tn_os_page_size());
    return error;
}

tn_code *tn_impl_code_create(const tn_code_options *given, size_t options_size)
{
    tn_code_options options;
    tn_copy_sized(&options, sizeof options, given, options_size);
    int error = try_executable_memory();
    if (error)
        return tn_fail(error);
    tn_account account = tn_account_open(NULL, options.budget, TN_PART_CODE);
    tn_code *space = tn_metadata_alloc(&account, sizeof *space);
    if (!space) {
        tn_account_close(&account);
        return tn_fail(ENOMEM);
    }
    space->account = account;
    space->name = tn_name_make(options.name, "code");
    tn_lock_acquire(&spaces_lock);
    tn_list_push(&spaces, &space->link);
    tn_lock_release(&spaces_lock);
    return space;
}

static void free_draft(const tn_account *account, draft *dropped)
{
    if (dropped)
        tn_metadata_free(account, dropped, sizeof *dropped + dropped->block.size);
}

void tn_code_destroy(tn_code *space)
{
    if (!space)
        return;
    tn_lock_acquire(&spaces_lock);
    tn_list_remove(&spaces, &space->link);
    tn_lock_release(&spaces_lock);
    tn_account account = space->account;
    TN_LIST_EACH (link, &space->chunks) {
        TN_LIST_EACH (draft_link, &chunk_of(link)->drafts)
            free_draft(&account, (draft *)draft_link);
        tn_code_chunk_destroy(&account, chunk_of(link));
    }
    tn_metadata_free(&account, space, sizeof *space);
    tn_account_close(&account);
}

/* ---- Allocating ---- */

/* Returns a block; or NULL, having set `refused_bytes` if only the budget was in the way. */
static char *take_from(const tn_account *account, tn_code_chunk *chunk, size_t size,
                       size_t *refused_bytes)
{
    tn_code_range block = tn_code_chunk_fit(chunk, size);
    if (!block.start)
        return NULL;
    size_t cost = tn_code_chunk_unused_pages(chunk, block).size;
    if (cost && tn_budget_charge(account->budget, NULL, account->part, cost)) {
        *refused_bytes = cost;
        return NULL;
    }
    tn_account_note_peak(account);
    tn_code_chunk_claim(chunk, block);
    return block.start;
}

static char *take_from_any(tn_code *space, size_t size, size_t *refused_bytes)
{
    char *block = NULL;
    tn_lock_acquire(&space->lock);
    for (tn_link *link = space->chunks.first; link && !block; link = link->next)
        block = take_from(&space->account, chunk_of(link), size, refused_bytes);
    tn_lock_release(&space->lock);
    return block;
}

static char *take_from_new(tn_code *space, size_t size, size_t *refused_bytes)
{
    tn_code_chunk *chunk = tn_code_chunk_create(&space->account, space, size);
    if (!chunk)
        return NULL;
    char *block = take_from(&space->account, chunk, size, refused_bytes);
    if (!block) {
        tn_code_chunk_destroy(&space->account, chunk);
        *refused_bytes += tn_code_chunk_overhead(size);
        return NULL;
    }
    tn_lock_acquire(&space->lock);
    tn_list_append(&space->chunks, &chunk->link);
    tn_lock_release(&space->lock);
    return block;
}

void *tn_code_alloc(tn_code *space, size_t size)
{
    if (size > BLOCK_MAX_BYTES)
        return tn_fail(ENOMEM);
    size = tn_round_up(tn_max(size, 1), TN_CODE_GRANULE);
    for (bool is_retry = false;; is_retry = true) {
        size_t refused_bytes = 0;
        char *block = take_from_any(space, size, &refused_bytes);
        if (!block && !refused_bytes)
            block = take_from_new(space, size, &refused_bytes);
        if (block)
            return block;
        if (is_retry || !refused_bytes)
            return tn_fail(ENOMEM);
        tn_account_relieve(&space->account, refused_bytes);
    }
}

/* ---- Blocks ---- */

typedef struct place {
    tn_code_chunk *chunk;
    tn_code_range block;
    draft *draft; /* or NULL */
} place;

/* Finds the block that `address` lies in, and takes its space's lock. `space` may be NULL. */
static place lock_block(const char *caller, const tn_code *space, const void *address)
{
    place found = {.chunk = tn_code_chunk_at(address)};
    if (!found.chunk || (space && found.chunk->space != space))
        tn_fatal("%s: %p is not in %s code space", caller, address, space ? "this" : "a");
    tn_lock_acquire(&found.chunk->space->lock);
    found.block = tn_code_chunk_block_at(found.chunk, address);
    if (!found.block.start)
        tn_fatal("%s: %p is in no live block of code", caller, address);
    for (tn_link *link = found.chunk->drafts.first; link && !found.draft; link = link->next)
        if (((draft *)link)->block.start == found.block.start)
            found.draft = (draft *)link;
    return found;
}

static place lock_whole_block(const char *caller, const tn_code *space, const void *block)
{
    place found = lock_block(caller, space, block);
    if (found.block.start != block)
        tn_fatal("%s: %p is inside the block of code at %p", caller, block,
                 (void *)found.block.start);
    return found;
}

static draft *begin_draft(tn_code *space, place at)
{
    draft *begun = tn_metadata_alloc(&space->account, sizeof *begun + at.block.size);
    if (!begun)
        return NULL;
    begun->block = at.block;
    tn_lock_acquire(&space->lock);
    tn_code_chunk_read(at.chunk, at.block, begun->bytes);
    tn_list_push(&at.chunk->drafts, &begun->link);
    tn_lock_release(&space->lock);
    return begun;
}

bool tn_code_write(tn_code *space, void *at, const void *bytes, size_t size)
{
    if (!size)
        return true;
    place found = lock_block(__func__, space, at);
    tn_lock_release(&space->lock);
    size_t offset = (size_t)((char *)at - found.block.start);
    if (size > found.block.size - offset)
        tn_fatal("%s: %zu bytes at %p pass the end of the %zu-byte block of code at %p", __func__,
                 size, at, found.block.size, (void *)found.block.start);
    draft *target = found.draft ? found.draft : begin_draft(space, found);
    if (!target)
        return fail(ENOMEM);
    memcpy(target->bytes + offset, bytes, size);
    return true;
}

bool tn_code_publish(tn_code *space, void *block)
{
    place found = lock_whole_block(__func__, space, block);
    int error = found.draft ? tn_code_chunk_fill(found.chunk, found.block, found.draft->bytes) : 0;
    if (found.draft && !error)
        tn_list_remove(&found.chunk->drafts, &found.draft->link);
    tn_lock_release(&space->lock);
    if (error)
        return fail(error);
    free_draft(&space->account, found.draft);
    return true;
}

void tn_code_free(void *block)
{
    if (!block)
        return;
    place found = lock_whole_block(__func__, NULL, block);
    tn_code_chunk *chunk = found.chunk;
    tn_code *space = chunk->space;
    if (found.draft)
        tn_list_remove(&chunk->drafts, &found.draft->link);
    tn_code_chunk_release(&space->account, chunk, found.block);
    bool is_surplus = !chunk->block_count && (space->chunks.first != space->chunks.last ||
                                              chunk->size > TN_CODE_CHUNK_BYTES);
    if (is_surplus)
        tn_list_remove(&space->chunks, &chunk->link);
    tn_lock_release(&space->lock);
    free_draft(&space->account, found.draft);
    if (is_surplus)
        tn_code_chunk_destroy(&space->account, chunk);
}

/* ---- What spaces answer to the pool ---- */

static tn_code_figures survey(tn_code *space)
{
    tn_code_figures sum = {.name = space->name};
    tn_lock_acquire(&space->lock);
    TN_LIST_EACH (link, &space->chunks) {
        tn_plot plot = tn_code_chunk_measure(chunk_of(link));
        tn_survey_note(&plot);
        sum.block_count += chunk_of(link)->block_count;
        sum.reserved_bytes += plot.size;
        sum.committed_bytes += plot.committed_bytes;
        sum.used_bytes += plot.used_bytes;
    }
    tn_lock_release(&space->lock);
    return sum;
}

bool tn_code_spaces_survey(tn_vector *found)
{
    bool has_all = true;
    tn_lock_acquire(&spaces_lock);
    TN_LIST_EACH (link, &spaces) {
        tn_code_figures figures = survey(TN_CONTAINER_OF(link, tn_code, link));
        tn_code_figures *added = found ? TN_VECTOR_ADD(found, tn_code_figures) : NULL;
        if (added)
            *added = figures;
        has_all &= added || !found;
    }
    tn_lock_release(&spaces_lock);
    return has_all;
}

static void freeze(bool frozen)
{
    if (frozen)
        tn_lock_freeze(&spaces_lock, true);
    TN_LIST_EACH (link, &spaces)
        tn_lock_freeze(&TN_CONTAINER_OF(link, tn_code, link)->lock, frozen);
    if (!frozen)
        tn_lock_freeze(&spaces_lock, false);
}

static bool describe(const tn_span *span, const char *address, tn_text *text)
{
    const tn_code_chunk *chunk = span ? tn_code_chunk_at(address) : NULL;
    if (!chunk)
        return false;
    tn_code_range block = tn_code_chunk_block_at(chunk, address);
    if (block.start)
        tn_text_add(text, "byte %td of a %zu-byte block at %p, in", address - block.start,
                    block.size, (void *)block.start);
    else
        tn_text_add(text, "in no block, in");
    tn_text_add(text, " code space \"%s\"", chunk->space->name.text);
    return true;
}

const tn_client tn_code_client = {.freeze = freeze, .describe = describe};
