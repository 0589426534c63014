#include "ephemerons.h"

tn_type define_map(fixture *heap)
{
    return define_type(heap, (tn_type_spec){.name = "map",
                                            .tail = TN_TAIL_STRUCTS,
                                            .element = {.size = sizeof(entry),
                                                        .refs = TN_REF(entry, value),
                                                        .key = TN_REF(entry, key)}});
}

tn_type define_entry(fixture *heap)
{
    return define_type(heap, (tn_type_spec){.name = "entry",
                                            .size = sizeof(entry),
                                            .refs = TN_REF(entry, value),
                                            .key = TN_REF(entry, key)});
}

static entry *link_at(fixture *heap, chain shape, size_t link)
{
    size_t index = shape.order == CHAIN_FORWARD    ? link
                   : shape.order == CHAIN_BACKWARD ? shape.length - 1 - link
                                                   : link * 7919 % shape.length;
    return shape.is_flat ? (entry *)heap->roots[MAP] + index : item_at(heap, MAP, index);
}

void chain_build(fixture *heap, chain shape)
{
    tn_mutator *m = heap->mutator;
    tn_type type = shape.is_flat ? define_map(heap) : define_entry(heap);
    root_numbered_nodes(heap, KEYS, shape.length + 1);
    heap->roots[MAP] = TN_MUST(tn_new_array(m, shape.is_flat ? type : heap->list, shape.length));
    for (size_t i = 0; !shape.is_flat && i < shape.length; i++)
        set_item(heap, MAP, i, TN_MUST(tn_new(m, type)));
    for (size_t i = 0; i < shape.length; i++) {
        struct node *value = new_node(heap, (long)i);
        entry *link = link_at(heap, shape, i);
        void *holder = shape.is_flat ? heap->roots[MAP] : link;
        tn_store(m, value, &value->left, item_at(heap, KEYS, i + 1));
        tn_store(m, holder, &link->key, item_at(heap, KEYS, i));
        tn_store(m, holder, &link->value, value);
    }
}

bool chain_lives_from(fixture *heap, chain shape, size_t first)
{
    for (size_t i = 0; i < shape.length; i++) {
        const entry *link = link_at(heap, shape, i);
        const struct node *key = tn_load_weak(heap->mutator, &link->key);
        const struct node *value = tn_load_weak(heap->mutator, &link->value);
        if (i < first ? key || value
                      : !key || !value || key->value != (long)i || value->value != (long)i ||
                            value->left->value != (long)i + 1)
            return false;
    }
    return true;
}
