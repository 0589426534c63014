/* A copier's loops, and its team. See copier.h for the whole story. */
#include "gc/evacuate.h"

#include "gc/heap.h"
#include "os/workers.h"

/* The most originals that a copier deals from its chain at one time. */
#define DEALT_MAX 1024

TN_INLINE void visit_slot(gc_copier *c, gc_slot slot, bool in_team)
{
    if (gc_update(c, slot, in_team) && c->holder)
        gc_remember(c->gc, &c->remembered, c->holder, slot);
}

TN_INLINE void visit_alone(void *context, gc_slot slot)
{
    visit_slot(context, slot, false);
}

TN_INLINE void visit_in_team(void *context, gc_slot slot)
{
    visit_slot(context, slot, true);
}

static TN_NOINLINE void visit(void *context, gc_slot slot)
{
    visit_slot(context, slot, ((gc_copier *)context)->team != NULL);
}

static void scan_layout(gc_copier *c, const gc_layout *layout, gc_range range,
                        gc_slot_visitor *each)
{
    bool is_strong = layout->has_weak && !gc_weak_note(c->weak, range);
    gc_layout_visit(layout, range, is_strong ? GC_ALL_SLOTS : GC_STRONG, each, c);
}

static tn_impl_word *next_in_chain(const gc_object *original)
{
    return gc_words_of(original);
}

/* Deals the top of the chain between itself and another, since a tree's larger parts lie deeper. */
static TN_NOINLINE void share(gc_copier *c)
{
    uintptr_t *parcel = c->abandoned && *next_in_chain(c->abandoned) ? gc_team_open(c->team) : NULL;
    if (!parcel)
        return;
    tn_impl_word *given = parcel;
    gc_object *own = c->abandoned, *other;
    for (size_t i = 0; i < DEALT_MAX && own && (other = (gc_object *)*next_in_chain(own)); i += 2) {
        *next_in_chain(own) = *next_in_chain(other);
        *given = (uintptr_t)other;
        given = next_in_chain(other);
        own = (gc_object *)*next_in_chain(own);
    }
    *given = 0;
    gc_team_post(c->team, 1);
}

TN_INLINE bool is_content_alone(const gc_copier *c)
{
    return c->survived_bytes[0] + c->survived_bytes[1] < c->alone_bytes;
}

TN_INLINE void scan_copies(gc_copier *c, bool in_team)
{
    for (unsigned count = 1; c->abandoned; count++) {
        if (in_team && TN_UNLIKELY(count % GC_SHARING_PERIOD == 0) && gc_team_wants_work(c->team))
            share(c);
        if (!in_team && !is_content_alone(c))
            return;
        if (!in_team && c->promote_mask == UINT64_MAX) {
            gc_promote_quickly(c);
            if (!c->abandoned)
                return;
        }
        gc_object *original = c->abandoned, *copy = gc_forwarded_to(gc_header(original));
        c->abandoned = (gc_object *)*next_in_chain(original);
        uint64_t header = gc_header(copy);
        const gc_type *type = &c->types[gc_type_id(header)];
        c->holder = header & GC_OLD ? copy : NULL;
        if (TN_UNLIKELY(type->layout))
            scan_layout(c, type->layout, gc_whole(copy), visit);
        else
            gc_visit_plain(type, copy, header, in_team ? visit_in_team : visit_alone, c);
    }
}

static TN_NOINLINE void scan_copies_alone(gc_copier *c)
{
    scan_copies(c, false);
}

static TN_NOINLINE void scan_copies_in_team(gc_copier *c)
{
    scan_copies(c, true);
}

/* What a root leads to is copied while it is in the cache. */
static void follow(gc_copier *c)
{
    if (!c->abandoned || c->team || !is_content_alone(c))
        return;
    gc_object *holder = c->holder;
    scan_copies_alone(c);
    c->holder = holder;
}

static void visit_deeply(void *context, gc_slot slot)
{
    visit(context, slot);
    follow(context);
}

void gc_copier_reach(gc_copier *c, gc_object *holder, gc_slot slot)
{
    c->holder = holder && gc_header(holder) & GC_OLD ? holder : NULL;
    gc_object *target = gc_slot_target(c->tags, slot);
    gc_label label = gc_label_of(target);
    if (label < GC_LABEL_OLD)
        visit(c, slot);
    else if (label == GC_LABEL_SPARSE && label >= c->noted_label && c->holder)
        gc_sparse_record(c->gc, holder, slot, target);
}

void gc_copier_reach_root(void *context, gc_slot slot)
{
    ((gc_copier *)context)->holder = NULL;
    visit_deeply(context, slot);
}

void gc_copier_reach_remembered(gc_copier *c, gc_slot slot)
{
    c->holder = NULL;
    if (c->noted_label != GC_LABEL_NEVER &&
        gc_label_of(gc_slot_target(c->tags, slot)) == GC_LABEL_SPARSE) {
        c->holder = gc_find_old_object(c->gc, slot.at);
        gc_dispatch_shade(c->dispatch, c->holder);
    }
    if (gc_update(c, slot, false) &&
        !gc_worklist_push(&c->remembered.slots, &c->gc->account, gc_slot_entry(slot)))
        c->remembered.has_overflowed = true;
    follow(c);
}

void gc_copier_scan(gc_copier *c, gc_range range)
{
    uint64_t header = gc_header(range.object);
    const gc_type *type = &c->types[gc_type_id(header)];
    c->holder = header & GC_OLD ? range.object : NULL;
    if (type->layout)
        scan_layout(c, type->layout, range, visit_deeply);
    else
        gc_visit_plain_range(type, range.object, range.from, range.to, visit_deeply, c);
}

static void scan_kept(gc_copier *c)
{
    while (c->kept.count)
        gc_copier_scan(c, gc_whole((gc_object *)c->kept.entries[--c->kept.count]));
}

static void work_in_team(gc_copier *c, bool is_busy)
{
    uintptr_t chain = (uintptr_t)c->abandoned;
    do {
        c->abandoned = (gc_object *)chain;
        is_busy |= chain != 0;
        while (c->abandoned || c->kept.count) {
            scan_kept(c);
            scan_copies_in_team(c);
        }
    } while (gc_team_take(c->team, is_busy, &chain));
}

typedef struct copying_team {
    gc_team team;
    gc_copier model;   /* what workers start from */
    gc_copier *leader; /* is idle by the time that any worker finishes */
} copying_team;

static void help(void *argument)
{
    copying_team *shared = argument;
    gc_copier c = shared->model, *leader = shared->leader;
    work_in_team(&c, false);
    gc_worklist_destroy(&c.kept, &c.gc->account);
    tn_lock_acquire(&shared->team.spaces_lock);
    gc_copier_close(&c);
    gc_remembered_merge(c.gc, &leader->remembered, &c.remembered);
    leader->survived_bytes[0] += c.survived_bytes[0];
    leader->survived_bytes[1] += c.survived_bytes[1];
    leader->old[1].closed_bytes += c.old[1].closed_bytes;
    leader->aged_bytes += c.aged_bytes;
    leader->has_grey |= c.has_grey;
    tn_lock_release(&shared->team.spaces_lock);
}

static TN_NOINLINE void lead(gc_copier *c)
{
    copying_team shared = {.team.busy_count = 1,
                           .model = {.promote_mask = c->promote_mask,
                                     .busy_types = c->busy_types,
                                     .noted_label = GC_LABEL_NEVER,
                                     .tags = c->tags,
                                     .types = c->types,
                                     .gc = c->gc,
                                     .survivors = c->survivors,
                                     .weak = c->weak,
                                     .team = &shared.team,
                                     .no_room_bytes = c->no_room_bytes},
                           .leader = c};
    if (!tn_workers_enlist(help, &shared))
        return;
    c->team = &shared.team;
    work_in_team(c, true);
    tn_workers_dismiss();
    c->team = NULL;
    c->gc->stats.parallel_copies++;
}

static void drain_alone(gc_copier *c)
{
    while (c->abandoned || c->kept.count) {
        scan_copies_alone(c);
        scan_kept(c);
    }
}

/* Scanning an object twice does no harm. */
static void rescan_if_kept(void *context, gc_object *object)
{
    if ((gc_header(object) & (GC_KEPT | GC_TRACED | GC_FORWARDED)) == (GC_KEPT | GC_TRACED)) {
        gc_copier_scan(context, gc_whole(object));
        drain_alone(context);
    }
}

static void find_lost_greys(gc_copier *c)
{
    tn_list *lists[] = {&c->gc->young.blocks, &c->gc->large.young};
    for (size_t i = 0; i < TN_COUNT_OF(lists); i++) {
        GC_EACH_BLOCK (block, lists[i]) {
            if (block->has_grey) {
                block->has_grey = false;
                gc_block_visit_starts(block, rescan_if_kept, c);
            }
        }
    }
}

void gc_copier_drain(gc_copier *c)
{
    if (c->alone_bytes < SIZE_MAX) {
        do {
            scan_kept(c);
            follow(c);
        } while (c->kept.count);
        if (c->abandoned)
            lead(c);
        c->alone_bytes = SIZE_MAX;
    }
    drain_alone(c);
    while (c->has_grey) {
        c->has_grey = false;
        find_lost_greys(c);
    }
}
