#include "gc/regions.h"

/* Where references lead everywhere, each round reads the whole heap. So rounds are made longer
 * until, together, they read it this many times over, and once more for a popular region. */
#define READINGS_MAX 2

typedef struct survey {
    gc_regions *regions;
    uint64_t referred;
    bool has_given_way;
} survey;

typedef struct estimate {
    uint64_t round;
    size_t bytes;
} estimate;

void gc_visit_marked_slots(tn_gc *gc, gc_block *block, gc_slot_visitor *visit, void *context)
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

static size_t bytes_of(gc_block *block)
{
    return block->is_large ? tn_size_of(gc_large_object(block)) : GC_BLOCK_BYTES;
}

static void note_slot(void *context, gc_slot slot)
{
    survey *s = context;
    const gc_block *block = gc_sliding_block_of(gc_slot_target(s->regions->gc->tags, slot));
    if (block)
        s->referred |= gc_region_of(block);
}

static void count_outside_slot(void *regions, gc_slot slot)
{
    (void)slot;
    ((gc_regions *)regions)->outside_bytes += 4 * GC_WORD;
}

static void survey_block(void *context, gc_block *block)
{
    survey *s = context;
    s->has_given_way = s->has_given_way || gc_is_raised(s->regions->hurry);
    s->referred = 0;
    if (s->regions->hurry && !s->has_given_way)
        gc_visit_marked_slots(s->regions->gc, block, note_slot, s);
    block->referred = s->regions->hurry ? s->referred : UINT64_MAX;
    s->regions->whole_bytes += s->referred ? bytes_of(block) : 0;
}

bool gc_regions_survey(gc_regions *regions)
{
    tn_gc *gc = regions->gc;
    size_t index = 0;
    GC_EACH_BLOCK (block, &gc->old.swept)
        block->region = (uint8_t)(index++ * GC_REGION_COUNT / gc->old.block_count);
    if (regions->hurry)
        gc_visit_outside_slots(gc, count_outside_slot, regions);
    regions->whole_bytes = regions->outside_bytes;
    survey s = {.regions = regions};
    gc_visit_blocks(gc, survey_block, &s);
    return !s.has_given_way;
}

static void estimate_block(void *context, gc_block *block)
{
    estimate *e = context;
    e->bytes += block->referred & e->round ? bytes_of(block) : 0;
}

static size_t allowed_bytes(const gc_regions *regions)
{
    return regions->whole_bytes +
           READINGS_MAX * regions->whole_bytes * regions->next / GC_REGION_COUNT;
}

uint64_t gc_regions_take(gc_regions *regions)
{
    estimate e = {0};
    while (regions->next < GC_REGION_COUNT) {
        e.round |= (uint64_t)1 << regions->next++;
        if (!regions->hurry)
            continue;
        e.bytes = regions->outside_bytes;
        gc_visit_blocks(regions->gc, estimate_block, &e);
        if (regions->read_bytes + e.bytes <= allowed_bytes(regions))
            break;
    }
    regions->read_bytes += e.bytes;
    return e.round;
}
