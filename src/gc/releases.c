#include "gc/releases.h"

#include "gc/heap.h"

bool gc_releases_add(tn_gc *gc, gc_object *object)
{
    gc_lock(gc);
    bool is_added;
    do {
        gc->releases.objects.is_stuck = false;
        is_added = gc_worklist_push(&gc->releases.objects, &gc->account, (uintptr_t)object);
    } while (!is_added && gc_blocks_make_way(gc));
    gc_unlock(gc);
    return is_added;
}

void gc_releases_sweep(tn_gc *gc, bool is_young, gc_object *(*survivor)(void *, gc_object *),
                       void *context)
{
    gc_releases *releases = &gc->releases;
    uintptr_t *entries = releases->objects.entries;
    size_t old_count = is_young ? releases->old_count : 0, count = old_count;
    for (size_t i = count; i < releases->objects.count; i++) {
        gc_object *object = (gc_object *)entries[i], *live = survivor(context, object);
        if (!live) {
            gc_types_find(&gc->types, gc_header(object))->release(object);
        } else if (gc_header(live) & GC_OLD || gc->never_moves) {
            entries[count++] = entries[old_count];
            entries[old_count++] = (uintptr_t)live;
        } else {
            entries[count++] = (uintptr_t)live;
        }
    }
    releases->objects.count = count;
    releases->old_count = old_count;
    if (!count)
        gc_worklist_reset(&releases->objects, &gc->account);
}

void gc_releases_visit(tn_gc *gc, gc_slot_visitor *visit, void *context)
{
    for (size_t i = 0; i < gc->releases.objects.count; i++)
        visit(context, (gc_slot){&gc->releases.objects.entries[i], false});
}

static gc_object *none(void *context, gc_object *object)
{
    (void)context;
    (void)object;
    return NULL;
}

void gc_releases_destroy(tn_gc *gc)
{
    gc_releases_sweep(gc, false, none, NULL);
    gc_worklist_destroy(&gc->releases.objects, &gc->account);
}
