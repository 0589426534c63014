/* Anchors are the records that name one object from outside: handles, pins and finalizers. Each
 * kind has a young list and an old one, and young collections read only the first. An anchor goes
 * on the young list whenever the barrier would remember its object. Once marking has ended, one
 * whose object is in a sparse block is on that block's batch's list instead. All are changed under
 * the heap's lock. */
#ifndef TN_GC_ANCHORS_H
#define TN_GC_ANCHORS_H

#include "gc/mutator.h"
#include "gc/pass.h"
#include "gc/slice.h"
#include "gc/types.h"
#include "pool/table.h"

typedef enum gc_anchor_kind {
    GC_ANCHOR_STRONG = TN_HANDLE_STRONG,
    GC_ANCHOR_WEAK = TN_HANDLE_WEAK,
    GC_ANCHOR_PIN = TN_HANDLE_PINNING,
    GC_ANCHOR_FINALIZER,
    GC_ANCHOR_QUEUED, /* a finalizer that is due, and so a root */
    GC_ANCHOR_DOOMED, /* one that will be, once all that its object leads to is marked */
    GC_ANCHOR_KIND_COUNT
} gc_anchor_kind;

typedef enum gc_anchor_age { GC_ANCHOR_YOUNG, GC_ANCHOR_OLD, GC_ANCHOR_BATCHED } gc_anchor_age;

typedef struct gc_anchor {
    tn_node node; /* in `pins` by address, or in `finalizers` by hash; unused by a handle */
    tn_link link;
    tn_handle handle;
    uint8_t kind, age;
    union {
        size_t pin_count;
        tn_finalizer *finalizer;
    };
    void *context;
} gc_anchor;

typedef struct gc_anchors {
    tn_list lists[GC_ANCHOR_KIND_COUNT][2]; /* by kind and age */
    gc_pass pass;
    tn_table pins, finalizers;
    size_t queued_count; /* read with no lock */
} gc_anchors;

/* The body may remove `anchor`, and no other. */
#define GC_EACH_ANCHOR(anchor, list)                                                      \
    TN_LIST_EACH (anchor##_link, list)                                                    \
        for (gc_anchor *anchor = TN_CONTAINER_OF(anchor##_link, gc_anchor, link); anchor; \
             anchor = NULL)

static inline gc_object *gc_anchor_object(const gc_anchor *anchor)
{
    return anchor->handle.impl_object;
}

static inline gc_slot gc_anchor_slot(gc_anchor *anchor)
{
    return (gc_slot){(tn_impl_word *)(void *)&anchor->handle.impl_object, false};
}

/* Returns a listed anchor, which is in `table` under `key` unless that is NULL; or NULL. */
gc_anchor *gc_anchor_create(tn_gc *gc, gc_anchor_kind kind, gc_object *object, tn_table *table,
                            uintptr_t key);
void gc_anchor_destroy(tn_gc *gc, gc_anchor *anchor, tn_table *table);

/* Moves an anchor whose object is old to where a collection keeps it. */
void gc_anchor_file(tn_gc *gc, gc_anchor *anchor, gc_anchor_kind kind);

void gc_anchor_move(tn_gc *gc, gc_anchor *anchor, gc_anchor_kind kind, gc_anchor_age age);

void gc_anchors_visit(tn_gc *gc, gc_anchor_kind kind, gc_anchor_age age, gc_slot_visitor *visit,
                      void *context);

/* Goes on visiting the old anchors whose kinds have their bits set. Returns whether it has met them
 * all. */
bool gc_anchors_pass(tn_gc *gc, unsigned kinds, void (*visit)(tn_gc *gc, gc_anchor *anchor),
                     gc_slice *slice);

/* Moves a batch's anchors back to the old lists. */
void gc_anchors_unbatch(tn_gc *gc, tn_list *anchors);

/* Ends a young collection: moves the anchors whose objects are now old. */
void gc_anchors_promote(tn_gc *gc);

void gc_anchors_destroy(tn_gc *gc);

/* For a heap that is being destroyed (finalizers.c). */
void gc_run_all_finalizers(gc_mutator *mutator);

#endif
