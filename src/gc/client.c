#include "gc/client.h"

#include "gc/heap.h"

static tn_lock lock;
static tn_list heaps;

void gc_enrol(tn_gc *gc)
{
    tn_lock_acquire(&lock);
    tn_list_push(&heaps, &gc->link);
    tn_lock_release(&lock);
}

void gc_withdraw(tn_gc *gc)
{
    tn_lock_acquire(&lock);
    tn_list_remove(&heaps, &gc->link);
    tn_lock_release(&lock);
}

static tn_gc *heap_of(tn_link *link)
{
    return TN_CONTAINER_OF(link, tn_gc, link);
}

/* It waits for no lock: the asker may be a collection, or hold a lock that a release hook needs. */
static void trim(const tn_budget *within)
{
    if (!tn_lock_try(&lock))
        return;
    TN_LIST_EACH (link, &heaps) {
        tn_gc *gc = heap_of(link);
        if (tn_budget_is_within(&gc->budget, within) && tn_lock_try(&gc->lock)) {
            gc_blocks_make_way(gc);
            if (within == &tn_root_budget && tn_lock_try(&gc->work_lock)) {
                gc_discard_holes(gc);
                tn_lock_release(&gc->work_lock);
            }
            gc_unlock(gc);
        }
    }
    tn_lock_release(&lock);
}

/* So a fork waits for pauses and slices, and never for a running thread. */
static void freeze(bool frozen)
{
    if (frozen)
        tn_lock_freeze(&lock, true);
    TN_LIST_EACH (link, &heaps) {
        tn_gc *gc = heap_of(link);
        tn_lock_freeze(&gc->pause_lock, frozen);
        atomic_fetch_add(&gc->work_wanted, 1);
        tn_lock_freeze(&gc->supply.step_lock, frozen);
        tn_lock_freeze(&gc->work_lock, frozen);
        tn_lock_freeze(&gc->lock, frozen);
        atomic_fetch_sub(&gc->work_wanted, 1);
    }
    if (!frozen)
        tn_lock_freeze(&lock, false);
}

static void forked(void)
{
    gc_thread_forked();
    TN_LIST_EACH (link, &heaps) {
        tn_gc *gc = heap_of(link);
        atomic_store(&gc->work_wanted, 0);
        gc->pacer.job = (tn_job){.step = gc_helper_step};
        gc_lock(gc);
        gc_drop_other_threads(gc);
        gc_unlock(gc);
    }
}

static bool describe(const tn_span *span, const char *address, tn_text *text)
{
    if (!span || tn_tag_kind(tn_span_tag(span)) != TN_SPAN_GC)
        return false;
    tn_gc *gc = tn_tag_holder(tn_span_tag(span));
    const gc_object *object = gc_peek_object(gc, address);
    const gc_type *type = object ? gc_types_find(&gc->types, gc_header(object)) : NULL;
    if (type)
        tn_text_add(text, "byte %td of a %zu-byte \"%.100s\" at %p, in generation %d of",
                    address - (const char *)object, tn_size_of(object), type->name,
                    (const void *)object, tn_generation_of(object));
    else
        tn_text_add(text, "in no object, in");
    tn_text_add(text, " collected heap \"%s\"", gc->budget.name.text);
    return true;
}

const tn_client tn_gc_client = {
    .trim = trim, .freeze = freeze, .forked = forked, .describe = describe};
