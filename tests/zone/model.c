#include "model.h"

#include <errno.h>

#include "support/extents.h"
#include "support/opaque.h"
#include "support/pattern.h"
#include "support/require.h"

enum { CHECKED_BYTES = 256 }; /* of each block; the extents show an overlap beyond them */

static _Thread_local uint64_t last_tag, last_cleanup_tag;

static size_t checked_bytes(size_t size)
{
    return size < CHECKED_BYTES ? size : CHECKED_BYTES;
}

static void run_cleanup(void *argument)
{
    model_entry *entry = argument;
    REQUIRE(entry->is_cleanup_due && entry->tag < last_cleanup_tag);
    entry->is_cleanup_due = false;
    last_cleanup_tag = entry->tag;
}

/* A resized block belongs to the newest mark, so it gets a new entry. */
static char *resize(zone_model *model, model_entry *old, size_t size)
{
    char *block = tn_zone_realloc(model->zone, old->block, old->size, size);
    if (!block)
        return NULL;
    REQUIRE(size > old->size || !old->block || block == old->block);
    REQUIRE(pattern_holds(block, checked_bytes(size < old->size ? size : old->size), old->tag));
    REQUIRE(size < old->size || old->size <= CHECKED_BYTES ||
            block[old->size - 1] == (char)old->tag);
    *old = (model_entry){0};
    return block;
}

static char *allocate(zone_model *model, rng *random, size_t *size)
{
    if (model->count && rng_one_in(random, 3)) {
        model_entry *old =
            &model->entries[model->count - 1 - rng_size(random, 0, model->count - 1)];
        if (rng_one_in(random, 2))
            *size = old->size + rng_below(random, 24);
        if (!old->is_cleanup_due)
            return resize(model, old, *size);
    }
    if (!rng_one_in(random, 6))
        return tn_zone_alloc(model->zone, *size);
    size_t alignment = (size_t)1 << rng_size(random, 0, 15);
    char *block = tn_zone_alloc_aligned(model->zone, alignment, *size);
    REQUIRE(!block || block_is_aligned(block, alignment));
    return block;
}

void zone_model_step(zone_model *model, rng *random)
{
    if (model->count == COUNT_OF(model->entries))
        return;
    model_entry *entry = &model->entries[model->count];
    *entry = (model_entry){.tag = ++last_tag};
    errno = 0;
    if (rng_one_in(random, 12)) {
        entry->is_cleanup_due = tn_zone_add_cleanup(model->zone, run_cleanup, entry);
    } else {
        entry->size = rng_size(random, 0, rng_one_in(random, 8) ? 600 * KIB : 2 * KIB);
        entry->block = allocate(model, random, &entry->size);
    }
    if (!entry->block && !entry->is_cleanup_due) {
        REQUIRE(model->may_fail && errno == ENOMEM);
        model->failure_count++;
        return;
    }
    if (entry->block) {
        REQUIRE(block_is_aligned(entry->block, 8));
        pattern_fill(entry->block, checked_bytes(entry->size), entry->tag);
        if (entry->size > CHECKED_BYTES)
            entry->block[entry->size - 1] = (char)entry->tag;
    }
    model->count++;
}

void model_prepare(const zone_model *model)
{
    block_extent extents[COUNT_OF(model->entries)];
    size_t count = 0;
    for (const model_entry *entry = model->entries; entry < model->entries + model->count;
         entry++) {
        if (!entry->block)
            continue;
        REQUIRE(pattern_holds(entry->block, checked_bytes(entry->size), entry->tag));
        REQUIRE(entry->size <= CHECKED_BYTES || entry->block[entry->size - 1] == (char)entry->tag);
        extents[count++] = (block_extent){entry->block, entry->size};
    }
    REQUIRE(extents_are_disjoint(extents, count));
    last_cleanup_tag = UINT64_MAX;
}

void model_truncate(zone_model *model, size_t count)
{
    for (size_t i = 0; i < model->count; i++) {
        const model_entry *entry = &model->entries[i];
        bool is_cleanup = !entry->block && entry->tag;
        REQUIRE(entry->is_cleanup_due == (is_cleanup && i < count));
    }
    model->count = count;
    model_prepare(model);
}
