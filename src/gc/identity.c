#include "gc/identity.h"

#include "pool/survey.h"

/* The ids are made unique a class at a time, by their highest bits, to keep the set small. */
enum { CLASS_SHIFT = 30, CLASS_COUNT = 4, SPARE_CAPACITY = 4096 };

typedef struct assignment {
    tn_gc *gc;
    uint32_t class;
    bool wants_hashed; /* those go first: they may have been in an earlier snapshot */
    tn_vector taken;   /* a set of the class's ids, about half full */
    tn_map *by_address;
    tn_map by_hash; /* for the next snapshot */
    tn_map twins;   /* the last snapshot's, by address */
    bool has_failed;
} assignment;

static uint32_t plain_id(uint64_t hash)
{
    return (uint32_t)(hash >> 32) | 1;
}

static uint64_t *seen_salt_of(const gc_block *block)
{
    return &tn_noted_span_at(block)->holders[GC_HOLDER_SEEN_SALT];
}

/* Where the set has `id`, or would. */
static uint32_t *place_of(const assignment *a, uint32_t id)
{
    uint32_t *ids = a->taken.items;
    size_t at = (uint64_t)(id << (32 - CLASS_SHIFT)) * a->taken.count >> 32;
    while (ids[at] && ids[at] != id)
        at = at + 1 < a->taken.count ? at + 1 : 0;
    return &ids[at];
}

static uint32_t draw(assignment *a)
{
    uint64_t random = tn_scramble(++a->gc->drawn_id_count);
    return a->class << CLASS_SHIFT | (uint32_t)(random & tn_low_bits(CLASS_SHIFT)) | 1;
}

/* With no room for this, the object may have another id next time. */
static void follow_twin(tn_gc *gc, gc_object *object, uint32_t id)
{
    gc_anchor *anchor = gc_anchor_create(gc, GC_ANCHOR_WEAK, object, NULL, 0);
    if (anchor) {
        anchor->node = (tn_node){gc->twins, id};
        gc->twins = &anchor->node;
    }
}

/* Takes them all from the heap, or returns false and takes none. */
static bool recall_twins(assignment *a)
{
    for (tn_node *node = a->gc->twins; node; node = node->next) {
        gc_object *object = gc_anchor_object(TN_CONTAINER_OF(node, gc_anchor, node));
        if (object && !tn_map_set(&a->twins, (uintptr_t)object, node->key))
            return false;
    }
    for (tn_node *node; (node = a->gc->twins);) {
        a->gc->twins = node->next;
        gc_anchor_destroy(a->gc, TN_CONTAINER_OF(node, gc_anchor, node), NULL);
    }
    return true;
}

static void assign(void *context, gc_object *object)
{
    assignment *a = context;
    bool is_hashed = gc_header(object) & GC_HASHED;
    if (is_hashed != a->wants_hashed)
        return;
    uint64_t hash = is_hashed ? tn_hash_of(object) : gc_hash_by_address(object);
    uint32_t id = plain_id(hash);
    if (id >> CLASS_SHIFT != a->class)
        return;

    const gc_block *block = gc_block_of(object);
    bool fills_hole = !is_hashed && *seen_salt_of(block) == block->salt;
    uint32_t earlier = (uint32_t)tn_map_get(&a->twins, (uintptr_t)object);
    bool is_twin = earlier || tn_map_get(&a->by_hash, hash | 1) || (fills_hole && *place_of(a, id));
    if (is_hashed && !is_twin)
        earlier = (uint32_t)tn_map_get(&a->gc->odd_ids, hash | 1);
    id = earlier ? earlier : fills_hole || is_twin ? draw(a) : id;
    while (*place_of(a, id))
        id = draw(a);
    *place_of(a, id) = id;
    if (id == plain_id(tn_hash_of(object)))
        return;
    a->has_failed |= !tn_map_set(a->by_address, (uintptr_t)object, id);
    if (is_twin)
        follow_twin(a->gc, object, id);
    else
        a->has_failed |= !tn_map_set(&a->by_hash, hash | 1, id);
}

static void mark_seen(void *unused, gc_block *block)
{
    (void)unused;
    TN_POKE(*seen_salt_of(block), block->salt);
}

bool gc_ids_assign(const gc_graph *graph, tn_map *exceptions)
{
    tn_gc *gc = graph->gc;
    assignment a = {.gc = gc, .by_address = exceptions};
    if (!tn_vector_extend(&a.taken, sizeof(uint32_t),
                          graph->object_count / CLASS_COUNT * 2 + SPARE_CAPACITY) ||
        !recall_twins(&a)) {
        tn_vector_destroy(&a.taken);
        tn_map_destroy(&a.twins);
        return false;
    }
    for (; a.class < CLASS_COUNT; a.class ++) {
        memset(a.taken.items, 0, a.taken.count * sizeof(uint32_t));
        a.wants_hashed = true;
        gc_graph_visit(graph, assign, &a);
        a.wants_hashed = false;
        gc_graph_visit(graph, assign, &a);
    }
    gc_visit_blocks(gc, mark_seen, NULL);
    tn_vector_destroy(&a.taken);
    tn_map_destroy(&a.twins);
    /* The ids of a snapshot that fails are never seen, and the last one's must not be lost. */
    tn_map_destroy(a.has_failed ? &a.by_hash : &gc->odd_ids);
    if (!a.has_failed)
        gc->odd_ids = a.by_hash;
    return !a.has_failed;
}

uint32_t gc_id_of(const tn_map *exceptions, gc_object *object)
{
    uint32_t id = (uint32_t)tn_map_get(exceptions, (uintptr_t)object);
    return id ? id : plain_id(tn_hash_of(object));
}
