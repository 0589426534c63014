/* Registered roots. */
#include "gc/roots.h"

#include "base/check.h"
#include "gc/heap.h"
#include "gc/layout.h"
#include "os/checker.h"
#include "os/reader.h"

#include <errno.h>

typedef struct gc_root_range {
    tn_impl_word *start;
    size_t count;
    bool is_value;
    tn_trace_function *trace; /* if not NULL, `start` is its context */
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
    uintptr_t offset = (uintptr_t)inner->start - (uintptr_t)outer->start;
    return !offset || offset / GC_WORD < outer->count;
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

/* Returns the link to the root at `start`, or one that is NULL. */
static range **find(gc_roots *roots, const void *start)
{
    range **tops[] = {&roots->top, &roots->traced}, **link = NULL;
    for (size_t i = 0; i < TN_COUNT_OF(tops) && !(link && *link); i++)
        for (link = tops[i]; *link && (*link)->start != start;)
            link = toward(*link, start);
    return link;
}

/* Returns 0 or an errno. */
static int add_locked(tn_gc *gc, const range *wanted)
{
    const char *fault = NULL;
    range **top = wanted->trace ? &gc->roots.traced : &gc->roots.top;
    if (!wanted->trace &&
        ((!wanted->start && wanted->count) || !tn_is_aligned(wanted->start, GC_WORD)))
        fault = "that is not the address of a word";
    else if (overlaps_any(*top, wanted) || *find(&gc->roots, wanted->start))
        fault = "they overlap roots added before";
    if (fault) {
        tn_message("cannot add roots at %p: %s", (void *)wanted->start, fault);
        return EINVAL;
    }
    range *added = gc_alloc_record(gc, sizeof *added);
    if (!added)
        return ENOMEM;
    *added = *wanted;
    insert(top, added);
    return 0;
}

static bool add(tn_gc *gc, const range *wanted)
{
    gc_lock(gc);
    int error = add_locked(gc, wanted);
    gc_unlock(gc);
    if (error)
        errno = error;
    return !error;
}

bool tn_gc_add_roots(tn_gc *gc, void *refs, size_t count)
{
    return add(gc, &(range){.start = refs, .count = count});
}

bool tn_gc_add_value_roots(tn_gc *gc, tn_value *values, size_t count)
{
    return add(gc, &(range){.start = values, .count = count, .is_value = true});
}

bool tn_gc_add_traced_roots(tn_gc *gc, tn_trace_function *trace, void *context)
{
    if (!trace)
        tn_fatal("tn_gc_add_traced_roots: the function is NULL");
    return add(gc, &(range){.start = context, .trace = trace});
}

bool tn_gc_remove_roots(tn_gc *gc, void *start)
{
    gc_lock(gc);
    range **link = find(&gc->roots, start);
    bool found = *link != NULL;
    if (found)
        erase(gc, link);
    gc_unlock(gc);
    return found;
}

static void visit_tree(const range *node, gc_slot_visitor *visit, void *context)
{
    for (; node; node = node->above) {
        visit_tree(node->below, visit, context);
        if (node->trace)
            node->trace(node->start, &(tn_tracer){visit, context});
        for (size_t i = 0; i < node->count; i++)
            visit(context, (gc_slot){&node->start[i], node->is_value});
    }
}

void gc_roots_visit(const gc_roots *roots, gc_slot_visitor *visit, void *context)
{
    visit_tree(roots->top, visit, context);
    visit_tree(roots->traced, visit, context);
}

void gc_visit_outside_slots(tn_gc *gc, gc_slot_visitor *visit, void *context)
{
    gc_roots_visit(&gc->roots, visit, context);
    for (gc_anchor_kind kind = 0; kind < GC_ANCHOR_KIND_COUNT; kind++) {
        gc_anchors_visit(gc, kind, GC_ANCHOR_YOUNG, visit, context);
        gc_anchors_visit(gc, kind, GC_ANCHOR_OLD, visit, context);
    }
    const tn_list *lists[] = {&gc->fibers.dirty, &gc->fibers.clean};
    for (size_t i = 0; i < TN_COUNT_OF(lists); i++)
        GC_EACH_FIBER (fiber, lists[i])
            visit(context, (gc_slot){(tn_impl_word *)(void *)&fiber->owner, false});
    gc_releases_visit(gc, visit, context);
}

typedef struct audit {
    tn_gc *gc;
    const tn_stack *ended;
    tn_reader reader;
} audit;

static bool is_stale(audit *a, const range *node)
{
    const char *start = (const char *)node->start;
    if (a->ended && start >= a->ended->low && start < a->ended->high)
        return true;
    if (tn_checker_forbids(start, node->count * GC_WORD))
        return true;
    uint64_t words[256];
    for (size_t first = 0; first < node->count; first += TN_COUNT_OF(words)) {
        size_t count = tn_min(node->count - first, TN_COUNT_OF(words));
        if (!tn_os_read(&a->reader, words, node->start + first, count * GC_WORD))
            return !a->reader.error;
        for (size_t i = 0; i < count; i++) {
            gc_object *object = gc_decode(a->gc->tags, words[i], node->is_value);
            if (object && gc_find_object(a->gc, (uintptr_t)object) != object)
                return true;
        }
    }
    return false;
}

/* Returns whether there were any. */
static bool find_stale(audit *a, range **link, bool erases)
{
    if (!*link)
        return false;
    bool has_any = find_stale(a, &(*link)->below, erases);
    has_any |= find_stale(a, &(*link)->above, erases);
    if (!is_stale(a, *link))
        return has_any;
    if (erases)
        erase(a->gc, link);
    return true;
}

const char *gc_roots_drop_stale(tn_gc *gc, const tn_stack *ended)
{
    audit a = {.gc = gc, .ended = ended};
    if (find_stale(&a, &gc->roots.traced, false))
        return "it traces roots on a stack frame that may have ended; destroy the heap before the "
               "exit";
    a.reader = tn_os_open_reader();
    find_stale(&a, &gc->roots.top, true);
    tn_os_close_reader(&a.reader);
    return a.reader.error ? "the system refused the pipe through which its roots are checked"
                          : NULL;
}

void gc_roots_destroy(tn_gc *gc)
{
    while (gc->roots.top)
        erase(gc, &gc->roots.top);
    while (gc->roots.traced)
        erase(gc, &gc->roots.traced);
}
