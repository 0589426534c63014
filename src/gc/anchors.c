/* Anchors, and the handles and pins that are made of them. */
#include "gc/anchors.h"

#include "base/check.h"
#include "gc/heap.h"

#include <errno.h>

_Static_assert(sizeof(gc_anchor) <= 64, "an anchor is one of the smallest records");

static tn_list *list_of(tn_gc *gc, const gc_anchor *anchor)
{
    if (anchor->age == GC_ANCHOR_BATCHED)
        return &gc_block_of(gc_anchor_object(anchor))->batch->anchors;
    return &gc->anchors.lists[anchor->kind][anchor->age];
}

static gc_anchor_age age_for(const tn_gc *gc, const gc_object *object)
{
    return gc_is_young(object) || gc_label_of(object) >= TN_PEEK(gc->noted_label) ? GC_ANCHOR_YOUNG
                                                                                  : GC_ANCHOR_OLD;
}

static void list(tn_gc *gc, gc_anchor *anchor, gc_anchor_kind kind, gc_anchor_age age)
{
    anchor->kind = (uint8_t)kind;
    anchor->age = (uint8_t)age;
    if (age == GC_ANCHOR_YOUNG)
        gc_add_burden(gc, GC_ITEM_WORK / 4);
    tn_list_push(list_of(gc, anchor), &anchor->link);
    if (kind == GC_ANCHOR_QUEUED)
        TN_POKE(gc->anchors.queued_count, gc->anchors.queued_count + 1);
}

static void unlist(tn_gc *gc, gc_anchor *anchor)
{
    gc_pass_remove(&gc->anchors.pass, list_of(gc, anchor), &anchor->link);
    if (anchor->kind == GC_ANCHOR_QUEUED)
        TN_POKE(gc->anchors.queued_count, gc->anchors.queued_count - 1);
}

void gc_anchor_move(tn_gc *gc, gc_anchor *anchor, gc_anchor_kind kind, gc_anchor_age age)
{
    unlist(gc, anchor);
    list(gc, anchor, kind, age);
}

/* A queued finalizer must stay where the program finds it. */
void gc_anchor_file(tn_gc *gc, gc_anchor *anchor, gc_anchor_kind kind)
{
    const gc_object *object = gc_anchor_object(anchor);
    bool is_due = gc->phase >= GC_FILING && gc_label_of(object) >= gc->noted_label;
    bool is_fixed = kind == GC_ANCHOR_PIN || kind == GC_ANCHOR_QUEUED;
    if (is_due && is_fixed)
        gc_sparse_stick(object);
    gc_anchor_age age = is_due && !is_fixed ? GC_ANCHOR_BATCHED : GC_ANCHOR_OLD;
    if (kind != anchor->kind || age != anchor->age)
        gc_anchor_move(gc, anchor, kind, age);
}

void gc_anchors_unbatch(tn_gc *gc, tn_list *anchors)
{
    for (tn_link *link; (link = tn_list_pop(anchors));) {
        gc_anchor *anchor = TN_CONTAINER_OF(link, gc_anchor, link);
        list(gc, anchor, anchor->kind, GC_ANCHOR_OLD);
    }
}

bool gc_anchors_pass(tn_gc *gc, unsigned kinds, void (*visit)(tn_gc *gc, gc_anchor *anchor),
                     gc_slice *slice)
{
    const tn_list *lists[GC_ANCHOR_KIND_COUNT];
    for (unsigned kind = 0; kind < GC_ANCHOR_KIND_COUNT; kind++)
        lists[kind] = kinds >> kind & 1 ? &gc->anchors.lists[kind][GC_ANCHOR_OLD] : NULL;
    for (tn_link *link; (link = gc_pass_take(&gc->anchors.pass, lists, GC_ANCHOR_KIND_COUNT));) {
        visit(gc, TN_CONTAINER_OF(link, gc_anchor, link));
        if (!gc_slice_spend(slice, GC_ITEM_WORK))
            return false;
    }
    return true;
}

gc_anchor *gc_anchor_create(tn_gc *gc, gc_anchor_kind kind, gc_object *object, tn_table *table,
                            uintptr_t key)
{
    TN_ASSERT(gc);
    gc_anchor *anchor;
    do
        anchor = table ? (gc_anchor *)tn_table_add_new(table, &gc->account, key, sizeof *anchor)
                       : tn_metadata_alloc(&gc->account, sizeof *anchor);
    while (!anchor && gc_blocks_make_way(gc));
    if (!anchor)
        return tn_fail(ENOMEM);
    anchor->handle.impl_object = object;
    list(gc, anchor, kind, age_for(gc, object));
    return anchor;
}

void gc_anchor_destroy(tn_gc *gc, gc_anchor *anchor, tn_table *table)
{
    TN_ASSERT(gc);
    if (table)
        tn_table_remove(table, &anchor->node);
    unlist(gc, anchor);
    tn_metadata_free(&gc->account, anchor, sizeof *anchor);
}

void gc_anchors_visit(tn_gc *gc, gc_anchor_kind kind, gc_anchor_age age, gc_slot_visitor *visit,
                      void *context)
{
    GC_EACH_ANCHOR (anchor, &gc->anchors.lists[kind][age])
        visit(context, gc_anchor_slot(anchor));
}

void gc_anchors_promote(tn_gc *gc)
{
    for (gc_anchor_kind kind = 0; kind < GC_ANCHOR_KIND_COUNT; kind++)
        GC_EACH_ANCHOR (anchor, &gc->anchors.lists[kind][GC_ANCHOR_YOUNG])
            if (!gc_is_young(gc_anchor_object(anchor)))
                gc_anchor_file(gc, anchor, kind);
}

void gc_anchors_destroy(tn_gc *gc)
{
    for (gc_anchor_kind kind = 0; kind < GC_ANCHOR_KIND_COUNT; kind++)
        for (size_t age = 0; age < 2; age++)
            GC_EACH_ANCHOR (anchor, &gc->anchors.lists[kind][age])
                gc_anchor_destroy(gc, anchor, NULL);
    tn_table_destroy(&gc->anchors.pins, &gc->account);
    tn_table_destroy(&gc->anchors.finalizers, &gc->account);
}

static gc_anchor *anchor_of(tn_handle *handle)
{
    return TN_CONTAINER_OF(handle, gc_anchor, handle);
}

tn_handle *tn_handle_create(tn_mutator *fast, void *object, tn_handle_kind kind)
{
    if ((unsigned)kind > TN_HANDLE_PINNING)
        tn_fatal("tn_handle_create: %d is not a tn_handle_kind", (int)kind);
    tn_gc *gc = gc_lock_for(fast, object);
    gc_anchor *anchor = gc_anchor_create(gc, (gc_anchor_kind)kind, object, NULL, 0);
    gc_unlock(gc);
    return anchor ? &anchor->handle : NULL;
}

void tn_handle_set(tn_mutator *fast, tn_handle *handle, void *object)
{
    gc_anchor *anchor = anchor_of(handle);
    if (anchor->age == GC_ANCHOR_YOUNG ||
        (anchor->age == GC_ANCHOR_OLD &&
         age_for(gc_mutator_of(fast)->gc, object) == GC_ANCHOR_OLD)) {
        handle->impl_object = object;
        return;
    }
    tn_gc *gc = gc_lock_for(fast, object);
    gc_anchor_move(gc, anchor, anchor->kind, GC_ANCHOR_YOUNG);
    handle->impl_object = object;
    gc_unlock(gc);
}

void tn_handle_destroy(tn_mutator *fast, tn_handle *handle)
{
    if (!handle)
        return;
    tn_gc *gc = gc_lock_for(fast, NULL);
    gc_anchor_destroy(gc, anchor_of(handle), NULL);
    gc_unlock(gc);
}

bool tn_pin(tn_mutator *fast, void *object)
{
    tn_gc *gc = gc_lock_for(fast, object);
    gc_anchor *pin = (gc_anchor *)tn_table_find(&gc->anchors.pins, (uintptr_t)object);
    if (pin ||
        (pin = gc_anchor_create(gc, GC_ANCHOR_PIN, object, &gc->anchors.pins, (uintptr_t)object)))
        pin->pin_count++;
    gc_unlock(gc);
    return pin != NULL;
}

void tn_unpin(tn_mutator *fast, void *object)
{
    tn_gc *gc = gc_lock_for(fast, NULL);
    gc_anchor *pin = (gc_anchor *)tn_table_find(&gc->anchors.pins, (uintptr_t)object);
    if (!pin)
        tn_fatal("tn_unpin: %p is not pinned", object);
    if (!--pin->pin_count)
        gc_anchor_destroy(gc, pin, &gc->anchors.pins);
    gc_unlock(gc);
}
