/* Registered roots. */
#include "gc/roots.h"

#include "base/check.h"
#include "gc/heap.h"

#include <errno.h>

typedef struct gc_root_range {
    tn_impl_word *start;
    size_t count;
    bool is_value;
    struct gc_root_range *below, *above;
} range;

/* No range outranks its parent. Scrambled addresses keep the tree's depth logarithmic. */
static uint64_t rank(const range *node)
{
    return tn_scramble((uintptr_t)node->start);
}

static range **toward(range *node, const void *start)
{
    return (uintptr_t)start < (uintptr_t)node->start ? &node->below : &node->above;
}

static bool holds_start_of(const range *outer, const range *inner)
{
    return ((uintptr_t)inner->start - (uintptr_t)outer->start) / GC_WORD < tn_max(outer->count, 1);
}

/* A search passes both neighbours of the place where it ends. */
static bool overlaps_any(range *node, const range *added)
{
    for (; node; node = *toward(node, added->start))
        if (holds_start_of(node, added) || holds_start_of(added, node))
            return true;
    return false;
}

static void insert(range **link, range *added)
{
    while (*link && rank(*link) > rank(added))
        link = toward(*link, added->start);
    range *rest = *link, **below = &added->below, **above = &added->above;
    *link = added;
    while (rest) {
        range **next = toward(rest, added->start), ***side = next == &rest->above ? &below : &above;
        **side = rest;
        *side = next;
        rest = *next;
    }
    *below = *above = NULL;
}

static void erase(tn_gc *gc, range **link)
{
    range *below = (*link)->below, *above = (*link)->above;
    tn_metadata_free(&gc->account, *link, sizeof(range));
    while (below && above) {
        if (rank(below) > rank(above)) {
            *link = below;
            below = *(link = &below->above);
        } else {
            *link = above;
            above = *(link = &above->below);
        }
    }
    *link = below ? below : above;
}

/* Returns 0 or an errno. */
static int add_locked(tn_gc *gc, const range *wanted)
{
    const char *fault = NULL;
    if ((!wanted->start && wanted->count) || !tn_is_aligned(wanted->start, GC_WORD))
        fault = "that is not the address of a word";
    else if (overlaps_any(gc->roots.top, wanted))
        fault = "they overlap roots added before";
    if (fault) {
        tn_message("cannot add roots at %p: %s", (void *)wanted->start, fault);
        return EINVAL;
    }
    range *added = tn_metadata_alloc(&gc->account, sizeof *added);
    if (!added)
        return ENOMEM;
    *added = *wanted;
    insert(&gc->roots.top, added);
    return 0;
}

static bool add(tn_gc *gc, void *start, size_t count, bool is_value)
{
    tn_lock_acquire(&gc->lock);
    int error = add_locked(gc, &(range){.start = start, .count = count, .is_value = is_value});
    tn_lock_release(&gc->lock);
    if (error)
        errno = error;
    return !error;
}

bool tn_gc_add_roots(tn_gc *gc, void *refs, size_t count)
{
    return add(gc, refs, count, false);
}

bool tn_gc_add_value_roots(tn_gc *gc, tn_value *values, size_t count)
{
    return add(gc, values, count, true);
}

bool tn_gc_remove_roots(tn_gc *gc, void *start)
{
    tn_lock_acquire(&gc->lock);
    range **link = &gc->roots.top;
    while (*link && (*link)->start != start)
        link = toward(*link, start);
    bool found = *link != NULL;
    if (found)
        erase(gc, link);
    tn_lock_release(&gc->lock);
    return found;
}

static void visit_tree(const range *node, gc_slot_visitor *visit, void *context)
{
    for (; node; node = node->above) {
        visit_tree(node->below, visit, context);
        for (size_t i = 0; i < node->count; i++)
            visit(context, (gc_slot){&node->start[i], node->is_value});
    }
}

void gc_roots_visit(const gc_roots *roots, gc_slot_visitor *visit, void *context)
{
    visit_tree(roots->top, visit, context);
}

void gc_roots_destroy(tn_gc *gc)
{
    while (gc->roots.top)
        erase(gc, &gc->roots.top);
}
