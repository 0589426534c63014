#include "gc/regions.h"

#include "base/check.h"

/* A round of this many blocks, with this many slots for each, takes about 10 ms. A heap that is
 * being checked has short ones, so that a small heap has several. */
#define ROUND_BLOCKS 32
#define CHECKED_ROUND_BLOCKS 2
#define SLOTS_PER_BLOCK (16 * TN_KIB)
#define UNPAID_LIST_BYTES TN_MIB

/* Where references lead everywhere, each round reads the whole heap. So that the time stays in
 * proportion to that, the rounds end once they have read it this many times over. The next
 * compaction goes on from there, as it finds the earlier blocks full. */
#define READINGS_MAX 32
#define FULL_WORDS (GC_BLOCK_CAPACITY / GC_WORD / 32 * 31)

TN_INLINE void visit_marked_slots(tn_gc *gc, gc_block *block, gc_slot_visitor *visit, void *context)
{
    const gc_type *types = gc_types_by_id(&gc->types);
    if (block->is_large) {
        gc_visit_slots(types, gc_large_object(block), visit, context);
        return;
    }
    for (size_t word = 0; (word = gc_bitmap_next(block->marks, word)) < GC_BLOCK_WORDS;) {
        gc_object *object = gc_block_object(block, word);
        gc_visit_slots(types, object, visit, context);
        word += gc_word_count(gc_header(object));
    }
}

static size_t round_blocks(const tn_gc *gc)
{
    return gc->poisons ? CHECKED_ROUND_BLOCKS : ROUND_BLOCKS;
}

static size_t bytes_of(gc_block *block)
{
    return block->is_large ? tn_size_of(gc_large_object(block)) : GC_BLOCK_BYTES;
}

static bool gives_way(gc_regions *regions)
{
    return regions->has_given_way = regions->has_given_way || gc_is_raised(regions->hurry);
}

/* A large array is read in parts, between which it can give way. */
TN_INLINE void read_block(gc_regions *regions, gc_block *block, gc_slot_visitor *visit)
{
    if (!block->is_large) {
        if (!gives_way(regions))
            visit_marked_slots(regions->gc, block, visit, regions);
        return;
    }
    gc_object *object = gc_large_object(block);
    uint64_t header = gc_header(object);
    const gc_type *type = gc_types_find(&regions->gc->types, header);
    for (size_t from = 0; header & GC_TRACED && from < gc_word_count(header) && !gives_way(regions);
         from += GC_BLOCK_WORDS) {
        gc_range range = {object, from, from + GC_BLOCK_WORDS};
        if (type->layout)
            gc_layout_visit(type->layout, range, GC_ALL_SLOTS, visit, regions);
        else
            gc_visit_plain_range(type, object, range.from, range.to, visit, regions);
    }
}

/* ---- The survey ---- */

static void count_slot(void *context, gc_slot slot)
{
    gc_regions *regions = context;
    gc_block *block = gc_movable_block_of(gc_slot_target(regions->gc->tags, slot));
    if (block) {
        regions->round |= (uint64_t)1 << block->region;
        block->incoming_count += block->incoming_count < UINT32_MAX;
    }
}

static void survey_block(void *context, gc_block *block)
{
    gc_regions *regions = context;
    regions->round = 0;
    read_block(regions, block, count_slot);
    block->referred = regions->round;
    regions->allowed_bytes += block->referred ? READINGS_MAX * bytes_of(block) : 0;
}

static bool is_worth_sliding(const gc_regions *regions, const gc_block *block)
{
    size_t word_count = 0;
    for (size_t i = 0; i < GC_BITMAP_LENGTH; i++)
        word_count += (size_t)__builtin_popcountll(block->marks[i]);
    return block->incoming_count <= regions->capacity &&
           (word_count < FULL_WORDS || regions->gc->stress);
}

/* With no room, it passes the limit for a moment rather than be deaf for long. */
static void make_list(gc_regions *regions)
{
    regions->capacity = round_blocks(regions->gc) * SLOTS_PER_BLOCK;
    regions->payer = &regions->gc->account;
    if ((regions->list = gc_alloc_record(regions->gc, regions->capacity * sizeof(uintptr_t))))
        return;
    regions->capacity = tn_min(regions->capacity, UNPAID_LIST_BYTES / sizeof(uintptr_t));
    regions->payer = &tn_unpaid_account;
    regions->list = tn_metadata_alloc(regions->payer, regions->capacity * sizeof(uintptr_t));
}

void gc_regions_open(gc_regions *regions)
{
    gc_old_space *old = &regions->gc->old;
    regions->next = (gc_block *)old->swept.first;
    if (regions->hurry && old->block_count > round_blocks(regions->gc))
        make_list(regions);
    if (!regions->list)
        return;

    size_t index = 0;
    GC_EACH_BLOCK (block, &old->swept) {
        block->region = (uint8_t)(index++ * GC_REGION_COUNT / old->block_count);
        block->incoming_count = 0;
    }
    gc_visit_blocks(regions->gc, survey_block, regions);
    tn_list sliding = {0};
    GC_EACH_BLOCK (block, &old->swept) {
        if (!gives_way(regions) && is_worth_sliding(regions, block)) {
            tn_list_remove(&old->swept, &block->link);
            tn_list_append(&sliding, &block->link);
        }
    }
    regions->next = (gc_block *)sliding.first;
    tn_list_splice(&old->swept, &sliding);
}

void gc_regions_close(gc_regions *regions)
{
    if (regions->list)
        tn_metadata_free(regions->payer, regions->list, regions->capacity * sizeof(uintptr_t));
}

/* ---- Rounds ---- */

static void list_slot(void *context, gc_slot slot)
{
    gc_regions *regions = context;
    const gc_block *block = gc_movable_block_of(gc_slot_target(regions->gc->tags, slot));
    if (block && block->is_sliding) {
        TN_CHECK(regions->count < regions->capacity);
        regions->list[regions->count++] = gc_slot_entry(slot);
    }
}

static void search_block(void *context, gc_block *block)
{
    gc_regions *regions = context;
    if (block->referred & regions->round) {
        regions->allowed_bytes = tn_excess(regions->allowed_bytes, bytes_of(block));
        read_block(regions, block, list_slot);
    }
}

/* Returns the block after the run. */
static gc_block *choose_run(gc_regions *regions)
{
    gc_block *block = regions->next;
    regions->round = 0;
    for (size_t count = 0, slot_count = 0; block; block = (gc_block *)block->link.next) {
        if (regions->list && (++count > round_blocks(regions->gc) ||
                              (slot_count += block->incoming_count) > regions->capacity))
            break;
        block->is_sliding = true;
        regions->round |= (uint64_t)1 << block->region;
    }
    return block;
}

gc_block *gc_regions_take(gc_regions *regions)
{
    gc_block *first = regions->next;
    if (!first || gives_way(regions))
        return NULL;
    regions->next = choose_run(regions);
    regions->count = 0;
    if (!regions->list)
        return first;
    size_t allowed_bytes = regions->allowed_bytes;
    gc_visit_blocks(regions->gc, search_block, regions);
    if (allowed_bytes && !regions->allowed_bytes)
        regions->next = NULL;
    return regions->has_given_way ? NULL : first;
}

typedef struct slot_visit {
    tn_gc *gc;
    gc_slot_visitor *visit;
    void *context;
} slot_visit;

static void visit_block(void *context, gc_block *block)
{
    const slot_visit *wanted = context;
    visit_marked_slots(wanted->gc, block, wanted->visit, wanted->context);
}

void gc_regions_visit_slots(gc_regions *regions, gc_slot_visitor *visit, void *context)
{
    gc_visit_outside_slots(regions->gc, visit, context);
    if (!regions->list) {
        gc_visit_blocks(regions->gc, visit_block, &(slot_visit){regions->gc, visit, context});
        return;
    }
    for (size_t i = 0; i < regions->count; i++)
        visit(context, gc_slot_of_entry(regions->list[i]));
}
