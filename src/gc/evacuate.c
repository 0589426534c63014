/* The rarer of a copier's inner steps. */
#include "gc/evacuate.h"

#include "gc/heap.h"

#include <sched.h>

/* The busy types go only in holes this large, or they would not be together. */
#define BUSY_RUN_BYTES (8 * TN_KIB)

uint64_t gc_keep(gc_copier *c, gc_object *object, uint64_t header)
{
    c->survived_bytes[(header & GC_AGED) != 0] += gc_footprint(header);
    if (header & c->promote_mask) {
        header |= GC_KEPT | GC_OLD | GC_WATCHED;
        if (c->marks_promoted)
            gc_mark_object(object, header);
    } else {
        header |= GC_KEPT | GC_AGED;
        c->aged_bytes += gc_footprint(header);
    }
    gc_set_header(object, header);
    gc_block *block = gc_block_of(object);
    if (!(header & GC_LARGE)) {
        gc_note_start_shared(gc_base_of(object));
        TN_POKE(block->has_kept, true);
    }
    if (header & GC_TRACED && !gc_worklist_push(&c->kept, &c->gc->account, (uintptr_t)object)) {
        TN_POKE(block->has_grey, true);
        c->has_grey = true;
    }
    return header;
}

uint64_t gc_evacuate_unusual(gc_copier *c, gc_object *object, uint64_t header)
{
    if (header & GC_AWAITED)
        gc_weak_wake(c->weak, object);
    header &= ~(uint64_t)GC_AWAITED;
    uint64_t flags;
    gc_context *context =
        header & GC_LARGE
            ? NULL
            : gc_destination(c, header, header, gc_footprint(header) + gc_move_slack(header),
                             &flags, c->team != NULL);
    if (!context)
        return gc_keep(c, object, header);
    char *start = context->cursor, *base = gc_aligned_base(start, header);
    if (base > start)
        gc_write_filler(start, GC_WORD);
    uint64_t moved = gc_move(base, object, header);
    context->cursor = base + gc_footprint(moved);
    c->survived_bytes[(header & GC_AGED) != 0] += (size_t)(context->cursor - start);
    if (header & GC_TRACED)
        c->abandoned = gc_chain(object, c->abandoned);
    return gc_forward(object, base, moved | flags);
}

uint64_t gc_await_claimant(const gc_object *object)
{
    for (unsigned tries = 1;; tries++) {
        uint64_t header = __atomic_load_n(gc_words_of(object) - 1, __ATOMIC_ACQUIRE);
        if (header != GC_CLAIMED)
            return header;
        if (tries % 256 == 0)
            sched_yield();
    }
}

/* The collection's thread has the heap's lock, and the team's stands in for it. */
static void lock_spaces(const gc_copier *c)
{
    if (c->team)
        tn_lock_acquire(&c->team->spaces_lock);
}

static void unlock_spaces(const gc_copier *c)
{
    if (c->team)
        tn_lock_release(&c->team->spaces_lock);
}

static void close_old(gc_copier *c, gc_promotion *to)
{
    if (c->marks_promoted && to->room.cursor > to->start)
        gc_dispatch_promoted(c->dispatch, to->start, to->room.cursor);
    to->closed_bytes += (size_t)(to->room.cursor - to->start);
    to->start = NULL;
    gc_old_close(&c->gc->old, &to->room);
}

static bool reopen(gc_copier *c, gc_promotion *to, size_t size)
{
    lock_spaces(c);
    close_old(c, to);
    bool is_open = gc_old_open(c->gc, &c->gc->old, &to->room, size);
    unlock_spaces(c);
    to->start = to->room.cursor;
    return is_open;
}

gc_promotion *gc_refill_old(gc_copier *c, gc_promotion *full, size_t size)
{
    gc_promotion *usual = &c->old[0];
    if (full != usual) {
        if (reopen(c, full, tn_max(size, BUSY_RUN_BYTES)))
            return full;
        c->busy_types = 0;
        if (gc_fits(&usual->room, size))
            return usual;
    }
    if (size < c->no_room_bytes && reopen(c, usual, size))
        return usual;
    c->no_room_bytes = tn_min(c->no_room_bytes, size);
    return NULL;
}

/* Once generation 1 has used its budget, or the last free block, everything is promoted. */
bool gc_refill_young(gc_copier *c, size_t size)
{
    lock_spaces(c);
    gc_young_close(c->survivors, &c->young);
    bool is_open = c->survivors->taken_bytes < c->gc->policy.budget_bytes[1] &&
                   gc_young_open(c->gc, c->survivors, GC_LABEL_SURVIVOR, &c->young, size,
                                 c->team ? 4 * GC_CONTEXT_BYTES : GC_CONTEXT_BYTES);
    unlock_spaces(c);
    if (!is_open)
        c->promote_mask = UINT64_MAX;
    return is_open;
}

void gc_copier_close(gc_copier *c)
{
    close_old(c, &c->old[0]);
    close_old(c, &c->old[1]);
    gc_young_close(c->survivors, &c->young);
}

void gc_copier_pin(gc_copier *c, gc_object *object)
{
    uint64_t header = gc_header(object);
    if (!(header & GC_REACHED))
        gc_keep(c, object, header);
}

gc_object *gc_copier_survivor(gc_object *object)
{
    uint64_t header = gc_label_of(object) == GC_LABEL_YOUNG ? gc_header(object) : GC_OLD;
    return header & GC_FORWARDED ? gc_forwarded_to(header) : header & GC_REACHED ? object : NULL;
}
