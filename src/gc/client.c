#include "gc/client.h"

#include "gc/heap.h"

static tn_lock lock;
static tn_list heaps;

void gc_enrol(tn_gc *gc)
{
    static size_t made_count;
    tn_lock_acquire(&lock);
    gc->serial = ++made_count;
    tn_list_append(&heaps, &gc->link);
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

void gc_heaps_visit(void (*visit)(tn_gc *gc, void *context), void *context)
{
    tn_lock_acquire(&lock);
    /* A program that keeps making heaps could keep this from ending. */
    size_t last_serial = heaps.last ? heap_of(heaps.last)->serial : 0;
    for (tn_link *link = heaps.first; link && heap_of(link)->serial <= last_serial;
         link = link->next) {
        tn_gc *gc = heap_of(link);
        if (gc->is_closed)
            continue;
        atomic_fetch_add(&gc->visitor_count, 1);
        tn_lock_release(&lock);
        visit(gc, context);
        tn_lock_acquire(&lock);
        if (atomic_fetch_sub(&gc->visitor_count, 1) == 1 && gc->is_closed)
            tn_os_wake_all(&gc->visitor_count);
    }
    tn_lock_release(&lock);
}

static bool try_lock_all(tn_gc *gc)
{
    atomic_fetch_add(&gc->work_wanted, 1);
    tn_os_spin_while(&gc->work_lock.state, TN_LOCK_HELD);
    bool has_work_lock = tn_lock_try(&gc->work_lock);
    atomic_fetch_sub(&gc->work_wanted, 1);
    if (has_work_lock && tn_lock_try(&gc->lock))
        return true;
    if (has_work_lock)
        tn_lock_release(&gc->work_lock);
    return false;
}

void gc_heaps_visit_locked(bool waits, void (*visit)(tn_gc *gc, void *context), void *context)
{
    if (waits)
        tn_lock_acquire(&lock);
    else if (!tn_lock_try(&lock))
        return;
    TN_LIST_EACH (link, &heaps) {
        tn_gc *gc = heap_of(link);
        if (gc->is_closed || (!waits && !try_lock_all(gc)))
            continue;
        if (waits)
            gc_lock_all(gc);
        visit(gc, context);
        gc_unlock_all(gc);
    }
    tn_lock_release(&lock);
}

static void await_visitors(void *argument)
{
    tn_gc *gc = argument;
    for (int count; (count = atomic_load(&gc->visitor_count));)
        tn_os_await_change(&gc->visitor_count, count);
}

void gc_close_to_visitors(tn_gc *gc)
{
    tn_lock_acquire(&lock);
    gc->is_closed = true;
    tn_lock_release(&lock);
    if (atomic_load(&gc->visitor_count))
        gc_wait_parked(await_visitors, gc); /* a visitor may be stopping the world */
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
        gc_supply_freeze(gc, frozen);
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
        atomic_store(&gc->visitor_count, 0);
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
