#include "gc/releases.h"

#include "gc/copier.h"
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
    gc_add_burden(gc, GC_ITEM_WORK / 2);
    return is_added;
}

static void call_hook(tn_gc *gc, uintptr_t entry)
{
    gc_types_find(&gc->types, gc_header((gc_object *)entry))->release(gc, (void *)entry);
}

void gc_releases_remove(tn_gc *gc, size_t index)
{
    gc_releases *releases = &gc->releases;
    uintptr_t *entries = releases->objects.entries;
    call_hook(gc, entries[index]);
    entries[index] = entries[--releases->old_count];
    entries[releases->old_count] = entries[--releases->objects.count];
}

void gc_releases_sweep_young(tn_gc *gc)
{
    gc_releases *releases = &gc->releases;
    uintptr_t *entries = releases->objects.entries;
    size_t old_count = releases->old_count, count = old_count;
    for (size_t i = count; i < releases->objects.count; i++) {
        gc_object *live = gc_copier_survivor((gc_object *)entries[i]);
        if (!live) {
            call_hook(gc, entries[i]);
        } else if (gc_header(live) & GC_OLD) {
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

void gc_releases_destroy(tn_gc *gc)
{
    for (size_t i = 0; i < gc->releases.objects.count; i++)
        call_hook(gc, gc->releases.objects.entries[i]);
    gc_worklist_destroy(&gc->releases.objects, &gc->account);
}
