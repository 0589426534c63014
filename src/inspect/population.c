#include "inspect/population.h"

#include "gc/portrait.h"

typedef struct count {
    tn_ranking *ranking;
    tn_gc *gc;
    size_t stride, seen_count, next;
} count;

static void count_object(void *context, gc_object *object)
{
    count *c = context;
    const gc_block *block = gc_block_of(object);
    if (!block->is_large && c->seen_count++ != c->next)
        return;
    if (!block->is_large) /* one at random in each stride, since types come in patterns */
        c->next = (c->next / c->stride + 1) * c->stride + tn_scramble(c->next) % c->stride;
    if (gc_is_unswept(c->gc, block) && !gc_is_marked(object))
        return;
    gc_portrait portrait;
    gc_portray(c->gc, object, &portrait, NULL, NULL);
    size_t weight = block->is_large ? 1 : c->stride, own_bytes = gc_footprint(gc_header(object));
    tn_ranking_add(c->ranking, gc_class_of(&portrait),
                   (tn_score){weight, weight * portrait.size_bytes,
                              weight * (portrait.size_bytes - own_bytes)});
}

static void count_block(void *context, gc_block *block)
{
    if (gc_label_of(block) >= GC_LABEL_OLD)
        gc_block_visit_starts(block, count_object, context);
}

void tn_rank_objects(tn_ranking *ranking, tn_gc *gc, size_t stride)
{
    gc_visit_blocks(gc, count_block, &(count){.ranking = ranking, .gc = gc, .stride = stride});
}
